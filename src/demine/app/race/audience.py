"""Who has a race open, and what they have been told of it."""

import asyncio
from collections import deque
from collections.abc import Iterator

from demine.app.host import Link
from demine.app.player import Player
from demine.app.race.entrant import Entrant, Role
from demine.app.race.race import Race
from demine.app.race.view import AboutRace, Dismissal, Racer, Scene, run_of, whole_view
from demine.app.registry import Reply, encode
from demine.app.room import SILENCE_SECONDS

AWAITED_SECONDS = 60.0
"""How long the others wait for a racer who is away."""
STAND_IN_SECONDS = 30.0
"""How long after the organiser has left someone else may start the rounds."""
# A crowd hears of progress less often, and a few pages at a time, so that the moves are not held up.
SHORTEST_LULL_SECONDS, LULL_SECONDS_A_PAGE = 0.1, 0.005
PAGES_AT_ONCE, SPREAD_SECONDS = 20, 0.006


class Page:
    def __init__(self, player: Player, link: Link, client: str, is_hidden: bool) -> None:
        self.player = player
        self.link = link
        self.client = client
        self.is_hidden = is_hidden
        self.heard_at: float | None = None
        """None for a client that never pings."""
        self.entrant: Entrant | None = None
        """Known once it is admitted."""
        self.dismissal: asyncio.Future[None] = asyncio.get_running_loop().create_future()


