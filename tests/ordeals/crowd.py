"""Players of every kind of game who behave as pages do, and keep their own account of what must be saved."""

import json
import random
import threading
import time
import zlib
from contextlib import suppress
from itertools import count

import msgspec
from app_support import COVERED, FLAG, follow, query
from websockets.exceptions import WebSocketException

from demine.app.registry import encode
from demine.app.relative import read_part
from demine.errors import DemineError
from demine.relatives.catalog import CATALOG
from demine.relatives.relative import rules_of
from demine.relatives.vines.ground import EMPTY, Ground
from demine.storage.entries import unpack
from demine.storage.fields import field_path

FIELD_SEED = 7
PATIENCE_SECONDS = 60
SOLO_GAMES = [name for name, listing in CATALOG.items() if listing.rules]


class Tab:
    """Sends a request until it is acknowledged. With `mishaps`, that share of them meets a bad network."""

    def __init__(self, browser, room, name, mishaps=0.0):
        self.state, self.complaints = {}, set()
        self._browser, self._address = browser, f"/ws?room={room}&client={name}"
        self._mishaps, self._rng = mishaps, random.Random(name)
        self._socket, self._sent = None, []

    def ask(self, request=None):
        """Without a request, it only connects."""
        if request:
            self._sent.append(json.dumps({"seq": len(self._sent) + 1, **request}))
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                return self._try(len(self._sent))
            except (OSError, WebSocketException):
                self.close()
                assert time.monotonic() < deadline, f"no answer to {request}: {self.complaints}"
                time.sleep(0.05)

    def close(self):
        if self._socket:
            self._socket.close()
        self._socket = None

    def _try(self, seq):
        if self._socket is None:
            if self._browser.port is None:
                raise ConnectionError
            self._socket = self._browser.connect(self._address, max_queue=None, close_timeout=1).__enter__()
            while (greeting := self._read())["type"] != "view":
                pass
            if greeting["ack"] >= seq:
                return
        mishap = self._rng.randrange(4) if self._rng.random() < self._mishaps else None
        doubled, lost, unanswered, late = (mishap == each for each in range(4))
        for _ in range(0 if lost else 1 + doubled):
            self._socket.send(self._sent[-1])
        if lost or unanswered:
            raise ConnectionError
        if late:
            self._socket.send(self._rng.choice(self._sent))
        while self._read().get("ack") != seq:
            pass

    def _read(self):
        reply = json.loads(self._socket.recv(PATIENCE_SECONDS))
        if complaint := reply.get("message") or reply.get("trouble"):
            self.complaints.add(complaint)
        follow(self, reply)
        return reply


class Player:
    """Makes each move in any of their tabs."""

    tab_type = Tab

    def __init__(self, browser, name, room, tabs=1, mishaps=0.0):
        self.browser, self.name, self.rng = browser, name, random.Random(name)
        self.tabs = [self.tab_type(browser, room, f"{name}-{tab}", mishaps) for tab in range(tabs)]
        self.tab, self.waits = self.tabs[0], []

    def ask(self, **request):
        self.tab, began = self.rng.choice(self.tabs), time.monotonic()
        self.tab.ask(request)
        self.waits.append(time.monotonic() - began)

    @property
    def complaints(self):
        return set().union(*(tab.complaints for tab in self.tabs))


class Sweeper(Player):
    """The classic game. Each click changes the board, so the record must hold exactly those."""

    def __init__(self, browser, name, **options):
        super().__init__(browser, name, "classic", **options)
        self.clicks = {}

    def move(self):
        if not self.clicks:
            self.ask(type="new", board="6x6/4")
        elif self.tab.state["status"] in ("won", "lost"):
            self.ask(type="new")
        game, cells = self.tab.state["game"], self.tab.cells
        cell = self.rng.choice([cell for cell, code in enumerate(cells) if code in (COVERED, FLAG)])
        kind = "flag" if cells[cell] == FLAG or self.rng.random() < 0.5 else "open"
        self.clicks.setdefault(game, []).append((kind, cell))
        self.ask(type=kind, game=game, cell=cell)

    def audit(self, home):
        saved = {game: [] for game in self.clicks}
        for game, move in query("SELECT game, move FROM seats JOIN seat_moves ON id = seat ORDER BY number"):
            saved.setdefault(game, []).append(tuple(json.loads(move)[1:3]))
        ended = []
        for fingerprint, data in query(
            "SELECT fingerprint, data FROM history JOIN records USING (id) ORDER BY id"
        ):
            if (game := fingerprint.partition(":")[0]) in self.clicks:
                ended.append(game)
                saved[game] = [(move.kind, move.cell) for move in unpack(data).moves]
        for game, clicks in self.clicks.items():
            assert saved[game] == clicks, f"{self.name} clicked {clicks}, and the file has {saved[game]}"
        assert ended[: len(self.clicks) - 1] == list(self.clicks)[:-1]
        assert len(ended) == len(set(ended))


def _any_move(name, view, rng):
    step = dict(rng.choice([[("dx", 1)], [("dx", -1)], [("dy", 1)], [("dy", -1)]]), kind="step")
    if name == "flip":
        memo = {"kind": "memo", "cards": [rng.randrange(25)], "value": 1}
        return (
            {"kind": "deal"}
            if view["ending"]
            else rng.choice([memo, {"kind": "turn", "card": rng.randrange(25)}])
        )
    if name == "tentaizu":
        return {"kind": "cycle", "cell": rng.randrange(49)}
    if name == "moles":
        return {"kind": rng.choice(["drive", "extract"]), "cell": rng.randrange(len(view["marks"]))}
    return {"kind": "bet", "amount": 1} if view.get("phase") in ("won", "lost") else step


