import pytest
from brute_force import positions, probabilities
from hypothesis import given
from support import partly_open

from demine.coach.overlay import overlay_of


@given(positions())
def test_it_gives_every_covered_cell_its_odds(position):
    overlay = overlay_of(position)
    listed = dict(zip(overlay.cells, overlay.risks, strict=True))
    listed |= dict.fromkeys(overlay.safe, 0) | dict.fromkeys(overlay.mines, 1)
    for cell, chance in enumerate(probabilities(position)):
        if chance is not None:
            risk = listed.get(cell, overlay.rest)
            assert risk == pytest.approx(float(chance), abs=0.001)
            assert (risk in (0, 1)) == (chance in (0, 1))


def test_a_large_board_lists_only_its_frontier_and_rounds_no_guess_to_certainty():
    _, position = partly_open("200x200/10", lambda x, y: x < 3 and y < 3)
    overlay = overlay_of(position)
    assert (len(overlay.safe), overlay.cells, overlay.rest, overlay.exact) == (7, [], 0.001, True)
