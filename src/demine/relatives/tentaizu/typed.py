"""A puzzle that a player has typed in."""

from demine.board import notation
from demine.board.codes import COVERED
from demine.board.grid import label
from demine.board.notation.header import is_full_header
from demine.board.position import Position
from demine.board.typed_text import typed_lines
from demine.errors import InvalidPositionError
from demine.relatives.tentaizu.puzzle import MOST_CELLS, Puzzle, proven_puzzle
from demine.relatives.tentaizu.words import starry_errors
from demine.solver.analysis import analyze
from demine.solver.consistency import MOST_DIGITS_SHOWN, consistency

MOST_CHARACTERS = 10_000


def read_puzzle(text: str, total: int | None) -> Puzzle:
    """Read rows of dots and digits, or `.mine` text. A header's total counts in place of `total`."""
    with starry_errors():
        position = _position_of(text, total)
        if (size := len(position.board.grid)) > MOST_CELLS:
            raise InvalidPositionError(f"a puzzle has at most {MOST_CELLS} cells, but this has {size:,}")
        puzzle = proven_puzzle(position)
    if puzzle is None:
        raise InvalidPositionError(_why_unproven(position))
    if position.known_mines.issuperset(puzzle.stars):
        raise InvalidPositionError("this puzzle has no star left to find")
    return puzzle


def _position_of(text: str, total: int | None) -> Position:
    if not text.strip():
        raise InvalidPositionError(
            "type the puzzle, one line a row, with a dot for each cell that has no number"
        )
    if len(text) > MOST_CHARACTERS:
        raise InvalidPositionError(f"a puzzle's text has at most {MOST_CHARACTERS:,} characters")
    board, codes = notation.parse(text, needs_total=False)
    if board.mines is None and not any(is_full_header(line.text) for line in typed_lines(text)):
        board, codes = notation.parse(text, total, needs_total=False)
    # A flag is only somebody's opinion.
    return Position.from_codes(board, bytes(min(code, COVERED) for code in codes))


def _why_unproven(position: Position) -> str:
    analysis = analyze(position)
    doubtful = [cell for cell, chance in enumerate(analysis.probabilities) if chance and chance < 1]
    if not (analysis.exact and doubtful):
        return "this puzzle is too hard for the solver to prove that it has exactly one solution"
    count = consistency(position).count
    many = f"{count:,}" if count and count < 10 ** (MOST_DIGITS_SHOWN // 2) else "very many"
    advice = ". Give the number of stars, if it is known" if position.board.mines is None else ""
    cell = label(position.board.grid, doubtful[0])
    return f"this puzzle has {many} solutions: {cell} is a star in some and empty in others{advice}"
