from contextlib import closing
from itertools import groupby

from app_support import add_games, query, start_of
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from demine.game.ranking import Category, Entry, Tally
from demine.storage.entries import StoredGame
from demine.storage.history import Placing
from demine.storage.store import Store

BEGINNER = Category("9x9/10", "classic", "safe")
WIN = Entry("A", 0, "won", 1, 1, 1, 1, True, ())
games = st.tuples(st.sampled_from(["won", "won", "lost", "abandoned"]), st.integers(0, 9))


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.lists(games | games.map(lambda game: (*game, "undo")), max_size=60))
def test_the_totals_match_a_recount(tmp_path_factory, monkeypatch, played):
    monkeypatch.setenv("DEMINE_HOME", str(tmp_path_factory.mktemp("home")))
    add_games([("won", 0)], board="hex:9x9/10")
    add_games(played)
    with closing(Store()) as store:
        history = store.of().history
        tally, best = history.tally(BEGINNER), history.best(BEGINNER)
    ranked = [game for game in played if len(game) == 2]
    wins = [status == "won" for status, _ in ranked]
    runs = [sum(run) for _, run in groupby(wins)] or [0]
    assert tally == Tally(len(played), len(ranked), sum(wins), runs[-1], max(runs))
    assert [entry.ms for entry in best] == sorted(ms for status, ms in ranked if status == "won")[:10]
    assert best == sorted(best, key=lambda entry: (entry.ms, entry.id))


def test_a_best_time_has_to_be_beaten_not_equalled():
    placings = add_games([("won", 500), ("won", 500), ("won", 499), ("won", 1, "computer"), ("lost", 1)])
    assert placings == [Placing(1, None), Placing(2, 500), Placing(1, 500), Placing(), Placing()]
    assert [placing.rank for placing in add_games([("won", 600)] * 8)] == [4, 5, 6, 7, 8, 9, 10, None]


def test_pages_cover_the_history_once():
    add_games([("lost", ms) for ms in range(100)])
    with closing(Store()) as store:
        history = store.of().history
        first, more = history.page(BEGINNER)
        second, still_more = history.page(BEGINNER, first[-1].id)
    assert [entry.ms for entry in first + second] == list(range(99, -1, -1))
    assert (more, still_more) == (True, False)


def test_an_ending_that_is_saved_twice_counts_once():
    with closing(Store()) as store:
        for _ in range(2):
            store.of().history.add("x", StoredGame.of(WIN, start_of("2x1", [0])))
    assert query("SELECT count(*), (SELECT games FROM tallies) FROM history") == [(1, 1)]


def test_the_work_does_not_grow_with_the_history():
    def instructions():
        counted = []
        with closing(Store()) as store, store.database.writing() as connection:
            history = store.of().history
            connection.set_progress_handler(lambda: counted.append(1), 1)
            record = start_of("9x9", range(10))
            history.add(str(len(query("SELECT id FROM history"))), StoredGame.of(WIN, record))
            for read in history.best, history.page, history.tally:
                read(BEGINNER)
            history.categories()
        return len(counted)

    add_games([("won", 5)] * 60)
    few = instructions()
    add_games([("won", 3), ("won", 0, "undo"), ("lost", 0)] * 700)
    assert instructions() < 1.1 * few
