"""The search for the best guess, against brute force and against positions that others have solved."""

import json
import random
from math import comb

import brute_force
import pytest
from librt.vecs import vec
from mypy_extensions import i64
from support import grid_within, partly_open, run_demine

import demine
from demine.coach.hints import hint
from demine.players import best_guess
from demine.players.best_guess import HINT_STEPS, LISTED
from demine.players.solution import solution_of
from demine.players.standings import Round, Standings
from demine.solver.analysis import solver_for
from demine.solver.budget import Budget
from demine.solver.masks import Masks
from demine.solver.prior import UNIFORM, Prior
from demine.solver.selective import SelectiveSearch

CORNER = demine.Position.parse("6x5x7\n1HHHHH\n" + "HHHHHH\n" * 4)


def small_guesses(count):
    """Positions with no safe cell on every shape, each with its prior and the deals that give it."""
    shapes = demine.shapes()
    for seed in range(count):
        rng, grid = random.Random(seed), grid_within(shapes[seed % len(shapes)], 4, 3)
        game = demine.Game(demine.Board(grid, rng.randint(2, 4)), seed=seed, first_click="relocate")
        game.open(start := rng.randrange(len(grid)))
        position = game.position
        if game.is_over or demine.analyze(position).safe:
            continue
        if seed % 2:
            yield position, Prior(start), brute_force.relocated_layouts(position, start)
        else:
            yield position, UNIFORM, brute_force.fitting_layouts(position)


@pytest.fixture(scope="module")
def solved():
    return [(*each[:2], brute_force.win_chances(each[0], each[2])) for each in small_guesses(24)]


def test_the_best_few_are_those_of_perfect_play(solved):
    assert len(solved) > 12
    for position, prior, chances in solved:
        found = solution_of(position, prior)
        best = sorted(filter(None, chances.values()), reverse=True)
        assert [guess.win_chance for guess in found.guesses] == [float(each) for each in best[:LISTED]]
        assert (found.move, found.win_chance, found.is_final) == (found.guesses[0].cell, best[0], True)
        for guess in found.guesses:
            assert (guess.exact, guess.win_chance) == (True, float(chances[guess.cell]))
            assert guess.risk == found.analysis.probabilities[guess.cell]


def test_playing_out_comes_to_perfect_play_but_never_claims_to(solved, monkeypatch):
    monkeypatch.setattr(best_guess, "endgame_of", lambda *_: None)
    for position, prior, chances in solved:
        found = solution_of(position, prior, 8 * HINT_STEPS)
        first, perfect = found.guesses[0], float(max(chances.values()))
        assert (chances[first.cell], first.win_chance) == pytest.approx((perfect, perfect), abs=0.005)
        assert found.win_chance is None
        assert not any(guess.exact for guess in found.guesses)


def test_masks_list_each_layout_once_and_no_way_of_playing_beats_perfect_play():
    for position, _, _ in small_guesses(10):
        solver = solver_for(position, 1_000_000)
        while (odds := solver.deduce()) is None:
            pass
        masks, proven = Masks(solver.knowledge, odds), demine.analyze(position).mines
        listed = [
            sorted(proven.union(cell for cell in masks.cells if layout & masks.bit_of(cell)))
            for layout in masks.layouts
        ]
        assert sorted(listed) == sorted(map(sorted, brute_force.fitting_layouts(position)))
        neighbors, chances = position.board.grid.neighbors, brute_force.win_chances(position)
        around = vec[i64]([sum(map(masks.bit_of, neighbors[cell])) for cell in masks.cells])
        search = SelectiveSearch(masks.layouts, around, Budget(10**9))
        for cell in masks.cells:
            narrow, wide = (search.wins_after(masks.bit_of(cell), breadth) for breadth in (1, 61))
            assert 0 < narrow <= wide == chances[cell] * len(listed)


def test_the_widest_mask_keeps_its_top_bits():
    position = demine.Position.parse("61x1x2\n" + "H" * 61)
    solver = solver_for(position, 1_000_000)
    masks = Masks(solver.knowledge, solver.deduce())
    assert len(set(masks.layouts)) == comb(61, 2)
    around = vec[i64]([(5 << place >> 1) % 2**61 for place in range(61)])
    search = SelectiveSearch(masks.layouts, around, Budget(10**9))
    # The row is the same from either end.
    assert search.wins_after(1 << 60, 4) == pytest.approx(search.wins_after(1, 4), abs=3)
    assert 0.9 < search.wins_after(1 << 60, 4) / comb(61, 2) < 59 / 61


