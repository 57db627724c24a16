"""One player, however many pages they have open, and what the host lets them use."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from msgspec import Raw

from demine.app.host import Answer, Bot, Clock, Jobs, Work
from demine.app.registry import encode
from demine.errors import DemineError
from demine.game.player_names import without_controls
from demine.storage.profiles import OWNER
from demine.storage.store import Store


@dataclass
class Host:
    store: Store
    jobs: Jobs
    warn: Callable[[str], None]
    """Tells whoever runs demine of something that no page of theirs will show."""
    clock: Clock = field(default_factory=Clock)
    bot: Bot | None = None
    reword: Callable[[DemineError], str] = str
    """An error in the words that suit this host."""
    is_installed: bool = True
    """False in a browser, where there are no other players, no commands and no program to keep running."""

    def explain_to_guest(self, error: DemineError) -> str:
        """A guest learns which file is at fault and why. Where it lies goes to the owner instead."""
        if (message := self.store.without_folder(str(error))) != str(error):
            self.warn(f"a guest was told: {without_controls(str(error))}")
        return message


class Player:
    def __init__(self, host: Host, profile: int) -> None:
        self.host = host
        self.id = profile
        self.is_guest = profile != OWNER
        self.store = host.store.of(profile)
        self.name = self.store.profile.name()
        self.is_removed = False
        self.visits: set[asyncio.Task[Any]] = set()
        """The tasks that serve their pages."""
        self.on_rename: list[Callable[[], None]] = []
        self.on_restore: list[Callable[[], None]] = []

    def follow_restore(self) -> None:
        """Bring whatever is open up to date with what a backup has added."""
        if (name := self.store.profile.name()) != self.name:
            self.rename(name)
        for listener in self.on_restore:
            listener()

    def rename(self, name: str) -> None:
        self.name = self.store.profile.rename(name)
        for listener in self.on_rename:
            listener()

    async def run(self, work: Work, function: Callable[..., Answer], *arguments: object) -> Answer:
        return await self.host.jobs.run(self.id if self.is_guest else None, work, function, *arguments)

    async def answer(self, work: Work, function: Callable[..., object], *arguments: object) -> Raw:
        """The same, for a result that goes straight to the page. The job encodes it, however large it is.

        A method that returns this is annotated `Annotated[Raw, TheResult]`.
        """
        return Raw(await self.run(work, _encoding, function, *arguments))

    def explain(self, error: DemineError) -> str:
        return self.host.explain_to_guest(error) if self.is_guest else self.host.reword(error)


def _encoding(function: Callable[..., object], *arguments: object) -> bytes:
    return encode(function(*arguments))
