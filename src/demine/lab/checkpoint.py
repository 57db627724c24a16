"""A run's progress on disk, so that it can be stopped and resumed."""

import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from demine.errors import DemineError
from demine.lab.fingerprint import fingerprint
from demine.lab.match import Match
from demine.lab.packed_bot import code_of
from demine.lab.result import Fault, Standing
from demine.players.loading import is_bot

SECONDS_BETWEEN_SAVES = 2


class Checkpoint:
    """A file named after the run's settings and its players' code, so that only the same run finds it."""

    def __init__(self, folder: Path, match: Match, games: int) -> None:
        digest = hashlib.sha256(repr((match, games, fingerprint())).encode())
        for name in match.player, match.rival:
            if isinstance(name, str) and is_bot(name):
                digest.update(code_of(name))
        self.path = folder / f"{digest.hexdigest()[:24]}.json"

    def load(self) -> Standing:
        try:
            data = json.loads(self.path.read_text("utf-8"))
            for key in "faults", "rival_faults":
                data[key] = tuple(Fault(**fault) for fault in data[key])
            return Standing() + Standing(**data)  # Adding proves that every field is a number.
        except FileNotFoundError:
            return Standing()
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise DemineError(f"cannot resume from {self.path}: {error}") from None

    def save(self, standing: Standing) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_suffix(f".{os.getpid()}.draft")
        draft.write_text(json.dumps(asdict(standing)), "utf-8")
        draft.replace(self.path)

    def try_saving(self, standing: Standing, tell: Callable[[str], None]) -> bool:
        """A full disk is no reason to stop a run."""
        try:
            self.save(standing)
        except OSError as error:
            tell(f"progress cannot be saved: {error}")
            return False
        return True

    def remove(self) -> None:
        if self.path.is_file():
            self.path.unlink(missing_ok=True)
