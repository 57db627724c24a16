"""The guess to advise, which unlike a player's move allows for how the mines were laid."""

from heapq import nsmallest

from demine.board.position import Position
from demine.players import DEFAULT_PLAYER, player
from demine.players.strategy import PLAYER_STEPS, allows_trials
from demine.players.strong import MOST_CANDIDATES, SAFETY_CUT, two_clicks
from demine.solver.analysis import Analysis, solver_for
from demine.solver.perfect_play import perfect_play
from demine.solver.prior import Prior

SEARCH_STEPS = 20_000_000
# The player's move stands unless the prior favours another cell over it by more than this.
MARGIN = 0.01
MOST_OUTSIDE = 4


def best_guess(position: Position, alike: Analysis, true: Analysis, prior: Prior) -> int:
    """`alike` is the position's analysis, and `true` the same under the prior."""
    move = player(DEFAULT_PLAYER)(position)
    if prior.relocated_from is None or true is alike:
        return move
    perfect = perfect_play(position, prior, SEARCH_STEPS)
    if perfect is not None and perfect[0] is not None:
        return perfect[0]

    safeties = {cell: 1.0 - risk for cell, risk in enumerate(true.probabilities) if risk and risk < 1.0}
    gains = {cell: safety / (1.0 - (alike.probabilities[cell] or 0.0)) for cell, safety in safeties.items()}
    if move not in gains or gains[move] >= max(gains.values()) - MARGIN:
        return move
    return _look_ahead(position, move, safeties, gains)


def _look_ahead(position: Position, move: int, safeties: dict[int, float], gains: dict[int, float]) -> int:
    """The best by `strong`'s score over two clicks, with the first at its true risk."""
    solver = solver_for(position, PLAYER_STEPS)
    while (odds := solver.deduce()) is None:
        pass
    knowledge, safest = solver.knowledge, max(safeties.values())
    outside = set(odds.outside_cells(knowledge))

    def order(cell: int) -> tuple[float, int]:
        # Of equally safe cells, the one with the fewest covered neighbours is likeliest to be a zero.
        return -round(safeties[cell] / safest, 3), knowledge.unknown_around[cell] or len(safeties)

    cells = nsmallest(MOST_CANDIDATES, safeties.keys() - outside, key=order)
    cells += nsmallest(MOST_OUTSIDE, safeties.keys() & outside, key=order)
    cells = sorted((cell for cell in {move, *cells} if safeties[cell] >= SAFETY_CUT * safest), key=order)
    if not allows_trials(knowledge, odds):
        return cells[0]
    risks = odds.by_cell(knowledge)
    return max(cells, key=lambda cell: gains[cell] * two_clicks(solver, odds, cell, 1.0 - risks[cell], 0.0))
