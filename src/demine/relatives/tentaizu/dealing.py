"""Making puzzles."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from math import gcd

from demine.board.board import Board
from demine.board.codes import COVERED, MINE
from demine.board.grid import is_classic
from demine.board.position import Position
from demine.board.rng import Rng
from demine.dealing.difficulty import Difficulty
from demine.errors import InvalidBoardError, NoFairBoardError
from demine.relatives.tentaizu.boards import CHECKERBOARD, name_of
from demine.relatives.tentaizu.puzzle import MOST_CELLS, Puzzle, proven_puzzle
from demine.relatives.tentaizu.reach import is_within

USUAL_GRADE = Difficulty.MEDIUM
# The budget, in cells looked at: each trial looks at the whole board.
MOST_CELLS_TRIED = 1_500_000
MOST_TRIALS = 12_000
TRIALS_A_SWEEP = 5
_ONE_EASIER = {harder: easier for easier, harder in pairwise(Difficulty)}


def deal(board: Board, difficulty: Difficulty | None, seed: int) -> Puzzle:
    """With no difficulty, a puzzle of the usual grade or, where none is found, of any."""
    _check(board, difficulty)
    if difficulty is None:
        with suppress(NoFairBoardError):
            return deal(board, USUAL_GRADE, seed)
    dealer = _Dealer(board, difficulty, Rng(seed))
    for position in dealer.checkerboards() if board.mines is None else dealer.thinned_boards():
        puzzle = proven_puzzle(position)
        if puzzle and difficulty in (None, puzzle.difficulty):
            return puzzle
    wanted = f"{difficulty} puzzle" if difficulty else "puzzle with one solution"
    if board.mines is None:
        advice = "the harder puzzles are rare on a very small or a large checkerboard, so try a size near 8x7"
    else:
        advice = f"try another size or number of stars{', or another difficulty' if difficulty else ''}"
    raise NoFairBoardError(f"no {wanted} was found on {name_of(board)}: {advice}")


def _check(board: Board, difficulty: Difficulty | None) -> None:
    grid = board.grid
    if len(grid) > MOST_CELLS:
        raise InvalidBoardError(f"a puzzle has at most {MOST_CELLS} cells, but {grid} has {len(grid):,}")
    if board.mines == 0:
        raise InvalidBoardError("a puzzle needs at least 1 star")
    if board.mines is not None:
        return
    if not is_classic(grid) or len(grid) < 2:
        raise InvalidBoardError(
            f"a {CHECKERBOARD} is a rectangle of two or more squares, which {grid} is not"
        )
    width, height = grid.width, grid.height
    if (factor := gcd(width + 1, height + 1)) > 1:
        raise InvalidBoardError(
            f"a {CHECKERBOARD} cannot be {width}x{height}, so try {width + 1}x{width}. Its width plus 1 and "
            f"its height plus 1 must have no common factor, and {factor} divides both"
        )
    if difficulty is Difficulty.EVIL:
        raise NoFairBoardError(
            f"an evil puzzle needs the total, and a {CHECKERBOARD} never does: choose easy, medium or hard",
            True,
        )


class _Dealer:
    """Offers positions that seem to be of a grade, until its budget is spent."""

    def __init__(self, board: Board, grade: Difficulty | None, rng: Rng) -> None:
        self._board, self._grade, self._rng = board, grade or Difficulty.EVIL, rng
        self._easier = _ONE_EASIER.get(grade) if grade else None
        self._trials_left = min(MOST_CELLS_TRIED // len(board.grid), MOST_TRIALS)

    def thinned_boards(self) -> Iterator[Position]:
        """Show every number, then drop them in random order while the grade still finds the stars."""
        grid = self._board.grid
        while self._trials_left > 0:
            cells = self._shuffled(list(range(len(grid))))
            stars, clues = cells[: self._board.mines], cells[self._board.mines :]
            codes = self._all_numbers(stars)
            if not self._is_within(codes, stars, self._grade):
                continue
            for clue in clues:
                number, codes[clue] = codes[clue], COVERED
                if not self._is_within(codes, stars, self._grade):
                    codes[clue] = number
            if self._needs_the_grade(codes, stars):
                yield self._position(codes)

    def checkerboards(self) -> Iterator[Position]:
        """Numbers on the colour of the top left corner, and stars only on the other."""
        grid = self._board.grid
        dark = [cell for cell in range(len(grid)) if sum(grid.coordinates(cell)) % 2]
        seen_by = {
            clue: set(grid.neighbors[clue]).intersection(dark)
            for clue in set(range(len(grid))).difference(dark)
        }
        # For each dark cell, what the numbers beside it see.
        views = {cell: [seen_by[clue] for clue in grid.neighbors[cell] if clue in seen_by] for cell in dark}
        while self._trials_left > 0:
            share = 0.25 + 0.35 * self._rng.fraction()
            stars = self._shuffled(dark)[: max(round(share * len(dark)), 1)]
            if self._easier:
                stars = self._with_fewer_gifts(set(stars), views)
            codes = self._all_numbers(stars)
            for cell in dark:
                codes[cell] = COVERED
            if stars and self._needs_the_grade(codes, stars) and self._is_within(codes, stars, self._grade):
                yield self._position(codes)

    def _with_fewer_gifts(self, stars: set[int], views: dict[int, list[set[int]]]) -> list[int]:
        """Nearly every random checkerboard is easy, since it unravels from its empty and its full numbers."""

        def gifts_beside(cell: int) -> int:
            return sum(len(stars & seen) in (0, len(seen)) for seen in views[cell])

        for cell in self._shuffled(list(views)):
            if before := gifts_beside(cell):
                stars ^= {cell}
                if gifts_beside(cell) > before:
                    stars ^= {cell}
        self._trials_left -= TRIALS_A_SWEEP
        return sorted(stars)

    def _all_numbers(self, stars: list[int]) -> bytearray:
        contents = self._board.grid.neighbors.contents(frozenset(stars))
        return bytearray(COVERED if code == MINE else code for code in contents)

    def _position(self, codes: bytearray) -> Position:
        return Position.from_codes(self._board, bytes(codes))

    def _is_within(self, codes: bytearray, stars: list[int], grade: Difficulty) -> bool:
        self._trials_left -= 1
        return is_within(self._position(codes), stars, grade)

    def _needs_the_grade(self, codes: bytearray, stars: list[int]) -> bool:
        return self._easier is None or not self._is_within(codes, stars, self._easier)

    def _shuffled(self, cells: list[int]) -> list[int]:
        return sorted(cells, key=lambda _: self._rng.fraction())
