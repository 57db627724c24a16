"""A position: what a player can see."""

from collections.abc import Iterable, Mapping, Set
from typing import Self, SupportsIndex

from demine.board import notation
from demine.board.board import Board, checked_board
from demine.board.checks import short_repr
from demine.board.codes import BLANK, COVERED, FLAG, MAX_NUMBER, MINE, cells_with, decode, encode
from demine.board.drawable import Drawable
from demine.board.first_click import FirstClick, checked_first_click
from demine.board.grid import checked_cells, label
from demine.errors import InvalidPositionError

_NO_CELLS = ()


class Position(Drawable):
    """An immutable snapshot of a board as its player sees it.

    `numbers` has one entry a cell: its number, or None where it shows none. `flags` are the player's
    opinion and prove nothing; `known_mines` and `blank` (safe cells that show no number) are facts.
    `first_click` tells a player how the first move is protected; the text form and `==` leave it out.
    """

    __slots__ = ("_board", "_codes", "_first_click", "_numbers")
    _numbers: tuple[int | None, ...] | None

    def __init__(
        self,
        board: Board,
        numbers: Iterable[SupportsIndex | None],
        *,
        flags: Iterable[SupportsIndex] = _NO_CELLS,
        known_mines: Iterable[SupportsIndex] = _NO_CELLS,
        blank: Iterable[SupportsIndex] = _NO_CELLS,
        first_click: FirstClick | str = FirstClick.ANY,
    ) -> None:
        self._board = checked_board(board)
        self._first_click = checked_first_click(first_click)
        self._numbers = None
        self._codes = _encoded(board, numbers)
        if not (flags is known_mines is blank is _NO_CELLS):
            for cells, code in (flags, FLAG), (known_mines, MINE), (blank, BLANK):
                self._codes = _marked(board, self._codes, checked_cells(board.grid, cells), code)

    @classmethod
    def from_codes(cls, board: Board, codes: bytes, first_click: FirstClick = FirstClick.ANY) -> Self:
        """For demine's own use: it checks nothing."""
        position: Self = cls.__new__(cls)
        position._board, position._codes, position._first_click = board, codes, first_click
        position._numbers = None
        return position

    @classmethod
    def parse(cls, text: str, *, mines: SupportsIndex | None = None) -> "Position":
        """Read `.mine` text: a header such as `3x3x2` or `hex:9x9/10`, then one line a row.

        `mines` is the total for text that gives none, which then needs no header.
        """
        return cls.from_codes(*notation.parse(text, mines))

    @property
    def board(self) -> Board:
        return self._board

    @property
    def first_click(self) -> FirstClick:
        return self._first_click

    @property
    def codes(self) -> bytes:
        """One of `board.codes` for each cell."""
        return self._codes

    @property
    def numbers(self) -> tuple[int | None, ...]:
        if self._numbers is None:
            self._numbers = decode(self._codes)
        return self._numbers

    @property
    def flags(self) -> frozenset[int]:
        return frozenset(cells_with(self._codes, FLAG))

    @property
    def known_mines(self) -> frozenset[int]:
        return frozenset(cells_with(self._codes, MINE))

    @property
    def blank(self) -> frozenset[int]:
        return frozenset(cells_with(self._codes, BLANK))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._board == other._board and self._codes == other._codes

    def __hash__(self) -> int:
        return hash((self._board, self._codes))

    def __reduce__(self) -> tuple[object, ...]:
        return Position.from_codes, (self._board, self._codes, self._first_click)

    def __str__(self) -> str:
        return notation.write(self._board, self._codes)

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"


def _encoded(board: Board, numbers: Iterable[object]) -> bytes:
    if type(numbers) not in (list, tuple) and isinstance(numbers, Mapping | Set):
        raise InvalidPositionError(
            f"expected one number a cell, in the cells' order, not a {type(numbers).__name__}"
        )
    try:
        entries = numbers if type(numbers) is list else list(numbers)
    except TypeError:
        raise InvalidPositionError(f"expected one number a cell, not {short_repr(numbers)}") from None
    if len(entries) != len(board.grid):
        raise InvalidPositionError(
            f"{board} has {len(board.grid)} cells, but {len(entries)} numbers are given"
        )
    try:
        return encode(entries)
    except ValueError as error:
        cell = error.args[0]
        raise InvalidPositionError(
            f"{label(board.grid, cell)} is {short_repr(entries[cell])}: "
            f"a cell is None where covered, or a whole number from 0 to {MAX_NUMBER}"
        ) from None


def _marked(board: Board, codes: bytes, cells: list[int], code: int) -> bytes:
    names = {FLAG: "flagged", MINE: "a known mine", BLANK: "blank"}
    marked = bytearray(codes)
    for cell in cells:
        # A flag on a known mine adds nothing to the fact.
        if codes[cell] != COVERED and (codes[cell], code) != (FLAG, MINE):
            raise InvalidPositionError(
                f"{label(board.grid, cell)} cannot be both {names.get(codes[cell], 'open')} and {names[code]}"
            )
        marked[cell] = code
    return bytes(marked)
