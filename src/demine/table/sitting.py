"""One game at the table."""

import secrets
from collections.abc import Callable

from demine.board.codes import FLAG
from demine.game.game import Status
from demine.game.record import MoveKind, Record
from demine.game.recorder import Recorder
from demine.table.clock import Clock
from demine.table.computer import Computer, Decision
from demine.table.saver import Ending
from demine.table.seats import SavedGame

_HELP = MoveKind.HINT, MoveKind.OVERLAY, MoveKind.ANALYSIS, MoveKind.CODE


class Sitting:
    """Everything that a new game replaces, and what follows from it."""

    def __init__(self, record: Record, now_ns: Callable[[], int], clock_ms: int | None = None) -> None:
        self.recorder = Recorder(record)
        self.game_id = secrets.token_hex(8)
        self.clock = Clock(now_ns, clock_ms)
        self.paused_by_player = False
        self.ending: Ending | None = None
        self.computer = Computer()

    @classmethod
    def resumed(cls, saved: SavedGame, now_ns: Callable[[], int]) -> "Sitting":
        sitting = cls(saved.record, now_ns, saved.clock_ms)
        sitting.game_id, sitting.paused_by_player = saved.game_id, saved.paused
        return sitting

    def saved(self, bookmark: str) -> SavedGame:
        return SavedGame(
            game_id=self.game_id,
            start=self.recorder.start,
            moves=self.recorder.moves,
            clock_ms=self.clock.ms if self.clock.has_started else None,
            paused=self.paused_by_player,
            in_progress=self.is_in_progress,
            bookmark=bookmark,
        )

    @property
    def status(self) -> Status:
        return self.recorder.game.status

    @property
    def is_over(self) -> bool:
        return self.recorder.game.is_over

    @property
    def is_in_progress(self) -> bool:
        return self.clock.has_started and not self.is_over

    @property
    def is_paused(self) -> bool:
        return self.is_in_progress and not self.clock.is_running

    @property
    def takes_moves(self) -> bool:
        return not (self.is_over or self.is_paused)

    @property
    def awaits_go(self) -> bool:
        return self.recorder.rules.waits_for_go and not self.clock.has_started

    @property
    def can_undo(self) -> bool:
        return self.recorder.can_undo and not self.is_paused and self.status is not Status.WON

    @property
    def marked_start(self) -> int | None:
        return self.recorder.start.marked_start if self.status is Status.READY else None

    @property
    def unranked(self) -> tuple[str, ...]:
        recorder = self.recorder
        reasons = {
            "undo": MoveKind.UNDO in recorder.kinds,
            "computer": recorder.computer_moved,
            "known_board": recorder.start.known_board,
            **{kind.value: kind in recorder.kinds for kind in _HELP},
        }
        return tuple(reason for reason, holds in reasons.items() if holds)

    def decision(self, for_bot: bool = False) -> Decision | None:
        """The computer's next move, or None if it has to think first."""
        if (start := self.marked_start) is not None:
            return Decision(MoveKind.FLAG if self.recorder.code(start) == FLAG else MoveKind.OPEN, start)
        return self.computer.decide(self.recorder.position, self.recorder.last_cell, for_bot)
