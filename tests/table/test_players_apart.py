"""Imported players are kept apart from one another, and any game can be deleted."""

from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from review_support import played
from app_support import add_games, query

from demine.errors import InvalidRecordError
from demine.table import charts, drills, history, importing, profile, reviewing
from demine.table.database import OWNER, Database

ROWS = ["....", "....", "*.*.", "...*"]
CATEGORY = history.Category("9x9/10", "classic", "safe")


@pytest.fixture
def database():
    with closing(Database()) as opened:
        yield opened


def bring(database, player, seconds):
    slip = played(ROWS, f"o0,0 f0,2@1 o1,2@2 o2,2@{seconds}")
    arrival = importing.Arrival.of(replace(slip, player=player, date=datetime(2020, 1, 1, tzinfo=UTC)))
    importing.add(database, OWNER, arrival)
    reviewing.review_some(database, OWNER, arrival.category, 9, player)
    return arrival.category


def test_only_one_s_own_imports_join_the_charts_and_the_drills(database):
    for game in ("Bob", 5), ("Bob", 6), ("Ada", 7):
        category = bring(database, *game)

    def shown(player=None):
        with database.reading() as file:
            charted = charts.charts(file, OWNER, category, None, player)["win_rate"].games
            listed = [entry.player for entry in history.page(file, OWNER, category, player=player)[0]]
            return charted, listed, drills.standing(file, OWNER, 0).ready

    assert [shown(), shown("Bob"), shown("Ada")] == [(0, [], 0), (2, ["Bob", "Bob"], 0), (1, ["Ada"], 0)]
    with database.writing() as file:
        profile.set_own_name(file, OWNER, "Ada", True)
    reviewing.review_some(database, OWNER, None, 9)
    assert shown() == (1, ["Ada"], 1)


def test_imports_under_the_player_s_name_stay_theirs_after_a_change_of_name(database):
    bring(database, "Ada", 5)
    with database.writing() as file:
        for name in "Ada", "Bob":
            profile.write_name(file, OWNER, name)
            assert history.imported_players(file, OWNER) == [history.ImportedPlayer("Ada", 1, True)]


def test_deleting_an_import_leaves_nothing_and_it_can_come_again(database):
    bring(database, "Bob", 5)
    with database.writing() as file:
        history.delete(file, OWNER, history.imports_of(file, OWNER, "Bob"))
    tables = "history", "records", "reviews", "drills", "tallies"
    assert [query(f"SELECT * FROM {table}") for table in tables] == [[]] * 5
    bring(database, "Bob", 5)
    assert query("SELECT id FROM history") == [(2,)]


def test_deleting_improves_no_rate_or_streak(database):
    won, lost, _, helped = add_games([("won", 5), ("lost", 5), ("won", 9), ("won", 1, "hint")])
    with database.writing() as file:
        history.delete(file, OWNER, [won.id, lost.id, helped.id])
        assert history.tally(file, OWNER, CATEGORY) == history.Tally(3, 3, 2, 1, 1)
        assert [entry.ms for entry in history.best(file, OWNER, CATEGORY)] == [9]
        with pytest.raises(InvalidRecordError, match="has no game 3"):
            history.delete(file, OWNER + 1, [3])
