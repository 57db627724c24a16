"""Saving lost games as replays."""

import re
from dataclasses import replace
from pathlib import Path

from demine.errors import ConversionError
from demine.formats.writing import write
from demine.game.record import Move, MoveKind, Record
from demine.game.recorder import Recorder
from demine.game.replay import MS_A_MOVE, Replay
from demine.game.rules import CLASSIC
from demine.lab.match import Loss, Match

LONGEST_NAME_PART = 40


class LossFolder:
    """Takes a run's first lost games, until it has no more room."""

    def __init__(self, path: Path, match: Match, room: int) -> None:
        self.path, self._match, self.room = path, match, max(room, 0)
        self.saved: list[Path] = []
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ConversionError(f"cannot save games in {path}: {error.strerror}") from None

    def save(self, losses: list[Loss]) -> None:
        match = self._match
        for loss in losses[: self.room]:
            self.room -= 1
            # A game that was forfeited before its first click has no mines yet.
            if loss.cells:
                parts = Path(str(match.player)).name, match.board, match.first_click, loss.seed
                name = "-".join(re.sub(r"\W+", "_", str(part))[-LONGEST_NAME_PART:] for part in parts)
                write(self._replay(loss), path := self.path / f"{name}.json")
                self.saved.append(path)

    def _replay(self, loss: Loss) -> Replay:
        match = self._match
        # The moves are the player's own, since a review does not grade the computer's.
        recorder = Recorder(Record(match.board, CLASSIC.name, match.first_click, loss.seed))
        for count, cell in enumerate(loss.cells):
            recorder.play(Move(count * MS_A_MOVE, MoveKind.OPEN, cell))
        replay = Replay.of(recorder.record, player=str(match.player))
        return replace(replay, caveat=loss.forfeit and f"The bot forfeited here: it {loss.forfeit}")
