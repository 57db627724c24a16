"""The rules' say in a reading: which digits can be right, where the board must go on, and its total."""

from dataclasses import dataclass, replace

from demine.board.codes import COVERED, FLAG, SHOWN_MINE
from demine.errors import ImpossiblePositionError
from demine.screenshots.reading import Box, Reading, Side, problem_of
from demine.solver.analysis import checked_odds, solver_for
from demine.solver.odds import findings

SURE = 0.9
"""The least chance at which a cell is not in doubt."""
STEPS = 100_000
MOST_TRIALS, MOST_GUESSES = 16, 4
MOST_CONFLICTS = 12

LEVEL_TOTALS = {
    (8, 8): 10, (9, 9): 10, (16, 16): 40, (30, 16): 99, (16, 30): 99,
    # Google's.
    (10, 8): 10, (18, 14): 40, (24, 20): 99,
}  # fmt: skip


@dataclass
class Draft:
    """A board as its pixels alone have it. The lists have one entry a cell."""

    width: int
    height: int
    cells: bytearray
    trust: list[float]
    """The chance that it is read right."""
    by_number: list[list[float]]
    """The chance that it shows each number."""
    doubtful: set[int]
    groups: list[tuple[int, ...]]
    unreadable: int
    """How many cells show what no Minesweeper does."""
    has_covers: bool
    """Whether the cells taken for covered look any different from the ground under the digits."""

    @property
    def varied_numbers(self) -> int:
        """Leaves out the commonest, since a pattern of bars can pass for any number of ones."""
        return self.sure_numbers - max(self.cells.count(number) for number in range(1, 9))

    @property
    def sure_numbers(self) -> int:
        return sum(0 < code <= 8 and trust > 0.7 for code, trust in zip(self.cells, self.trust, strict=True))


def checked(draft: Draft, box: Box, cut: frozenset[Side], flush: frozenset[Side]) -> Reading | None:
    """None if the numbers cannot be Minesweeper's."""
    reading = Reading(
        box, draft.width, draft.height, bytes(draft.cells), groups=tuple(draft.groups), cut=cut | flush
    )
    unsure = {cell for cell, code in enumerate(draft.cells) if code <= 8 and draft.trust[cell] < SURE}
    reading = replace(reading, doubtful=frozenset(draft.doubtful | unsure))
    if _conflict(reading) is not None:
        if not draft.has_covers or (mended := _mended(reading, draft)) is None:
            return None
        reading = mended
    reading = _settled(reading, draft)
    # Where covers cannot be told from open ground, the rules would only build on a mistake.
    reading = _without_hidden_lines(_guessed(reading) if draft.has_covers else reading, cut, draft)
    return _closed(reading, flush) if reading.cut <= flush else reading


def all_in_doubt(draft: Draft, box: Box, cut: frozenset[Side]) -> Reading:
    """For numbers that fit no layout."""
    doubtful = draft.doubtful.union(cell for cell, code in enumerate(draft.cells) if code <= 8)
    return Reading(
        box, draft.width, draft.height, bytes(draft.cells), frozenset(doubtful), tuple(draft.groups), cut
    )


