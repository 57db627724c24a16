"""A run's progress on disk, so that it can be stopped and resumed."""

import hashlib
import inspect
import json
import os
from dataclasses import asdict
from pathlib import Path

from demine.errors import DemineError
from demine.lab.loading import load_player
from demine.lab.match import Match
from demine.lab.result import Standing
from demine.players import BuiltInPlayer


class Checkpoint:
    """A file named after the run's settings and its players' code, so that only the same run finds it."""

    def __init__(self, folder: Path, match: Match, games: int) -> None:
        digest = hashlib.sha256(repr((match, games)).encode())
        for name in match.player, match.rival:
            for path in _code_of(name) if isinstance(name, str) else []:
                digest.update(path.read_bytes())
        self.path = folder / f"{digest.hexdigest()[:24]}.json"

    def load(self) -> Standing:
        try:
            standing = Standing(**json.loads(self.path.read_text("utf-8")))
            return Standing() + standing  # Adding proves that every field is a number.
        except FileNotFoundError:
            return Standing()
        except (OSError, ValueError, TypeError) as error:
            raise DemineError(f"cannot resume from {self.path}: {error}") from None

    def save(self, standing: Standing) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_suffix(f".{os.getpid()}.draft")
        draft.write_text(json.dumps(asdict(standing)), "utf-8")
        draft.replace(self.path)

    def remove(self) -> None:
        if self.path.is_file():
            self.path.unlink(missing_ok=True)


def _code_of(name: str) -> list[Path]:
    player = load_player(name)
    if isinstance(player, BuiltInPlayer):
        folder = Path(inspect.getfile(BuiltInPlayer)).parent
        return sorted([*folder.glob("*.py"), *folder.glob("*.json")])
    source = getattr(inspect.getmodule(player), "__file__", None)
    return [Path(source)] if source else []
