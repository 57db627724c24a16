"""Hints, odds and the computer's risk follow the way in which the game was dealt."""

import asyncio

import pytest
from app_support import settings

import demine
from demine.game.record import Move, MoveKind
from demine.solver.prior import Prior
from demine.table.adviser import Adviser
from demine.table.bot import ask
from demine.table.overlay import Overlay
from demine.table.view import Change
from demine.terminal.words import commentary


class Here:
    async def call(self, function, *arguments):
        return function(*arguments)

    async def close(self):
        pass


def advice(table):
    """The overlay, the hint and the computer's thought."""

    async def gather():
        news = asyncio.Queue()
        adviser = Adviser(table, news.put_nowait, Here())
        table.show_overlay(True)
        adviser.follow()
        adviser.next_hint()
        heard = sorted([await news.get(), await news.get()], key=lambda each: not isinstance(each, Overlay))
        return *heard, await adviser.thought()

    return asyncio.run(gather())


def test_under_relocate_the_first_corner_has_two_of_the_nine_deals(open_table):
    table = open_table(settings("3x3/1", seed=1, first_click=demine.FirstClick.RELOCATE))
    table.flag(0)
    table.open(0)
    table.flag(0)
    table.open(4)
    overlay, hint, thought = advice(table)
    true = [2 / 9, *[1 / 9] * 8]
    assert overlay.risks == pytest.approx(true[:8], abs=0.001)
    assert hint.risk == pytest.approx(true[hint.move])
    assert thought.guess.odds.risk == pytest.approx(true[thought.guess.cell])


def test_a_no_guess_game_shows_only_what_is_proven(open_table):
    table = open_table(settings("beginner", seed=3, mode=demine.Mode.NO_GUESS))
    table.open(40)
    overlay, hint, _ = advice(table)
    assert (overlay.proven_only, overlay.cells, overlay.rest) == (True, [], None)
    assert overlay.safe == sorted(demine.analyze(table.position).safe)
    assert (hint.move in overlay.safe, hint.stage(4)["risk"]) == (True, None)


def test_a_bots_guess_in_a_no_guess_game_is_not_called_safe():
    guess = ask("safest", demine.Position.parse("2x2x1\n1H\nHH"), "a game", 1, Prior(no_guess=True)).guess
    assert commentary(Change([], Move(0, MoveKind.OPEN, guess.cell), guess.odds), b"") == "Guessed"
