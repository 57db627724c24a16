"""Each of the techniques of `strong`, checked against perfect play found by brute force."""

import random
from fractions import Fraction

import brute_force
import pytest
from hypothesis import assume, given, settings
from support import number_at, partly_open, reference_positions

import demine
from demine.players.exact_moves import ExactMoves
from demine.players.fifty_fifty import LongTermRisk, even_chain
from demine.players.lookahead import Outcomes
from demine.players.outlook import is_plainly_dead
from demine.players.strategy import PLAYER_STEPS
from demine.players.swaps import Swaps
from demine.solver.analysis import solver_for
from demine.solver.knowledge import NOWHERE, UNKNOWN


def settled(position):
    """The solver once it has proved all it can, and its odds."""
    solver = solver_for(position, PLAYER_STEPS)
    while (odds := solver.deduce()) is None:
        pass
    return solver, odds


@pytest.fixture(scope="module")
def forced_guesses():
    """Small positions from real games on every shape, in which no cell is safe."""
    rng, found = random.Random(0), []
    for board in "6x5/9", "7x4/8", "hex:6x5/10", "triangle:8x4/8", "torus:6x5/10":
        for seed in range(100):
            game = demine.Game(demine.Board.parse(board), seed=seed)
            game.open(0)
            lucky = sorted(set(range(len(game.board.grid))) - game.layout.mines)
            while not game.is_over:
                numbers, analysis = game.position.numbers, demine.analyze(game.position)
                if not analysis.safe and numbers.count(None) - len(analysis.mines) <= 11:
                    found.append(demine.Position(game.board, numbers, known_mines=analysis.mines))
                    break
                game.open(min(analysis.safe) if analysis.safe else rng.choice(lucky))
    return found


def is_perfect(position, cell):
    chances = brute_force.win_chances(position)
    return chances[cell] == max(chances.values())


def long_term_risk(position):
    solver, odds = settled(position)
    return LongTermRisk(
        solver, odds, odds.by_cell(solver.knowledge), Swaps(position.board.grid.neighbors.steps)
    )


def fifty_fifty(position):
    solver, odds = settled(position)
    return even_chain(solver.knowledge, odds.by_cell(solver.knowledge))


def pseudo_fifty_fifty(position):
    return long_term_risk(position).pseudo


def sealed_region(position):
    solver, odds = settled(position)
    return ExactMoves(1000, 10**7).for_sealed_region(solver.knowledge, odds)


@pytest.mark.parametrize(
    "technique", [fifty_fifty, pseudo_fifty_fifty, sealed_region, demine.player("strong")]
)
def test_a_technique_that_fires_gives_a_perfect_move(forced_guesses, technique):
    moves = [(position, cell) for position in forced_guesses if (cell := technique(position)) != NOWHERE]
    assert len(moves) > 20
    assert [str(position) for position, cell in moves if not is_perfect(position, cell)] == []


@pytest.mark.parametrize("name", ["strong", "deep"])
def test_it_achieves_the_win_chance_of_the_reference_endgames(shared, name):
    def wins(position, layout):
        game = demine.Game.from_layout(layout)
        for cell, number in enumerate(position.numbers):
            if number is not None:
                game.open(cell)
        while not game.is_over:
            game.open(demine.player(name)(game.position))
        return game.status == "won"

    for entry in reference_positions(shared, "endgames")[::3]:
        position = entry["position"]
        mines = demine.analyze(position).mines
        fitting = brute_force.fitting_layouts(
            demine.Position(position.board, position.numbers, known_mines=mines)
        )
        won = sum(wins(position, demine.Layout(position.board.grid, each)) for each in fitting)
        assert Fraction(won, len(fitting)) == Fraction(entry["win_chance"])


@settings(max_examples=150)
@given(brute_force.positions(most_unknown=8))
def test_a_trial_click_finds_each_number_s_chance(position):
    solver, odds = settled(position)
    knowledge, fitting = solver.knowledge, brute_force.fitting_layouts(position)
    assume(knowledge.unknown_count)
    for cell in (cell for cell, state in enumerate(knowledge.state) if state == UNKNOWN):
        shown = [
            number_at(demine.Layout(position.board.grid, each), cell) for each in fitting if cell not in each
        ]
        outcomes, found = Outcomes(solver, odds, cell, 1.0, knowledge.moment()), {}
        while outcomes.next() is not None:
            found[outcomes.number - 1] = outcomes.chance
        assert found == pytest.approx({number: shown.count(number) / len(fitting) for number in shown})
        assert len(found) == 1 or not is_plainly_dead(knowledge, cell)


def test_long_term_risk_counts_the_layouts_that_wall_a_pair_in():
    """The pair under the numbers is a 50/50 if (2,2) is a mine, and their 2x2 block is one if (2,3) is."""
    position = demine.Position.parse("4x5x5\n13*H\nHH*H\nHHHH\nHHHH\nHHHH")
    fitting = brute_force.fitting_layouts(position)
    pairs = sum({4, 10} <= mines for mines in fitting)
    blocks = sum({4, 9, 14} <= mines and 8 not in mines for mines in fitting)
    lost = (pairs + blocks) / len(fitting)
    assert long_term_risk(position).spared[4] == pytest.approx(lost)


@pytest.mark.parametrize(("name", "games"), [("strong", 1500), ("deep", 500)])
def test_it_beats_safest_on_the_same_boards(name, games):
    board = demine.Board.parse("9x9/20")
    ours, theirs = (
        demine.benchmark(demine.player(each), board, games=games).wins for each in (name, "safest")
    )
    assert ours > theirs


@pytest.mark.parametrize("name", ["safest", "strong", "deep"])
def test_it_still_moves_where_counting_gives_out(name):
    _, position = partly_open("41x41/700", lambda x, y: x % 2 and y % 2)
    assert position.numbers[demine.player(name)(position)] is None
