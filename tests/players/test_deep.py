from statistics import fmean

import brute_force
import pytest

import demine
from demine.lab.match import Match
from demine.players import strategy_for
from demine.players.deep import Deep
from demine.players.fitted import opening_book
from demine.players.outlook import Outlook
from demine.players.strategy import MARK_BASE, PLAYER_STEPS
from demine.players.value_search import ValueSearch
from demine.solver.analysis import solver_for
from demine.solver.knowledge import MINE

EXPERT = demine.Board.parse("expert")


def position_of(marks):
    """A position whose settled cells are those of a book entry."""
    states = dict(divmod(mark, MARK_BASE) for mark in marks)
    mines = {cell for cell, state in states.items() if state == MINE}
    numbers = [None] * len(EXPERT.grid)
    for cell in states.keys() - mines:
        numbers[cell] = max(states[cell] - MINE, 0) + len(mines.intersection(EXPERT.grid.neighbors[cell]))
    return demine.Position(EXPERT, numbers)


def test_the_book_is_played_from_every_corner_and_holds_no_wild_guess():
    book = opening_book(EXPERT)
    assert len(book) > 20
    for marks, move in book.items():
        position = position_of(marks)
        chances = demine.analyze(position).probabilities
        assert demine.player("deep")(position) == move
        assert chances[move] < min(chance for chance in chances if chance is not None) + 0.15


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
