"""Quick trials of whether a grade's techniques find every star. They steer the dealer, and prove nothing."""

from collections.abc import Collection

from demine.board.codes import MAX_NUMBER
from demine.board.position import Position
from demine.dealing.difficulty import Difficulty
from demine.solver.knowledge import MINE, NO_TOTAL, SAFE, UNKNOWN, Knowledge, knowledge_of
from demine.solver.proofs.arguments import Need
from demine.solver.proofs.certainties import settle_without_total
from demine.solver.proofs.pairs import pair_of
from demine.solver.solver import Solver

# A puzzle that takes more is no pleasure to a person either.
TRIAL_STEPS = 20_000


def is_within(position: Position, stars: Collection[int], grade: Difficulty) -> bool:
    """For a position that these stars fit."""
    board = position.board
    knowledge = knowledge_of(board.grid.neighbors, position.codes, None)

    def is_solved() -> bool:
        knowledge.propagate()
        if board.mines is None:
            return knowledge.unknown_count == 0
        return NO_TOTAL - knowledge.mines_left == len(stars)

    if is_solved():
        return True
    if grade is Difficulty.MEDIUM:
        while _settle_pairs(knowledge, position):
            if is_solved():
                return True
    elif grade is Difficulty.HARD:
        solver = Solver(knowledge, TRIAL_STEPS)
        solver.survey(TRIAL_STEPS)
        settle_without_total(solver)
        return is_solved()
    elif grade is Difficulty.EVIL:
        knowledge = knowledge_of(board.grid.neighbors, position.codes, board.mines)
        odds = Solver(knowledge, TRIAL_STEPS).count()
        if odds is not None and odds.exact:
            odds.settle_certain(knowledge)
            return knowledge.unknown_count == 0
    return False


def _settle_pairs(knowledge: Knowledge, position: Position) -> bool:
    """Settle what any two numbers prove, and say whether there was anything."""
    neighbors, before = position.board.grid.neighbors, knowledge.unknown_count
    state = list(knowledge.state)
    needs: list[Need] = []
    for clue, unknown in enumerate(knowledge.unknown_around):
        if not unknown or position.codes[clue] > MAX_NUMBER:
            continue
        cells = frozenset(cell for cell in neighbors[clue] if state[cell] == UNKNOWN)
        needs.append(Need(clue, cells, knowledge.need[clue]))
    for place, need in enumerate(needs):
        for other in needs[:place]:
            if not need.cells.isdisjoint(other.cells) and (pair := pair_of(need, other)):
                for cell in pair.safe | pair.mines:
                    if knowledge.state[cell] == UNKNOWN:
                        knowledge.settle(cell, MINE if cell in pair.mines else SAFE)
    return knowledge.unknown_count < before
