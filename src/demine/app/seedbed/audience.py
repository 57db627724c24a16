"""The pages on a field, what each can see, and the news that waits for it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import product

from msgspec import Raw

from demine.app.host import Link
from demine.app.limits import Rate
from demine.app.player import Player
from demine.app.registry import Refusal, encode
from demine.app.seedbed import news
from demine.app.seedbed.field import OpenField
from demine.app.session import Receipts
from demine.relatives.vines import ground, world
from demine.relatives.vines.ground import Chunk, chunk_of
from demine.storage.fields import Account

MOVES_A_SECOND = 20
LOOKS_A_SECOND = 8
BURST_SECONDS = 2
TURN_SECONDS = 0.5
MOST_RANKED = 40
MOST_CHUNKS_ACROSS = 9
RULES = news.FieldRules(
    side=ground.SIDE,
    most_across=MOST_CHUNKS_ACROSS,
    turn_ms=round(1000 * TURN_SECONDS),
    flag_price=world.FLAG_PRICE,
    carrot_price=world.CARROT_PRICE,
    inspecting_turns=world.INSPECTING_TURNS,
    finding_turns=world.FINDING_TURNS,
)


def _encoded(item: news.Item) -> Raw:
    """A piece of news is encoded once, however many pages it goes to."""
    return Raw(encode(item))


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
        return _encoded(news.FieldPerson(self.player.id, self.account.name, self.gardener.spot))

    def as_known_to_themselves(self) -> Raw:
        me, name = self.gardener, self.account.name
        return _encoded(
            news.FieldMe(me.id, me.points, me.level, me.flags, me.roots, me.spot, me.inspecting_until, name)
        )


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
            ack = self.member.receipts.last(self.client)
            self.link.send(
                encode(news.FieldGreeting(ack=ack, rules=RULES, turn=turn, items=self._take_news()))
            )
        for seq, refusal in self.answers:
            if refusal is None:
                self.link.send(encode(news.FieldNews(ack=seq, turn=turn, items=self._take_news())))
            else:
                self.link.send(encode(Refusal(refusal, ack=seq)))
        if self.news:
            self.link.send(encode(news.FieldNews(turn=turn, items=self._take_news())))
        self.answers, self.told_at = [], now

    def _take_news(self) -> list[Raw]:
        items = [*self.news.values()]
        self.news.clear()
        return items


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
            item = _encoded(news.FieldEvent(event.kind, event.spot, event.player, event.amount))
            if member := self.members.get(event.player):
                _post(member.pages, bytes(item), item)
            if not event.is_private:
                _post(self._watchers.get(chunk_of(event.spot), ()), bytes(item), item)
        for player in changes.players:
            if (member := self.members.get(player)) and member.pages:
                _post(member.pages, "me", member.as_known_to_themselves())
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
            news.FieldLeader(one.gardener.id, one.gardener.points, one.gardener.spot, one.account.name)
            for one in leaders
        ]
        if (latest := _encoded(news.FieldScoreboard(len(present), rows))) != self._scoreboard:
            self._scoreboard = latest
            _post(self.pages, "scoreboard", latest)

    def _chunk(self, key: Chunk, cells: bytes | bytearray) -> Raw:
        """Without cells, the chunk is all covered."""
        errands = [
            news.FieldErrand(each.spot, each.owner, each.started, each.farmer, each.rabbit, each.rabbit_wins)
            for each in self._field.world.errands_in(key)
        ]
        return _encoded(news.FieldChunk(key[0], key[1], ground.visible(cells), errands))

    def _show(self, member: Member, place: Chunk | None) -> None:
        """Tell those who see a player come, move or go. None is off the field."""
        before, member.shown_in, player = member.shown_in, place, member.player.id
        watchers = self._watchers.get(place, set())
        if before != place:
            _post(self._watchers.get(before, set()) - watchers, player, _encoded(news.FieldDeparture(player)))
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
