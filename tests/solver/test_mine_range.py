"""The mine total of a position that is too tangled to count."""

import json

import brute_force
import pytest
from hypothesis import given
from msgspec import to_builtins
from support import partly_open, reference_positions
from typer.testing import CliRunner

import demine
from demine.app.methods.analysis import shown
from demine.cli import app
from demine.solver import analysis, consistency
from demine.solver.analysis import ANALYSIS_STEPS, solver_for
from demine.solver.mine_range import mine_range


@given(brute_force.positions(with_total=False))
def test_no_filling_lies_outside_the_range(position):
    fitting = brute_force.fitting_layouts(position)
    for frontier in solver_for(position, ANALYSIS_STEPS).count().frontiers:
        cells = {cell for box in frontier.boxes for cell in box.cells}
        counts = [len(mines & cells) for mines in fitting]
        fewest, most = mine_range(frontier, frontier.size)
        assert fewest <= min(counts) <= max(counts) <= most


def test_the_range_is_within_one_mine_of_the_counted_one(shared):
    checked = 0
    for entry in reference_positions(shared, "lattices"):
        for frontier in solver_for(entry["position"], ANALYSIS_STEPS).count().frontiers:
            counts = [count for count, ways in enumerate(frontier.tally.ways, frontier.tally.fewest) if ways]
            fewest, most = mine_range(frontier, frontier.size)
            assert counts[0] - fewest in (0, 1)
            assert most - counts[-1] in (0, 1)
            checked += frontier.size > 50
    assert checked


@pytest.fixture
def small_budget(monkeypatch):
    """The full one would run out too, seconds later."""
    for module in analysis, consistency:
        monkeypatch.setattr(module, "ANALYSIS_STEPS", 10_000)


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize(("total", "reason"), [(213, "needs at least 251"), (400, "room for at most 378")])
def test_a_total_that_the_numbers_cannot_meet_is_refused(shared, total, reason):
    rows = (shared / "inputs" / "lattice-213.mine").read_text().partition("\n")[2]
    position = demine.Position.parse(f"34x34x{total}\n{rows}")
    with pytest.raises(demine.ImpossiblePositionError, match=reason):
        demine.analyze(position)
    assert demine.consistency(position).consistent is False


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("is_found", [True, False])
def test_safe_cells_are_conditional_until_a_layout_is_found(host, monkeypatch, is_found):
    _, position = partly_open("31x31/250", lambda x, y: x % 2 and y % 2)
    if not is_found:
        monkeypatch.setattr(analysis, "find_mines", lambda *_: None)
    text, data = (
        CliRunner().invoke(app, ["solve", *flags, "-"], input=str(position)).stdout
        for flags in ([], ["--json"])
    )
    assert "estimates" in text
    assert demine.analyze(position).consistent is (True if is_found else None)
    assert ("only if the position is possible" not in text) == is_found
    assert json.loads(data)["consistent"] is (True if is_found else None)
    asked = to_builtins(shown(position))
    assert host.call("analysis.study", part="play", position=asked)["play"]["is_possible"] is is_found
