"""Plays the terminal game through Textual's pilot."""

import asyncio
import time
from contextlib import asynccontextmanager, closing
from datetime import UTC, date, datetime
from functools import partial, wraps

from app_support import InlineJobs
from textual import events

from demine.app import player as players
from demine.app.classic.session import ClassicSession
from demine.app.host import Clock
from demine.storage.profiles import OWNER
from demine.storage.store import Store
from demine.terminal.abilities import Abilities
from demine.terminal.app import TerminalGame

LEFT, MIDDLE, RIGHT = 1, 2, 3
TODAY = date(2026, 1, 1)
NOON_NS = int(datetime(2026, 1, 1, 12, tzinfo=UTC).timestamp()) * 10**9
COLOR, PLAIN = Abilities(), Abilities(unicode=False, colors=0)


def on_a_loop(test):
    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


class FakeTime:
    def __init__(self):
        self.ms = 5_000

    def __call__(self):
        return self.ms * 1_000_000


@asynccontextmanager
async def playing(settings=None, size=(80, 24), abilities=COLOR, now_ns=time.perf_counter_ns, bot=None):
    with closing(Store()) as store:
        host = players.Host(store, InlineJobs(), print, Clock(now_ns, lambda: NOON_NS), bot)
        with closing(ClassicSession(players.Player(host, OWNER))) as session:
            await session.do(partial(session.load, settings))
            app = TerminalGame(session, abilities)
            async with app.run_test(size=size) as pilot:
                player = Player(app, pilot, session)
                await player.settle()
                yield player


class Player:
    def __init__(self, app, pilot, session):
        self.app, self.pilot, self.session = app, pilot, session

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        """The screen, with each run of spaces and line ends as one space."""
        return " ".join(" ".join(self.lines).split())

    @property
    def layout(self):
        """Peek at the mines."""
        return self.session.recorder.game.layout

    @property
    def cursor(self):
        return self.session.board.grid.coordinates(self.app.board.cursor)

    def place(self, cell):
        x, y = self.app.board.offset_of(cell)
        return x, y + self.app.board.region.y

    def shown(self, cell):
        """The character in the middle of a cell."""
        x, y = self.place(cell)
        return self.lines[y][x]

    def look(self, cell):
        x, y = self.place(cell)
        return next(iter(self.strips[y].crop(x, x + 1))).style

    async def settle(self):
        while True:
            await self.pilot.pause(0)
            await self.pilot.pause(0)
            if not self.app.controls.driver.is_busy:
                return

    async def until(self, condition):
        """Wait for a condition, or for words on the screen."""
        deadline = time.monotonic() + 60
        while not (condition in self.text if isinstance(condition, str) else condition()):
            assert time.monotonic() < deadline, "\n".join(self.lines)
            await self.pilot.pause(0.02)
        await self.settle()

    async def press(self, *keys):
        """In one burst, where the pilot's own `press` would idle after each."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    def mouse(self, kind, where, button=0, shift=False, ctrl=False):
        """At a cell, or at a place on the screen."""
        x, y = where if isinstance(where, tuple) else self.place(where)
        style = self.app.screen.get_style_at(x, y)
        self.app.post_message(kind(None, x, y, 0, 0, button, shift, False, ctrl, x, y, style))

    async def down(self, where, button=LEFT, **held):
        self.mouse(events.MouseDown, where, button, **held)
        await self.settle()

    async def up(self, where, button=LEFT):
        self.mouse(events.MouseUp, where, button)
        await self.settle()

    async def click(self, *cells, button=LEFT, **held):
        for cell in cells:
            self.mouse(events.MouseDown, cell, button, **held)
            self.mouse(events.MouseUp, cell, button, **held)
        await self.settle()

    async def click_on(self, words):
        y = max(y for y, line in enumerate(self.lines) if words in line)
        await self.click((self.lines[y].index(words), y))
