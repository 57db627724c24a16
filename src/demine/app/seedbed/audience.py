"""The pages on a field, what each can see, and the news that waits for it."""

import json
import time
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from itertools import product

from demine.app.host import Link
from demine.app.limits import Rate
from demine.app.player import Player
from demine.app.registry import Refusal, encode
from demine.app.seedbed import news
from demine.app.seedbed.field import OpenField
from demine.app.session import Receipts
from demine.relatives.vines.ground import Chunk, chunk_of
from demine.relatives.vines.world import Changes
from demine.storage.fields import Account

MOVES_A_SECOND = 20
LOOKS_A_SECOND = 8
BURST_SECONDS = 2


@dataclass
class Member:
    """One player, over all their pages."""

    player: Player
    account: Account
    receipts: Receipts
    pages: list["Page"] = field(default_factory=list)
    moves: Rate = field(default_factory=lambda: Rate(MOVES_A_SECOND, BURST_SECONDS))
    looks: Rate = field(default_factory=lambda: Rate(LOOKS_A_SECOND, BURST_SECONDS))
    shown_in: Chunk | None = None
    """Where the others were last told that they are."""


class Page:
    def __init__(self, link: Link, client: str, member: Member) -> None:
        self.link = link
        self.client = client
        self.member = member
        self.chunks: set[Chunk] = set()
        self.look: tuple[range, range] | None = None
        """A change of view that waits for the next save."""
        self.answers: list[tuple[int, str | None]] = []
        """The seq of each request that waits for the next save, and why it was refused."""
        self.news: dict[Hashable, str] = {}
        """By subject, so that the latest replaces what has not been sent."""
        self.told_at: float | None = None

    def tell(self, turn: str) -> None:
        if self.told_at is None:
            greeting = (
                f'"view","ack":{self.member.receipts.last(self.client)},"rules":{json.dumps(news.RULES)}'
            )
            self._send_news(greeting, turn)
        for seq, refusal in self.answers:
            if refusal is None:
                self._send_news(f'"news","ack":{seq}', turn)
            else:
                self.link.send(encode(Refusal(refusal, ack=seq)))
        self.answers.clear()
        if self.news:
            self._send_news('"news"', turn)
        self.told_at = time.monotonic()

    def _send_news(self, heading: str, turn: str) -> None:
        self.link.send(
            f'{{"type":{heading},"turn":{turn},"items":[{",".join(self.news.values())}]}}'.encode()
        )
        self.news.clear()


class Audience:
    def __init__(self, field: OpenField) -> None:
        self.members: dict[int, Member] = {}
        self.pages: set[Page] = set()
        self._field = field
        self._watchers: dict[Chunk, set[Page]] = {}
        self._scoreboard = ""

    def admit(self, page: Page) -> None:
        self.pages.add(page)
        page.member.pages.append(page)
        if self._scoreboard:
            page.news["scoreboard"] = self._scoreboard

    def dismiss(self, page: Page) -> None:
        member = page.member
        self._watch(page, set())
        self.pages.remove(page)
        member.pages.remove(page)
        if not member.pages and member.shown_in:
            player = member.account.gardener
            _post(self._watchers.get(member.shown_in, ()), player.id, news.gone(player))
            member.shown_in = None

    def publish(self, changes: Changes) -> None:
        """Pass on what has just been saved to those who can see it."""
        world, watchers = self._field.world, self._watchers
        for key in {*changes.chunks, *map(chunk_of, changes.errands)} & watchers.keys():
            _post(watchers[key], key, news.chunk(key, world.ground.chunk(key), world.errands_in(key)))
        for event in changes.events:
            member = self.members.get(event.player)
            item = news.event(event)
            _post(member.pages if member else (), item, item)
            if not event.is_private:
                _post(watchers.get(chunk_of(event.spot), ()), item, item)
        for player in changes.players:
            if (member := self.members.get(player)) and member.pages:
                _post(member.pages, "me", news.me(member.account))
                self._show(member)

    def aim(self, page: Page, columns: range, rows: range) -> None:
        """Send what has come into view. Nothing may be unsaved, as it is read from the file."""
        wanted = set(product(columns, rows))
        fresh = wanted - page.chunks
        self._watch(page, wanted)
        if not fresh:
            return
        saved = self._field.store.chunks(columns, rows)
        for key in fresh:
            page.news[key] = news.chunk(key, saved.get(key), self._field.world.errands_in(key))
        for player, member in self.members.items():
            if member.shown_in in fresh and member is not page.member:
                page.news[player] = news.person(member.account)

    def rank(self) -> None:
        latest = news.scoreboard([member.account for member in self.members.values() if member.pages])
        if latest != self._scoreboard:
            self._scoreboard = latest
            _post(self.pages, "scoreboard", latest)

    def _show(self, member: Member) -> None:
        player = member.account.gardener
        before, member.shown_in = member.shown_in, chunk_of(player.spot)
        watchers = self._watchers.get(member.shown_in, set())
        if before and before != member.shown_in:
            _post(self._watchers.get(before, set()) - watchers, player.id, news.gone(player))
        if others := watchers.difference(member.pages):
            _post(others, player.id, news.person(member.account))

    def _watch(self, page: Page, chunks: set[Chunk]) -> None:
        for key in page.chunks - chunks:
            self._watchers[key].remove(page)
            if not self._watchers[key]:
                del self._watchers[key]
        for key in chunks - page.chunks:
            self._watchers.setdefault(key, set()).add(page)
        page.chunks = chunks


def _post(pages: Iterable[Page], subject: Hashable, item: str) -> None:
    for page in pages:
        page.news[subject] = item
