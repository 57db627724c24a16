"""A new player's first click is an opening, and everybody else keeps their rule."""

import shutil
from pathlib import Path

import pytest
from app_support import LocalHost, query, settings
from backup_support import backup_of, restore
from race_support import gather, lay

import demine
from demine.errors import InvalidBoardError

RELEASED = Path(__file__).parents[1] / "stored" / "1.0.0" / "home"
SAFE = demine.FirstClick.SAFE


def next_rule(page):
    return page.ask("new", board="beginner", rules="classic", mode="plain")["first_click"]


def test_the_owner_and_a_guest_begin_with_an_opening(host):
    for page in host.page(), host.page(profile=host.guest()):
        assert page.state["usual"]["first_click"] == "opening"
        page.ask("open", 40)
        assert page.cells[40] == 0


@pytest.mark.parametrize(
    ("detour", "rule"),
    [
        ({"seed": "5"}, "safe"),
        ({"board": "9x9/73"}, "safe"),
        ({"board": "9x9/73", "first_click": "opening"}, "safe"),
        ({"board": "9x9/72", "mode": "strict"}, "opening"),
        ({"rules": "netlogo"}, "any"),
        ({"mode": "no-guess", "seed": "5"}, "opening"),
        ({"daily": True}, "opening"),
    ],
)
def test_no_other_game_costs_the_opening(host, detour, rule):
    page = host.page()
    assert page.ask("new", **detour)["first_click"] == rule
    assert page.ask("open", page.state["start"] or 40)["type"] != "error"
    host.close()
    with LocalHost() as again:
        assert next_rule(again.page()) == "opening"


def test_a_seed_alone_deals_the_library_s_board_every_time(host):
    game = demine.Game(demine.Board.parse("beginner"), seed=5)
    game.open(40)
    session = host.classic()
    for _ in range(2):
        session.start(settings(seed=5))
        session.open(40)
        assert session.position.numbers == game.position.numbers


def test_a_rule_that_is_chosen_stays_and_a_command_that_asks_too_much_is_refused(host):
    session = host.classic()
    with pytest.raises(InvalidBoardError, match="no room for an opening"):
        session.start(settings("3x3/8", first_click=demine.FirstClick.OPENING))
    session.start(settings(first_click=SAFE))
    session.close()
    assert next_rule(host.page()) == "safe"


@pytest.mark.parametrize(("has_played", "rule"), [(True, "safe"), (False, "opening")])
def test_only_playing_makes_a_player_of_the_first_release(host, has_played, rule):
    session = host.classic(settings("expert", first_click=SAFE))
    if has_played:
        session.open(0)
        session.new()
    session.close()
    query("UPDATE profiles SET usual = NULL")
    view = host.classic().view
    assert (view.board, view.first_click) == ("30x16/99", rule)


@pytest.mark.parametrize("has_tried_it_here", [False, True])
def test_the_first_release_s_players_keep_their_rule_through_a_backup(host, tmp_path, has_tried_it_here):
    with LocalHost(folder=shutil.copytree(RELEASED, tmp_path / "old")) as old:
        backup = backup_of(old)
        assert next_rule(old.page()) == "safe"
        assert next_rule(old.page(profile=old.guest("newly come"))) == "opening"
    page = host.page()
    if has_tried_it_here:
        page.ask("open", 40)
    restore(host, backup)
    assert next_rule(page) == "safe"


def test_a_new_player_s_backup_keeps_the_opening(host, tmp_path):
    host.page().ask("open", 40)
    with LocalHost(folder=tmp_path / "other") as other:
        restore(other, backup_of(host))
        assert next_rule(other.page()) == "opening"


@pytest.mark.parametrize("has_a_board_of_the_first_release", [False, True])
def test_one_who_comes_for_a_race_is_still_new_to_the_game(
    host, monkeypatch, has_a_board_of_the_first_release
):
    lay(monkeypatch)
    if has_a_board_of_the_first_release:
        host.classic(settings(first_click=SAFE), host.guest("Ada")).close()
        query("UPDATE profiles SET usual = NULL")
    _, ada = gather(host, ["Ada"])
    ada.start()
    ada.clear()
    assert query("SELECT unranked FROM history") == [("race",)]
    assert host.page(profile=ada.profile).state["first_click"] == "opening"
