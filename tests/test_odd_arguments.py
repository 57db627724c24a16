"""Whatever is passed to the library, it either works or raises a DemineError."""

from contextlib import suppress

import pytest

import demine
from demine import Board, Game, Grid, Layout, Position

BOARD = Board.parse("3x3/2")
GRID, COVERED = BOARD.grid, [None] * 9


class Array:
    """Like NumPy's arrays, it has these methods and may yet refuse them."""

    def __index__(self):
        raise TypeError("not a scalar")

    def __iter__(self):
        raise TypeError("has no dimensions")


SMALL = [None, True, -1, 0, 1.0, float("nan"), "", "3", "\ud800", b"\x01", (1, 2), {0: 1}, slice(1), Array()]
SMALL += [BOARD, GRID, Board, Game(BOARD), Layout(GRID, [1]), Position(BOARD, COVERED)]
NUMBERS = [2**70, 10**5000, -(10**5000)]

CALLS = {
    "Board.parse": Board.parse,
    "a board's grid": lambda odd: Board(odd, 1),
    "a board's mines": lambda odd: Board(GRID, odd),
    "a grid's shape": lambda odd: Grid(odd, 2, 2),
    "a grid's width": lambda odd: Grid("hex", odd, 2),
    "Grid.cell": lambda odd: GRID.cell(odd, 0),
    "Grid.coordinates": GRID.coordinates,
    "Grid.polygon": GRID.polygon,
    "Grid.neighbors": lambda odd: GRID.neighbors[odd],
    "a layout's grid": lambda odd: Layout(odd, [1]),
    "a layout's mines": lambda odd: Layout(GRID, odd),
    "Position.parse": Position.parse,
    "a text's total": lambda odd: Position.parse("1H", mines=odd),
    "a layout's start": lambda odd: Layout(GRID, [1], start=odd),
    "read": demine.read,
    "a position's board": lambda odd: Position(odd, COVERED),
    "a position's numbers": lambda odd: Position(BOARD, odd),
    "a position's flags": lambda odd: Position(BOARD, COVERED, flags=odd),
    "a position's first click": lambda odd: Position(BOARD, COVERED, first_click=odd),
    "a game's board": Game,
    "a game's seed": lambda odd: Game(BOARD, seed=odd).open(0),
    "a game's first click": lambda odd: Game(BOARD, first_click=odd),
    "a game's rules": lambda odd: Game(BOARD, rules=odd),
    "a game's mode": lambda odd: Game(BOARD, mode=odd),
    "a game's difficulty": lambda odd: Game(BOARD, mode="no-guess", difficulty=odd),
    "a given layout's mode": lambda odd: Game.from_layout(Layout(GRID, [1]), mode=odd),
    "consistency": demine.consistency,
    "explain": demine.explain,
    "Game.from_layout": Game.from_layout,
    "Game.open": lambda odd: Game(BOARD).open(odd),
    "a deal's board": demine.generate,
    "a deal's seed": lambda odd: demine.generate(BOARD, seed=odd, no_guess=True),
    "a deal's start": lambda odd: demine.generate(BOARD, start=odd),
    "a deal's difficulty": lambda odd: demine.generate(BOARD, difficulty=odd),
    "a time limit": lambda odd: demine.benchmark(demine.player("safest"), BOARD, games=1, time_limit=odd),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_nothing_else_is_raised(call):
    with pytest.raises(demine.DemineError, match="object"):
        call(object())
    for odd in SMALL + NUMBERS:
        for argument in odd, [odd] * 9:
            with suppress(demine.DemineError):
                call(argument)


@pytest.mark.parametrize("cell", [-1, 9, 2**70])
def test_a_cell_off_the_board_has_no_neighbours(cell):
    with pytest.raises(demine.DemineError, match=f"cell {cell} is off the board") as caught:
        GRID.neighbors[cell]
    assert isinstance(caught.value, IndexError)
