"""Short runs of benchmarks/stress.py's ordeals, with the games that no other test puts through them."""

import sys

import pytest
from app_support import add_games

from demine.storage.store import database_path

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the ordeals use Linux's limits and signals")
if sys.platform == "linux":
    import ordeals


def test_a_kill_in_mid_write_on_a_bad_network_loses_and_doubles_nothing(home):
    ordeals.kills(home, 1, solo_games=["flip"], tabs=2, mishaps=0.4)


def test_a_full_disk_loses_nothing_and_shows_a_guest_no_path(home):
    ordeals.no_space(home, 15, solo_games=[])


def test_a_read_only_folder_gives_its_scores_and_refuses_a_game(home):
    add_games([("won", 7)])
    ordeals.read_only(home, [home, database_path()])
