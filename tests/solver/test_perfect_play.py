from fractions import Fraction

import brute_force
from hypothesis import given, settings
from support import reference_positions

import demine
from demine.solver.perfect_play import perfect_play


def test_reference_endgames(shared):
    for entry in reference_positions(shared, "endgames"):
        assert perfect_play(entry["position"])[1] == Fraction(entry["win_chance"])


@settings(max_examples=300)
@given(brute_force.positions(most_unknown=9))
def test_the_move_achieves_what_brute_force_finds_best(position):
    chances = brute_force.win_chances(position)
    move, chance = perfect_play(position)
    if move is None:
        assert (chance, any(chances.values())) == (1, False)
    else:
        assert chance == chances[move] == max(chances.values())


def test_a_long_search_is_not_reported_as_an_answer():
    assert perfect_play(demine.Position.parse("9x9x10\n" + "HHHHHHHHH\n" * 9)) is None
    assert perfect_play(demine.Position.parse("3x1x?\nH1H")) is None
