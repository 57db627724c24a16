"""The planted game is one row, `. * . * .`, unless a test plants another."""

import pytest
from app_support import (
    COVERED,
    FATAL,
    FLAG,
    QUESTION,
    SHOWN_MINE,
    WRONG_FLAG,
    plant,
    query,
    saved_start,
    settings,
)

import demine
from demine.game.recorder import Recorder
from demine.table.packing import unpack


@pytest.fixture
def table(open_table):
    plant()
    return open_table()


def endings():
    return query("SELECT status, ms, unranked FROM history ORDER BY id")


def test_the_clock_runs_from_the_first_opened_cell_to_the_last(table, now):
    table.flag(1)
    table.open(1)
    table.chord(0)
    now.ms += 9000
    assert (table.state.clock_ms, table.state.running) == (0, False)
    for cell, wait in (0, 1234), (2, 1), (4, 5000):
        table.open(cell)
        now.ms += wait
    state = table.state
    assert (state.status, state.clock_ms, state.running, state.mines_left) == ("won", 1235, False, 0)
    assert (state.result.ms, state.result.bbbv, state.result.clicks) == (1235, 3, 6)
    assert state.result.bbbv_per_second == pytest.approx(3 / 1.235)
    assert list(table.codes()) == [1, FLAG, 2, FLAG, 1]
    [(data,)] = query("SELECT data FROM records")
    assert [move.ms for move in unpack(data).moves] == [0, 0, 0, 0, 1234, 1235]
    assert Recorder(unpack(data)).game.status == "won"


def test_a_win_in_one_click_has_no_speed(open_table):
    table = open_table(settings("4x4/0"))
    table.open(0)
    assert (table.state.result.ms, table.state.result.bbbv_per_second) == (0, None)


def test_a_pause_stops_the_clock_and_all_moves(table, now):
    table.pause()
    assert not table.state.paused
    table.open(0)
    now.ms += 100
    table.pause()
    now.ms += 60_000
    for command in table.open, table.flag, table.mark:
        command(2)
    table.undo()
    assert list(table.codes()) == [1, COVERED, COVERED, COVERED, COVERED]
    assert (table.state.paused, table.state.clock_ms) == (True, 100)
    table.resume()
    now.ms += 50
    assert (table.state.paused, table.state.clock_ms, table.state.unranked) == (False, 150, ())


def test_coming_back_resumes_only_a_game_that_the_player_did_not_pause(table, now):
    table.open(0)
    table.leave()
    now.ms += 500
    table.arrive()
    assert (table.state.running, table.state.clock_ms) == (True, 0)
    table.pause()
    table.leave()
    table.arrive()
    assert table.state.paused


def test_marks_cycle(table):
    seen = []
    for _ in range(4):
        table.mark(2)
        seen += table.codes([2])
    assert seen == [FLAG, QUESTION, COVERED, FLAG]


@pytest.mark.parametrize(("flagged", "no_flags"), [([], True), ([0], True), ([1, 1], False)])
def test_no_flags_follows_from_the_flags_placed(table, flagged, no_flags):
    table.open(0)
    for cell in flagged:
        table.flag(cell)
    table.open(2)
    table.open(4)
    assert table.state.result.no_flags is no_flags


def test_one_click_opens_or_chords(open_table):
    plant("3x2", [0])
    table = open_table()
    table.flag(0)
    assert table.open_or_chord(3).move.kind == "open"
    assert sorted(table.open_or_chord(3).cells) == [1, 4]


def test_a_loss_shows_the_mines_and_the_wrong_flags(open_table):
    plant("6x1", [1, 3, 5])
    table = open_table()
    table.flag(1)
    table.flag(2)
    table.open(3)
    assert list(table.codes()) == [COVERED, FLAG, WRONG_FLAG, FATAL, COVERED, SHOWN_MINE]


def test_an_undone_loss_stays_and_the_rest_is_unranked(table, now):
    table.open(0)
    now.ms += 300
    table.open(1)
    now.ms += 10_000
    assert table.undo().cells is None
    assert list(table.codes()) == [1, COVERED, COVERED, COVERED, COVERED]
    assert (table.state.status, table.state.result, table.state.running) == ("playing", None, True)
    now.ms += 200
    table.open(2)
    table.open(4)
    assert endings() == [("lost", 300, ""), ("won", 500, "undo")]
    assert (table.state.result.rank, table.state.result.is_best) == (None, False)


