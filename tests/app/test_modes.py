"""Modes, daily boards and shared boards."""

from datetime import date
from functools import partial

import pytest
from app_support import LocalHost, plant, query, saved_start, settings, start_of

import demine
from demine import Mode
from demine.dealing.difficulty import Difficulty
from demine.game.sharing import SharedBoard

DAY = date(2027, 3, 1)
SHARED = SharedBoard(start_of("5x1", (1, 3)).layout, 2)


def layout_of(session):
    return saved_start(session.game_id).layout


def win_by_logic(session, first=40):
    session.open(first if session.state.start is None else session.state.start)
    while session.state.result is None:
        analysis = demine.analyze(session.position)
        unsure = (cell for cell, risk in enumerate(analysis.probabilities) if risk not in (None, 1))
        session.open(min(analysis.safe or unsure))
    assert session.state.status == "won"


def test_each_mode_has_its_own_best_times(host):
    session = host.classic()
    fair = [settings(mode=mode) for mode in (Mode.NO_GUESS, Mode.MERCIFUL, Mode.STRICT)]
    for wanted in *fair, settings(difficulty=Difficulty.MEDIUM), settings(daily=DAY):
        session.start(wanted)
        win_by_logic(session)
        assert (session.state.result.rank, session.state.result.previous_best_ms) == (1, None)
    modes = ["no-guess", "merciful", "strict", "no-guess-medium", "daily"]
    assert query("SELECT mode FROM categories ORDER BY id") == [(mode,) for mode in modes]


def test_the_mode_stays_until_another_or_other_rules_are_chosen(host):
    session = host.classic(settings(first_click=demine.FirstClick.SAFE))
    session.start(settings(difficulty=Difficulty.HARD))
    for wanted, expected in [
        (settings("expert"), ("no-guess", "hard", "opening")),
        (settings(mode=Mode.NO_GUESS), ("no-guess", None, "opening")),
        (settings(mode=Mode.STRICT), ("strict", None, "safe")),
        (settings(rules="netlogo"), ("plain", None, "any")),
        (settings(mode=Mode.MERCIFUL), ("merciful", None, "safe")),
    ]:
        session.start(wanted)
        assert (session.view.mode, session.view.difficulty, session.view.first_click) == expected


@pytest.mark.parametrize("mode", Mode)
def test_a_seed_a_replay_and_a_restart_give_the_same_game(host, mode):
    def play(session):
        for cell in 0, 80, 8, 72, 40, 4:
            session.open(cell)
            if session.state.status == "lost":
                session.undo()
        return session.codes(), layout_of(session)

    session = host.classic(settings("9x9/22", mode=mode, seed=5))
    played = play(session)
    session.close()
    session = host.classic()
    assert (session.codes(), layout_of(session)) == played
    session.start(settings(seed=5))
    assert play(session) == played
    session.replay()
    assert (layout_of(session), session.state.unranked) == (played[1], ("known_board",))
    assert session.state.start == (0 if mode == "no-guess" else None)


@pytest.mark.parametrize(
    "wanted", [settings(mode=mode, seed=1) for mode in list(Mode)[1:]] + [settings(daily=DAY)]
)
def test_the_computer_never_loses_a_fair_game(host, wanted):
    session = host.classic(settings("8x8/16"))
    session.start(wanted)
    while session.state.result is None:
        assert session.think_and_step().move
    assert session.state.status == "won"


def test_the_clock_does_not_count_dealing(host):
    plant("8x1", (1, 7), mode=Mode.STRICT)
    session = host.classic()
    for cell, wait in (0, 300), (2, 20):
        with host.holding("deal"):
            opening = host.start(session.session.do(partial(session.session.open, cell)))
            host.ms += 9_000
            assert not opening.done()
        host.ms += wait
    assert (host.ms, session.state.clock_ms, session.state.running) == (23_320, 320, True)


def test_a_refused_game_or_deal_changes_nothing(host):
    session = host.classic(settings("3x3/1", difficulty=Difficulty.EVIL))
    before = session.game_id, session.state
    for command, cause in [
        (lambda: session.open(0), "no evil layout"),
        (lambda: session.start(settings("3x3/7")), "no room for an opening"),
        (lambda: session.start(settings("2x2/1", daily=DAY)), "no room for an opening"),
        (session.share, "open a cell"),
    ]:
        with pytest.raises(demine.DemineError, match=cause):
            command()
    assert (session.game_id, session.state, query("SELECT * FROM seat_moves")) == (*before, [])


def test_the_daily_board_depends_on_its_date_and_size_alone(host):
    session, other = host.classic(settings(daily=DAY)), host.classic(settings("beginner", daily=DAY))
    assert (layout_of(session), session.state.start) == (layout_of(other), other.state.start)
    other.start(settings(daily=date(2027, 3, 2)))
    assert layout_of(session) != layout_of(other)


@pytest.mark.parametrize("wanted", [settings(daily=DAY), settings(shared=SHARED)])
def test_only_the_first_try_is_ranked(host, wanted):
    session, other = host.classic(wanted), host.classic(wanted)
    session.new()
    session.start(wanted)
    session.replay()
    with pytest.raises(demine.DemineError, match="marked cell"):
        session.open(session.state.start + 1)
    session.open(session.state.start)
    game = session.game_id
    session.start(wanted)
    assert (session.game_id, session.state.start, session.state.unranked) == (game, None, ())
    other.open(other.state.start)
    assert other.state.unranked == ("known_board",)
    session.close()
    session = host.classic(wanted)
    assert (session.game_id, session.state.unranked) == (game, ())
    session.new()
    session.start(wanted)
    assert session.state.unranked == ("known_board",)


@pytest.mark.parametrize("mode", [Mode.NO_GUESS, Mode.STRICT])
def test_a_friend_gets_the_same_board_and_is_ranked_apart(host, mode, monkeypatch, tmp_path):
    session = host.classic(settings("hex:9x9/10", mode=mode))
    win_by_logic(session)
    code, codes = session.share().code, session.codes()
    assert session.state.unranked == ()
    session.start(settings(shared=SharedBoard.parse(code)))
    assert session.state.unranked == ("known_board",)
    monkeypatch.setenv("DEMINE_HOME", str(tmp_path / "friend"))
    with LocalHost() as elsewhere:
        friend = elsewhere.classic(settings(shared=SharedBoard.parse(code)))
        assert (friend.state.start, friend.view.category.mode) == (40, "shared")
        assert friend.view.mode == ("no-guess" if mode == "no-guess" else "plain")
        for cell in 40, *(cell for cell, code in enumerate(codes) if code < 100):
            friend.open(cell)
        assert (friend.codes(), friend.state.result.rank) == (codes, 1)


def test_mines_that_can_still_move_have_no_code(host):
    session = host.classic(settings("expert", mode=Mode.MERCIFUL))
    session.open(0)
    with pytest.raises(demine.DemineError, match="can still move"):
        session.share()
    assert session.state.unranked == ()


def test_help_unranks_a_game_for_good_and_is_no_click(host):
    plant()
    session = host.classic()
    session.hint()
    session.overlay(True)
    assert session.state.unranked == ()
    session.open(0)
    session.overlay(False)
    session.hint()
    session.share()
    session.close()
    session = host.classic()
    for cell in 2, 4:
        session.open(cell)
    result = session.state.result
    assert (session.state.unranked, result.rank, result.clicks) == (("hint", "overlay", "code"), None, 3)


def test_the_overlay_stays_on_except_for_a_board_with_one_try(host):
    session = host.classic()
    session.overlay(True)
    session.new()
    assert session.state.overlay
    session.start(settings(daily=DAY))
    assert not session.state.overlay
