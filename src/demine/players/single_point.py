"""`single-point`, from John Ramsdell's PGMS: one number at a time, and blind guesses."""

from random import Random

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.solver.knowledge import UNKNOWN, Knowledge


class SinglePoint:
    """Serves one game. The one-number rules are Knowledge's own; the other classics add to them."""

    def __init__(self, knowledge: Knowledge, rng: Random) -> None:
        self.knowledge = knowledge
        self.rng = rng

    @staticmethod
    def start(board: Board, first_click: FirstClick, rng: Random) -> int:
        """Any cell at which the board can be dealt."""
        cells = range(len(board.grid))
        if first_click is not FirstClick.OPENING:
            return cells[place_below(len(cells), rng)]
        counts, safe = board.grid.neighbors.counts, len(cells) - (board.mines or 0)
        roomy = [cell for cell in cells if counts[cell] < safe] or cells
        return roomy[place_below(len(roomy), rng)]

    def deduce(self) -> bool:
        """Settle cells that the one-number rules cannot, and say whether there were any."""
        return False

    def guess(self) -> int:
        unknown = self.unknown_cells()
        return unknown[place_below(len(unknown), self.rng)]

    def unknown_cells(self) -> list[int]:
        return [cell for cell, state in enumerate(self.knowledge.state) if state == UNKNOWN]


def place_below(count: int, rng: Random) -> int:
    """By `random`, the one method whose results Python keeps from version to version."""
    return int(count * rng.random())
