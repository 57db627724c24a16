"""Computer players. A player is any callable that takes a Position and returns the cell to open."""

from collections.abc import Callable
from dataclasses import dataclass

from librt.vecs import vec
from mypy_extensions import i64

from demine.board.board import Board
from demine.board.checks import short_repr
from demine.board.codes import COVERED
from demine.board.first_click import FirstClick
from demine.board.position import Position
from demine.errors import InvalidPlayerError, InvalidPositionError
from demine.players.best_guess import hinted_guess
from demine.players.classic import CLASSICS, ClassicPlayer
from demine.players.estimates import SKEW
from demine.players.first_cell import first_cell
from demine.players.ranking import rounded
from demine.players.self_play import SelfPlay
from demine.players.shortlist import safest_cells
from demine.players.strategies import STRATEGIES, strategy_for
from demine.players.strategy import PLAYER_STEPS
from demine.solver.analysis import analyze, checked_odds, solver_for
from demine.solver.knowledge import NOWHERE, SAFE, Knowledge
from demine.solver.prior import Prior, reweighed

Player = Callable[[Position], int]

PLAYERS = (*STRATEGIES, *CLASSICS)
DEFAULT_PLAYER = "strong"


@dataclass(frozen=True)
class BuiltInPlayer:
    """Sees only the position, ignores its flags, and always makes the same move in it."""

    name: str

    def __call__(self, position: Position) -> int:
        return self.move(position, None)

    def move(self, position: Position, relocated_from: int | None) -> int:
        """`relocated_from` is the first click of a game under `relocate`, if it is known."""
        solver = solver_for(position, PLAYER_STEPS)
        if position.first_click is not FirstClick.ANY and min(position.codes) >= COVERED:
            return first_cell(position.board, position.first_click)
        checked_odds(position, solver)
        cell = int(strategy_for(self.name, position.board).move(solver, position.codes))
        if cell == NOWHERE:
            raise InvalidPositionError("there is no move to make: every safe cell is open")
        if solver.knowledge.state[cell] == SAFE:
            return cell
        if relocated_from is None and position.first_click is FirstClick.RELOCATE:
            # A position does not say which click was first. That matters only among the board's first
            # cells, and a built-in player starts at the far end.
            relocated_from = max(other for other, code in enumerate(position.codes) if code < COVERED)
        return (
            cell
            if relocated_from is None
            else self._at_true_odds(position, solver.knowledge, relocated_from, cell)
        )

    def playing(self, board: Board, first_click: FirstClick, start: int) -> Callable[[SelfPlay], bool]:
        """A function that plays a whole game, far more quickly than move by move, and says if it is won."""
        strategy = strategy_for(self.name, board)
        if first_click is not FirstClick.RELOCATE:
            return lambda game: game.play(strategy, start)

        def wins(game: SelfPlay) -> bool:
            cell = start
            while game.open(cell):
                if (odds := game.next_guess()) is None:
                    return True
                cells = zip(game.contents, game.solver.knowledge.state, strict=True)
                seen = Position.from_codes(
                    board, bytes(code if state == SAFE else COVERED for code, state in cells)
                )
                cell = self._at_true_odds(
                    seen, game.solver.knowledge, start, int(strategy.guess(game.solver, odds))
                )
            return False

        return wins

    def _at_true_odds(self, position: Position, knowledge: Knowledge, relocated_from: int, guess: int) -> int:
        """A strategy counts all layouts alike. Its guess stands unless `relocate` favours another cell."""
        alike, prior = analyze(position), Prior(relocated_from)
        true = reweighed(position, alike, prior)
        risks = {cell: risk for cell, risk in enumerate(true.probabilities) if risk is not None}
        if self.name == "safest":
            by_cell = vec[float]([risk or 0.0 for risk in true.probabilities])
            (safest,) = safest_cells(knowledge, by_cell, vec[i64](list(risks)), 1)
            return safest if rounded(risks[safest]) < rounded(risks[guess]) else guess
        added = {cell: risk - (alike.probabilities[cell] or 0.0) for cell, risk in risks.items()}
        if added[guess] <= min(added.values()) + SKEW:
            return guess
        return hinted_guess(position, alike, true, prior).guesses[0].cell

    def __repr__(self) -> str:
        return f"player({self.name!r})"


def player(name: str) -> Player:
    """A built-in player."""
    if not isinstance(name, str) or name not in PLAYERS:
        raise InvalidPlayerError(f"unknown player {short_repr(name)}; the players are {', '.join(PLAYERS)}")
    return ClassicPlayer(name) if name in CLASSICS else BuiltInPlayer(name)
