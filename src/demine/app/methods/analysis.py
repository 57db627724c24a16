"""The analysis board: reading and writing a position, and what the solver makes of it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Annotated, Literal

from msgspec import Meta, Struct

from demine.app.limits import check_board
from demine.app.player import Player
from demine.app.registry import job, method
from demine.app.showing import boards_in, note_shown
from demine.app.unknowns import DOUBTFUL, OUT_OF_SIGHT, Notes, as_covered
from demine.board.board import Board
from demine.board.codes import BLANK, COVERED, FLAG, MINE, QUESTION, SHOWN_MINE, cells_with
from demine.board.grid import checked_cell
from demine.board.layout import Layout
from demine.board.position import Position
from demine.errors import ImpossiblePositionError, InvalidBoardError, InvalidPositionError, MissingTotalError
from demine.players.best_guess import HINT_STEPS, SOLVE_STEPS, RatedGuess
from demine.players.screenshot_solution import playable_solution, playable_steps, resting_on_total
from demine.players.solution import Solution, solution_of
from demine.reason import Reason, sentences
from demine.screenshots.reading import Problem
from demine.solver.prior import UNIFORM, Prior, analyze_given
from demine.solver.proofs import steps_of
from demine.solver.steps import Step

MOST_CELLS = 40_000
MOST_STEPS = 300
Part = Literal["odds", "reasons", "play"]
# The steps of each answer in turn, as the page thinks about a position.
LEVELS = HINT_STEPS, *(int(share * SOLVE_STEPS) for share in (1 / 64, 1 / 16, 1 / 4, 1, 4, 12))
USUAL_LEVEL = LEVELS.index(SOLVE_STEPS)


class ShownPosition(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A board, with `?` for no total, and the code that each cell shows."""

    board: str
    cells: list[Annotated[int, Meta(ge=0, le=255)]]
    is_total_assumed: bool = False


class Conflict(Struct):
    message: str
    parts: Reason
    """The cause alone, as a sentence."""
    clues: tuple[int, ...]
    uses_mine_count: bool


class ExactOdds(Struct):
    safe: list[int]
    mines: list[int]
    probabilities: tuple[float | None, ...]
    exact: bool
    prior: Prior


class Reasons(Struct):
    steps: list[Step]
    complete: bool


class BestPlay(Struct):
    move: int | None
    win_chance: float | None
    is_possible: bool | None
    guesses: tuple[RatedGuess, ...]
    is_final: bool
    """Whether there is no more thinking to be done."""


class Findings(Struct, omit_defaults=True):
    """A conflict is an answer like any other, since setting a position up passes through many."""

    conflict: Conflict | None = None
    odds: ExactOdds | None = None
    reasons: Reasons | None = None
    play: BestPlay | None = None
    assuming: list[int] | None = None
    """With the odds, the cells that are certain only if an assumed total is right."""


def shown(position: Position, known_mine: int = SHOWN_MINE) -> ShownPosition:
    return ShownPosition(
        str(position.board), [known_mine if code == MINE else code for code in position.codes]
    )


def position_of(board: Board, cells: Iterable[int]) -> Position:
    marks: dict[int, list[int]] = {COVERED: [], QUESTION: [], FLAG: [], SHOWN_MINE: [], BLANK: []}
    numbers: list[int | None] = []
    for cell, code in enumerate(cells):
        marks.get(code, []).append(cell)
        numbers.append(None if code in marks else code)
    return Position(board, numbers, flags=marks[FLAG], known_mines=marks[SHOWN_MINE], blank=marks[BLANK])


def check_prior(position: Position, prior: Prior) -> None:
    first = prior.relocated_from
    if first is not None and position.numbers[checked_cell(position.board.grid, first)] is None:
        raise InvalidPositionError("the cell that is given as the first click is not open")


def _checked_size(board: Board, is_guest: bool) -> Board:
    if len(check_board(board, is_guest).grid) > MOST_CELLS:
        raise InvalidBoardError(
            f"{board.grid} is too large for the analysis board, which holds {MOST_CELLS:,} cells",
            advice="demine solve takes any size",
        )
    return board


def _problem(position: ShownPosition, is_guest: bool) -> Problem:
    board, cells = _checked_size(Board.parse(position.board), is_guest), bytes(position.cells)
    doubtful, outside = (frozenset(cells_with(cells, code)) for code in (DOUBTFUL, OUT_OF_SIGHT))
    known = position_of(Board(board.grid, None) if outside else board, as_covered(cells))
    is_assumed = position.is_total_assumed and known.board.mines is not None
    return Problem(known, known, doubtful, outside, (0, 0), bool(outside), is_assumed)


