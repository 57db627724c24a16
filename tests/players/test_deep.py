from statistics import fmean

import brute_force
import pytest

import demine
from demine.lab.match import Match
from demine.players import strategy_for
from demine.players.deep import Deep
from demine.players.outlook import Outlook
from demine.players.strategy import PLAYER_STEPS
from demine.players.value_search import ValueSearch
from demine.solver.analysis import solver_for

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
