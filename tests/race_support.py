"""Races in a LocalHost, on mines that the test chooses."""

from dataclasses import replace

from app_support import LocalPage, query

import demine
from demine.app.race.round import COUNTDOWN_MS
from demine.storage.entries import unpack
from demine.storage.profiles import OWNER

BOARD = "9x1/2"
MINES = 3, 6
"""From cell 0, the opening is cells 0 to 2."""
SAFE = 4, 5, 7, 8


def lay(monkeypatch, mines=MINES, start=0):
    """Every round from now on has these mines."""

    def start_of(undealt, seed):
        return replace(
            undealt, seed=None, layout=demine.Layout(undealt.board.grid, mines), marked_start=start
        )

    monkeypatch.setattr("demine.app.race.dealing._start", start_of)


def latest_start(path=None):
    """Peek at the latest round's mines."""
    return unpack(query("SELECT start FROM race_rounds ORDER BY id DESC LIMIT 1", path)[0][0])


class RacePage(LocalPage):
    """It also keeps the race as the page does."""

    def __init__(self, host, code, profile=OWNER, client="test", **address):
        super().__init__(host, "race")
        self.profile, self.racers, self.progress, self.rounds, self.standings = profile, {}, {}, [], []
        self.you = self.about = self.dismissal = None
        address |= {"client": client, "room": "race", "code": code}
        self.visit = host.loop.create_task(host.application.join(host.player(profile), self, address))
        host.pages.append(self)
        host.wait(0.02)
        self.seq = self.replies[0].get("ack", 0) if self.replies else 0

    def send(self, message):
        state = self.state.copy()
        super().send(message)
        reply = self.replies[-1]
        if reply["type"] in ("race", "dismissed"):
            self.state = state
        self.dismissal = reply["message"] if reply["type"] == "dismissed" else self.dismissal
        if reply["type"] == "race":
            self.you, self.about = reply.get("you", self.you), reply.get("about", self.about)
            self.racers |= {racer["id"]: racer for racer in reply.get("racers", [])}
            for racer in reply.get("gone", []):
                del self.racers[racer]
            progress = reply.get("progress", [])
            self.progress |= zip(progress[::2], progress[1::2], strict=True)
            if "rounds" in reply:
                self.rounds[reply["kept_rounds"] :], self.standings = reply["rounds"], reply["standings"]

    def say(self, text):
        """The reply waits for the next save."""
        count = len(self.replies)
        super().say(text)
        while text and len(self.replies) == count and not self.visit.done():
            self.host.wait(0.002)
        return self.replies[count:]

    def ask(self, kind, cell=None, /, **fields):
        seq = self.post(kind, cell, **fields)
        for _ in range(1000):
            if reply := self.reply_to(seq):
                return reply
            self.host.wait(0.002)
        raise AssertionError(f"{kind} has had no reply")

    def start(self):
        """Begin a round, and wait until it is under way."""
        assert self.ask("start")["type"] == "update"
        self.host.wait(COUNTDOWN_MS / 1000)

    def clear(self, cells=SAFE):
        for cell in cells:
            self.ask("open", cell)

    @property
    def me(self):
        return self.racers[self.you]

    @property
    def table(self):
        return [(self.racers[racer]["name"], place, points) for racer, place, points in self.standings]


def gather(host, names=("Ada", "Bo"), robots=(), **settings):
    """A race that the first of these guests organises, and a page for each."""
    profiles = [host.guest(name) for name in names]
    for profile, name in zip(profiles, names, strict=True):
        host.call("profile.rename", name=name, profile=profile)
    settings = {"board": BOARD, "mode": "plain", "rounds": 1} | settings
    code = host.call("races.create", settings=settings, robots=robots, profile=profiles[0])
    pages = [RacePage(host, code, profile) for profile in profiles]
    host.wait(0.3)
    return code, *pages
