import random
from fractions import Fraction
from math import comb

import brute_force
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import COMMON_SHAPES, partly_open, reference_positions

import demine
from demine.solver.analysis import ANALYSIS_STEPS, solver_for
from demine.solver.odds import Odds, findings
from demine.solver.tilted import weigh_tilted


def assert_matches(analysis, probabilities):
    assert analysis.exact
    assert analysis.safe == {cell for cell, chance in enumerate(probabilities) if chance == 0}
    assert analysis.mines == {cell for cell, chance in enumerate(probabilities) if chance == 1}
    expected = [None if chance is None else float(chance) for chance in probabilities]
    assert list(analysis.probabilities) == pytest.approx(expected, abs=1e-9)


def analyze_tilted(position):
    """The method for huge positions, made to run on any."""
    solver = solver_for(position, ANALYSIS_STEPS)
    plain = solver.count()
    odds = Odds(plain.frontiers, plain.outside)
    assert weigh_tilted(odds, solver.knowledge)
    assert odds.log_layouts == pytest.approx(plain.log_layouts, abs=1e-7)
    return demine.Analysis(*findings(odds, solver.knowledge, position.codes), odds.exact)


def test_the_textbook_case_needs_the_mine_total():
    position = demine.Position.parse("3x3x2\n01H\n12H\nHHH\n")
    assert len(brute_force.fitting_layouts(position)) == 4
    assert_matches(demine.analyze(position), [None, None, 0.5, None, None, 0.5, 0.5, 0.5, 0])


@pytest.mark.parametrize("analyze", [demine.analyze, analyze_tilted])
@pytest.mark.parametrize("name", ["expert", "large", "lattices", "endgames"])
def test_reference_positions(shared, name, analyze):
    for entry in reference_positions(shared, name):
        analysis = analyze(entry["position"])
        assert analysis.exact
        assert (sorted(analysis.safe), sorted(analysis.mines)) == (entry["safe"], entry["mines"])
        assert list(analysis.probabilities) == pytest.approx(entry["probabilities"], abs=1e-9)


@settings(max_examples=400)
@given(st.booleans().flatmap(lambda with_total: brute_force.positions(with_total=with_total)))
def test_it_matches_brute_force_on_every_shape(position):
    expected = brute_force.probabilities(position)
    assert_matches(demine.analyze(position), expected)
    assert_matches(analyze_tilted(position), expected)


def test_a_flag_proves_nothing():
    assert demine.analyze(demine.Position.parse("3x1x1\nF1H")).probabilities == (0.5, None, 0.5)


def wire(pairs):
    """Kaye's wire, whose every pair holds its mine on the same side."""
    return ["1" * (3 * pairs - 1), "1".join(["HH"] * pairs), "1" * (3 * pairs - 1)]


def test_a_long_frontier_is_exact():
    analysis = demine.analyze(demine.Position.parse("\n".join(["8999x3x3000", *wire(3000)])))
    assert analysis.exact
    assert {round(chance, 9) for chance in analysis.probabilities if chance is not None} == {0.5}


@pytest.mark.parametrize("extra", [0, 1, 700, 1499, 1500])
def test_counts_far_beyond_a_float_are_exact(extra):
    """Each `H1H1H` holds one mine (the middle) or two (the ends), so the total picks how many hold two."""
    groups = 1500
    position = demine.Position.parse(f"{6 * groups}x1x{groups + extra}\n" + "H1H1H_" * groups)
    ends = Fraction(extra, groups)
    assert_matches(demine.analyze(position), [ends, None, 1 - ends, None, ends, None] * groups)


def test_a_long_frontier_is_weighed_against_a_huge_outside():
    """The covered cells alternate, so the frontier holds 500 mines or, with both its ends, 501."""
    outside, total = 90_000, 800
    text = f"{2002 + outside}x1x{total}\n{'H1' * 1000}H_{'H' * outside}"
    few, many = comb(outside, total - 500), comb(outside, total - 501)
    chance = demine.analyze(demine.Position.parse(text)).probabilities[0]
    assert chance == pytest.approx(many / (few + many), rel=1e-9)


def test_a_vanishing_chance_is_not_a_certainty():
    """Along the spine every second cell is a mine. If they are the odd ones, each tooth needs a mine too."""
    teeth = 200
    rows = ["H1H1" * teeth + "H", *(f"{mark}___" * teeth + mark for mark in "1H_"), *["H" * 801] * 200]
    analysis = demine.analyze(demine.Position.parse("\n".join(["801x204x500", *rows])))
    outside = 801 * 200
    odd = Fraction(comb(outside, 500 - 401), comb(outside, 500 - 201))
    assert 0 < odd < Fraction(1, 10**400)
    assert (analysis.exact, analysis.safe, analysis.mines) == (True, set(), set())
    assert 0 < analysis.probabilities[2] < 1e-12
    assert 1 - 1e-12 < analysis.probabilities[0] < 1


def test_past_the_budget_it_estimates_and_claims_only_what_it_proved():
    layout, position = partly_open("41x41/400", lambda x, y: x % 2 and y % 2)
    analysis = demine.analyze(position)
    assert not analysis.exact
    assert analysis.safe
    assert not analysis.safe & layout.mines
    assert analysis.mines <= layout.mines
    chances = {cell: chance for cell, chance in enumerate(analysis.probabilities) if chance is not None}
    assert {cell for cell, chance in chances.items() if chance in (0, 1)} == analysis.safe | analysis.mines
    assert sum(chances.values()) == pytest.approx(400, abs=2)
    for cell, number in enumerate(position.numbers):
        if number is not None:
            assert sum(chances[n] for n in layout.grid.neighbors[cell]) == pytest.approx(number, abs=0.05)


def test_estimates_lie_close_to_the_exact_odds(shared):
    errors = []
    for entry in reference_positions(shared, "lattices"):
        solver = solver_for(entry["position"], 0)
        odds = solver.count()
        _, _, estimates = findings(odds, solver.knowledge, entry["position"].codes)
        if not odds.exact:
            errors += [
                abs(a - b) for a, b in zip(estimates, entry["probabilities"], strict=True) if a is not None
            ]
    assert len(errors) > 100
    assert sum(errors) / len(errors) < 0.03


@pytest.mark.parametrize("shape", [*COMMON_SHAPES, "penrose", "square+knight"])
def test_scattered_clues_never_yield_a_false_certainty(shape):
    rng = random.Random(1)
    layout, position = partly_open(f"{shape}:40x40/300", lambda x, y: rng.random() < 0.35)
    analysis = demine.analyze(position)
    assert analysis.safe
    assert not analysis.safe & layout.mines
    assert analysis.mines <= layout.mines


def test_anything_but_a_position_is_refused():
    with pytest.raises(demine.DemineError, match="expected a Position"):
        demine.analyze("3x3x2\n01H\n12H\nHHH")
