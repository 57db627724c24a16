"""Hints, odds and the computer's risk follow the way in which the game was dealt."""

import pytest
from app_support import plant, settings

import demine
from demine.app.session import Change
from demine.coach.computer import weigh
from demine.errors import ServingError
from demine.game.record import Move, MoveKind
from demine.solver.prior import Prior
from demine.terminal.words import commentary


def advice(session):
    """The overlay, the hint at its last stage and the computer's thought."""
    session.overlay(True)
    for _ in range(9):
        session.hint()
    return session.adviser.overlay, session.state.hint, session.host.run(session.adviser.thought())


def test_under_relocate_the_first_corner_has_two_of_the_nine_deals(host):
    session = host.classic(settings("3x3/1", seed=1, first_click=demine.FirstClick.RELOCATE))
    session.flag(0)
    session.open(0)
    session.flag(0)
    session.open(4)
    overlay, hint, thought = advice(session)
    true = [2 / 9, *[1 / 9] * 8]
    assert overlay.risks == pytest.approx(true[:8], abs=0.001)
    assert hint["risk"] == pytest.approx(true[hint["move"]])
    assert thought.guess.odds.risk == pytest.approx(true[thought.guess.cell])


def test_a_no_guess_game_shows_only_what_is_proven(host):
    session = host.classic(settings("beginner", seed=3, mode=demine.Mode.NO_GUESS))
    session.open(40)
    overlay, hint, _ = advice(session)
    assert (overlay.proven_only, overlay.cells, overlay.rest) == (True, [], None)
    assert overlay.safe == sorted(demine.analyze(session.position).safe)
    assert (hint["move"] in overlay.safe, hint["risk"]) == (True, None)


def test_a_bots_guess_in_a_no_guess_game_is_not_called_safe():
    guess = weigh(demine.Position.parse("2x2x1\n1H\nHH"), Prior(no_guess=True), 1).guess
    assert commentary(Change([], Move(0, MoveKind.OPEN, guess.cell), odds=guess.odds), b"") == "Guessed"


def test_advice_on_a_position_that_has_gone_is_dropped_and_costs_no_ranking(host):
    plant()
    session = host.classic()
    session.open(0)
    with host.holding("advice"):
        session.hint()
        assert session.state.thinking
        session.open(2)
    assert (session.state.hint, session.state.thinking, session.state.unranked) == (None, False, ())
    assert host.jobs.cancelled == 1


def test_a_hint_that_fails_says_why_and_can_be_asked_for_again(host):
    session = host.classic()
    host.jobs.failure = ServingError("the solver fell over")
    session.hint()
    assert (session.told[-1].message, session.state.thinking) == ("the solver fell over", False)
    host.jobs.failure = None
    session.hint()
    assert session.state.hint
