"""What one game hands on to the next, and what it must not."""

from datetime import date

import pytest
from review_support import played
from app_support import query, saved_start, settings

import demine
from demine.coach.drills import drills_of
from demine.game.recorder import Recorder
from demine.game.replay import Replay
from demine.game.sharing import SharedBoard
from demine.table.packing import unpack
from demine.table.settings import Settings

SHARED = SharedBoard(demine.Layout(demine.Grid("square", 5, 1), [1, 3]), 0)
SLIP = played(["....", "....", "*.*.", "...*"], "o0,0 f0,2@1 o1,2@2 o2,2@5")
CHOSEN = {"mode": demine.Mode.MERCIFUL, "first_click": demine.FirstClick.OPENING}


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    "visit",
    [
        lambda table: table.new(settings("9x9/10", daily=date(2026, 1, 1))),
        lambda table: table.new(Settings(shared=SHARED)),
        lambda table: table.play_on(SLIP._record.cut_at(1)),
    ],
)
def test_another_s_board_leaves_the_usual_game_alone(open_table, visit, restarts):
    table = open_table(settings("hex:8x8/9", **CHOSEN))
    visit(table)
    if restarts:
        table.close()
        table = open_table()
    table.new()
    assert (str(table.board), table.setup.mode, table.setup.first_click) == ("hex:8x8/9", *CHOSEN.values())


def test_a_no_guess_game_does_not_choose_the_first_click_of_plain_ones(open_table):
    table = open_table(settings(first_click=demine.FirstClick.RELOCATE))
    table.new(settings(mode=demine.Mode.NO_GUESS))
    table.new(settings(mode=demine.Mode.PLAIN))
    assert table.setup.first_click == "relocate"


def test_the_odds_outlast_a_restart_and_a_shared_board(open_table):
    table = open_table()
    table.show_overlay(True)
    table.new(Settings(shared=SHARED))
    assert not table.state.overlay
    table.close()
    table = open_table()
    assert not table.state.overlay
    table.new()
    assert table.state.overlay
    table.close()
    assert open_table().state.overlay


def test_odds_from_another_game_do_not_unrank_one_that_is_resumed(open_table):
    ranked = open_table(settings("expert"))
    ranked.open(0)
    open_table(settings("beginner")).show_overlay(True)
    ranked.close()
    state = open_table(settings("expert")).state
    assert (state.status, state.overlay, state.unranked) == ("playing", False, ())


@pytest.mark.parametrize("seed", [None, 3])
@pytest.mark.parametrize(
    ("mode", "rule"), [("plain", "safe"), ("plain", "opening"), ("plain", "relocate"), ("strict", "opening")]
)
def test_the_first_click_is_protected_again_after_it_is_undone(open_table, mode, rule, seed):
    table = open_table(
        settings("9x9/30", mode=demine.Mode(mode), first_click=demine.FirstClick(rule), seed=seed)
    )
    table.open(40)
    for _ in range(4):
        start = saved_start(table.game_id)
        table.undo()
        assert table.position.first_click == rule
        table.open(mine := min(start.layout.mines))
        fresh = demine.Game(table.board, seed=start.seed, first_click=rule)
        fresh.open(mine)
        assert table.position.numbers == fresh.position.numbers
    shown = table.codes()
    table.close()
    assert open_table().codes() == shown


def test_another_try_at_the_same_mines_keeps_them_after_an_undo(open_table):
    table = open_table(settings("9x9/30"))
    table.open(40)
    mine = min(saved_start(table.game_id).layout.mines)
    table.replay()
    for _ in range(2):
        table.open(mine)
        assert table.status == "lost"
        table.undo()


def test_the_moves_of_a_replay_that_was_taken_up_give_no_drills(open_table):
    guessed = played(["....", "....", "*.*.", "...*"], "o0,0 o0,3@1")
    assert drills_of(guessed)
    table = open_table()
    table.play_on(guessed._record)
    table.resume()
    table.open(10)
    table.new()
    [(data,)] = query("SELECT data FROM records")
    record = unpack(data)
    assert Recorder(record).game.status == "lost"
    assert [drill.index for drill in drills_of(Replay._of(record))] == [2]


def test_a_name_is_put_on_the_score_on_show_and_on_those_that_had_none(open_table):
    table = open_table(settings("3x3/8"))
    for name in None, "Ada", None, "Bob":
        table.new()
        table.open(4)
        if name:
            table.rename(name)
    table.new()
    table.rename("Eve")
    assert query("SELECT player FROM history ORDER BY id") == [("Ada",), ("Ada",), ("Ada",), ("Bob",)]
