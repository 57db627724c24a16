"""Racers play match after match while the server is killed, the disk fills and the network fails."""

import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

from app_support import COVERED, FLAG, query
from guests import GuestServer
from support import wait_until

from demine.storage.entries import unpack
from demine.storage.store import database_path
from ordeals.crowd import Crowd, Player, Tab
from ordeals.mishaps import check_no_crash, replace_server, size_limit

CELLS, MINES, MINE_SECONDS = 30, 8, 5
SETTINGS = {"board": f"6x5/{MINES}", "mode": "plain", "rounds": 2, "mine_seconds": MINE_SECONDS}
MOVES_BETWEEN_MISHAPS = 6


@dataclass
class Game:
    """A racer's account of one round."""

    given: int
    opened: int
    clicks: list = field(default_factory=list)
    mines_hit: int = 0
    ms: int | None = None
    """On their clock, if they cleared the board."""
    is_over: bool = False

    @property
    def rank(self):
        """The lower the better, by the rules in docs/races.md."""
        percent = 100 * (self.opened - self.given) // (CELLS - MINES - self.given)
        return (1, -percent, self.mines_hit) if self.ms is None else (0, self.ms)


def places_of(ranks):
    return {racer: 1 + sum(other < rank for other in ranks.values()) for racer, rank in ranks.items()}


def table_after(rounds):
    """Each racer's place and points, from each round's games by racer."""
    points, cleared, ms = Counter(), Counter(), Counter()
    for games in rounds:
        for racer, place in places_of({racer: game.rank for racer, game in games.items()}).items():
            points[racer] += len(games) + 1 - place
            cleared[racer] += games[racer].ms is not None
            ms[racer] += games[racer].ms or 0
    places = places_of({racer: (-points[racer], -cleared[racer], ms[racer]) for racer in points})
    return {racer: (places[racer], points[racer]) for racer in points}


