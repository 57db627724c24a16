import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

import msgspec
import pytest
from app_support import LocalSession, query

from demine.app import session
from demine.app.registry import InvalidMessageError
from demine.app.relative import RelativeSession
from demine.errors import InvalidBoardError, RefusedMoveError, UnusableFileError
from demine.relatives.catalog import CATALOG
from demine.relatives.relative import Outcome, Relative, Score
from demine.storage.store import database_path


def double(number: int):
    return 2 * number


@dataclass(frozen=True)
class Goal:
    total: int = 10
    seconds: int | None = None

    def __post_init__(self):
        if self.total < 1:
            raise InvalidBoardError("the total is at least 1")


@dataclass(frozen=True)
class Add:
    kind: Literal["add", "slow", "hint"]
    amount: int = 1


@dataclass
class Counting(Relative[Goal, Add]):
    options: Goal
    added: list[int] = field(default_factory=list)
    was_helped: bool = False
    is_late: bool = False

    QUESTIONS = {"double": double}  # noqa: RUF012

    @classmethod
    def start(cls, options, seed):
        return cls(options)

    def play(self, move, ms):
        self.was_helped |= move.kind == "hint"
        self.added.append(move.amount)

    def view(self):
        return {"added": self.added}

    def is_slow(self, move):
        return move.kind == "slow"

    def time_up(self):
        self.is_late = True

    is_assisted = property(lambda self: self.was_helped)
    deadline_ms = property(lambda self: self.options.seconds and self.options.seconds * 1000)
    score = property(lambda self: Score("Sums", (-sum(self.added), len(self.added)), str(sum(self.added))))

    @property
    def outcome(self):
        is_won = sum(self.added) >= self.options.total
        return Outcome(is_won, "Over") if is_won or self.is_late else None


class Game(LocalSession):
    def __init__(self, host):
        super().__init__(host, lambda player: RelativeSession(player, "counting"))

    def new(self, seed=None, **options):
        self.host.run(self.do_with(self.session.new, options or None, seed and str(seed)))

    def do_with(self, command, *arguments, receipt=None):
        return self.session.do(partial(command, *arguments), receipt)

    def add(self, *amounts, kind="add"):
        for amount in amounts:
            self.move({"kind": kind, "amount": amount})

    def __getitem__(self, key):
        return msgspec.to_builtins(self.view)[key]

    @property
    def best(self):
        return [one.text for one in self.player.store.relatives.best("counting").get("Sums", [])]


@pytest.fixture
def sit(host, monkeypatch):
    """Opens the game of counting, as another process would each time."""
    for module in "app.relative", "app.methods.relatives", "storage.relatives":
        monkeypatch.setattr(f"demine.{module}.rules_of", lambda name: Counting)
    monkeypatch.setitem(CATALOG, "counting", CATALOG["moles"])
    # A worker could not import this module, so nothing of it can be pickled.
    monkeypatch.setattr("app_support.copied", lambda value: value)
    return lambda: Game(host)


def test_a_game_resumes_with_its_clock_and_receipts(host, sit):
    first = sit()
    first.new(total=7)
    host.ms += 5000
    first.add(1)
    host.ms += 1200
    host.run(first.do_with(first.session.move, {"kind": "add", "amount": 2}, receipt=("page", 1)))
    again = sit()
    assert (again["view"], again["ms"], again["game"]) == ({"added": [1, 2]}, 1200, first["game"])
    assert (again["options"]["total"], again["running"], again.receipts.last("page")) == (7, True, 1)


def test_the_seed_is_secret_until_the_end(sit):
    game = sit()
    assert game["seed"] is None
    game.add(10)
    assert game["seed"].isdecimal()


def test_scores_are_ranked_and_a_given_seed_or_help_earns_none(sit):
    game = sit()
    places = []
    for total in 11, 13, 12:
        game.add(total)
        places.append(game["outcome"]["place"])
        game.new()
    assert places == [1, 1, 2]
    game.add(3)
    game.add(50, kind="hint")
    assert not game["ranked"]
    game.new(seed=4)
    game.add(99)
    assert (game["ranked"], game["seed"], game["outcome"]["place"]) == (False, "4", None)
    assert game.best == ["13", "12", "11", "3"]


def test_games_without_a_score_do_not_pile_up(sit):
    game = sit()
    for _ in range(5):
        game.new()
    assert query("SELECT count(*) FROM relative_games") == [(1,)]


def test_the_clock_stands_during_a_pause_an_absence_and_slow_work(host, sit):
    game = sit()
    game.add(1)
    with host.holding("deal"):
        host.start(game.do_with(game.session.move, {"kind": "slow"}))
        host.ms += 60_000
    assert game["view"] == {"added": [1, 1]}
    game.pause()
    host.ms += 9000
    game.set_watched(True)
    with pytest.raises(RefusedMoveError, match="paused"):
        game.add(1)
    game.resume()
    host.ms += 100
    game.set_watched(False)
    host.ms += 9000
    game.set_watched(True)
    assert (game["ms"], game["paused"], game["running"]) == (100, False, True)


@pytest.mark.parametrize("by_tick", [True, False])
def test_no_move_counts_after_the_deadline(host, sit, by_tick):
    game = sit()
    game.new(seconds=2)
    game.add(1)
    host.ms += 2500
    if by_tick:
        game.tick()
        assert game.told[-1].outcome
    game.add(20)
    assert (game["view"], game["ms"], game["outcome"]["won"]) == ({"added": [1]}, 2000, False)


def test_two_processes_that_play_one_game_keep_both_scores(sit):
    one, other = sit(), sit()
    one.add(5)
    other.add(12)
    one.add(6)
    assert one.best == ["12", "11"]


def test_what_could_not_be_saved_is_saved_later(sit, monkeypatch):
    monkeypatch.setattr(session, "MOVE_PATIENCE_SECONDS", 0.001)
    game = sit()
    with closing(sqlite3.connect(database_path(), isolation_level=None)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        game.add(15)
        game.new()
        game.add(2)
        assert "keeps it locked" in game["trouble"]
    game.tick()
    assert (game["trouble"], game.best, sit()["view"]) == (None, ["15", "2"], {"added": [2]})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"total": 0}, "^the total is at least 1$"),
        ({"total": "3"}, "'total' must be a whole"),
        ({"size": 3}, "'size' is not expected"),
    ],
)
def test_bad_options_leave_the_game_as_it_was(sit, options, message):
    game = sit()
    game.add(1)
    with pytest.raises(InvalidMessageError, match=message):
        game.new(**options)
    assert game["view"] == {"added": [1]}


def test_a_saved_game_that_cannot_be_read_is_left_alone(sit):
    sit()
    query("UPDATE relative_games SET data = x'00'")
    with pytest.raises(UnusableFileError, match="the game of counting cannot be read"):
        sit()


def test_questions_are_checked(host, sit):
    ask = partial(host.call, "relatives.ask", name="counting")
    assert ask(question="double", keywords={"number": 4}) == 8
    with pytest.raises(RefusedMoveError, match="no such question"):
        ask(question="treble", keywords={})
    with pytest.raises(InvalidMessageError, match="'number' is missing"):
        ask(question="double", keywords={})
