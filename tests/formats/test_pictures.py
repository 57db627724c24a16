import io
import re
from statistics import fmean
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor

import demine
from demine.formats.writing import encoded
from demine.game.record import Move, MoveKind, Record
from demine.pictures import art, svg
from demine.pictures.paths import flattened
from demine.pictures.plan import CELL_PIXELS, LONGEST_SIDE, MARGIN
from demine.pictures.raster import raster
from demine.pictures.scene import Scene
from demine.pictures.themes import MEADOW

SVG = "{http://www.w3.org/2000/svg}"


def picture(content):
    return Image.open(io.BytesIO(encoded(content, "a.png")[0])).convert("RGB")


def colour_at(image, grid, cell):
    corners = [point for each in range(len(grid)) for point in grid.polygon(each)]
    centre = [fmean(p[axis] for p in grid.polygon(cell)) - min(p[axis] for p in corners) for axis in (0, 1)]
    return image.getpixel([int((value + MARGIN) * CELL_PIXELS) for value in centre])


@pytest.mark.parametrize("shape", demine.shapes())
def test_every_cell_is_drawn_at_its_polygon(shape):
    board = demine.Board.parse(f"{shape}:beginner")
    cells = range(len(board.grid))
    position = demine.Position(board, [None if cell % 3 else 0 for cell in cells])
    image = picture(position)
    for cell in cells[::4]:
        red, green, _ = colour_at(image, board.grid, cell)
        assert (green > red + 30) == bool(cell % 3)
    root = ElementTree.fromstring(encoded(position, "a.svg")[0])
    assert (int(root.get("width")), int(root.get("height"))) == image.size
    uses = [use.get("href")[1:] for use in root.iter(f"{SVG}use")]
    assert (len(uses), set(uses)) == (len(cells), {group.get("id") for group in root.iter(f"{SVG}g")})


def test_every_number_has_a_colour_and_stays_within_its_cell():
    triangle = ((0, -1), (0.866, 0.5), (-0.866, 0.5))
    for number in range(1, 27):
        _, *digits = art.cell_marks(triangle, number, 0, "playing")
        assert [mark.color in MEADOW.digits for mark in digits] == [True] * len(str(number))
        for mark in digits:
            points = [complex(*point) for line in flattened(mark.path) for point in line]
            reach = max(abs(point * mark.scale + complex(mark.x, mark.y)) for point in points)
            assert 0.15 < reach + mark.width * mark.scale / 2 < 0.47


def test_a_lost_game_shows_its_mines():
    layout = demine.Layout(demine.Grid("square", 5, 1), [2, 4])
    moves = Move(0, MoveKind.OPEN, 0), Move(5, MoveKind.OPEN, 2)
    replay = demine.Replay.of(
        Record(layout.board, "classic", demine.FirstClick.ANY, None, layout, moves=moves)
    )
    image = picture(replay)
    assert colour_at(image, layout.grid, 0) == ImageColor.getrgb(MEADOW.ground["lost"].land)
    assert [max(colour_at(image, layout.grid, cell)) < 60 for cell in (2, 3, 4)] == [True, False, True]


def test_pictures_on_one_page_share_no_id():
    first, second = (svg.svg(Scene.of(demine.Board.parse(text))) for text in ("3x3/1", "hex:3x3/1"))
    assert set(re.findall('id="(.*?)"', first)).isdisjoint(re.findall('id="(.*?)"', second))


def test_a_large_board_stays_bounded_and_says_so(monkeypatch):
    layout = demine.Layout(demine.Grid("square", 3000, 2), [1])
    monkeypatch.setattr(svg, "MOST_DRAWN_CELLS", 5000)
    assert picture(layout).width == LONGEST_SIDE
    assert "no digits" in encoded(layout, "a.png")[1][0]
    assert len(encoded(layout, "a.svg")[0]) < 5000


def test_a_raster_takes_a_cell_size():
    image = raster(Scene.of(demine.Board.parse("beginner")), 16)
    assert (image.mode, image.size) == ("RGB", (152, 152))
