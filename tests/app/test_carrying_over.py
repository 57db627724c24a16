"""What one game hands on to the next, and what it must not."""

from datetime import date

import pytest
from app_support import query, saved_start, settings
from review_support import played

import demine
from demine.app.classic.settings import Settings
from demine.coach.drills import drills_of
from demine.game.recorder import Recorder
from demine.game.replay import Replay
from demine.game.sharing import SharedBoard
from demine.storage.entries import unpack

SHARED = SharedBoard(demine.Layout(demine.Grid("square", 5, 1), [1, 3]), 0)
SLIP = played(["....", "....", "*.*.", "...*"], "o0,0 f0,2@1 o1,2@2 o2,2@5")
CHOSEN = {"mode": demine.Mode.MERCIFUL, "first_click": demine.FirstClick.OPENING}


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    "visit",
    [
        lambda session: session.start(settings("9x9/10", daily=date(2026, 1, 1))),
        lambda session: session.start(Settings(shared=SHARED)),
        lambda session: session.play_on(SLIP.record.cut_at(1)),
    ],
)
def test_another_s_board_leaves_the_usual_game_alone(host, visit, restarts):
    session = host.classic(settings("hex:8x8/9", **CHOSEN))
    visit(session)
    if restarts:
        session.close()
        session = host.classic()
    session.new()
    assert (str(session.board), session.view.mode, session.view.first_click) == (
        "hex:8x8/9",
        *CHOSEN.values(),
    )


def test_a_no_guess_game_does_not_choose_the_first_click_of_plain_ones(host):
    session = host.classic(settings(first_click=demine.FirstClick.RELOCATE))
    session.start(settings(mode=demine.Mode.NO_GUESS))
    session.start(settings(mode=demine.Mode.PLAIN))
    assert session.view.first_click == "relocate"


def test_the_odds_outlast_a_restart_and_a_shared_board(host):
    session = host.classic()
    session.overlay(True)
    session.start(Settings(shared=SHARED))
    assert not session.state.overlay
    session.close()
    session = host.classic()
    assert not session.state.overlay
    session.new()
    assert session.state.overlay
    session.close()
    assert host.classic().state.overlay


def test_odds_from_another_game_do_not_unrank_one_that_is_resumed(host):
    ranked = host.classic(settings("expert"))
    ranked.open(0)
    host.classic(settings("beginner")).overlay(True)
    ranked.close()
    state = host.classic(settings("expert")).state
    assert (state.status, state.overlay, state.unranked) == ("playing", False, ())


@pytest.mark.parametrize("seed", [None, 3])
@pytest.mark.parametrize(
    ("mode", "rule"), [("plain", "safe"), ("plain", "opening"), ("plain", "relocate"), ("strict", "opening")]
)
def test_the_first_click_is_protected_again_after_it_is_undone(host, mode, rule, seed):
    session = host.classic(
        settings("9x9/30", mode=demine.Mode(mode), first_click=demine.FirstClick(rule), seed=seed)
    )
    session.open(40)
    for _ in range(4):
        start = saved_start(session.game_id)
        session.undo()
        assert session.position.first_click == rule
        session.open(mine := min(start.layout.mines))
        fresh = demine.Game(session.board, seed=start.seed, first_click=rule)
        fresh.open(mine)
        assert session.position.numbers == fresh.position.numbers
    shown = session.codes()
    session.close()
    assert host.classic().codes() == shown


def test_another_try_at_the_same_mines_keeps_them_after_an_undo(host):
    session = host.classic(settings("9x9/30"))
    session.open(40)
    mine = min(saved_start(session.game_id).layout.mines)
    session.replay()
    for _ in range(2):
        session.open(mine)
        assert session.status == "lost"
        session.undo()


def test_the_moves_of_a_replay_that_was_taken_up_give_no_drills(host):
    guessed = played(["....", "....", "*.*.", "...*"], "o0,0 o0,3@1")
    assert drills_of(guessed)
    session = host.classic()
    session.play_on(guessed.record)
    session.resume()
    session.open(10)
    session.new()
    [(data,)] = query("SELECT data FROM records")
    record = unpack(data)
    assert Recorder(record).game.status == "lost"
    assert [drill.index for drill in drills_of(Replay.of(record))] == [2]


def test_a_name_is_put_on_the_score_on_show_and_on_those_that_had_none(host):
    session = host.classic(settings("3x3/8"))
    for name in None, "Ada", None, "Bob":
        session.new()
        session.open(4)
        if name:
            session.rename(name)
    session.new()
    session.rename("Eve")
    assert query("SELECT player FROM history ORDER BY id") == [("Ada",), ("Ada",), ("Ada",), ("Bob",)]
