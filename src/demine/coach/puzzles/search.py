"""Finding puzzles, by playing random games and stopping where the wanted kind of reasoning is needed."""

from collections.abc import Iterator
from itertools import count

from librt.vecs import vec
from mypy_extensions import u8

from demine.board.board import Board
from demine.board.codes import COVERED, MINE
from demine.board.first_click import FirstClick
from demine.board.grid import Grid
from demine.board.layout import Layout
from demine.board.position import Position
from demine.board.rng import Rng
from demine.board.shapes import DEFAULT_SHAPE
from demine.coach.exercises import by_one_number
from demine.coach.puzzles.puzzle import Puzzle, puzzle_of
from demine.coach.puzzles.wishes import Wish
from demine.dealing.plain import deal
from demine.dealing.reasoner import ONE_NUMBER, TWO_NUMBERS, Reasoner
from demine.game.field import Field
from demine.solver import knowledge
from demine.solver.budget import Budget
from demine.solver.frontier import EVERY_CLUE
from demine.solver.proofs.certainties import Certainties

# Its cells are large enough for a finger on the smallest phone.
GRID = Grid(DEFAULT_SHAPE, 8, 8)
FEWEST_MINES, MOST_MINES = 10, 16
MOST_SAFE = 6
# Or clicking whatever is covered would solve it.
FEWEST_UNSAFE = 2
# From these ratings up, a puzzle starts where single numbers, and then pairs, can do no more.
SINGLES_FAIL_FROM, PAIRS_FAIL_FROM = 1_000, 1_750
PLAYING_STEPS = 1_000_000


def search(wish: Wish, seed: int, games: int | None = None) -> Puzzle | None:
    """The first puzzle that suits, in so many games or in as many as it takes."""
    rng = Rng(seed)
    for _ in count() if games is None else range(games):
        for certain in _moments(wish, rng):
            safe, covered = len(certain.analysis.safe), certain.position.codes.count(COVERED)
            puzzle = puzzle_of(certain) if safe <= min(MOST_SAFE, covered - FEWEST_UNSAFE) else None
            if puzzle and wish.is_met_by(puzzle.rating, puzzle.pattern):
                return puzzle
    return None


def _moments(wish: Wish, rng: Rng) -> Iterator[Certainties]:
    """From one game, whose player opens what is proven, and else makes the safest guess that survives."""
    board = Board(GRID, FEWEST_MINES + rng.below(MOST_MINES - FEWEST_MINES + 1))
    start = rng.below(len(GRID))
    layout = Layout(GRID, deal(board, FirstClick.OPENING, start, rng))
    mined = vec[u8]([u8(code == MINE) for code in layout.codes])
    player = Reasoner(GRID.neighbors, mined, len(layout.mines), Budget(PLAYING_STEPS))
    player.begin(start)
    known = player.knowledge
    limit = TWO_NUMBERS if wish.middle >= PAIRS_FAIL_FROM or wish.is_beyond_pairs else ONE_NUMBER
    is_easy = wish.pattern == "one-number" if wish.pattern else wish.middle < SINGLES_FAIL_FROM
    while not player.advance(limit, EVERY_CLUE):
        is_open = [state == knowledge.SAFE for state in known.state]
        codes = bytes(code if is_open[cell] else COVERED for cell, code in enumerate(layout.codes))
        certain = Certainties(_with_plain_mines(Position.from_codes(board, codes)))
        if not is_easy:
            yield certain
        # Rounded, so that the last digits of the odds cannot make two machines choose differently.
        risks = {cell: round(risk or 0, 6) for cell, risk in enumerate(certain.analysis.probabilities)}
        choices = (cell for cell in risks if not (is_open[cell] or mined[cell]))
        known.settle(min(choices, key=risks.__getitem__), knowledge.SAFE)
    if is_easy:
        yield Certainties(_between_clicks(layout, [~cell for cell in known.trail if cell < 0], rng))


def _between_clicks(layout: Layout, opened: list[int], rng: Rng) -> Position:
    """One moment of a game in which these cells were opened in turn. Half of the players use no flags."""
    field = Field(GRID.neighbors, False)
    field.lay(layout.codes)
    for cell in opened[: 1 + rng.below(len(opened))]:
        field.open(cell)
    position = Position.from_codes(layout.board, field.codes(questions=False))
    return _with_plain_mines(position) if rng.below(2) else position


def _with_plain_mines(position: Position) -> Position:
    """Each mine that a number shows at a glance is marked."""
    mines, _ = by_one_number(position)
    return Position(position.board, position.numbers, known_mines=mines)