@method
def empty(player: Player, board: str) -> ShownPosition:
    parsed = _checked_size(Board.parse(board), player.is_guest)
    return ShownPosition(str(parsed), [COVERED] * len(parsed.grid))


@method
def write(player: Player, position: ShownPosition) -> str:
    problem = _problem(position, player.is_guest)
    known, assumed = problem.position, None
    grid = known.board.grid
    if problem.is_total_assumed:
        known, assumed = Position.from_codes(Board(grid, None), known.codes), known.board.mines
    return f"{known}{Notes.of(grid, position.cells, assumed)}"


@method
async def read(player: Player, text: str) -> ShownPosition:
    """Rows alone will do, since the page has a field for the total. A layout opens at its first click."""
    position, boards = await player.run("question", _read, text, player.is_guest)
    note_shown(player, boards)
    return position


def _read(text: str, is_guest: bool) -> tuple[ShownPosition, set[bytes]]:
    notes, rest = Notes.taken_from(text)
    position, boards = _position_in(rest, is_guest)
    grid, cells = position.board.grid, shown(position).cells
    is_assumed = position.board.mines is None and notes.assumed_total is not None
    board = Board(grid, notes.assumed_total) if is_assumed else position.board
    return ShownPosition(str(board), notes.marked(grid, cells), is_assumed), boards


def _position_in(text: str, is_guest: bool) -> tuple[Position, set[bytes]]:
    """With the names of the board, if the text has its mines."""
    from demine.board import notation
    from demine.formats import read_all
    from demine.formats.conversion import position_to_solve, solved

    try:
        content, *others = read_all(text.encode(errors="replace"), "pasted.mine")
    except MissingTotalError:
        content, others = Position.from_codes(*notation.parse(text, needs_total=False)), []
    if others:
        raise InvalidPositionError(f"this is {1 + len(others):,} boards: paste one at a time")
    _checked_size(content.board, is_guest)
    if isinstance(content, Layout) and content.start is None:
        return solved(content), boards_in([content])
    return position_to_solve(content)[0], boards_in([content])


def _odds(problem: Problem, prior: Prior) -> Findings:
    found, hidden = analyze_given(problem.position, prior), problem.unplayable
    found = replace(found, safe=found.safe - hidden, mines=found.mines - hidden)
    chances = tuple(None if cell in hidden else chance for cell, chance in enumerate(found.probabilities))
    assuming = resting_on_total(problem, Solution(problem.position, found, None, None))
    odds = ExactOdds(sorted(found.safe), sorted(found.mines), chances, found.exact, prior)
    return Findings(odds=odds, assuming=sorted(assuming) or None)


def _best_play(problem: Problem, prior: Prior, level: int, played: list[int]) -> BestPlay:
    if problem.unplayable:
        found = playable_solution(problem)
    else:
        found = solution_of(problem.position, prior, LEVELS[level], played=played)
    chance = None if found.win_chance is None else float(found.win_chance)
    is_final = found.is_final or level == len(LEVELS) - 1
    return BestPlay(found.move, chance, found.is_possible, found.guesses, is_final)


@job("analysis")
def study(is_guest: bool, part: Part, position: ShownPosition, prior: Prior = UNIFORM) -> Findings:
    problem = _problem(position, is_guest)
    known = problem.position
    check_prior(known, prior)
    try:
        if part == "odds":
            return _odds(problem, prior)
        if part == "reasons":
            steps = list(
                islice(playable_steps(problem) if problem.unplayable else steps_of(known), MOST_STEPS + 1)
            )
            return Findings(reasons=Reasons(steps[:MOST_STEPS], len(steps) <= MOST_STEPS))
        return Findings(play=_best_play(problem, prior, 0, []))
    except ImpossiblePositionError as error:
        cause = sentences([error.reason])
        return Findings(conflict=Conflict(str(error), cause, error.clues, error.uses_mine_count))


@job("thinking")
def think(
    is_guest: bool,
    position: ShownPosition,
    level: Annotated[int, Meta(ge=0, lt=len(LEVELS))],
    played: Annotated[list[int], Meta(max_length=100)],
    prior: Prior = UNIFORM,
) -> BestPlay:
    """What `study` says of the play, with more steps. Guesses list the riskiest of the cells `played` too."""
    problem = _problem(position, is_guest)
    check_prior(problem.position, prior)
    return _best_play(
        problem, prior, level, [checked_cell(problem.position.board.grid, cell) for cell in played]
    )
