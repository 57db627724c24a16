"""What a front end may show. Until the game ends, nothing here depends on an unopened cell or the seed."""

from datetime import date

from msgspec import Struct
from msgspec.structs import asdict

from demine.app.classic.adviser import Adviser
from demine.app.classic.ending import Result
from demine.app.registry import Reply
from demine.app.session import Change
from demine.app.words import board_name, size_name
from demine.board.first_click import FirstClick
from demine.coach.hints import HintStage
from demine.coach.overlay import Overlay
from demine.coach.review.loss import LossCause
from demine.dealing.bbbv_range import BbbvRange
from demine.dealing.difficulty import Difficulty
from demine.game.game import Status
from demine.game.modes import Mode
from demine.game.ranking import Category
from demine.game.record import MoveKind, Mover, Record
from demine.game.recorder import Recorder
from demine.game.usual import UsualSettings
from demine.players.automaton import Generation
from demine.solver.prior import Prior

# A listed change costs about this many times as much as a cell of the whole board.
COST_OF_A_CHANGE = 6


class ShownMove(Struct, omit_defaults=True):
    kind: MoveKind
    cell: int | None
    by: Mover
    risk: float | None = None
    exact: bool | None = None
    """Given for a guess of the computer's."""
    wave: Generation | None = None


class State(Reply, tag="update", kw_only=True):
    """Everything about the game but its board, and the cells that a command changed."""

    game: str
    status: Status
    mines_left: int
    flags: int
    clicks: int
    clock_ms: int
    running: bool
    paused: bool
    awaiting_go: bool
    can_undo: bool
    start: int | None
    """The marked cell, while nothing is open."""
    prior: Prior
    """What the odds allow for, on the analysis board too."""
    overlay: bool
    unranked: tuple[str, ...]
    player: str
    trouble: str | None
    result: Result | None
    hint: HintStage | None
    thinking: bool
    cause: LossCause | None
    """Of a loss, once it has been judged."""
    bot: str | None = None
    cells: bytes | None = None
    changes: list[int] | None = None
    """In place of `cells`: a cell, its code, another cell, and so on."""
    move: ShownMove | None = None
    code: str | None = None


class UsualGame(Struct):
    board: str
    rules: str
    first_click: FirstClick
    mode: Mode
    difficulty: Difficulty | None
    bbbv_range: BbbvRange


class View(State, tag="view", kw_only=True):
    """The whole game, for a page that has just come or when another game begins."""

    board: str
    board_name: str
    size_name: str
    grid: str
    mines: int | None
    rules: str
    first_click: FirstClick
    mode: Mode
    difficulty: Difficulty | None
    daily: date | None
    shared: bool
    category: Category
    range_name: str
    """Of the 3BV range, and empty without one."""
    usual: UsualGame


def codes_of(recorder: Recorder, adviser: Adviser) -> bytes:
    """What every cell shows. The reason for a loss is told on the board as it was before the move."""
    before = adviser.explained_position if recorder.game.status is Status.LOST else None
    return recorder.game.visible_codes() if before is None else before.codes


def changes_of(recorder: Recorder, cells: list[int]) -> list[int]:
    return [value for cell in cells for value in (cell, recorder.code(cell))]


def with_change(state: State, change: Change, recorder: Recorder, adviser: Adviser) -> State:
    if change.cells is None or len(change.cells) * COST_OF_A_CHANGE > len(recorder.game.board.grid):
        state.cells = codes_of(recorder, adviser)
    else:
        state.changes = changes_of(recorder, change.cells)
    if move := change.move:
        guess = vars(change.odds) if change.odds else {}
        state.move = ShownMove(move.kind, move.cell, move.by, wave=change.wave, **guess)
    state.code = change.code
    return state


def view_of(state: State, start: Record, usual: UsualSettings) -> View:
    kept = "rules", "first_click", "mode", "difficulty", "daily", "shared"
    return View(
        **asdict(state),
        **{name: getattr(start, name) for name in kept},
        board=str(start.board),
        board_name=board_name(str(start.board), start.rules),
        size_name=size_name(str(start.board)),
        grid=str(start.board.grid),
        mines=start.board.mines,
        category=Category.of(start),
        range_name=start.bbbv_range.name if start.bbbv_range else "",
        usual=UsualGame(
            str(usual.board),
            usual.rules,
            usual.classic_first_click,
            usual.mode,
            usual.difficulty,
            usual.bbbv_range,
        ),
    )


class OddsReport(Reply, tag="odds"):
    game: str
    odds: Overlay