def test_an_undo_that_does_nothing_costs_no_ranking(table):
    table.undo()
    for cell in 0, 2, 4:
        table.open(cell)
    table.undo()
    assert (table.state.status, table.state.unranked, table.state.result.is_best) == ("won", (), True)


def test_only_a_started_game_can_be_abandoned(table, now):
    table.open(0)
    now.ms += 40
    table.new()
    table.flag(0)
    table.new()
    assert endings() == [("abandoned", 40, "")]


def test_a_replay_has_the_same_mines_and_is_unranked(open_table):
    table = open_table(settings("expert"))
    table.replay()
    assert table.state.unranked == ()
    table.open(100)
    layout, first_id = saved_start(table.game_id).layout, table.game_id
    table.replay()
    assert table.game_id != first_id
    assert (table.state.status, table.state.unranked) == ("ready", ("known_board",))
    table.open(min(layout.mines))
    assert {cell for cell, code in enumerate(table.codes()) if code in (FATAL, SHOWN_MINE)} == layout.mines
    table.new()
    assert table.state.unranked == ()


def test_a_seed_deals_the_library_s_board_unranked(open_table):
    table = open_table(settings("hex:expert", seed=7))
    game = demine.Game(demine.Board.parse("hex:expert"), seed=7)
    assert table.open(100).cells == game.open(100)
    assert (table.position, table.state.unranked) == (game.position, ("known_board",))


def test_a_new_game_keeps_the_settings_that_are_not_given(open_table):
    table = open_table(settings("expert", first_click=demine.FirstClick.OPENING))
    table.new(settings("torus:9x9/10"))
    assert (table.category.board, table.category.first_click) == ("torus:9x9/10", "opening")
    table.new(settings(rules="netlogo"))
    assert (table.category.board, table.category.first_click) == ("torus:9x9/10", "any")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (lambda table: table.open(5), "off the board"),
        (lambda table: table.mark(-1), "off the board"),
        (lambda table: table.new(settings("3x3/8", first_click=demine.FirstClick.OPENING)), "no room"),
        (lambda table: table.new(settings("3x3/?")), "no mine total"),
        (lambda table: table.new(settings(rules="")), "unknown rules"),
        (lambda table: table.new(settings(seed=10**40)), "40 digits"),
        (lambda table: table.rename(" "), "1 to 40"),
        (lambda table: table.rename("x" * 41), "1 to 40"),
        (lambda table: table.rename("a\x1b[2J"), "U\\+001B"),
        (lambda table: table.rename("a\u202eb"), "U\\+202E"),
    ],
)
def test_bad_input_changes_nothing(table, command, cause):
    table.open(0)
    before = table.game_id, table.state, table.codes()
    with pytest.raises(demine.DemineError, match=cause):
        command(table)
    assert (table.game_id, table.state, table.codes()) == before
    assert endings() == []


def test_netlogo_waits_for_go_and_its_marks_protect_nothing(open_table, now):
    plant("6x1", [1, 3, 5], rules="netlogo")
    table = open_table()
    table.open(0)
    table.flag(1)
    assert (table.state.awaiting_go, set(table.codes())) == (True, {COVERED})
    table.go()
    now.ms += 700
    for cell in 0, 1, 2:
        table.flag(cell)
    table.open(0)
    assert table.state.flags == 2
    table.open(3)
    assert list(table.codes()) == [1, SHOWN_MINE, WRONG_FLAG, FATAL, COVERED, SHOWN_MINE]
    assert endings() == [("lost", 700, "")]
    table.new()
    assert table.state.awaiting_go


def test_a_netlogo_win_shows_the_mines(open_table):
    plant(rules="netlogo")
    table = open_table()
    table.go()
    table.flag(1)
    for cell in 0, 2, 4:
        table.open(cell)
    assert (table.state.status, list(table.codes())) == ("won", [1, SHOWN_MINE, 2, SHOWN_MINE, 1])
