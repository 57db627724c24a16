"""Short runs of benchmarks/stress.py's ordeals."""

import signal
import sys

import pytest
from app_support import add_games
from guests import GuestServer

from demine.storage.store import database_path

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the ordeals use Linux's limits and signals")
if sys.platform == "linux":
    from ordeals import backups, bots, races, storage, uploads
    from ordeals.crowd import sweepers
    from ordeals.mishaps import check_no_crash, leaving_no_process


def test_a_kill_in_mid_write_on_a_bad_network_loses_and_doubles_nothing(home):
    storage.kills(home, 1, solo_games=["flip"], tabs=2, mishaps=0.4)


def test_a_full_disk_loses_nothing_and_shows_a_guest_no_path(home):
    storage.no_space(home, 15, solo_games=[])


def test_a_read_only_folder_gives_its_scores_and_refuses_a_game(home):
    add_games([("won", 7)])
    storage.read_only(home, [home, database_path()])


def test_a_race_outlasts_a_kill_and_a_full_disk_on_a_bad_network(home):
    races.under_mishaps(home, 2, races=1, each=2, mishaps=0.2)


def test_a_backup_made_during_play_holds_the_players_own_account(home):
    backups.during_play(home, 1, old_games=1, players=sweepers)


def test_a_restore_that_is_killed_and_run_again_ends_as_an_undisturbed_one(home):
    backups.restores_broken_off(home, games=5, step=80_000, ways=[True])


def test_a_full_disk_leaves_the_older_backup_whole(home):
    backups.backups_broken_off(home, ways=[False])


def test_an_interrupted_bench_leaves_none_of_a_bots_children_and_resumes_to_the_same_wins(home):
    assert bots.in_bench(home, bots.MISDEEDS["starts children"], [signal.SIGINT], games=40, workers=1) == 1


def test_bad_pictures_and_archives_are_refused_and_no_worker_outlives_the_server(home, tmp_path):
    with leaving_no_process(home), GuestServer() as server:
        uploads.send_together(server, [server.join()], [*uploads.bad_files(tmp_path)])
        check_no_crash(server)
