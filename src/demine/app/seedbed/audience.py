"""The pages on a field, what each can see, and the news that waits for it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import product

from msgspec import Raw

from demine.app.host import Link
from demine.app.limits import Rate
from demine.app.player import Player
from demine.app.registry import Refusal, encode
from demine.app.seedbed.field import OpenField
from demine.app.session import Receipts
from demine.relatives.vines import folk, ground, world
from demine.relatives.vines.ground import Chunk, chunk_of
from demine.storage.fields import Account

MOVES_A_SECOND = 20
LOOKS_A_SECOND = 8
BURST_SECONDS = 2
TURN_SECONDS = 0.5
MOST_RANKED = 40
MOST_CHUNKS_ACROSS = 9
RULES = {
    "side": ground.SIDE,
    "most_across": MOST_CHUNKS_ACROSS,
    "turn_ms": round(1000 * TURN_SECONDS),
    "flag_price": world.FLAG_PRICE,
    "root_price": world.ROOT_PRICE,
    "most_flags": folk.MOST_FLAGS,
    "inspecting_turns": world.INSPECTING_TURNS,
    "finding_turns": world.FINDING_TURNS,
}
_OF_ME = "id", "points", "level", "flags", "roots", "spot", "inspecting_until"
_OF_AN_ERRAND = "spot", "owner", "started", "farmer", "rabbit"


def _item(kind: str, /, **facts: object) -> Raw:
    """A piece of news. It is encoded once, however many pages it goes to."""
    return Raw(encode({"is": kind, **facts}))


def _facts(source: object, names: Iterable[str]) -> dict[str, object]:
    return {name: getattr(source, name) for name in names}


class Member:
    """One player, over all their pages."""

    def __init__(self, player: Player, account: Account, now: Callable[[], float]) -> None:
        self.player, self.account, self.gardener = player, account, account.gardener
        self.receipts = Receipts(account.receipts)
        self.pages: set[Page] = set()
        self.moves = Rate(MOVES_A_SECOND, BURST_SECONDS, now)
        self.looks = Rate(LOOKS_A_SECOND, BURST_SECONDS, now)
        self.shown_in: Chunk | None = None
        """Where the others were last told that they are."""

    def as_seen(self) -> Raw:
        return _item("person", id=self.player.id, name=self.account.name, spot=self.gardener.spot)


class Page:
    def __init__(self, link: Link, client: str, member: Member) -> None:
        self.link, self.client, self.member = link, client, member
        self.chunks: set[Chunk] = set()
        self.look: tuple[range, range] | None = None
        """A change of view that waits for the next save."""
        self.answers: list[tuple[int, str | None]] = []
        """The seq of each request that waits for the next save, and why it was refused."""
        self.news: dict[Hashable, Raw] = {}
        """By subject, so that the latest replaces what has not been sent."""
        self.told_at: float | None = None

    def tell(self, turn: float, now: float) -> None:
        if self.told_at is None:
            self._send_news(type="view", ack=self.member.receipts.last(self.client), rules=RULES, turn=turn)
        for seq, refusal in self.answers:
            if refusal is None:
                self._send_news(type="news", ack=seq, turn=turn)
            else:
                self.link.send(encode(Refusal(refusal, ack=seq)))
        if self.news:
            self._send_news(type="news", turn=turn)
        self.answers, self.told_at = [], now

    def _send_news(self, **heading: object) -> None:
        self.link.send(encode({**heading, "items": [*self.news.values()]}))
        self.news.clear()


class Audience:
    def __init__(self, field: OpenField) -> None:
        self.members: dict[int, Member] = {}
        self.pages: set[Page] = set()
        self._field = field
        self._watchers: defaultdict[Chunk | None, set[Page]] = defaultdict(set)
        self._scoreboard: Raw | None = None

    def admit(self, page: Page) -> None:
        self.pages.add(page)
        page.member.pages.add(page)
        if self._scoreboard:
            page.news["scoreboard"] = self._scoreboard

    def dismiss(self, page: Page) -> None:
        self._watch(page, set())
        self.pages.remove(page)
        page.member.pages.remove(page)
        if not page.member.pages:
            self._show(page.member, None)

    def publish(self, changes: world.Changes) -> None:
        """Pass on what has just been saved to those who can see it."""
        for key in {*changes.chunks, *map(chunk_of, changes.errands)} & self._watchers.keys():
            _post(self._watchers[key], key, self._chunk(key, self._field.world.ground.chunk(key)))
        for event in changes.events:
            item = _item("event", kind=event.kind, spot=event.spot, player=event.player, amount=event.amount)
            if member := self.members.get(event.player):
                _post(member.pages, bytes(item), item)
            if not event.is_private:
                _post(self._watchers.get(chunk_of(event.spot), ()), bytes(item), item)
        for player in changes.players:
            if (member := self.members.get(player)) and member.pages:
                me = _item("me", **_facts(member.gardener, _OF_ME), name=member.account.name)
                _post(member.pages, "me", me)
                self._show(member, chunk_of(member.gardener.spot))

    def aim(self, page: Page, columns: range, rows: range) -> None:
        """Send what has come into view. Nothing may be unsaved, as it is read from the file."""
        wanted = set(product(columns, rows))
        fresh = wanted - page.chunks
        self._watch(page, wanted)
        saved = self._field.store.chunks(columns, rows) if fresh else {}
        for key in fresh:
            page.news[key] = self._chunk(key, saved.get(key, b""))
        for player, member in self.members.items():
            if member.shown_in in fresh and member is not page.member:
                page.news[player] = member.as_seen()

    def rank(self) -> None:
        present = [member for member in self.members.values() if member.pages]
        leaders = sorted(present, key=lambda one: (-one.gardener.points, one.player.id))[:MOST_RANKED]
        rows = [
            _facts(one.gardener, ("id", "points", "spot")) | {"name": one.account.name} for one in leaders
        ]
        if (latest := _item("scoreboard", players=len(present), rows=rows)) != self._scoreboard:
            self._scoreboard = latest
            _post(self.pages, "scoreboard", latest)

    def _chunk(self, key: Chunk, cells: bytes | bytearray) -> Raw:
        """Without cells, the chunk is all covered."""
        errands = self._field.world.errands_in(key)
        walks = [_facts(errand, _OF_AN_ERRAND) | {"threatened": errand.rabbit_wins} for errand in errands]
        return _item("chunk", x=key[0], y=key[1], cells=ground.visible(cells), errands=walks)

    def _show(self, member: Member, place: Chunk | None) -> None:
        """Tell those who see a player come, move or go. None is off the field."""
        before, member.shown_in, player = member.shown_in, place, member.player.id
        watchers = self._watchers.get(place, set())
        if before != place:
            _post(self._watchers.get(before, set()) - watchers, player, _item("gone", id=player))
        if others := watchers - member.pages:
            _post(others, player, member.as_seen())

    def _watch(self, page: Page, chunks: set[Chunk]) -> None:
        for key in page.chunks - chunks:
            self._watchers[key].remove(page)
            if not self._watchers[key]:
                del self._watchers[key]
        for key in chunks - page.chunks:
            self._watchers[key].add(page)
        page.chunks = chunks


def _post(pages: Iterable[Page], subject: Hashable, item: Raw) -> None:
    for page in pages:
        page.news[subject] = item
