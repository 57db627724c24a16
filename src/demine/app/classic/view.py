"""What a front end may show. Until the game ends, nothing here depends on an unopened cell or the seed."""

from dataclasses import dataclass
from datetime import date

from msgspec import Struct
from msgspec.structs import asdict

from demine.app.registry import Reply
from demine.app.words import UNRANKED_NAMES, board_name, seconds, size_name
from demine.board.first_click import FirstClick
from demine.coach.hints import HintStage
from demine.coach.overlay import Overlay
from demine.coach.review.loss import LossCause
from demine.dealing.bbbv_range import BbbvRange
from demine.dealing.difficulty import Difficulty
from demine.game.game import Status
from demine.game.modes import Mode
from demine.game.ranking import Category, Entry
from demine.game.record import MoveKind, Mover, Record
from demine.game.usual import UsualSettings
from demine.players.automaton import Generation
from demine.solver.prior import Prior
from demine.storage.history import Placing


class ResultWords(Struct):
    verdict: str
    figures: str
    remark: str


class Result(Struct):
    id: int | None
    """In the history, once the game is saved."""
    ms: int
    bbbv: int
    solved_bbbv: int
    bbbv_per_second: float | None
    clicks: int
    no_flags: bool
    seed: str | None
    rank: int | None
    is_best: bool
    previous_best_ms: int | None
    words: ResultWords


@dataclass
class Ending:
    fingerprint: str
    entry: Entry
    record: Record
    placing: Placing | None = None
    """Known once the ending is in the history."""

    def result(self) -> Result:
        entry, placing, seed = self.entry, self.placing or Placing(), self.record.seed
        return Result(
            id=placing.id,
            ms=entry.ms,
            bbbv=entry.bbbv,
            solved_bbbv=entry.solved_bbbv,
            bbbv_per_second=entry.bbbv_per_second,
            clicks=entry.clicks,
            no_flags=entry.no_flags,
            seed=None if seed is None else str(seed),
            rank=placing.rank,
            is_best=placing.rank == 1,
            previous_best_ms=placing.previous_best_ms,
            words=_words(entry, placing),
        )


def _words(entry: Entry, placing: Placing) -> ResultWords:
    won, is_best = entry.status == Status.WON, placing.rank == 1
    verdict = "Lost after" if not won else "New best time:" if is_best else "Cleared in"
    figures = [f"3BV {entry.bbbv}" if won else f"3BV {entry.solved_bbbv} of {entry.bbbv}"]
    if entry.bbbv_per_second is not None:
        figures.append(f"{entry.bbbv_per_second:.2f} 3BV/s")
    if entry.clicks:
        figures.append(f"{entry.solved_bbbv / entry.clicks:.1%}\N{NO-BREAK SPACE}eff.")
    remarks = []
    if entry.unranked:
        remarks.append(f"Unranked: {', '.join(UNRANKED_NAMES[why] for why in entry.unranked)}")
    if is_best:
        previous = placing.previous_best_ms
        remarks.append(
            "The first win on this board" if previous is None else f"The best was {seconds(previous)}"
        )
    elif placing.rank:
        remarks.append(f"Number {placing.rank} among the best times")
    if won and entry.no_flags:
        remarks.append("No flags")
    return ResultWords(f"{verdict} {seconds(entry.ms)}", " · ".join(figures), " · ".join(remarks))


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
