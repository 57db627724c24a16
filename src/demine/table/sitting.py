"""One game at the table."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from demine.board.codes import FLAG
from demine.errors import RefusedMoveError
from demine.game.deals import Blunder
from demine.game.game import Status
from demine.game.modes import redraws
from demine.game.record import Move, MoveKind, Mover, Record
from demine.game.recorder import Recorder
from demine.players.automaton import Generation
from demine.table.clock import Clock, unix_ms
from demine.table.computer import Computer, Decision
from demine.table.history import Entry
from demine.table.saver import Ending
from demine.table.seats import SavedGame
from demine.table.waves import moves_of

_HELP = MoveKind.HINT, MoveKind.OVERLAY, MoveKind.ANALYSIS, MoveKind.CODE


class Sitting:
    """Everything that a new game replaces, and what can be done with that alone. It saves nothing."""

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

    @property
    def start_again(self) -> Record:
        """The start of another try at the same mines."""
        start = self.recorder.start
        was_played = self.clock.has_started if start.is_public else start.layout is not None
        return replace(
            start, known_board=start.known_board or was_played, earlier_layouts=(), inherited_moves=0
        )

    def code(self) -> str:
        """The board's code, for a friend."""
        if redraws(self.recorder.game.mode) and not self.is_over:
            raise RefusedMoveError("the mines can still move in this mode; share the board once it is over")
        if (shared := self.recorder.shared_board) is None:
            raise RefusedMoveError("the mines are laid at the first click, so open a cell before sharing")
        return str(shared)

    def note(self, kind: MoveKind) -> None:
        """Record that help was given."""
        self.recorder.play(Move(self.clock.ms, kind))

    def undo(self) -> tuple[Move, list[int]]:
        """The move that was recorded, and the cells that it changed."""
        was_over = self.is_over
        move = Move(self.clock.ms, MoveKind.UNDO)
        changed = self.recorder.play(move)
        self.ending = None
        self.computer = Computer()  # It must forget what the undone move showed.
        if was_over:
            self.clock.run()
        return move, changed

    def play_wave(self, wave: Generation) -> tuple[Move, list[int]]:
        """Its last move, and the cells that changed. They are proven, so no mode deals again for them."""
        ms, changed = self.clock.ms, set[int]()
        for kind, cell in moves_of(wave, self.recorder):
            changed.update(self.recorder.play(move := Move(ms, kind, cell, Mover.COMPUTER)))
        return move, sorted(changed)

    def ended(self, player: str, status: str, ms: int, blunder: Blunder | None) -> Ending:
        """What the history is to keep of it."""
        recorder = self.recorder
        bbbv, solved = recorder.bbbv()
        facts = status, ms, bbbv, solved, recorder.clicks, not recorder.flag_placed, self.unranked
        fingerprint = f"{self.game_id}:{len(recorder.moves)}"
        return Ending(fingerprint, Entry(player, unix_ms(), *facts), recorder.record, blunder)

    def decision(self, for_bot: bool = False) -> Decision | None:
        """The computer's next move, or None if it has to think first."""
        if (start := self.marked_start) is not None:
            return Decision(MoveKind.FLAG if self.recorder.code(start) == FLAG else MoveKind.OPEN, start)
        return self.computer.decide(self.recorder.position, self.recorder.last_cell, for_bot)
