"""The application hosted inside a test, and helpers for looking at its files and at a real server.

def test_a_click(host):                 # the fixture is a LocalHost on the test's own folder
    plant("5x1", (1, 3))
    page = host.page()
    page.ask("open", 0)
    host.wait(1.5)
    assert page.ask("flag", 1)["clock_ms"] == 1500
    assert host.call("profile.about")["name"] == "Player"
"""

import asyncio
import base64
import inspect
import json
import pickle
import sqlite3
from contextlib import closing, contextmanager
from functools import partial

import httpx
from msgspec import Raw
from websockets.sync.client import connect

import demine
from demine.app.application import Application
from demine.app.classic.session import ClassicSession
from demine.app.classic.settings import Settings
from demine.app.host import Clock
from demine.app.player import Host, Player
from demine.app.registry import method_named
from demine.coach.computer import without_flags
from demine.game.ranking import Entry
from demine.game.record import Record
from demine.storage.entries import StoredGame, unpack
from demine.storage.profiles import OWNER
from demine.storage.slots import SavedGame
from demine.storage.store import Store, database_path

COVERED, FLAG, QUESTION, FATAL, SHOWN_MINE, WRONG_FLAG = 253, 254, 255, 252, 250, 249
EPOCH_MS = 1_750_000_000_000


def settings(board=None, **others):
    return Settings(board and demine.Board.parse(board), **others)


def start_of(size, mines, rules="classic", seed=1, **others):
    layout = demine.Layout(demine.Board.parse(f"{size}/0").grid, mines)
    first_click = demine.FirstClick("any" if rules == "netlogo" else "safe")
    return Record(layout.board, rules, first_click, seed, layout, **others)


def plant(size="5x1", mines=(1, 3), profile=OWNER, **others):
    """Leave a ranked game on these mines, for the next session to take up."""
    with closing(Store()) as store:
        slot, _ = store.of(profile).take_slot(lambda record: True)
        slot.save(SavedGame("planted", start_of(size, mines, **others), [], None, False, False, ""))
        slot.release()


def add_games(games, board="9x9/10", player="Ada", **others):
    """Add (status, ms, *reasons for being unranked) to the history, and return their placings."""
    record = Record(demine.Board.parse(board), "classic", demine.FirstClick.SAFE, 1, **others)
    with closing(Store()) as store, store.transaction():
        count, history = store.database.value("SELECT count(*) FROM history"), store.of().history
        entries = (Entry(player, 1_700_000_000_000, s, ms, 20, 20, 30, False, (*r,)) for s, ms, *r in games)
        return [history.add(f"added {count + n}", StoredGame.of(e, record)) for n, e in enumerate(entries)]


