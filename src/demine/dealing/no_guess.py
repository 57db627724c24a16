"""Boards that logic solves from their start: which method deals one, and why a request is refused.

A request with no difficulty is how the daily board is dealt, so what it does must never change.
"""

from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from demine.board.board import Board, level_of
from demine.board.checks import plural
from demine.board.first_click import FirstClick
from demine.board.grid import kind_of, label
from demine.board.rng import Rng
from demine.dealing.dealer import ANY_TECHNIQUE, Dealer
from demine.dealing.difficulty import Difficulty
from demine.dealing.plain import check_room
from demine.dealing.repair import repair
from demine.errors import NoFairBoardError
from demine.solver.budget import Budget

DIFFICULTIES = list(Difficulty)
# Every layout is tried when their number, times that of the cells, is at most this.
MOST_CELLS_LISTED = 500_000
# The chance that logic solves a layout falls steeply as mines × density³ grows. Expert's is 0.87.
HEAVIEST_LOAD_DRAWN = 2
# One number at a time gets far less far where cells have many neighbours.
MANY_NEIGHBORS, HEAVIEST_EASY_LOAD_WITH_MANY = 9, 0.05
# For drawing, and again for repair. Ten million steps take about a second.
STEPS, STEPS_FOR_RARE = 10_000_000, 40_000_000
SPARSEST_DRAWN_AT_LENGTH = 0.1
DRAWING_STEPS_PER_CELL, REPAIR_STEPS_PER_CELL = 5, 150
# A board on which a difficulty may well not exist gets a short search first, and is refused if that fails.
SHORT_DRAWING_STEPS, SHORT_REPAIR_STEPS = 2_000_000, 10_000_000
# There, the cells far from every mine earn no steps.
CELLS_COUNTED_PER_MINE = 200
# An ordinary board has room, and mines on at most half of it. It has a fair share of them, or a fair number.
DENSEST_ORDINARY, FAIR_SHARE = 0.5, 0.05
FAIR_NUMBER, MOST_CELLS_PER_MINE = 10, 1000
FEWEST_ORDINARY_CELLS, SHORTEST_ORDINARY_SIDE = 64, 4
STEPS_TO_TRY_A_SHAPE = 1_500_000
# A difficulty is worth a long search on a shape where one of these is common.
SIGNS_OF = {Difficulty.MEDIUM: [Difficulty.MEDIUM], Difficulty.HARD: [Difficulty.MEDIUM, Difficulty.HARD]}


class FairLayout(NamedTuple):
    mines: list[int]
    difficulty: Difficulty
    uniform: bool


class Limits(NamedTuple):
    """The steps that each method may take."""

    drawing: int
    repair: int


def deal_no_guess(board: Board, start: int, rng: Rng, difficulty: Difficulty | None = None) -> list[int]:
    """The mines of a board that logic solves from `start`. Raises NoFairBoardError when none is found."""
    return fair_layout(board, start, rng, difficulty).mines


def fair_layout(board: Board, start: int, rng: Rng, difficulty: Difficulty | None = None) -> FairLayout:
    total, cells = check_room(board, FirstClick.SAFE), len(board.grid)
    around = board.grid.neighbors[start]
    clear = [start, *around] if _has_room(board, len(around)) else [start]
    # A lone number leads on only if it counts every mine.
    if len(clear) == 1 and len(around) < total < cells - 1:
        raise refusal(board, start, difficulty, proven=True)
    if difficulty is Difficulty.MEDIUM and not _numbers_overlap(board):
        raise refusal(board, start, difficulty, proven=True)
    wanted = ANY_TECHNIQUE if difficulty is None else DIFFICULTIES.index(difficulty)

    def dealer_with(rng: Rng) -> Dealer:
        return Dealer(board.grid.neighbors, total, clear, wanted, rng, Budget(0))

    limits = _full_limits(board, total, difficulty)
    is_listed = _has_few_layouts(cells, cells - len(clear), total)
    if is_listed:
        found = _try_every_layout(dealer_with(rng), limits.drawing)
    elif difficulty is None or _is_ordinary(board, total, difficulty):
        found = _search(dealer_with(rng), limits, draws=_is_worth_drawing(board, total, difficulty))
    else:
        draws = _is_worth_drawing(board, total, difficulty)
        found = _search(dealer_with(_copy_of(rng)), _short_limits(board, total), draws=draws)
        if found and draws and not found.uniform:
            # Now that a layout is known to exist, a uniform one is worth the wait.
            found = _search(dealer_with(rng), limits, draws=True) or found
    if found is None:
        raise refusal(board, start, difficulty, proven=is_listed)
    return found


def _full_limits(board: Board, total: int, difficulty: Difficulty | None) -> Limits:
    cells = len(board.grid)
    steps = STEPS_FOR_RARE if difficulty in (Difficulty.HARD, Difficulty.EVIL) else STEPS
    drawing = STEPS if total < SPARSEST_DRAWN_AT_LENGTH * cells else steps
    return Limits(drawing + DRAWING_STEPS_PER_CELL * cells, steps + REPAIR_STEPS_PER_CELL * cells)


def _short_limits(board: Board, total: int) -> Limits:
    cells = min(len(board.grid), CELLS_COUNTED_PER_MINE * total)
    return Limits(
        SHORT_DRAWING_STEPS + DRAWING_STEPS_PER_CELL * cells,
        SHORT_REPAIR_STEPS + REPAIR_STEPS_PER_CELL * cells,
    )


