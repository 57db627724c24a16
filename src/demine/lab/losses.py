"""Saving lost games as replays."""

import re
from dataclasses import replace
from pathlib import Path

from demine.errors import ConversionError
from demine.formats.writing import write
from demine.game.modes import Mode
from demine.game.replay import Replay, replay_of
from demine.lab.match import Loss, Match

LONGEST_NAME_PART = 40


class LossFolder:
    """Takes a run's first lost games, until it has no more room."""

    def __init__(self, path: Path, match: Match, room: int, suffix: str = "") -> None:
        """`suffix` ends each name, to part players whose own names would come out alike."""
        self.suffix = suffix
        self.path, self._match, self.room = path, match, max(room, 0)
        self.saved: list[Path] = []
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise ConversionError(f"cannot save games in {path}: {cause}") from None

    def save(self, losses: list[Loss]) -> None:
        match = self._match
        for loss in losses[: self.room]:
            self.room -= 1
            # A game that was forfeited before its first click has no mines yet.
            if loss.cells:
                # With its folder, since every pupil's file may be called bot.py.
                player = "_".join(Path(str(match.player)).parts[-2:])
                mode = [] if match.mode is Mode.PLAIN else [match.mode, *filter(None, [match.difficulty])]
                parts = player, match.board, match.first_click, *mode, loss.seed
                name = "-".join(re.sub(r"\W+", "_", str(part))[-LONGEST_NAME_PART:] for part in parts)
                if self.suffix:
                    name += f"-{self.suffix}"
                write(self._replay(loss), path := self.path / f"{name}.json")
                self.saved.append(path)

    def _replay(self, loss: Loss) -> Replay:
        match = self._match
        game = match.conditions.game(loss.seed)
        for cell in loss.cells:
            game.open(cell)
        replay = replay_of(game, paced=True)
        forfeit = loss.forfeit and f"The bot forfeited here: it {loss.forfeit}"
        return replace(replay, player=str(match.player), caveat=f"{replay.caveat} {forfeit}".strip())
