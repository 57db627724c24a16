"""Odds, perfect play and hints where a mine under the first click moves, against every deal."""

import random
from fractions import Fraction

import brute_force
import pytest
from support import grid_within, partly_open

import demine
from demine.coach.computer import think
from demine.coach.hints import hint
from demine.coach.overlay import overlay_of
from demine.game.record import Move, MoveKind, Record
from demine.game.replay import Replay
from demine.players.best_guess import HINT_STEPS
from demine.players.solution import solution_of
from demine.solver import relocation
from demine.solver.perfect_play import perfect_play
from demine.solver.prior import Prior, analyze_given


def small_games(count):
    """Positions on every shape and at every density, each with its first cell and the deals that give it."""
    shapes = demine.shapes()
    for seed in range(count):
        rng, grid = random.Random(seed), grid_within(shapes[seed % len(shapes)], 4, 3)
        game = demine.Game(
            demine.Board(grid, rng.randint(2, len(grid) - 3)), seed=seed, first_click="relocate"
        )
        game.open(start := rng.randrange(len(grid)))
        for _ in range(rng.randrange(3)):
            game.open(rng.choice(sorted(set(range(len(grid))) - game.layout.mines)))
        if not game.is_over:
            yield game.position, Prior(start), brute_force.relocated_layouts(game.position, start)


def test_the_odds_the_overlay_and_the_hint_match_every_deal():
    changed = 0
    for position, prior, deals in small_games(200):
        true = brute_force.probabilities(position, deals)
        analysis, overlay = analyze_given(position, prior), overlay_of(position, prior)
        assert analysis.exact
        assert list(analysis.probabilities) == pytest.approx(true, abs=1e-12)
        listed = dict(zip(overlay.cells, overlay.risks, strict=True))
        for cell, chance in enumerate(true):
            if chance not in (None, 0, 1):
                assert listed.get(cell, overlay.rest) == pytest.approx(chance, abs=0.001)
        found = hint(position, prior=prior)
        assert found.risk == pytest.approx(true[found.move])
        changed += true != brute_force.probabilities(position)
    assert changed > 80


def test_perfect_play_weighs_each_layout_by_its_deals():
    changed = 0
    for position, prior, deals in small_games(90):
        if len(set(deals)) <= 60:
            chances = brute_force.win_chances(position, deals)
            move, chance = perfect_play(position, prior)
            assert chance == chances[move] == max(chances.values())
            assert chances[hint(position, prior=prior).move] == chance
            changed += chance != perfect_play(position)[1]
    assert changed > 15


def test_perfect_play_on_a_crowded_row():
    """Five deals put the four mines on the first four cells."""
    position = demine.Position.parse("7x1x4\nHHHHHH_")
    deals = brute_force.relocated_layouts(position, 6)
    chances = brute_force.win_chances(position, deals)
    move, chance = perfect_play(position, Prior(6))
    assert chance == chances[move] == max(chances.values())


def test_a_position_alone_still_counts_all_layouts_alike():
    game = demine.Game(demine.Board.parse("3x3/1"), seed=1, first_click="relocate")
    game.open(4)
    assert demine.analyze(game.position).probabilities[0] == pytest.approx(1 / 8)
    assert analyze_given(game.position, Prior(4)).probabilities[0] == pytest.approx(2 / 9)


def crowded(cells, mines):
    return demine.Position.parse(f"{cells}x1x{mines}\n{'H' * (cells - 1)}_"), Prior(cells - 1)


@pytest.mark.parametrize(("cells", "mines"), [(1000, 200), (1000, 990)])
def test_the_first_cell_is_mined_if_it_or_the_clicked_cell_was(cells, mines):
    analysis = analyze_given(*crowded(cells, mines))
    neither = Fraction(cells - mines, cells) * Fraction(cells - mines - 1, cells - 1)
    assert analysis.exact
    assert analysis.probabilities[0] == pytest.approx(1 - neither, abs=1e-12)
    assert sum(filter(None, analysis.probabilities)) == pytest.approx(mines)


def test_a_hint_is_found_where_every_cell_is_nearly_certain_to_be_a_mine():
    position, prior = crowded(5000, 4997)
    risks = analyze_given(position, prior).probabilities
    assert 1 - hint(position, prior=prior).risk > 0.85 * (1 - min(filter(None, risks)))


def test_past_its_budget_it_says_that_it_estimates(monkeypatch):
    _, position = partly_open("30x16/99", lambda x, y: y == 1 and x % 2, seed=4)
    exact = analyze_given(position, Prior(400))
    monkeypatch.setattr(relocation, "RELOCATION_STEPS", 1)
    estimate = analyze_given(position, Prior(400))
    assert (exact.exact, estimate.exact) == (True, False)
    assert estimate.probabilities[0] == pytest.approx(exact.probabilities[0], abs=0.05)


def test_the_advice_leaves_the_first_corner_and_the_review_approves():
    board, left = demine.Board.parse("expert"), 0
    for seed in range(20):
        game = demine.Game(board, seed=seed, first_click="relocate")
        game.open(479)
        found = hint(game.position, prior=Prior(479))
        if found.kind == "guess":
            assert found.move == solution_of(game.position, Prior(479), HINT_STEPS).move != 0
            left += demine.player("strong")(demine.Position(board, game.position.numbers)) == 0
            moves = Move(0, MoveKind.OPEN, 479), Move(0, MoveKind.OPEN, found.move)
            record = Record(board, "classic", demine.FirstClick.RELOCATE, seed, game.layout, moves=moves)
            graded = demine.review(Replay.of(record)).moves[1]
            assert (graded.grade, graded.risk) == ("best-guess", pytest.approx(found.risk))
    assert left


@pytest.mark.parametrize("name", ["safest", "strong", "deep"])
def test_no_built_in_player_takes_the_first_corner_for_as_safe_as_the_others(name):
    numbers = [None] * 479 + [1]
    board, player = demine.Board.parse("expert"), demine.player(name)
    assert player(demine.Position(board, numbers, first_click="safe")) == 0
    assert player(demine.Position(board, numbers, first_click="relocate")) in (29, 450)


def test_safest_takes_the_cell_that_the_fewest_deals_mine():
    for position, prior, deals in small_games(120):
        true = brute_force.probabilities(position, deals)
        cell = demine.player("safest").move(position, prior.relocated_from)
        assert true[cell] == min(chance for chance in true if chance is not None)


def test_the_watched_computer_knows_where_the_first_click_was():
    """After a first click on the corner itself, it is the next cell that a mine moves to."""
    position = demine.Position.parse("3x3x2\n1HH\nHHH\nHHH")
    chances = brute_force.win_chances(position, brute_force.relocated_layouts(position, 0))
    assert chances[think(position, Prior(0)).guess.cell] == max(chances.values())
    crowded = demine.Position(demine.Board.parse("expert"), [None] * 479 + [1])
    assert think(crowded, Prior(479)).guess.odds.risk == pytest.approx(0.206, abs=0.002)
