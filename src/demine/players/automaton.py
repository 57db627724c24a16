"""`automaton`, after Andrew Adamatzky: every cell is covered, marked or open, and all change at once.

The transition and the restart after a stall are our own; docs/bots.md says what is his.
"""

from dataclasses import dataclass
from random import Random

from demine.board.board import Board
from demine.board.codes import COVERED, MAX_NUMBER
from demine.board.first_click import FirstClick
from demine.board.position import Position
from demine.players.first_cell import first_cell
from demine.players.single_point import SinglePoint
from demine.solver.knowledge import MINE, knowledge_of


class Automaton(SinglePoint):
    """Its generations end where the one-number rules do, so a game that nobody watches skips them."""

    @staticmethod
    def start(board: Board, first_click: FirstClick, rng: Random) -> int:
        return first_cell(board, first_click)

    def guess(self) -> int:
        """Start a new wave away from the numbers or, failing that, where they ask for the least."""
        knowledge, unknown = self.knowledge, self.unknown_cells()
        asked: dict[int, float] = {}
        for clue in [~entry for entry in knowledge.trail if entry < 0]:
            if covered := knowledge.unknown_around[clue]:
                share = int(knowledge.need[clue]) / int(covered)
                for step in knowledge.steps[clue]:
                    asked[clue + step] = max(asked.get(clue + step, 0.0), share)
        if untouched := [cell for cell in unknown if cell not in asked]:
            return min(untouched, key=knowledge.unknown_around.__getitem__)
        return min(unknown, key=asked.__getitem__)


@dataclass(frozen=True)
class Generation:
    """The cells that change together. With none, the automaton has stalled."""

    marks: list[int]
    opens: list[int]


def generation(position: Position) -> Generation:
    """A flag counts as a mark only if the automaton could have made it, so a wrong one misleads nothing."""
    codes, neighbors = position.codes, position.board.grid.neighbors
    knowledge = knowledge_of(neighbors, codes, position.board.mines)
    knowledge.propagate()
    marked = position.known_mines | {cell for cell in position.flags if knowledge.state[cell] == MINE}
    marks: set[int] = set()
    opens: set[int] = set()
    # Only a number beside a cell that the rules settle can have anything to say.
    settled = [cell for cell in knowledge.trail if cell >= 0 and codes[cell] >= COVERED]
    changing = [cell for cell in settled if cell not in marked]
    for clue in {clue for cell in changing for clue in neighbors[cell] if codes[clue] <= MAX_NUMBER}:
        covered = [cell for cell in neighbors[clue] if codes[cell] >= COVERED and cell not in marked]
        missing = codes[clue] - len(marked.intersection(neighbors[clue]))
        if missing == 0:
            opens.update(covered)
        elif missing == len(covered):
            marks.update(covered)
    return Generation(sorted(marks), sorted(opens))
