"""What a host gives the application, besides its store: a job runner, a clock and the links to pages."""

import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any, Literal, Protocol, TypeVar

from demine.board.position import Position

Answer = TypeVar("Answer")

Work = Literal[
    "deal", "advice", "question", "analysis", "thinking", "lesson", "review", "history", "background"
]
"""The kinds of slow job. One player's jobs of different kinds need not wait for each other."""


class Jobs(Protocol):
    async def run(
        self, guest: int | None, work: Work, function: Callable[..., Answer], *arguments: object
    ) -> Answer:
        """Call a function away from the event loop. It takes data and returns data, and all must pickle."""


class Bot(Protocol):
    """Moves in place of the computer."""

    name: str

    async def move(self, position: Position, game_id: str, seed: int | None) -> int: ...


class Link(Protocol):
    """Carries messages between one page and its room."""

    async def receive(self) -> str | bytes | None:
        """None once the page has gone."""

    def send(self, message: bytes) -> None: ...

    async def pace(self, work: Coroutine[Any, Any, None]) -> None:
        """Await the work for one message, which a host with many players may hold back."""


@dataclass(frozen=True)
class Clock:
    steady_ns: Callable[[], int] = time.perf_counter_ns
    unix_ns: Callable[[], int] = time.time_ns

    def unix_ms(self) -> int:
        return self.unix_ns() // 1_000_000

    def today(self) -> date:
        """In UTC, so that friends on two continents have the same daily board at the same moment."""
        return datetime.fromtimestamp(self.unix_ms() / 1000, UTC).date()
