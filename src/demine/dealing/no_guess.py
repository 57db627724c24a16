"""Boards that logic solves from their start: which method deals one, and why a request is refused."""

from itertools import combinations
from math import comb
from typing import NamedTuple

from demine.board.board import Board
from demine.board.checks import plural
from demine.board.first_click import FirstClick
from demine.board.grid import label
from demine.board.rng import Rng
from demine.dealing.dealer import ANY_TECHNIQUE, Dealer
from demine.dealing.difficulty import Difficulty
from demine.dealing.plain import check_room
from demine.dealing.repair import repair
from demine.errors import NoFairBoardError
from demine.solver.budget import Budget

DIFFICULTIES = list(Difficulty)
# Every layout is tried when their number, times that of the cells, is at most this.
MOST_CELLS_LISTED = 500_000
# The chance that logic solves a layout falls steeply as mines × density³ grows. Expert's is 0.87.
HEAVIEST_LOAD_DRAWN = 2
# One number at a time gets far less far where cells have many neighbours.
MANY_NEIGHBORS, HEAVIEST_EASY_LOAD_WITH_MANY = 9, 0.05
# For drawing, and again for repair. Ten million steps take about a second.
STEPS, STEPS_FOR_RARE = 10_000_000, 40_000_000
SPARSEST_DRAWN_AT_LENGTH = 0.1
DRAWING_STEPS_PER_CELL, REPAIR_STEPS_PER_CELL = 5, 150


class FairLayout(NamedTuple):
    mines: list[int]
    difficulty: Difficulty
    uniform: bool


def deal_no_guess(board: Board, start: int, rng: Rng, difficulty: Difficulty | None = None) -> list[int]:
    """The mines of a board that logic solves from `start`. Raises NoFairBoardError when none is found."""
    return fair_layout(board, start, rng, difficulty).mines


def fair_layout(board: Board, start: int, rng: Rng, difficulty: Difficulty | None = None) -> FairLayout:
    total, cells = check_room(board, FirstClick.SAFE), len(board.grid)
    around = board.grid.neighbors[start]
    clear = [start, *around] if _has_room(board, len(around)) else [start]
    # A lone number leads on only if it counts every mine.
    if len(clear) == 1 and len(around) < total < cells - 1:
        raise refusal(board, start, difficulty, proven=True)
    if difficulty is Difficulty.MEDIUM and not _numbers_overlap(board):
        raise refusal(board, start, difficulty, proven=True)
    wanted = ANY_TECHNIQUE if difficulty is None else DIFFICULTIES.index(difficulty)
    steps = STEPS_FOR_RARE if difficulty in (Difficulty.HARD, Difficulty.EVIL) else STEPS
    is_sparse = total < SPARSEST_DRAWN_AT_LENGTH * cells
    budget = Budget((STEPS if is_sparse else steps) + DRAWING_STEPS_PER_CELL * cells)
    dealer = Dealer(board.grid.neighbors, total, clear, wanted, rng, budget)
    if _has_few_layouts(dealer):
        if not _try_every_layout(dealer, rng):
            raise refusal(board, start, difficulty, proven=True)
        uniform = True
    else:
        uniform = _is_worth_drawing(board, total, difficulty) and dealer.draw()
        budget.left = steps + REPAIR_STEPS_PER_CELL * cells
        if not uniform and not repair(dealer):
            raise refusal(board, start, difficulty, proven=False)
    return FairLayout(dealer.mines(), DIFFICULTIES[dealer.needed], uniform)


def marked_start(board: Board, rng: Rng) -> int:
    """A start for a shared board: any cell with the most neighbours that the mines can leave clear."""
    check_room(board, FirstClick.SAFE)
    neighbors = board.grid.neighbors
    sizes = [len(pattern) for pattern in neighbors.patterns]
    best = max((size for size in sizes if _has_room(board, size)), default=min(sizes))
    while True:
        cell = rng.below(len(neighbors))
        if len(neighbors[cell]) == best:
            return cell


def possible_starts(board: Board) -> list[int]:
    """Every cell with room for an opening, or every cell if none has."""
    neighbors = board.grid.neighbors
    cells = range(len(neighbors))
    return [cell for cell in cells if _has_room(board, len(neighbors[cell]))] or list(cells)


def _numbers_overlap(board: Board) -> bool:
    """Whether any two cells share two neighbours. Numbers that share less say no more together than apart."""
    neighbors = board.grid.neighbors
    for cell, around in enumerate(neighbors):
        beyond = [other for near in around for other in neighbors[near] if other != cell]
        if len(set(beyond)) < len(beyond):
            return True
    return False


def _has_few_layouts(dealer: Dealer) -> bool:
    places, most = len(dealer.deck), max(1, MOST_CELLS_LISTED // len(dealer.neighbors))
    fewer = min(dealer.total, places - dealer.total)
    # The first test spares a huge binomial.
    return fewer < most.bit_length() and comb(places, fewer) <= most


def _is_worth_drawing(board: Board, total: int, difficulty: Difficulty | None) -> bool:
    has_many = max(map(len, board.grid.neighbors.patterns)) >= MANY_NEIGHBORS
    limit = (
        HEAVIEST_EASY_LOAD_WITH_MANY if has_many and difficulty is Difficulty.EASY else HEAVIEST_LOAD_DRAWN
    )
    return total**4 <= limit * len(board.grid) ** 3


def _has_room(board: Board, neighbors: int) -> bool:
    return (board.mines or 0) + neighbors < len(board.grid)


def _try_every_layout(dealer: Dealer, rng: Rng) -> bool:
    """In random order, so that the first to pass is uniform."""
    layouts = list(combinations(dealer.deck, dealer.total))
    while layouts:
        place = rng.below(len(layouts))
        layouts[place], layouts[-1] = layouts[-1], layouts[place]
        dealer.lay(list(layouts.pop()))
        if dealer.verify():
            return True
    return False


def refusal(
    board: Board, start: int | None, difficulty: Difficulty | None, *, proven: bool
) -> NoFairBoardError:
    """With no start, every one was tried."""
    grid = board.grid
    wanted = f"{difficulty or 'no-guess'} layout from {'any start' if start is None else label(grid, start)}"
    cause = f"{board} has no {wanted}" if proven else f"{board} gave no {wanted} within the budget"
    fewest = min(map(len, grid.neighbors.patterns))
    neighbors = fewest if start is None else len(grid.neighbors[start])
    if not _has_room(board, neighbors):
        advice = f"an opening leaves room for {plural(len(grid) - 1 - neighbors, 'mine')}, so use fewer"
        if _has_room(board, fewest):
            advice += ", or start on a cell with fewer neighbours"
    elif difficulty is Difficulty.MEDIUM and not _numbers_overlap(board):
        advice = "no two of its numbers share two cells, so try another difficulty"
    elif difficulty in (None, Difficulty.EASY):
        advice = "try fewer mines or a wider board"
    else:
        advice = "try another difficulty, or a board with more room and mines on about a fifth of its cells"
    return NoFairBoardError(f"{cause}: {advice}", proven)
