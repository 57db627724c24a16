"""Nothing that a player can ask for protects a streak, or shows a board that is then ranked."""

from base64 import b64decode
from dataclasses import replace
from itertools import count

import pytest
from app_support import LocalHost, query, saved_start, start_of
from backup_support import backup_of, restore
from daily_support import GamePlayer, set_time

import demine
from demine import Mode
from demine.dealing.difficulty import Difficulty
from demine.game.record import Move, MoveKind
from demine.game.replay import Replay
from demine.game.sharing import SharedBoard

FIGURES = "SELECT played, won, streak, best_streak FROM "


def help_with(player, kind):
    player.page.ask(kind, **({"on": True} if kind == "overlay" else {}))
    player.page.ask("overlay", on=False)


@pytest.mark.parametrize("ending", ["won", "lost and undone", "left"])
@pytest.mark.parametrize("kind", ["hint", "overlay", "analyse", "share", "undo"])
def test_help_in_a_ranked_game_counts_once_as_not_won(host, kind, ending):
    player = GamePlayer(host)
    player.game()
    player.begin(board="4x4/14")
    host.wait(1)
    help_with(player, kind)
    if ending != "left" and kind != "undo":
        if ending != "won":
            player.finish(wins=False)
            player.page.ask("undo")
        remark = player.finish()["result"]["words"]["remark"]
        assert ("counts as not won" in remark) == (ending == "won")
    player.game()
    assert query(FIGURES + "tallies") == query(FIGURES + "standings") == [(3, 2, 1, 1)]


def test_such_a_game_still_counts_once_it_is_deleted_or_restored(host, tmp_path):
    player = GamePlayer(host)
    player.game()
    player.begin(board="4x4/14")
    host.wait(1)
    player.page.ask("step")
    player.page.ask("new")
    player.game()
    whole = backup_of(host)
    player.call("history.delete", game=2)
    for name, data in {"whole": whole, "deleted": backup_of(host)}.items():
        with LocalHost(folder=tmp_path / name) as other:
            for each in host, other:
                restore(each, data)
                assert query(FIGURES + "tallies", each.store.database.path) == [(3, 2, 1, 1)]


def test_help_that_was_chosen_before_the_first_click_ends_no_streak(host, monkeypatch):
    player = GamePlayer(host)
    player.game()
    player.page.ask("overlay", on=True)
    # Time passes even between the first click and the odds.
    readings = count()
    monkeypatch.setattr("demine.app.stopwatch.Stopwatch.ms", property(lambda _: next(readings)))
    assert player.game(wins=False)["unranked"] == ["overlay"]
    assert query(FIGURES + "tallies") == [(1, 1, 1, 1)]


@pytest.fixture
def friends(host):
    """Today's board as a friend has played it: its code, and a replay that does not say that it is daily."""
    friend = GamePlayer(host, host.guest())
    source = {"game": friend.daily("2027-03-01T12:00")["result"]["id"]}
    start = saved_start(friend.page.state["game"])
    replay = b64decode(friend.call("review.download", source=source, format="rawvf")["data"])
    return {"code": str(SharedBoard(start.layout, start.marked_start)), "replay": replay.decode()}


def look_into(host, text, place):
    if place == "analysis":
        host.call("analysis.read", text=text)
    else:
        host.call("review.upload", name="a.txt", data=text.encode())


@pytest.mark.parametrize("place", ["analysis", "review"])
@pytest.mark.parametrize("form", ["code", "replay"])
def test_a_board_that_was_looked_into_is_not_ranked_and_the_calendar_says_so(host, friends, form, place):
    assert host.call("daily.calendar", board="6x6/6")["is_ranked"]
    look_into(host, friends[form], place)
    assert not host.call("daily.calendar", board="6x6/6")["is_ranked"]
    assert GamePlayer(host).daily()["unranked"] == ["known_board"]


@pytest.mark.parametrize("place", ["analysis", "review"])
def test_looking_into_the_board_that_is_being_played_is_help(host, friends, place):
    player = GamePlayer(host)
    assert player.begin(daily=True)["unranked"] == []
    look_into(host, friends["replay"], place)
    assert player.finish()["unranked"] == ["analysis"]
    assert query(FIGURES + "tallies WHERE profile = 1") == [(1, 0, 0, 0)]


def test_a_board_that_1_0_0_imported_is_known(host, friends):
    file = host.call("review.upload", name="a.rawvf", data=friends["replay"].encode())["file"]
    host.call("history.add", file=file)
    query("DELETE FROM seen")
    set_time(host, "2027-03-01T13:00")
    assert host.page().ask("new", code=friends["code"])["unranked"] == ["known_board"]


# From cell 0, the two cells on the right hold a 50/50 in the first, and logic clears the second.
NEEDS_A_GUESS, NEEDS_NONE = start_of("4x2", [3]).layout, start_of("4x2", [3, 7]).layout


@pytest.mark.parametrize(
    ("layout", "mode", "difficulty"), [(NEEDS_A_GUESS, "plain", None), (NEEDS_NONE, "no-guess", "easy")]
)
def test_a_code_s_claim_to_need_no_guess_is_checked(host, layout, mode, difficulty):
    page = host.page()
    view = page.ask("new", code=str(SharedBoard(layout, 0, Mode.NO_GUESS, Difficulty.EVIL)))
    assert (view["mode"], view["difficulty"]) == (mode, difficulty)
    assert page.ask("open", 0)["prior"]["no_guess"] == (mode == "no-guess")


@pytest.mark.parametrize("board", ["beginner", "hex:beginner", "triangle:beginner"])
def test_what_demine_deals_keeps_its_claim(board):
    for seed, difficulty in enumerate([None, Difficulty.EASY, Difficulty.MEDIUM] * 2):
        game = demine.Game(demine.Board.parse(board), seed=seed, mode="no-guess", difficulty=difficulty)
        game.open(30)
        shared = SharedBoard(game.layout, 30, Mode.NO_GUESS, difficulty)
        assert shared.checked() == shared


def test_a_replay_that_falsely_claims_to_need_no_guess_is_reviewed_and_played_on_as_plain(host):
    start = SharedBoard(NEEDS_A_GUESS, 0, Mode.NO_GUESS).record()
    replay = Replay.of(replace(start, moves=(Move(0, MoveKind.OPEN, 0), Move(900, MoveKind.OPEN, 3))))
    assert demine.review(replay).moves[-1].risk == 0.5
    source = {"file": host.call("review.upload", name="a.json", data=str(replay).encode())["file"]}
    opened = host.call("review.show", source=source)
    assert (opened["about"]["mode"], opened["review"]["no_guess"]) == ("plain", False)
    host.call("review.play_on", source=source, moves=1)
    assert host.page().state["mode"] == "plain"
