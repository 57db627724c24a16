"""Files that players have dropped, read once and kept in memory for a short while."""

import asyncio
import secrets

from demine.errors import DemineError, InvalidFileError

KEPT_SECONDS = 600
MOST_BYTES = 128 * 2**20


class FileIsGoneError(DemineError):
    """The page knows this refusal by its `code`, and sends the file again."""

    code = "file-is-gone"


class Uploads:
    """Only each player's latest is kept, as its games, each pickled so that only a job need unpickle it."""

    def __init__(self) -> None:
        self._files: dict[int, tuple[str, list[bytes], int, asyncio.TimerHandle]] = {}

    def add(self, player: int, games: list[bytes]) -> str:
        self.forget(player)
        size, key = sum(map(len, games)), secrets.token_hex(8)
        while self._files and size + sum(kept for _, _, kept, _ in self._files.values()) > MOST_BYTES:
            self.forget(next(iter(self._files)))
        expiry = asyncio.get_running_loop().call_later(KEPT_SECONDS, self.forget, player)
        self._files[player] = key, games, size, expiry
        return key

    def games(self, player: int, key: str, pick: int | None = None) -> list[bytes]:
        """All of them, or only the one that is picked, from 1."""
        if player not in self._files or self._files[player][0] != key:
            raise FileIsGoneError("demine no longer has that file; drop it again")
        games = self._files[player][1]
        if pick and pick > len(games):
            raise InvalidFileError(f"it has no game {pick:,}, only {len(games):,}")
        return games[pick - 1 : pick] if pick else games

    def forget(self, player: int) -> None:
        if file := self._files.pop(player, None):
            file[-1].cancel()
