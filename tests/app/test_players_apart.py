"""Imported players are kept apart from one another, and any game can be deleted."""

from dataclasses import asdict, replace
from datetime import UTC, datetime

import pytest
from app_support import EPOCH_MS, add_games, query
from review_support import played

from demine.app.importing import ImportedGame
from demine.errors import InvalidRecordError
from demine.game.ranking import Category, Tally
from demine.storage.history import ImportedPlayer

ROWS = ["....", "....", "*.*.", "...*"]
CATEGORY = Category("9x9/10", "classic", "safe")


def bring(host, player, seconds):
    slip = played(ROWS, f"o0,0 f0,2@1 o1,2@2 o2,2@{seconds}")
    game = ImportedGame.of(replace(slip, player=player, date=datetime(2020, 1, 1, tzinfo=UTC)), EPOCH_MS)
    game.add_to(host.store.of().history)
    category = asdict(game.stored.category)
    host.call("drills.find", category=category, whose=player)
    return category


def test_only_one_s_own_imports_join_the_charts_and_the_drills(host):
    for game in ("Bob", 5), ("Bob", 6), ("Ada", 7):
        category = bring(host, *game)

    def shown(whose=None):
        charts = host.call("history.progress", category=category, whose=whose)["charts"]
        listed = host.call("history.scores", category=category, whose=whose)["history"]
        ready = host.store.of().drills.queue(0).ready
        return charts["win_rate"]["games"], [entry["player"] for entry in listed], ready

    assert [shown(), shown("Bob"), shown("Ada")] == [(0, [], 0), (2, ["Bob", "Bob"], 0), (1, ["Ada"], 0)]
    host.call("history.set_own_name", name="Ada", is_own=True)
    host.call("drills.find")
    assert shown() == (1, ["Ada"], 1)


def test_imports_under_the_player_s_name_stay_theirs_after_a_change_of_name(host):
    bring(host, "Ada", 5)
    for name in "Ada", "Bob":
        host.player().rename(name)
        assert host.store.of().history.imported_players() == [ImportedPlayer("Ada", 1, True)]


def test_deleting_an_import_leaves_nothing_and_it_can_come_again(host):
    bring(host, "Bob", 5)
    host.call("history.delete", whose="Bob")
    tables = "history", "records", "reviews", "drills", "tallies"
    assert [query(f"SELECT * FROM {table}") for table in tables] == [[]] * 5
    bring(host, "Bob", 5)
    assert query("SELECT id FROM history") == [(2,)]


def test_deleting_improves_no_rate_or_streak(host):
    won, lost, _, helped = add_games([("won", 5), ("lost", 5), ("won", 9), ("won", 1, "hint")])
    history = host.store.of().history
    history.delete([won.id, lost.id, helped.id])
    assert history.tally(CATEGORY) == Tally(3, 3, 2, 1, 1)
    assert [entry.ms for entry in history.best(CATEGORY)] == [9]
    with pytest.raises(InvalidRecordError, match="has no game 3"):
        host.call("history.delete", game=3, profile=host.guest())