class Audience:
    """What it is given to tell waits for `flush`, so that nobody hears of anything that is not saved."""

    def __init__(self, race: Race) -> None:
        self._race = race
        self._loop = asyncio.get_running_loop()
        self._now = self._loop.time
        self._opened_at = self._told_at = self._now()
        self._pages: dict[Entrant, list[Page]] = {}
        self._seen_at: dict[Entrant, float] = {}
        self._left_at: dict[Entrant, float] = {}
        self._outbox: list[tuple[Page, bytes]] = []
        self._spreading: deque[tuple[Page, bytes]] = deque()
        self._dismissed: list[Page] = []
        self._told = Scene()
        self._stage = self._present_stage

    @property
    def pages(self) -> Iterator[Page]:
        return (page for pages in self._pages.values() for page in pages)

    def greet(self, page: Page, entrant: Entrant) -> None:
        """The news that follows is measured from what the others were last told, so it begins from that."""
        page.entrant = entrant
        self._pages.setdefault(entrant, []).append(page)
        view, news = whole_view(self._race, entrant), self._told.news_since(Scene(), self._clock_ms)
        view.ack, news.you = entrant.receipts.last(page.client), entrant.id
        self.tell(page, view)
        self.tell(page, news)

    def let_go(self, page: Page) -> None:
        if page.entrant and page in (pages := self._pages.get(page.entrant, [])):
            pages.remove(page)
            self._left_at[page.entrant] = self._now()
            if not pages:
                del self._pages[page.entrant]

    def dismiss(self, page: Page, reason: str) -> None:
        self.let_go(page)
        self.tell(page, Dismissal(reason))
        self._dismissed.append(page)

    def dismiss_entrant(self, entrant: Entrant, reason: str) -> None:
        for page in [*self._pages.get(entrant, [])]:
            self.dismiss(page, reason)

    def tell(self, page: Page, reply: Reply) -> None:
        self._outbox.append((page, encode(reply)))

    def answer(self, page: Page, entrant: Entrant, reply: Reply, seq: int) -> None:
        """All of an entrant's tabs show the one game."""
        for other in self._pages.get(entrant, []):
            reply.ack = seq if other is page else None
            self.tell(other, reply)

    def follow_stage(self) -> None:
        """Show everyone their board, if it has been covered, opened or finished for all."""
        if self._stage != (stage := self._present_stage):
            self._stage = stage
            for entrant, pages in self._pages.items():
                view = encode(whole_view(self._race, entrant))
                self._outbox += [(page, view) for page in pages]

    def flush(self, is_dealing: bool, is_urgent: bool) -> None:
        outbox, self._outbox = self._outbox, []
        for page, message in outbox:
            page.link.send(message)
        while self._dismissed:
            if not (dismissal := self._dismissed.pop().dismissal).done():
                dismissal.set_result(None)
        now, told = self._now(), self._told.about
        lull = max(SHORTEST_LULL_SECONDS, LULL_SECONDS_A_PAGE * len(self._pages))
        is_new_phase = told is None or (told.phase, told.dealing) != (self._race.phase, is_dealing)
        if is_urgent or is_new_phase or now >= self._told_at + lull:
            scene, self._told_at = self._scene(is_dealing), now
            if scene != self._told:
                message, self._told = encode(scene.news_since(self._told, self._clock_ms)), scene
                self._spread(len(self._spreading))
                self._spreading.extend((page, message) for page in self.pages)
                self._spread(len(self._spreading) if is_new_phase else PAGES_AT_ONCE)

    def _spread(self, count: int = PAGES_AT_ONCE) -> None:
        """Send some of the pages their news, and come back for the rest."""
        for _ in range(min(count, len(self._spreading))):
            page, message = self._spreading.popleft()
            page.link.send(message)
        if self._spreading:
            self._loop.call_later(SPREAD_SECONDS, self._spread)

    def seconds_away(self, entrant: Entrant) -> float:
        """For how long none of their pages has been in sight, with a line that works."""
        now = self._now()
        for page in self._pages.get(entrant, ()):
            if not page.is_hidden and (page.heard_at is None or page.heard_at > now - SILENCE_SECONDS):
                self._seen_at[entrant] = now
        return now - self._seen_at.get(entrant, self._opened_at) if entrant.player else 0

    def is_awaited(self, entrant: Entrant) -> bool:
        return self.seconds_away(entrant) < AWAITED_SECONDS

    @property
    def organiser(self) -> Entrant | None:
        people = (each for each in self._race.entrants.values() if each.player)
        return next((each for each in people if each.profile == self._race.row.organiser), None)

    @property
    def starter(self) -> Entrant | None:
        organiser = self.organiser
        if organiser and (
            organiser in self._pages
            or self._now() < self._left_at.get(organiser, self._opened_at) + STAND_IN_SECONDS
        ):
            return organiser
        present = [each for each in self._race.entrants.values() if each in self._pages]
        return min(present, key=lambda each: not self.is_awaited(each), default=None)

    @property
    def _present_stage(self) -> tuple[object, ...]:
        return self._race.game_id, self._race.phase, self._race.settings

    @property
    def _clock_ms(self) -> int:
        return running.ms if (running := self._race.running) else 0

    def _scene(self, is_dealing: bool) -> Scene:
        race, organiser, starter = self._race, self.organiser, self.starter
        about = AboutRace(
            code=race.row.code,
            title=race.title,
            settings=race.settings,
            locked=race.row.is_locked,
            organiser=organiser.id if organiser else None,
            starter=starter.id if starter else None,
            phase=race.phase,
            dealing=is_dealing,
            round=race.round_count,
            first_round=race.row.first_round,
            limit_ms=race.round.row.limit_ms if race.round else 0,
        )
        scene = Scene(about, rounds=race.finishes, standings=race.standings)
        for entrant in race.entrants.values():
            racer = Racer(entrant.id, entrant.name, entrant.pace, entrant.role is Role.WATCHER)
            racer.away = self.seconds_away(entrant) > 0
            scene.racers[entrant.id], scene.progress[entrant.id] = racer, 0
            if run := run_of(race, entrant):
                racer.outcome, racer.mines_hit = run.outcome, run.mines_hit
                racer.ms = None if run.is_racing else run.ms + race.settings.mine_ms * run.mines_hit
                scene.progress[entrant.id] = run.percent
        return scene
