from statistics import fmean

import brute_force
import numpy as np
import pytest
from fit_valuation import record_batch
from librt.vecs import vec
from valuation.network import Network
from valuation.recording import GRAIN
from valuation.training import labels_of, train_once

import demine
from demine.lab.match import Match
from demine.players.cell_map import CellMap
from demine.players.deep import Deep
from demine.players.outlook import Outlook
from demine.players.strategies import strategy_for
from demine.players.strategy import PLAYER_STEPS
from demine.players.valuation import Valuation
from demine.players.value_search import NO_SEARCH, ValueSearch
from demine.solver.analysis import solver_for
from demine.solver.knowledge import MINE, UNKNOWN

EXPERT = demine.Board.parse("expert")


def test_the_fitted_value_foretells_the_games_that_are_won():
    match, deep = Match("strong", EXPERT, 0, demine.FirstClick.SAFE), Deep(EXPERT)
    strong, forecasts = strategy_for("strong", EXPERT), []
    for seed in range(1500):
        game, cell, values = match.self_play(seed, 0), 0, []
        solver, knowledge = game.solver, game.solver.knowledge
        search = ValueSearch(solver, deep.features, deep.valuation, 1)
        while (won := game.open(cell)) and (odds := game.next_guess()):
            values.append(search.estimate(Outlook(knowledge, odds, knowledge.moment())))
            cell = strong.guess(solver, odds)
        forecasts += [(value, won) for value in values]
    forecasts.sort()
    third = len(forecasts) // 3
    for part in forecasts[:third], forecasts[-third:]:
        assert fmean(won for _, won in part) == pytest.approx(fmean(value for value, _ in part), abs=0.05)
    assert forecasts[-third][0] > forecasts[third][0] + 0.03


def test_a_search_to_the_end_finds_a_perfect_move():
    position = demine.Position.parse("4x2x2\n1HHH\nHHHH")
    solver, deep = solver_for(position, PLAYER_STEPS), Deep(position.board)
    odds, risks = solver.count(), demine.analyze(position).probabilities
    search = ValueSearch(solver, deep.features, deep.valuation, 8)
    values = {cell: search.after(odds, cell, 1 - risks[cell], 1e-6, 0.0) for cell in range(1, 8)}
    perfect = brute_force.win_chances(position)
    assert perfect[max(values, key=values.get)] == max(perfect.values())


def test_exact_leaves_give_each_guess_its_true_chance():
    position = demine.Position.parse("4x3x3\n1HHH\nHHHH\nHHHH")
    solver, deep = solver_for(position, PLAYER_STEPS), Deep(position.board)
    odds, risks = solver.count(), demine.analyze(position).probabilities
    search = ValueSearch(solver, deep.features, deep.valuation, 1, exact_layouts=100)
    # The estimates that a first look leaves behind must not stand in for the deeper search.
    for least_chance in NO_SEARCH, 1e-6:
        values = {cell: search.after(odds, cell, 1 - risks[cell], least_chance, 0.0) for cell in range(1, 12)}
    perfect = brute_force.win_chances(position)
    assert values == pytest.approx({cell: float(perfect[cell]) for cell in values})


def guess_positions(board, games):
    """The solver and the outlook at each of `strong`'s guesses."""
    match = Match("strong", board, 0, demine.FirstClick.SAFE)
    for seed in range(games):
        game, cell = match.self_play(seed, 0), 0
        knowledge = game.solver.knowledge
        while game.open(cell) and (odds := game.next_guess()):
            yield game.solver, Outlook(knowledge, odds, knowledge.moment())
            cell = strategy_for("strong", board).guess(game.solver, odds)


@pytest.mark.parametrize("text", ["expert", "torus:12x9/20", "hex:12x12/26", "triangle:16x9/20"])
def test_regions_are_the_unknown_cells_that_touch_or_share_a_number(text):
    board = demine.Board.parse(text)
    neighbors, checked = board.grid.neighbors, 0
    cells = CellMap(neighbors.steps)
    for solver, outlook in guess_positions(board, 30):
        state, regions = solver.knowledge.state, []
        for cell in (cell for cell in range(len(state)) if state[cell] != MINE):
            linked = {other for other in (cell, *neighbors[cell]) if state[other] == UNKNOWN}
            apart = [region for region in regions if not region & linked]
            regions = (
                [*apart, linked.union(*(each for each in regions if each & linked))] if linked else apart
            )
        cells.read(solver.knowledge, outlook)
        found = [set() for _ in cells.region_ends]
        for cell in set().union(*regions):
            found[cells.region_of[cell]].add(cell)
        assert found == sorted(regions, key=min)
        checked += 1
    assert checked > 10


def test_the_player_computes_the_value_that_the_fit_trained():
    record = record_batch(0, ("expert", "safe"), games=100)
    rng = np.random.default_rng(0)
    network = Network(record.rows, rng)

    def error():
        values = network.values(record.rows, record.first_row)
        return np.nanmean((labels_of(record, values, 1.0) - values) ** 2)

    untrained = error()
    for _ in range(4):
        train_once(network, record, 1.0, (0.2, 0.2), rng)
    assert error() < 0.8 * untrained
    valuation = Valuation(**network.exported())
    computed = [
        valuation.win_chance(vec[vec[float]]([vec[float]((row * GRAIN).tolist()) for row in rows]))
        for rows in np.split(record.rows, record.first_row[1:201])[:200]
    ]
    assert computed == pytest.approx(network.values(record.rows, record.first_row)[:200], abs=0.005)
