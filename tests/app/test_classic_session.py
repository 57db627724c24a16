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
from demine.storage.entries import unpack


@pytest.fixture
def session(host):
    plant()
    return host.classic()


def endings():
    return query("SELECT status, ms, unranked FROM history ORDER BY id")


def test_the_clock_runs_from_the_first_opened_cell_to_the_last(session, host):
    session.flag(1)
    session.open(1)
    session.chord(0)
    host.ms += 9000
    assert (session.state.clock_ms, session.state.running) == (0, False)
    for cell, wait in (0, 1234), (2, 1), (4, 5000):
        session.open(cell)
        host.ms += wait
    state = session.state
    assert (state.status, state.clock_ms, state.running, state.mines_left) == ("won", 1235, False, 0)
    assert (state.result.ms, state.result.bbbv, state.result.clicks) == (1235, 3, 6)
    assert state.result.bbbv_per_second == pytest.approx(3 / 1.235)
    assert list(session.codes()) == [1, FLAG, 2, FLAG, 1]
    [(data,)] = query("SELECT data FROM records")
    assert [move.ms for move in unpack(data).moves] == [0, 0, 0, 0, 1234, 1235]
    assert Recorder(unpack(data)).game.status == "won"


def test_a_win_in_one_click_has_no_speed(host):
    session = host.classic(settings("4x4/0"))
    session.open(0)
    assert (session.state.result.ms, session.state.result.bbbv_per_second) == (0, None)


def test_a_pause_stops_the_clock_and_all_moves(session, host):
    session.pause()
    assert not session.state.paused
    session.open(0)
    host.ms += 100
    session.pause()
    host.ms += 60_000
    for command in session.open, session.flag, session.mark:
        command(2)
    session.undo()
    assert list(session.codes()) == [1, COVERED, COVERED, COVERED, COVERED]
    assert (session.state.paused, session.state.clock_ms) == (True, 100)
    session.resume()
    host.ms += 50
    assert (session.state.paused, session.state.clock_ms, session.state.unranked) == (False, 150, ())


def test_coming_back_resumes_only_a_game_that_the_player_did_not_pause(session, host):
    session.open(0)
    session.set_watched(False)
    host.ms += 500
    session.set_watched(True)
    assert (session.state.running, session.state.clock_ms) == (True, 0)
    session.pause()
    session.set_watched(False)
    session.set_watched(True)
    assert session.state.paused


def test_marks_cycle(session):
    seen = []
    for _ in range(4):
        session.mark(2)
        seen.append(session.codes()[2])
    assert seen == [FLAG, QUESTION, COVERED, FLAG]


@pytest.mark.parametrize(("flagged", "no_flags"), [([], True), ([0], True), ([1, 1], False)])
def test_no_flags_follows_from_the_flags_placed(session, flagged, no_flags):
    session.open(0)
    for cell in flagged:
        session.flag(cell)
    session.open(2)
    session.open(4)
    assert session.state.result.no_flags is no_flags


def test_one_click_opens_or_chords(host):
    plant("3x2", [0])
    session = host.classic()
    session.flag(0)
    assert session.open(3, or_chord=True).move.kind == "open"
    assert sorted(session.open(3, or_chord=True).cells) == [1, 4]


def test_a_loss_shows_the_mines_and_the_wrong_flags(host):
    plant("6x1", [1, 3, 5])
    session = host.classic()
    session.flag(1)
    session.flag(2)
    session.open(3)
    assert list(session.codes()) == [COVERED, FLAG, WRONG_FLAG, FATAL, COVERED, SHOWN_MINE]


def test_an_undone_loss_stays_and_the_rest_is_unranked(session, host):
    session.open(0)
    host.ms += 300
    session.open(1)
    host.ms += 10_000
    assert session.undo().cells is None
    assert list(session.codes()) == [1, COVERED, COVERED, COVERED, COVERED]
    assert (session.state.status, session.state.result, session.state.running) == ("playing", None, True)
    host.ms += 200
    session.open(2)
    session.open(4)
    assert endings() == [("lost", 300, ""), ("won", 500, "undo")]
    assert (session.state.result.rank, session.state.result.is_best) == (None, False)