def query(sql, path=None):
    """Ask the file itself, with none of demine's code."""
    with closing(sqlite3.connect(path or database_path(), timeout=30, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def saved_start(game_id):
    """Peek at a game's seed and mines."""
    [(data,)] = query(f"SELECT data FROM seat_records JOIN seats ON id = seat WHERE game = '{game_id}'")
    return unpack(data)


def get(server, path, **headers):
    return httpx.get(server.url + path, headers=headers, trust_env=False, timeout=60)


def follow(page, reply):
    """Bring a page's `cells` and `state` up to date with a reply."""
    if "cells" in reply:
        page.cells = bytearray(base64.b64decode(reply["cells"]))
    changes = reply.get("changes", [])
    for cell, code in zip(changes[::2], changes[1::2], strict=True):
        page.cells[cell] = code
    if reply["type"] != "error":
        page.state |= reply


def copied(value):
    return pickle.loads(pickle.dumps(value))


class InlineJobs:
    """Runs each job at once, through pickle as a worker would, unless its kind of work is held back."""

    def __init__(self):
        self.asked = []
        """The guest, the kind of work and the function of every job."""
        self.cancelled = 0
        self.failure = None
        """An error for every job to raise."""
        self.gates = {}

    async def run(self, guest, work, function, *arguments):
        self.asked.append((guest, work, function))
        function, arguments = copied((function, arguments))
        try:
            await (self.gates[work].wait() if work in self.gates else asyncio.sleep(0))
        except asyncio.CancelledError:
            self.cancelled += 1
            raise
        if self.failure:
            raise self.failure
        return copied(function(*arguments))


class LocalHost:
    """An application whose loop runs only when the test says so, and whose time is `ms`.

    Every method returns once nothing more can happen without time passing. Setting `ms` makes time jump.
    """

    def __init__(self, bot=None, folder=None):
        self.ms, self.epoch_ms = 5_000, EPOCH_MS
        self.jobs, self.store, self.warnings = InlineJobs(), Store(folder), []
        self.pages, self.sessions = [], []
        self.loop = asyncio.new_event_loop()
        self.loop.time = lambda: self.ms / 1000
        self._crashes = []
        self.loop.set_exception_handler(lambda _, context: self._crashes.append(context))
        clock = Clock(lambda: self.ms * 10**6, lambda: (self.epoch_ms + self.ms) * 10**6)
        self.application = Application(Host(self.store, self.jobs, self.warnings.append, clock, bot))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        """Stop as a server does. Raises StorageError if the owner's game could not be saved."""
        if self.loop.is_closed():
            return
        try:
            for page in self.pages:
                page.visit.cancel()
            for session in self.sessions.copy():
                session.close()
            self.do(self.application.close)
        finally:
            for task in asyncio.all_tasks(self.loop):
                task.cancel()
            self.settle()
            self.loop.close()
            self.store.close()

    def settle(self):
        while True:
            self.loop.call_soon(self.loop.stop)
            self.loop.run_forever()
            if not self.loop._ready:
                break
        if self._crashes:
            crash = self._crashes.pop()
            raise crash.get("exception") or AssertionError(crash)
        for page in self.pages:
            if page.visit.done() and not page.visit.cancelled():
                page.visit.result()

    def wait(self, seconds):
        """Let time pass, and run each timer when it is due."""
        end = self.ms + round(seconds * 1000)
        self.settle()
        while self.ms < end:
            timers = [round(timer.when() * 1000) for timer in self.loop._scheduled if not timer.cancelled()]
            self.ms = max(self.ms + 1, min([end, *timers]))
            self.settle()

    def start(self, coroutine):
        """A task, which is still pending if it waits for time or for a job that is held back."""
        task = self.loop.create_task(coroutine)
        self.settle()
        return task

    def run(self, coroutine):
        return self.start(coroutine).result()

    def do(self, function, *arguments):
        """Call a plain function inside the loop."""

        async def inside():
            return function(*arguments)

        return self.run(inside())

    @contextmanager
    def holding(self, *kinds):
        """Jobs of these kinds of work do not finish until the block ends."""
        self.jobs.gates |= {kind: asyncio.Event() for kind in kinds}
        try:
            yield
        finally:
            for kind in kinds:
                self.jobs.gates.pop(kind).set()
        if not self.loop.is_closed():
            self.settle()

    def player(self, profile=OWNER):
        return self.application.player(profile)

    def guest(self, token="a guest"):
        """The profile of a guest, to give to `page` and `call`."""
        return self.store.guests.admit(token)

    async def calling(self, method, /, *, data=b"", profile=OWNER, **arguments):
        answer = await method_named(method).call(self.player(profile), json.dumps(arguments), data)
        return json.loads(bytes(answer)) if isinstance(answer, Raw) else answer

    def call(self, method, /, **arguments):
        """What a method answers. A refusal is raised as the DemineError that it is."""
        return self.run(self.calling(method, **arguments))

    def classic(self, settings=None, profile=OWNER):
        self.sessions.append(LocalSession(self, ClassicSession, settings, profile=profile))
        return self.sessions[-1]

    def page(self, client="test", room="classic", profile=OWNER, **address):
        """A page that has joined a room. The address may have `hidden` and `seed`."""
        page = LocalPage(self, room)
        joining = self.application.join(
            self.player(profile), page, address | {"client": client, "room": room}
        )
        page.visit = self.loop.create_task(joining)
        self.pages.append(page)
        self.settle()
        page.seq = page.replies[0].get("ack", 0) if page.replies else 0
        return page


class LocalSession:
    """A session as a front end drives it, with no room between. Its commands are plain calls.

    Each has a `Player` of its own, as it would in another process.
    """

    def __init__(self, host, make, *settings, profile=OWNER):
        self.host, self.told = host, []
        self.session = session = make(Player(host.application.host, profile))
        session.tell = self.told.append
        session.set_watched(True)
        host.run(session.do(partial(session.load, *settings)))

    def __getattr__(self, name):
        member = getattr(self.session, name)
        if hasattr(member, "command") or name in ("start", "play_on"):
            return lambda *given, **named: self.host.run(self.session.do(partial(member, *given, **named)))
        return partial(self.host.do, member) if inspect.ismethod(member) else member

    def close(self, patience=1):
        if self in self.host.sessions:
            self.host.sessions.remove(self)
            self.host.do(self.session.close, patience)

    def rename(self, name):
        self.host.do(self.player.rename, name)

    def think_and_step(self):
        self.host.run(self.session.think())
        return self.step()

    @property
    def position(self):
        """The facts on the board, which leave out the player's flags."""
        return without_flags(self.recorder.position)

    @property
    def view(self):
        return self.session.greeting()[0]


class LocalPage:
    """A room's Link, which keeps the board as a page would and every reply that it is sent."""

    def __init__(self, host, room):
        self.host, self.room = host, room
        self.received, self.replies, self.state, self.cells, self.seq = [], [], {}, None, 0
        self._outbox = asyncio.Queue()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    async def receive(self):
        return await self._outbox.get()

    def send(self, message):
        self.received.append(message.decode())
        self.replies.append(reply := json.loads(message))
        if reply["type"] not in ("odds", "pong"):
            follow(self, reply)

    async def pace(self, work):
        await work

    def close(self):
        self.say(None)

    def say(self, text):
        """Send any text, and give the replies that follow."""
        count = len(self.replies)
        self._outbox.put_nowait(text)
        self.host.settle()
        return self.replies[count:]

    def post(self, kind, cell=None, /, **fields):
        """Send a command under the next number, and give that number."""
        self.seq += 1
        self.say(message_of(self, kind, cell, fields))
        return fields.get("seq", self.seq)

    def reply_to(self, seq):
        """None while it has not come."""
        return next((reply for reply in reversed(self.replies) if reply.get("ack") == seq), None)

    def ask(self, kind, cell=None, /, **fields):
        reply = self.reply_to(self.post(kind, cell, **fields))
        assert reply, f"{kind} has had no reply"
        return reply

    def latest(self, kind):
        """The last reply of this type, or None."""
        return next((reply for reply in reversed(self.replies) if reply["type"] == kind), None)


def message_of(page, kind, cell, fields):
    message = {"seq": page.seq, "type": kind}
    if kind not in ("new", "replay", "overlay", "hide", "show") and "game" in page.state:
        message["game"] = page.state["game"]
    if cell is not None:
        message["cell"] = cell
    return json.dumps(message | fields)


class Client:
    """The same over a real server's socket."""

    def __init__(self, server, name="test", **options):
        address = f"{server.url.replace('http', 'ws', 1)}ws?client={name}"
        self.socket = connect(address, proxy=None, open_timeout=60, max_size=None, **options).__enter__()
        self.received = []
        self.state = {}
        self.seq = self.receive()["ack"]

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.socket.close()

    def receive(self):
        self.received.append(self.socket.recv(timeout=60))
        reply = json.loads(self.received[-1])
        if reply["type"] == "odds":
            return reply
        follow(self, reply)
        return reply

    def until(self, condition):
        while not condition(reply := self.receive()):
            pass
        return reply

    def post(self, kind, cell=None, **fields):
        self.seq += 1
        self.socket.send(message_of(self, kind, cell, fields))

    def ask(self, kind, cell=None, **fields):
        self.post(kind, cell, **fields)
        return self.until(lambda reply: reply.get("ack") == fields.get("seq", self.seq))