class RaceTab(Tab):
    """It keeps every table that it is shown, by the first round of the match and the rounds since."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.tables = {}

    def _read(self):
        reply = super()._read()
        if reply.get("standings"):
            key = self.state["about"]["first_round"], reply["kept_rounds"] + len(reply["rounds"])
            self.tables[key] = {racer: (place, points) for racer, place, points in reply["standings"]}
        return reply


class Racer(Player):
    """Clicks at random, which costs many mines, and sometimes gives up. The organiser starts each round."""

    tab_type = RaceTab

    def __init__(self, browser, name, code, rivals, **options):
        super().__init__(browser, name, f"race&code={code}", **options)
        self.rivals, self.games = rivals, {}
        rivals.append(self)
        self.tab.ask()

    @property
    def tables(self):
        return {key: table for tab in self.tabs for key, table in tab.tables.items()}

    @property
    def entrant(self):
        return next(tab.state["you"] for tab in self.tabs if "you" in tab.state)

    def move(self):
        state, cells = self.tab.state, self.tab.cells
        if not state["running"]:
            time.sleep(0.2)
            is_organiser = self is self.rivals[0]
            return self.ask(**{"type": "start", "game": state["game"]} if is_organiser else {"type": "show"})
        token, opened = state["game"], self._open_count()
        game = self.games.setdefault(token, Game(opened, opened))
        assert not game.is_over, f"{self.name} is racing again in a round that they had finished"
        if self.rng.random() < 0.02:
            game.is_over = True
            return self.ask(type="give_up", game=token)
        cell = self.rng.choice([cell for cell, code in enumerate(cells) if code == COVERED])
        # A flag that is put on twice is off again, so doubling either click shows at once.
        for kind in ["flag", "flag"] * (self.rng.random() < 0.2) + ["open"]:
            game.clicks.append((kind, cell))
            self.ask(type=kind, game=token, cell=cell)
        if self.tab.state["game"] != token or self.tab.state["status"] == "ready":
            # That click ended the round, and the board was gone before its answer came.
            [(ms,)] = query(
                "SELECT ms FROM race_runs JOIN race_rounds ON id = round "
                f"WHERE token = '{token}' AND entrant = {self.entrant} AND outcome = 'cleared'"
            )
            game.ms, game.is_over = ms + 1000 * MINE_SECONDS * game.mines_hit, True
            return None
        game.mines_hit += self.tab.cells[cell] == FLAG
        game.opened = self._open_count()
        if self.tab.state["status"] == "won":
            game.ms, game.is_over = self.tab.state["clock_ms"], True
        return None

    def audit(self, home):
        [(profile,)] = query(f"SELECT profile FROM race_entrants WHERE id = {self.entrant}")
        ended = [token for token in self.games if all(_is_done(one, token) for one in self.rivals)]
        history = query(
            f"SELECT fingerprint, data FROM history JOIN records USING (id) WHERE profile = {profile} "
            "ORDER BY id"
        )
        assert [name for name, _ in history] == [f"race-{token}" for token in ended], self.name
        saved = {token: [] for token in self.games}
        for token, (_, data) in zip(ended, history, strict=True):
            # The first move is the opening that everyone is given.
            game, (_, *moves) = self.games[token], unpack(data).moves
            saved[token] = [(move.kind, move.cell) for move in moves if move.by == "player"]
            assert game.ms is None or game.ms == moves[-1].ms + 1000 * MINE_SECONDS * game.mines_hit
        for token, kind, cell in query(
            "SELECT token, kind, cell FROM race_moves JOIN race_rounds ON id = round "
            f"WHERE entrant = {self.entrant} AND mover = 'player' ORDER BY race_moves.rowid"
        ):
            saved[token].append((kind, cell))
        for token, game in self.games.items():
            assert saved[token] == game.clicks, f"{self.name} clicked {game.clicks}, not {saved[token]}"
        self._audit_standings(profile, ended)

    def _audit_standings(self, profile, ended):
        rounds = [{one.entrant: one.games[token] for one in self.rivals} for token in ended]
        for (first, count), shown in self.tables.items():
            table = table_after(rounds[first - 1 :][:count])
            assert shown == table, f"{self.name} was shown {shown}, and the accounts give {table}"
        places, length = {}, SETTINGS["rounds"]
        for first in range(0, len(ended), length):
            match = rounds[first : first + length]
            places[ended[first]] = len(match), table_after(match)[self.entrant][0], len(self.rivals)
        saved = query(f"SELECT id, rounds, place, racers FROM race_places WHERE profile = {profile}")
        assert {row[0]: row[1:] for row in saved} == places, f"{self.name} came {places}, not {saved}"

    def _open_count(self):
        return sum(code <= 8 for code in self.tab.cells)


def _is_done(racer, token):
    return token in racer.games and racer.games[token].is_over


def racers(server, races, each, **options):
    """The owner organises the first race, and a guest each of the others."""
    everyone = []
    for race in range(races):
        browsers = [server.join() if race or place else server.owner() for place in range(each)]
        code, rivals = browsers[0].call("races.create", settings=SETTINGS), []
        for place, browser in enumerate(browsers):
            everyone.append(Racer(browser, f"racer{race}-{place}", code, rivals, **options))
    return everyone


def fill_disk(server, crowd):
    for player in crowd.players:
        for tab in player.tabs:
            tab.complaints.clear()
    with size_limit(server):
        for player in crowd.players:
            wait_until(lambda player=player: "the disk is full" in str(player.complaints))


def under_mishaps(home, times, races, each, shown=iter, **options):
    """Every third mishap is a full disk, and the others are kills. They begin once the first round has."""
    with ExitStack() as servers:
        server = servers.enter_context(GuestServer())
        with Crowd(server, partial(racers, races=races, each=each), **options) as crowd:
            crowd.play_until(lambda: all(one.games for one in crowd.players))
            for mishap in shown(range(times)):
                if mishap % 3 == 1:
                    fill_disk(server, crowd)
                else:
                    server = replace_server(servers, server, database_path(), crowd)
                crowd.play_on(MOVES_BETWEEN_MISHAPS)
            crowd.play_until(lambda: all(one.tables for one in crowd.players))
        check_no_crash(server)
    moves = crowd.audit(home)
    [(games,)] = query("SELECT count(*) FROM history")
    return f"{times} kills and full disks, {games} games, {moves:,} messages"