def test_an_undo_that_does_nothing_costs_no_ranking(session):
    session.undo()
    for cell in 0, 2, 4:
        session.open(cell)
    session.undo()
    assert (session.state.status, session.state.unranked, session.state.result.is_best) == ("won", (), True)


def test_only_a_started_game_can_be_abandoned(session, host):
    session.open(0)
    host.ms += 40
    session.new()
    session.flag(0)
    session.new()
    assert endings() == [("abandoned", 40, "")]


def test_a_replay_has_the_same_mines_and_is_unranked(host):
    session = host.classic(settings("expert"))
    session.replay()
    assert session.state.unranked == ()
    session.open(100)
    layout, first_id = saved_start(session.game_id).layout, session.game_id
    session.replay()
    assert session.game_id != first_id
    assert (session.state.status, session.state.unranked) == ("ready", ("known_board",))
    session.open(min(layout.mines))
    assert {cell for cell, code in enumerate(session.codes()) if code in (FATAL, SHOWN_MINE)} == layout.mines
    session.new()
    assert session.state.unranked == ()


def test_a_seed_deals_the_library_s_board_unranked(host):
    session = host.classic(settings("hex:expert", seed=7))
    game = demine.Game(demine.Board.parse("hex:expert"), seed=7)
    assert session.open(100).cells == game.open(100)
    assert (session.position, session.state.unranked) == (game.position, ("known_board",))


def test_a_new_game_keeps_the_settings_that_are_not_given(host):
    session = host.classic(settings("expert", first_click=demine.FirstClick.OPENING))
    session.start(settings("torus:9x9/10"))
    assert (session.view.category.board, session.view.category.first_click) == ("torus:9x9/10", "opening")
    session.start(settings(rules="netlogo"))
    assert (session.view.category.board, session.view.category.first_click) == ("torus:9x9/10", "any")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (lambda session: session.open(5), "off the board"),
        (lambda session: session.mark(-1), "off the board"),
        (lambda session: session.start(settings("3x3/8", first_click=demine.FirstClick.OPENING)), "no room"),
        (lambda session: session.start(settings("3x3/?")), "no mine total"),
        (lambda session: session.start(settings(rules="")), "unknown rules"),
        (lambda session: session.start(settings(seed=10**40)), "40 digits"),
        (lambda session: session.rename(" "), "1 to 40"),
        (lambda session: session.rename("x" * 41), "1 to 40"),
        (lambda session: session.rename("a\x1b[2J"), "U\\+001B"),
        (lambda session: session.rename("a\u202eb"), "U\\+202E"),
    ],
)
def test_bad_input_changes_nothing(session, command, cause):
    session.open(0)
    before = session.game_id, session.state, session.codes()
    with pytest.raises(demine.DemineError, match=cause):
        command(session)
    assert (session.game_id, session.state, session.codes()) == before
    assert endings() == []


def test_netlogo_waits_for_go_and_its_marks_protect_nothing(host):
    plant("6x1", [1, 3, 5], rules="netlogo")
    session = host.classic()
    session.open(0)
    session.flag(1)
    assert (session.state.awaiting_go, set(session.codes())) == (True, {COVERED})
    session.go()
    host.ms += 700
    for cell in 0, 1, 2:
        session.flag(cell)
    session.open(0)
    assert session.state.flags == 2
    session.open(3)
    assert list(session.codes()) == [1, SHOWN_MINE, WRONG_FLAG, FATAL, COVERED, SHOWN_MINE]
    assert endings() == [("lost", 700, "")]
    session.new()
    assert session.state.awaiting_go


def test_a_netlogo_win_shows_the_mines(host):
    plant(rules="netlogo")
    session = host.classic()
    session.go()
    session.flag(1)
    for cell in 0, 2, 4:
        session.open(cell)
    assert (session.state.status, list(session.codes())) == ("won", [1, SHOWN_MINE, 2, SHOWN_MINE, 1])
