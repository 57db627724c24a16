import random
from collections import Counter

import pytest
from brute_force import fitting_layouts, positions
from hypothesis import given
from hypothesis import strategies as st
from support import number_at, partly_open

import demine
from demine.board.rng import Rng
from demine.dealing.fair import redraw


def fits(layout, position):
    shown = [(cell, number) for cell, number in enumerate(position.numbers) if number is not None]
    return layout.board == position.board and all(
        cell not in layout.mines and number_at(layout, cell) == number for cell, number in shown
    )


def covered_cells(position):
    closed = position.blank | position.known_mines
    return [cell for cell, number in enumerate(position.numbers) if number is None and cell not in closed]


def can_be_told_by_safe_play(position, fitting, mines, cell):
    """Whether opening only safe cells, for as long as there are any, settles the cell on this layout."""
    neighbors = position.board.grid.neighbors
    while True:
        safe = [c for c in covered_cells(position) if not any(c in other for other in fitting)]
        alike = [
            other
            for other in fitting
            if all(
                len(other.intersection(neighbors[c])) == len(mines.intersection(neighbors[c])) for c in safe
            )
        ]
        if len(alike) == len(fitting):
            return len({cell in other for other in fitting}) == 1
        fitting = alike


@given(positions(9), st.randoms(use_true_random=False), st.booleans())
def test_a_guess_ends_as_the_rules_say(position, random_source, strict):
    fitting = fitting_layouts(position)
    layout = demine.Layout(position.board.grid, random_source.choice(fitting))
    has_safe_cell = any(all(cell not in mines for mines in fitting) for cell in covered_cells(position))
    for cell in covered_cells(position):
        after = redraw(position, layout, cell, strict=strict, rng=Rng(cell))
        assert after.mines in fitting
        if len({cell in mines for mines in fitting}) == 1:
            assert after is layout
        elif not has_safe_cell:
            assert cell not in after.mines
        elif any(can_be_told_by_safe_play(position, fitting, mines, cell) for mines in fitting):
            assert cell in after.mines if strict else after is layout


@pytest.mark.parametrize(
    ("text", "cell", "is_forced"),
    [
        # A pair behind two mines, with a safe cell far away.
        ("5x3x3\nHH*20\n13*20\n0111H", 0, True),
        # The pair again, but now a safe cell touches one half of it.
        ("5x3x1\nHHH00\n11H00\n00000", 0, False),
        # One mine among three cells that only mines and a number touch.
        ("5x3x6\nHH*20\nH6*30\n***2H", 0, True),
        # A sealed pair in a frontier that goes on, and a cell further on that waiting may settle.
        ("8x2x4\n1H2H3HH0\n1H2HHHH0", 1, True),
        ("8x2x4\n1H2H3HH0\n1H2HHHH0", 5, False),
    ],
)
def test_a_sealed_guess_is_forced_while_a_safe_cell_waits(text, cell, is_forced):
    position = demine.Position.parse(text)
    fitting = fitting_layouts(position)
    assert demine.analyze(position).safe
    assert {cell in mines for mines in fitting} == {True, False}
    for mines in fitting:
        layout = demine.Layout(position.board.grid, mines)
        assert (cell not in redraw(position, layout, cell, strict=True, rng=Rng(0)).mines) == is_forced


def test_redrawn_layouts_are_uniform():
    position = demine.Position.parse("8x2x3\nHHHHHHHH\n1H1HHHH1")
    cell, fitting = 1, fitting_layouts(position)
    layout = demine.Layout(position.board.grid, next(mines for mines in fitting if cell in mines))
    expected = {mines for mines in fitting if cell not in mines}
    each = 20
    draws = range(each * len(expected))
    seen = Counter(redraw(position, layout, cell, strict=False, rng=Rng(seed)).mines for seed in draws)
    assert set(seen) == expected
    chi_square = sum((count - each) ** 2 / each for count in seen.values())
    assert abs(chi_square - len(expected)) < 4 * (2 * len(expected)) ** 0.5


def assert_needless_guess_kills(layout, position, *, exact):
    analysis = demine.analyze(position)
    assert analysis.safe
    assert analysis.exact == exact
    risks = analysis.probabilities
    cell = next(c for c in range(200, len(risks)) if c not in layout.mines and 0.2 < (risks[c] or 0) < 0.8)
    after = redraw(position, layout, cell, strict=True, rng=Rng(0))
    assert cell in after.mines
    assert fits(after, position)


def test_a_board_whose_counts_overflow_a_float_is_redrawn():
    rng = random.Random(0)
    assert_needless_guess_kills(*partly_open("120x120/2400", lambda x, y: rng.random() < 0.08), exact=True)


def test_a_board_too_tangled_to_count_is_redrawn_near_the_guess(monkeypatch):
    monkeypatch.setattr("demine.dealing.fair.ANALYSIS_STEPS", 20_000)
    monkeypatch.setattr("demine.solver.analysis.ANALYSIS_STEPS", 20_000)
    assert_needless_guess_kills(*partly_open("21x21/88", lambda x, y: x % 2 and y % 2), exact=False)
