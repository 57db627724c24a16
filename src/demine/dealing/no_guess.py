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
MOST_LAYOUTS_LISTED = 5_000
# The chance that logic solves a layout falls steeply as mines × density³ grows. Expert's is 0.87.
HEAVIEST_LOAD_DRAWN = 2
# Each is a few seconds, and more on a huge board.
DRAWING_STEPS = 30_000_000
REPAIR_STEPS = 20_000_000
REPAIR_STEPS_PER_CELL = 150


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
        raise _refusal(board, start, difficulty, proven=True)
    wanted = ANY_TECHNIQUE if difficulty is None else DIFFICULTIES.index(difficulty)
    budget = Budget(DRAWING_STEPS)
    dealer = Dealer(board.grid.neighbors, total, clear, wanted, rng, budget)
    if has_few_layouts(cells - len(clear), total):
        if not _try_every_layout(dealer, rng):
            raise _refusal(board, start, difficulty, proven=True)
        uniform = True
    else:
        uniform = total**4 <= HEAVIEST_LOAD_DRAWN * cells**3 and dealer.draw()
        budget.left = REPAIR_STEPS + REPAIR_STEPS_PER_CELL * cells
        if not uniform and not repair(dealer):
            raise _refusal(board, start, difficulty, proven=False)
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


def has_few_layouts(cells: int, mines: int) -> bool:
    fewer = min(mines, cells - mines)
    # The first test spares a huge binomial.
    return fewer < MOST_LAYOUTS_LISTED.bit_length() and comb(cells, fewer) <= MOST_LAYOUTS_LISTED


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


def _refusal(board: Board, start: int, difficulty: Difficulty | None, *, proven: bool) -> NoFairBoardError:
    grid = board.grid
    wanted = f"{difficulty or 'no-guess'} layout that starts at {label(grid, start)}"
    cause = f"{board} has no {wanted}" if proven else f"gave up looking on {board} for a {wanted}"
    neighbors = len(grid.neighbors[start])
    if not _has_room(board, neighbors):
        advice = f"an opening there leaves room for {plural(len(grid) - 1 - neighbors, 'mine')}, so use fewer"
        if _has_room(board, min(map(len, grid.neighbors.patterns))):
            advice += ", or start on a cell with fewer neighbours"
    elif difficulty in (None, Difficulty.EASY):
        advice = "try fewer mines, a wider board or another start"
    else:
        advice = "try another difficulty, or a larger board with mines on about a fifth of its cells"
    return NoFairBoardError(f"{cause}: {advice}")
