import json
import random
from itertools import combinations

import pytest
from support import VARIED_SHAPES, grid_within, run_demine

import demine
from demine.board.shapes import kinds
from demine.formats import read_all
from demine.game.clicks.candidates import candidates_among
from demine.game.clicks.chart import Chart
from demine.game.clicks.search import Search
from demine.game.clicks.sweep import sweep
from demine.solver.budget import Budget


def random_layout(grid, density, seed):
    return demine.Layout(grid, random.Random(seed).sample(range(len(grid)), round(density * len(grid))))


def checked(layout, **options):
    """The answer, once its moves have won a game and each has changed something."""
    found, game = demine.fewest_clicks(layout, **options), demine.Game.from_layout(layout)
    assert all(getattr(game, kind)(cell) for kind, cell in found.moves)
    assert (game.status, len(found.moves)) == ("won", found.clicks)
    return found


def fewest_by_playing(layout):
    """A breadth-first search over every move that `Game` allows, wrong flags too."""
    game, moves = demine.Game.from_layout(layout), ("open", "flag", "chord")
    paths, seen = [()], set()
    for clicks in range(1, len(layout.grid) + 1):
        longer = []
        for path in paths:
            for move, cell in path:
                move(cell)
            for cell in range(len(layout.grid)):
                for move in (getattr(game, name) for name in moves):
                    if move(cell):
                        if game.status == "won":
                            return clicks
                        if game.status != "lost" and (codes := game.visible_codes()) not in seen:
                            seen.add(codes)
                            longer.append((*path, (move, cell)))
                        game.undo()
            for _ in path:
                game.undo()
        paths = longer
    raise AssertionError("opening every safe cell would have won")


def test_small_boards_agree_with_a_search_over_real_moves():
    saved_by_chords = 0
    for shape in VARIED_SHAPES:
        for seed in range(4):
            layout = random_layout(grid_within(shape, *((3, 3), (5, 2))[seed % 2]), 0.12 + 0.04 * seed, seed)
            found = checked(layout)
            assert (found.clicks, found.proven) == (fewest_by_playing(layout), True), (shape, seed)
            saved_by_chords += found.clicks < demine.statistics(layout).bbbv
    assert saved_by_chords >= 5


@pytest.mark.parametrize("shape", VARIED_SHAPES)
def test_no_set_of_chords_does_better(shape):
    for seed in range(2):
        layout = random_layout(grid_within(shape, 4, 4), 0.2, seed)
        chart = Chart(layout.grid, layout.codes)
        numbers = chart.cells_of(chart.can_chord)
        sets = (chords for size in range(len(numbers) + 1) for chords in combinations(numbers, size))
        assert checked(layout).clicks == min(chart.clicks(chart.set_of(chords)) for chords in sets)


@pytest.mark.parametrize("shape", VARIED_SHAPES)
def test_the_minimum_depends_on_neither_the_order_nor_the_dropped_candidates(shape):
    for seed in range(4):
        layout = random_layout(grid_within(shape, 6, 5), 0.08 + 0.05 * seed, seed)
        chart, cells = Chart(layout.grid, layout.codes), list(range(len(layout.grid)))
        # With no steps to spend, no candidate is dropped.
        order = list(candidates_among(chart, cells, cells, chart.no_cells(), Budget(0)).values())
        random.Random(seed).shuffle(order)
        choice = sweep(order, 100_000, True, Budget(10**10), lambda: None)
        assert chart.clicks(chart.set_of(choice.chords)) == checked(layout).clicks


def test_the_reference_boards_are_proven_and_equal(shared):
    entries = [json.loads(line) for line in (shared / "positions" / "clicks.jsonl").read_text().splitlines()]
    found = [checked(read_all(entry["board"].encode(), "")[0]) for entry in entries]
    assert [(each.clicks, each.proven) for each in found] == [(entry["clicks"], True) for entry in entries]
    assert len(found) == 32


@pytest.mark.parametrize("kind", kinds())
def test_every_kind_of_grid_is_proven_and_no_one_chord_improves_on_it(kind):
    layout = random_layout(grid_within(kind, 7, 5), 0.18, 1)
    found, chart = checked(layout), Chart(layout.grid, layout.codes)
    assert found.proven
    chords = {cell for move, cell in found.moves if move == "chord"}
    for cell in chart.cells_of(chart.can_chord):
        change = chart.clicks(chart.set_of(chords ^ {cell})) - found.clicks
        saving = chart.saving(cell, chart.set_of(chords), chart.size, Budget(0))
        assert 0 <= change == (saving if cell in chords else -saving)


def test_past_its_steps_it_gives_the_best_found_and_says_so():
    layout, shares = random_layout(demine.Grid("square", 30, 16), 0.2, 3), []
    least, hasty = checked(layout), checked(layout, steps=1)
    longer = checked(layout, steps=3_000_000, progress=shares.append)
    assert (least.proven, longer.proven, hasty.proven) == (True, False, False)
    assert least.clicks <= longer.clicks < hasty.clicks < demine.statistics(layout).bbbv
    assert shares == sorted(shares)
    assert 0 < shares[0] < 0.9 < shares[-1] <= 1


def test_local_repairs_alone_come_near_the_minimum():
    layout = random_layout(demine.Grid("square", 16, 16), 0.18, 1)
    search = Search(Chart(layout.grid, layout.codes), 10**8)
    first = search.clicks
    while search._repair(121, 24):
        pass
    assert search.clicks - 1 <= checked(layout).clicks <= search.clicks < first


def test_a_board_too_wide_to_prove_beats_zini():
    layout = random_layout(demine.Grid("square", 60, 60), 0.2, 1)
    found = checked(layout, steps=100_000_000)
    assert not found.proven
    assert found.clicks < demine.statistics(layout).eight_way_zini


def test_boards_with_no_choice():
    assert checked(demine.Layout(demine.Grid("square", 4, 4), [])).moves == (("open", 0),)
    assert checked(demine.Layout(demine.Grid("square", 2, 2), [0, 1, 2])).moves == (("open", 3),)


@pytest.mark.parametrize("steps", [0, -1, 10**30, 1.5, "many", None])
def test_bad_arguments_are_refused(steps):
    with pytest.raises(demine.errors.InvalidBoardError, match="number of steps"):
        demine.fewest_clicks(demine.Layout(demine.Grid("square", 3, 3), [1]), steps=steps)
    with pytest.raises(demine.errors.InvalidBoardError, match="expected a Layout"):
        demine.fewest_clicks(steps)


def test_the_command_draws_the_moves_and_refuses_unknown_mines():
    rows = "...\n.*.\n...\n"
    assert (
        "The minimum is 5 clicks, which is proven" in run_demine("solve", "--clicks", "-", stdin=rows).stdout
    )
    found = json.loads(run_demine("solve", "--clicks", "--effort", 2, "--json", "-", stdin=rows).stdout)
    assert (found["clicks"], found["proven"], found["moves"][1]) == (5, True, ["flag", 4])
    refused = run_demine("solve", "--clicks", "-", stdin="3x3x2\n01H\n12H\nHHH\n")
    assert refused.returncode == 1
    assert "a layout needs every mine's place" in refused.stderr
    assert run_demine("solve", "--clicks", "--explain", "-").returncode == 2
    assert run_demine("solve", "--effort", 2, "--consistency", "-").returncode == 2