def test_it_finds_the_perfect_move_that_strong_misses(shared):
    entries = map(json.loads, (shared / "positions" / "guesses.jsonl").read_text().splitlines())
    missed = 0
    for entry in entries:
        position, wins = demine.Position.parse(entry["position"]), entry["wins"]
        most, layouts = max(wins.values()), entry["layouts"]
        if (
            20_000 < layouts < 100_000
            and most - wins[str(demine.player("strong")(position))] > 0.005 * layouts
        ):
            first = solution_of(position, steps=300 * layouts).guesses[0]
            assert wins[str(first.cell)] > most - 0.003 * layouts
            assert 0 <= wins[str(first.cell)] / layouts - first.win_chance < 0.02
            missed += 1
            if missed == 2:
                return
    pytest.fail("the file has too few such positions")


def test_a_hint_is_the_first_answer_of_the_analysis_board():
    for seed, board in enumerate(["beginner", "hex:9x9/14", "expert", "torus:8x8/12", "4x4x4/8"] * 3):
        game = demine.Game(demine.Board.parse(board), seed=seed, first_click="safe")
        game.open(0)
        if (found := hint(game.position)).kind == "guess":
            assert found.move == solution_of(game.position, steps=HINT_STEPS).move


def test_stopping_early_never_changes_whether_a_cell_is_the_hints():
    for text in "6x6x7\n01HHHH\n12HHHH\nHH1HHH\n" + "HHHHHH\n" * 3, str(CORNER):
        position = demine.Position.parse(text)
        analysis, move = demine.analyze(position), hint(position).move
        assert not analysis.safe
        for cell in range(len(position.codes)):
            first = best_guess.hinted_guess(position, analysis, analysis, UNIFORM, cell).guesses[0]
            assert (first.cell == cell) == (move == cell)


def test_a_guess_that_was_played_is_listed_however_poor():
    guesses = solution_of(CORNER, steps=HINT_STEPS, played=[0, 7]).guesses
    assert (guesses[-1].cell, guesses[-1].risk) == (7, pytest.approx(1 / 3))
    assert 0 < guesses[-1].win_chance < guesses[0].win_chance <= 1 - guesses[0].risk


def test_a_walled_in_fifty_fifty_is_taken_first():
    position = demine.Position.parse("9x7x14\nH3*HHHHHH\nH6*HHHHHH\n***HHHHHH\n" + "HHHHHHHHH\n" * 4)
    first, *others = solution_of(position, steps=2 * HINT_STEPS).guesses
    assert (first.cell, first.risk) == (0, 0.5)
    assert all(other.win_chance <= first.win_chance <= 0.5 for other in others)


@pytest.mark.parametrize("board", ["9x9/?", "60x60/500", "150x150/3000"])
def test_no_chance_is_made_up_without_a_total_or_on_a_large_board(board):
    grid = demine.Board.parse(board)
    position = demine.Position(grid, [1] + [None] * (len(grid.grid) - 1))
    found = solution_of(position, steps=2 * HINT_STEPS)
    assert found.move == found.guesses[0].cell == hint(position).move
    assert found.guesses[0].risk == pytest.approx(min(filter(None, found.analysis.probabilities)))
    assert {(guess.win_chance, guess.exact) for guess in found.guesses} == {(None, False)}


def test_no_guess_is_listed_beside_a_safe_cell_or_in_a_no_guess_game():
    _, position = partly_open("expert", lambda x, y: x < 4)
    assert solution_of(position).guesses == ()
    found = solution_of(CORNER, Prior(no_guess=True))
    assert (found.move, found.guesses) == (None, ())


def test_nothing_is_exact_where_the_odds_are_estimates():
    position = demine.Position.parse("4x3x3\n1HHH\nHHHH\nHHHH\n")
    plain, ranged = solution_of(position), solution_of(position, Prior(ranged=True))
    assert (ranged.move, ranged.win_chance, ranged.guesses[0].exact) == (plain.move, None, False)


def test_a_round_that_is_cut_short_keeps_what_it_found():
    standings = Standings({1: 10.0, 2: 9.0, 3: 8.0, 4: 1.0}, 1, [])
    with pytest.raises(KeyError):
        standings.hold([Round(3, 0.5, 1)], lambda cell, _: {1: 0.4, 2: 0.5}[cell])
    assert standings.scores == pytest.approx({2: 0.5, 1: 0.4, 3: 0.4, 4: 0.05})
    assert next(iter(standings.scores)) == 2


def test_solve_lists_the_guesses_and_thinks_longer_with_an_effort(monkeypatch):
    monkeypatch.setattr(best_guess, "SOLVE_STEPS", 1_000)
    text = "4x3x3\n" + "HHHH\n" * 3
    brief, long = (
        json.loads(run_demine("solve", "--json", "--effort", effort, "-", stdin=text).stdout)
        for effort in (1, 1000)
    )
    assert (brief["win_chance"], brief["guesses"][0]["exact"]) == (None, False)
    assert long["guesses"][0] == {"cell": long["move"], "risk": 0.25, "win_chance": 124 / 220, "exact": True}
    assert long["win_chance"] == 124 / 220
    assert (
        "Win chance\n(0,0)   25%       56.4%" in run_demine("solve", "--effort", 1000, "-", stdin=text).stdout
    )