def _is_ordinary(board: Board, total: int, difficulty: Difficulty) -> bool:
    """Whether such a layout is likely to exist, even if it takes long to find."""
    grid, cells = board.grid, len(board.grid)
    # On a few shapes, numbers hardly ever say more together than apart.
    signs = SIGNS_OF.get(difficulty, ())
    if signs and not any(_is_common(kind_of(grid), sign) for sign in signs):
        return False
    has_room = cells >= FEWEST_ORDINARY_CELLS and min(grid.size) >= SHORTEST_ORDINARY_SIDE
    has_enough = total >= FAIR_SHARE * cells or total >= max(FAIR_NUMBER, cells / MOST_CELLS_PER_MINE)
    return (has_room and has_enough and total <= DENSEST_ORDINARY * cells) or level_of(board) is not None


@cache
def _is_common(kind: str, difficulty: Difficulty) -> bool:
    """Whether a little drawing meets this difficulty on a shape's smallest level."""
    board, rng = Board.parse(f"{kind}:beginner"), Rng(0)
    neighbors, start = board.grid.neighbors, marked_start(board, rng)
    clear, wanted = [start, *neighbors[start]], DIFFICULTIES.index(difficulty)
    return Dealer(neighbors, board.mines or 0, clear, wanted, rng, Budget(STEPS_TO_TRY_A_SHAPE)).draw()


def _search(dealer: Dealer, limits: Limits, *, draws: bool) -> FairLayout | None:
    dealer.budget.left = limits.drawing
    if draws and dealer.draw():
        return _held_by(dealer, uniform=True)
    dealer.budget.left = limits.repair
    return _held_by(dealer, uniform=False) if repair(dealer) else None


def _held_by(dealer: Dealer, *, uniform: bool) -> FairLayout:
    return FairLayout(dealer.mines(), DIFFICULTIES[dealer.needed], uniform)


def _copy_of(rng: Rng) -> Rng:
    copy = Rng(0)
    copy.a, copy.b, copy.c, copy.d = rng.a, rng.b, rng.c, rng.d
    return copy


def marked_start(board: Board, rng: Rng) -> int:
    """A start for a shared board: any cell with the most neighbours that the mines can leave clear."""
    check_room(board, FirstClick.SAFE)
    neighbors = board.grid.neighbors
    sizes = [len(pattern) for pattern in neighbors.patterns]
    best = max((size for size in sizes if _has_room(board, size)), default=min(sizes))
    while True:
        cell = rng.below(len(neighbors))
        if len(neighbors[cell]) == best:
            return cell


def possible_starts(board: Board) -> list[int]:
    """Every cell with room for an opening, or every cell if none has."""
    neighbors = board.grid.neighbors
    cells = range(len(neighbors))
    return [cell for cell in cells if _has_room(board, len(neighbors[cell]))] or list(cells)


def _numbers_overlap(board: Board) -> bool:
    """Whether any two cells share two neighbours. Numbers that share less say no more together than apart."""
    neighbors = board.grid.neighbors
    for cell, around in enumerate(neighbors):
        beyond = [other for near in around for other in neighbors[near] if other != cell]
        if len(set(beyond)) < len(beyond):
            return True
    return False


def _has_few_layouts(cells: int, places: int, total: int) -> bool:
    most, fewer = max(1, MOST_CELLS_LISTED // cells), min(total, places - total)
    # The first test spares a huge binomial.
    return fewer < most.bit_length() and comb(places, fewer) <= most


def _is_worth_drawing(board: Board, total: int, difficulty: Difficulty | None) -> bool:
    has_many = max(map(len, board.grid.neighbors.patterns)) >= MANY_NEIGHBORS
    limit = (
        HEAVIEST_EASY_LOAD_WITH_MANY if has_many and difficulty is Difficulty.EASY else HEAVIEST_LOAD_DRAWN
    )
    return total**4 <= limit * len(board.grid) ** 3


def _has_room(board: Board, neighbors: int) -> bool:
    return (board.mines or 0) + neighbors < len(board.grid)


def _try_every_layout(dealer: Dealer, steps: int) -> FairLayout | None:
    """In random order, so that the first to pass is uniform."""
    dealer.budget.left = steps
    layouts = list(combinations(dealer.deck, dealer.total))
    while layouts:
        place = dealer.rng.below(len(layouts))
        layouts[place], layouts[-1] = layouts[-1], layouts[place]
        dealer.lay(list(layouts.pop()))
        if dealer.verify():
            return _held_by(dealer, uniform=True)
    return None


def refusal(
    board: Board, start: int | None, difficulty: Difficulty | None, *, proven: bool
) -> NoFairBoardError:
    """With no start, every one was tried."""
    grid = board.grid
    wanted = f"{difficulty or 'no-guess'} layout from {'any start' if start is None else label(grid, start)}"
    cause = f"{board} has no {wanted}" if proven else f"a search of {board} found no {wanted}"
    fewest = min(map(len, grid.neighbors.patterns))
    neighbors = fewest if start is None else len(grid.neighbors[start])
    if not _has_room(board, neighbors):
        advice = f"an opening leaves room for {plural(len(grid) - 1 - neighbors, 'mine')}, so use fewer"
        if _has_room(board, fewest):
            advice += ", or start on a cell with fewer neighbours"
    elif difficulty is Difficulty.MEDIUM and not _numbers_overlap(board):
        advice = "no two of its numbers share two cells, so try another difficulty"
    elif difficulty in (None, Difficulty.EASY):
        advice = "try fewer mines or a wider board"
    else:
        advice = "try another difficulty, or a board with more room and mines on about a fifth of its cells"
    return NoFairBoardError(f"{cause}: {advice}", proven)
