"""Which boards there are, and how to draw one."""

from functools import cache
from importlib.metadata import version

from msgspec import Struct

from demine.app.geometry import encode_grid
from demine.app.limits import check_board, largest_file
from demine.app.player import Player
from demine.app.registry import job, method
from demine.app.words import board_name, size_name
from demine.board.board import Board, masked
from demine.board.first_click import FirstClick
from demine.board.levels import LEVELS
from demine.board.shapes import DEFAULT_SHAPE, SHAPES
from demine.dealing.difficulty import Difficulty
from demine.errors import InvalidBoardError
from demine.game.modes import Mode, first_clicks_of, redraws

# The largest board's code has about 200,000 characters.
LONGEST_CODE = 250_000
# A larger grid takes long enough to hold up a click.
MOST_CELLS_AT_ONCE = 2_000


class Neighborhood(Struct):
    name: str
    levels: dict[str, str]


class Shape(Struct):
    name: str
    title: str
    dimensions: int
    takes_mask: bool
    levels: dict[str, str]
    neighborhoods: list[Neighborhood]


class ModeOffer(Struct):
    name: Mode
    first_clicks: tuple[FirstClick, ...]
    takes_bbbv_range: bool


class Offer(Struct):
    shapes: list[Shape]
    sizes: dict[str, str]
    """For the board of each level, its size in words."""
    modes: list[ModeOffer]
    difficulties: list[Difficulty]
    max_code: int
    max_file: int
    version: str


class Outline(Struct):
    grid: str
    levels: dict[str, str]
    sizes: dict[str, str]


@cache
def _offer(max_file: int) -> Offer:
    sizes: dict[str, str] = {}

    def levels(kind: str) -> dict[str, str]:
        boards = {level: str(Board.parse(f"{kind}:{level}")) for level in LEVELS}
        sizes.update({board: size_name(board) for board in boards.values()})
        return boards

    shapes = []
    for name, shape in SHAPES.items():
        others = [Neighborhood(each, levels(f"{name}+{each}")) for each in shape.distinct_neighborhoods()]
        shapes.append(Shape(name, shape.title, shape.dimensions, shape.takes_mask(), levels(name), others))
    modes = [ModeOffer(mode, first_clicks_of(mode), not redraws(mode)) for mode in Mode]
    return Offer(shapes, sizes, modes, [*Difficulty], LONGEST_CODE, max_file, version("demine"))


@method
def name(player: Player, board: str) -> str:
    """Of a board or a grid that the application has written."""
    return board_name(board)


@method
def offer(player: Player) -> Offer:
    return _offer(largest_file(player.is_guest))


@method
async def geometry(player: Player, grid: str) -> bytes:
    if not grid or "/" in grid:
        raise InvalidBoardError("a grid is written [SHAPE:]WIDTHxHEIGHT, such as hex:9x9")
    parsed = check_board(Board.parse(f"{grid}/?"), player.is_guest).grid
    # A guest's is small, and on the loop it counts against their allowance.
    if player.is_guest or len(parsed) <= MOST_CELLS_AT_ONCE:
        return encode_grid(parsed)
    return await player.run("question", encode_grid, parsed)


@job("question")
def outline(is_guest: bool, drawing: str, shape: str = DEFAULT_SHAPE) -> Outline:
    """The grid that a drawing makes on a shape, and its levels."""
    levels = {level: masked(Board.parse(f"{shape}:{level}"), drawing) for level in LEVELS}
    grid = check_board(levels[LEVELS[0]], is_guest).grid
    boards = {level: str(board) for level, board in levels.items()}
    return Outline(str(grid), boards, {board: size_name(board) for board in boards.values()})


@job("question")
def code(is_guest: bool, name: str, data: bytes) -> str:
    """The code that plays the layout in a text or a file."""
    from demine.formats import read_all
    from demine.formats.playable import playable

    contents = read_all(data, name)
    check_board(contents[0].board, is_guest)
    return str(playable(contents))
