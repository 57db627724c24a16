"""The figures by which players compare boards and games. One that is undefined is None."""

from dataclasses import asdict, dataclass
from math import sqrt
from typing import TypedDict, overload

from demine.board.bbbv import islands, openings, solved_bbbv
from demine.board.board import Board
from demine.board.checks import short_repr
from demine.board.codes import MAX_NUMBER
from demine.board.grid import is_classic
from demine.board.layout import Layout
from demine.errors import InvalidRecordError
from demine.game.game import Game, Status
from demine.game.record import Move, MoveKind, Mover, Record
from demine.game.recorder import Recorder
from demine.game.replay import Replay, replay_of
from demine.game.statistics.figures import Row, rows_of
from demine.game.statistics.zini import zini as zini_of

# By the shorter side, the longer side and the mines. Programs differ on the size of beginner.
STNB_CONSTANTS = {(8, 8, 10): 47.299, (9, 9, 10): 47.299, (16, 16, 40): 153.73, (16, 30, 99): 435.001}


@dataclass(frozen=True)
class LayoutStatistics:
    """`figures.FIGURES` says what each field means."""

    bbbv: int
    openings: int
    islands: int
    zini: int | None
    human_zini: int | None
    eight_way_zini: int | None


@dataclass(frozen=True)
class Statistics(LayoutStatistics):
    """A game's figures. Efficiency and correctness are ratios, in which 1 is 100%."""

    won: bool
    time: float
    estimated_time: float | None
    solved_bbbv: int
    bbbv_per_second: float | None
    clicks: int
    left: int
    right: int
    chord: int
    effective_clicks: int
    efficiency: float | None
    correctness: float | None
    throughput: float | None
    rqp: float | None
    stnb: float | None
    flagging: bool


@overload
def statistics(subject: Replay | Game) -> Statistics: ...
@overload
def statistics(subject: Layout) -> LayoutStatistics: ...
def statistics(subject: Replay | Game | Layout) -> LayoutStatistics:
    """A layout's 3BV, openings, islands and ZiNi; for a replay also its time, clicks and efficiency."""
    if isinstance(subject, Game):
        subject = replay_of(subject)
    if not isinstance(subject, Replay | Layout):
        raise InvalidRecordError(f"expected a Replay, a Game or a Layout, not {short_repr(subject)}")
    return statistics_of(subject) if isinstance(subject, Replay) else layout_statistics(subject)


def layout_statistics(layout: Layout) -> LayoutStatistics:
    opening_count, groups = len(openings(layout)), islands(layout)
    greedy, human, eight_way = zini_of(layout) or (None, None, None)
    total = opening_count + sum(map(len, groups))
    return LayoutStatistics(total, opening_count, len(groups), greedy, human, eight_way)


def statistics_of(replay: Replay) -> Statistics:
    of_layout, played = layout_statistics(replay.layout), ClickTally(replay.record)
    time, by_kind = replay.time, replay.clicks
    solved, clicks, effective = solved_bbbv(replay.layout, played.codes()), sum(by_kind), played.effective
    given = given_bbbv(replay)
    earned, asked = solved - given, of_layout.bbbv - given
    speed = _ratio(earned, time)
    return Statistics(
        **asdict(of_layout),
        won=played.game.status is Status.WON,
        time=time,
        estimated_time=time if earned == asked else time * (asked / earned) if speed else None,
        solved_bbbv=solved,
        bbbv_per_second=speed,
        clicks=clicks,
        **by_kind._asdict(),
        effective_clicks=effective,
        efficiency=_ratio(earned, clicks),
        correctness=_ratio(effective, clicks),
        throughput=_ratio(earned, effective),
        rqp=_ratio(time + 1, speed),
        stnb=_stnb(replay.board, time, earned, asked),
        flagging=played.flag_placed,
    )


def bbbv_progress(recorder: Recorder) -> tuple[int, int]:
    """The layout's 3BV and the part of it that is done; zeros before the mines are laid."""
    layout = recorder.game.layout
    if layout is None:
        return 0, 0
    return solved_bbbv(layout, layout.codes), solved_bbbv(layout, recorder.codes())


def given_bbbv(replay: Replay) -> int:
    """The 3BV that was open before the game began, and so is no work of the player's."""
    return bbbv_progress(replay.as_set_up())[1] if replay.setup_moves else 0


def statistics_rows(figures: LayoutStatistics) -> list[Row]:
    return rows_of(asdict(figures))


def _ratio(above: float, below: float | None) -> float | None:
    return above / below if below else None


def _stnb(board: Board, time: float, solved: int, bbbv: int) -> float | None:
    short, long = sorted((board.grid.width, board.grid.height))
    constant = STNB_CONSTANTS.get((short, long, board.mines or 0))
    if constant is None or not is_classic(board.grid) or not solved:
        return None
    return _ratio(constant * solved * sqrt(solved / bbbv), time**1.7)


class ClickTally(Recorder):
    """Plays a record and keeps track of the effective clicks. One that is undone stops being effective."""

    def __init__(self, record: Record) -> None:
        self.standing: list[tuple[Move, bool]] = []
        """The moves that changed something and were not undone, and whether each opened a safe cell."""
        super().__init__(record)

    def play(self, move: Move, layout: Layout | None = None) -> list[int]:
        changed = super().play(move, layout)
        if changed and move.kind is MoveKind.UNDO:
            self.standing.pop()
        elif changed:
            self.standing.append((move, any(self.code(cell) <= MAX_NUMBER for cell in changed)))
        return changed

    @property
    def effective(self) -> int:
        assert self.game.layout is not None
        made = [(move, opened) for move, opened in self.standing if move.by is not Mover.SETUP]
        flagged = {move.cell for move, _ in made if move.kind is MoveKind.FLAG}
        return len(flagged & self.game.layout.mines) + sum(opened for _, opened in made)


class OpeningCells(TypedDict):
    zeros: list[int]
    border: list[int]


class BbbvDrawing(TypedDict):
    openings: list[OpeningCells]
    lone: list[int]


def bbbv_drawing(layout: Layout) -> BbbvDrawing:
    """Each unit of the 3BV, as JSON: the openings, and the lone cells. Openings can share border cells."""
    neighbors, contents = layout.grid.neighbors, layout.codes

    def with_border(zeros: list[int]) -> OpeningCells:
        border = {cell for zero in zeros for cell in neighbors[zero] if contents[cell]}
        return OpeningCells(zeros=sorted(zeros), border=sorted(border))

    lone = sorted(cell for island in islands(layout) for cell in island)
    return BbbvDrawing(openings=[with_border(zeros) for zeros in openings(layout)], lone=lone)