class Cousin(Player):
    """A solo related game, which is played here too. The server's must be the same after every move."""

    def __init__(self, browser, name, **options):
        super().__init__(browser, name, name, **options)
        self._game = None

    def move(self):
        if self._game is None or self._game.outcome:
            seed = self.rng.randrange(1000)
            self._game = rules_of(self.name).start(read_part(self.name, "options", {}), seed)
            self.ask(type="new", options={}, seed=str(seed))
        move = _any_move(self.name, self._game.view(), self.rng)
        with suppress(DemineError):
            self._game.play(read_part(self.name, "move", move), 0)
        self.ask(type="move", game=self.tab.state["game"], move=move)
        assert self.tab.state["view"] == json.loads(encode(self._game.view())), self.name

    def audit(self, home):
        [(data,)] = query(
            f"SELECT data FROM relative_games WHERE id = '{self.tab.state['game']}' AND name = '{self.name}'"
        )
        saved = msgspec.json.decode(zlib.decompress(data), type=rules_of(self.name))
        assert saved.view() == self._game.view(), self.name


class Climber(Player):
    """Earns a score with every game of Scaffold."""

    def __init__(self, browser, name, **options):
        super().__init__(browser, name, "cube", **options)
        self.scored = set()

    def move(self):
        if not self.tab.state or self.tab.state["outcome"]:
            self.ask(type="new")
        game, view = self.tab.state["game"], self.tab.state["view"]
        if view["phase"] in ("won", "lost"):
            self.scored.add(game)
            self.ask(type="move", game=game, move={"kind": "retire"})
        else:
            way = ("dx", "dy", "dz")[(len(view["trail"]) - 1) // 2]
            self.ask(type="move", game=game, move={"kind": "step", way: 1})

    def audit(self, home):
        saved = query("SELECT id FROM relative_games WHERE name = 'cube' AND score IS NOT NULL")
        assert {game for (game,) in saved} == self.scored


class Digger(Player):
    """The shared field, along a row of their own where each dig earns a point."""

    def __init__(self, browser, name, row, **options):
        super().__init__(browser, name, f"vines&seed={FIELD_SEED}", **options)
        ground, self._row, self.digs = Ground(FIELD_SEED, lambda chunk: None), row, 0
        self._holes = (x for x in count() if ground[x, row] == EMPTY and ground.number((x, row)))

    def move(self):
        self.digs += 1
        self.ask(type="work", tool="dig", x=next(self._holes), y=self._row)
        time.sleep(0.04)

    def audit(self, home):
        saved = query(
            f"SELECT points, moves FROM players WHERE y = {self._row}", field_path(home, FIELD_SEED)
        )
        assert saved == [(self.digs, self.digs)], f"{self.name} dug {self.digs}, and the file has {saved}"


def sweepers(server, **options):
    return [Sweeper(server.owner(), "owner", **options), Sweeper(server.join(), "guest", **options)]


def every_kind(server, solo_games=SOLO_GAMES, **options):
    return [
        *sweepers(server, **options),
        Climber(server.join(), "climber", **options),
        *(Cousin(server.join(), name, **options) for name in solo_games),
        *(Digger(server.join(), f"digger{row}", row, **options) for row in (100, 200)),
    ]


class Crowd:
    """The owner, who comes first, and some guests. They play for as long as the `with` lasts."""

    def __init__(self, server, players=every_kind, **options):
        self.players = players(server, **options)
        self._threads = [threading.Thread(target=self._play, args=[one], daemon=True) for one in self.players]
        self._is_over, self._failures = False, []

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        self.play_on()
        return self

    def __exit__(self, kind, *exception):
        self._is_over = True
        for thread in self._threads if kind is None else ():
            thread.join()
        if self._failures:
            raise self._failures[0]

    def follow(self, server):
        """None while there is no server. The owner opens the link that a new one prints."""
        if server:
            self.players[0].browser.cookies = server.owner().cookies
        for player in self.players:
            player.browser.port = server and server.port

    def play_on(self, moves=2, players=None):
        """Return once each has had that many more answers."""
        wanted = {player: len(player.waits) + moves for player in players or self.players}
        self.play_until(lambda: all(len(player.waits) >= least for player, least in wanted.items()))

    def play_until(self, condition):
        deadline = time.monotonic() + 5 * PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, "the crowd played on in vain"
            if self._failures:
                raise self._failures[0]
            time.sleep(0.01)

    def audit(self, home):
        """After the `with`. Raises AssertionError if a move is missing or doubled, and counts them."""
        for player in self.players:
            player.audit(home)
        for path in home.glob("*.sqlite3"):
            assert query("PRAGMA integrity_check", path) == [("ok",)]
        assert query("SELECT coalesce(sum(games), 0) FROM tallies") == query("SELECT count(*) FROM history")
        return sum(len(player.waits) for player in self.players)

    def _play(self, player):
        try:
            while not self._is_over:
                player.move()
                time.sleep(0.02)
        except Exception as error:
            self._failures.append(error)
        finally:
            for tab in player.tabs:
                tab.close()
