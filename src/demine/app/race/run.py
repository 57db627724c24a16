"""One racer's game in one round."""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum

from demine.board.codes import MINE
from demine.errors import RefusedMoveError
from demine.game.game import Status
from demine.game.ranking import RACE, entry_of
from demine.game.record import Move, MoveKind, Mover, Record
from demine.game.recorder import Recorder
from demine.storage.entries import StoredGame
from demine.storage.races import RunResult

# Far more than any person makes, and few enough that a script cannot fill the memory.
MOVES_A_CELL, SPARE_MOVES = 5, 1_000


class RunOutcome(StrEnum):
    RACING = "racing"
    CLEARED = "cleared"
    MINE = "mine"
    GAVE_UP = "gave_up"
    UNFINISHED = "unfinished"
    """The round ended first."""
    ABSENT = "absent"
    """The same, for one who never made a move."""


class Run:
    """It begins with the opening that everyone is given."""

    def __init__(self, start: Record, survives_mines: bool) -> None:
        self.recorder = Recorder(start)
        self._survives_mines = survives_mines
        self.mines_hit = 0
        self._stored: StoredGame | None = None
        self._stopped: tuple[RunOutcome, int] | None = None
        self.recorder.play(Move(0, MoveKind.OPEN, start.marked_start))
        self._given = self.recorder.game.field.open_count
        self._to_open = len(start.board.grid) - (start.board.mines or 0) - self._given

    @property
    def outcome(self) -> RunOutcome:
        if self.recorder.game.is_over:
            return RunOutcome.CLEARED if self.recorder.game.status is Status.WON else RunOutcome.MINE
        return self._stopped[0] if self._stopped else RunOutcome.RACING

    @property
    def is_racing(self) -> bool:
        return not (self._stopped or self.recorder.game.is_over)

    @property
    def has_moved(self) -> bool:
        return len(self.recorder.moves) > 1

    @property
    def own_clicks(self) -> int:
        """The record also has the opening that was given, and a flag for each mine that was hit."""
        return sum(move.by is Mover.PLAYER for move in self.recorder.moves) - 1

    @property
    def ms(self) -> int:
        """When it ended or, until then, when it last moved."""
        return self._stopped[1] if self._stopped else self.recorder.moves[-1].ms

    @property
    def percent(self) -> int:
        """Of the safe cells that the opening left covered."""
        return 100 * (self.recorder.game.field.open_count - self._given) // self._to_open

    @property
    def result(self) -> RunResult:
        return RunResult(self.outcome, self.ms, self.mines_hit, self.percent)

    def stored(self) -> StoredGame:
        """Once it is over, and with no name or date yet. It is packed only once."""
        if not self._stored:
            entry = replace(entry_of(self.recorder, "", 0, self.ms), unranked=(RACE,))
            self._stored = StoredGame.of(entry, self.recorder.record)
        return self._stored

    def click(self, move: Move) -> list[int]:
        """Gives the cells that changed. A mine that only costs time is covered again, and flagged."""
        recorder = self.recorder
        if len(recorder.moves) > SPARE_MOVES + MOVES_A_CELL * len(recorder.start.board.grid):
            raise RefusedMoveError(f"you have made {len(recorder.moves):,} moves, and a round takes no more")
        changed = recorder.play(move)
        if not (self._survives_mines and recorder.game.status is Status.LOST):
            return changed
        mines = [cell for cell in changed if recorder.code(cell) == MINE]
        flags = (Move(move.ms, MoveKind.FLAG, mine, Mover.COMPUTER) for mine in mines)
        self.replay([Move(move.ms, MoveKind.UNDO, by=Mover.COMPUTER), *flags])
        return mines

    def replay(self, moves: Iterable[Move]) -> None:
        """Make moves that `click` has recorded before."""
        for move in moves:
            self.recorder.play(move)
            self.mines_hit += move.kind is MoveKind.UNDO

    def stop(self, outcome: RunOutcome, ms: int) -> None:
        if self.is_racing:
            self._stopped = outcome, ms