def _without_hidden_lines(reading: Reading, cut: frozenset[Side], draft: Draft) -> Reading:
    """Buttons float over the foot of a board that scrolls. The rows from there down count as out of sight."""
    width, height = reading.width, reading.height
    hidden = [cell for cell in reading.doubtful if cell // width >= height - 3 and draft.trust[cell] < SURE]
    if Side.BOTTOM not in cut or len(hidden) < 3 or height < 8:
        return reading
    rows = min(hidden) // width
    left, top, right, bottom = reading.box
    groups = (tuple(cell for cell in group if cell < rows * width) for group in reading.groups)
    return replace(
        reading,
        box=(left, top, right, top + (bottom - top) * rows / height),
        height=rows,
        cells=reading.cells[: rows * width],
        doubtful=frozenset(cell for cell in reading.doubtful if cell < rows * width),
        groups=tuple(filter(None, groups)),
    )


def _conflict(reading: Reading) -> list[int] | None:
    """The cells whose numbers fit no layout together, or None if one may fit."""
    problem = problem_of(reading)
    try:
        checked_odds(problem.position, solver_for(problem.position, STEPS))
    except ImpossiblePositionError as error:
        return problem.in_picture(error.clues, reading)
    return None


def _mended(reading: Reading, draft: Draft) -> Reading | None:
    """With a side cut, or else with the numbers that conflict in doubt, so that a layout fits."""
    doubting, conflicts = reading, 0
    most = min(1 + sum(0 < code <= 8 for code in reading.cells) // 12, MOST_CONFLICTS)
    while (clues := _conflict(doubting)) and conflicts <= most:
        conflicts += 1
        near = {each for clue in clues for each in _around(reading, clue) if draft.trust[each] < 0.97}
        doubting = replace(doubting, doubtful=doubting.doubtful.union(clues, near))
    for side in (side for side in Side if side not in reading.cut):
        if _conflict(wider := replace(reading, cut=reading.cut | {side})) is None:
            # One conflict is as likely to be one misread cell.
            return wider if conflicts > 1 else replace(wider, doubtful=doubting.doubtful)
    if clues is not None:
        return None
    # A glyph that is misread once is misread everywhere.
    blamed = doubting.doubtful - reading.doubtful
    spread = (group for group in reading.groups if 3 * len(blamed.intersection(group)) >= len(group))
    return replace(doubting, doubtful=doubting.doubtful.union(*spread))


def _around(reading: Reading, cell: int) -> list[int]:
    row, column = divmod(cell, reading.width)
    rows, columns = (
        range(max(row - 1, 0), min(row + 2, reading.height)),
        range(max(column - 1, 0), min(column + 2, reading.width)),
    )
    return [y * reading.width + x for y in rows for x in columns]


def _settled(reading: Reading, draft: Draft) -> Reading:
    """Where a glyph could be one of several digits, those that fit no layout are ruled out."""
    trials = 0
    for group in sorted(reading.groups, key=len, reverse=True):
        chances = draft.by_number[group[0]]
        if reading.cells[group[0]] > 8 or draft.trust[group[0]] >= SURE or sum(chances) < 0.5:
            continue
        likely = [number for number, chance in enumerate(chances) if chance > 0.02]
        if (trials := trials + len(likely)) > MOST_TRIALS:
            break
        fitting = [number for number in likely if _conflict(reading.corrected(group, number)) is None]
        if sum(chances[number] for number in fitting) > 0.25:
            best = max(fitting, key=chances.__getitem__)
            # Each further cell of a misread glyph would be another chance of a conflict.
            unlisted = (1 - sum(chances[number] for number in likely)) * 0.4 ** (len(group) - 1)
            left = sum(chances[number] for number in fitting) + unlisted
            is_sure = chances[best] >= SURE * left and draft.doubtful.isdisjoint(group)
            corrected = reading.corrected(group, best)
            reading = corrected if is_sure else replace(corrected, doubtful=reading.doubtful)
    return reading


def _guessed(reading: Reading) -> Reading:
    """A doubtful cell that must be a mine is covered. So, at a guess, is one whose number cannot fit."""
    if not reading.doubtful:
        return reading
    problem = problem_of(reading)
    solver = solver_for(problem.position, STEPS)
    try:
        proven = findings(checked_odds(problem.position, solver), solver.knowledge, problem.position.codes)[1]
    except ImpossiblePositionError:
        return reading
    mines = reading.doubtful.intersection(problem.in_picture(proven - problem.outside, reading))
    # A glyph that is seen on two mines is no digit.
    for group in reading.groups:
        if len(mines.intersection(group)) >= 2 and reading.doubtful.issuperset(group):
            mines = mines.union(group)
    cells = bytes(COVERED if cell in mines and code <= 8 else code for cell, code in enumerate(reading.cells))
    reading = replace(reading, cells=cells, doubtful=reading.doubtful - mines)
    alike = [sorted(reading.doubtful.intersection(group)) for group in reading.groups]
    numbered = [group for group in alike if group and reading.cells[group[0]] <= 8]
    for unsure in sorted(numbered, key=len, reverse=True)[:MOST_GUESSES]:
        reading = _with_guess(reading, unsure)
    return reading


def _with_guess(reading: Reading, group: list[int]) -> Reading:
    if _conflict(reading.corrected(group, reading.cells[group[0]])) is None:
        return reading
    fitting = next((each for each in range(9) if _conflict(reading.corrected(group, each)) is None), None)
    near = {each for cell in group for each in _around(reading, cell)} - reading.doubtful
    is_open = any(reading.cells[each] == 0 for each in near)
    guessed = reading.corrected(group, fitting if is_open and fitting is not None else COVERED)
    # A whole glyph that can be no number at all is a mark.
    is_mark = fitting is None and not is_open and len(group) >= 4 and tuple(group) in reading.groups
    return guessed if is_mark else replace(guessed, doubtful=reading.doubtful)


def _closed(reading: Reading, flush: frozenset[Side]) -> Reading:
    """Cells that end with the picture may be the whole board, or a part that was cropped along its lines.

    They count as whole at a level's size, or where they fill a screen one way and are framed the other.
    """
    total = LEVEL_TOTALS.get((reading.width, reading.height))
    fills_one_way = len(flush) == 2 and all(side.opposite in flush for side in flush)
    whole = replace(reading, cut=frozenset())
    if not flush or not (total or fills_one_way):
        return reading
    # A small square is as likely a crop as a level, so its total must fit too.
    is_small = reading.width * reading.height < 100 and not fills_one_way
    return whole if _conflict(replace(whole, total=total if is_small else None)) is None else reading


def with_assumed_total(reading: Reading, counter: int | None) -> Reading:
    """A counter shows the total less the flags or, in some programs, the total."""
    reading = replace(reading, counter=counter)
    if reading.cut:
        return reading
    level = LEVEL_TOTALS.get((reading.width, reading.height))
    counted = [] if counter is None else [counter + reading.cells.count(FLAG), counter]
    # Once a game is lost, its wrong flags look like mines.
    is_level = counter is None or level in counted or (level and SHOWN_MINE in reading.cells)
    for total in [level] if is_level else counted:
        assuming = replace(reading, total=total, is_total_assumed=True)
        if total is not None and 0 < total < len(reading.cells) and _conflict(assuming) is None:
            return assuming
    return reading
