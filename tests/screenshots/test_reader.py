import io
import math
import pickle

import pytest
from PIL import Image, ImageDraw, ImageFont
from screenshot_support import (
    INKS,
    LOOKS,
    desktop,
    drawn,
    framed,
    midgame,
    read_image,
    rows_of,
    samples,
    score,
)

import demine
from demine.errors import InvalidFileError, NoBoardError
from demine.formats.screenshot import reading_of
from demine.screenshots.reader import read_pixels
from demine.screenshots.reading import Side, problem_of

POSITION = midgame()
ROWS = rows_of(POSITION)
SMALL = midgame("9x9/10", seed=4, rounds=0)


@pytest.mark.parametrize(("look", "pitch"), list(zip(LOOKS, (16, 27.3, 30, 21.5, 44), strict=True)))
def test_a_board_is_found_on_a_desktop(look, pitch):
    reading = read_image(framed(ROWS, look, pitch))
    assert (reading.cells, reading.doubtful, reading.cut) == (POSITION.codes, frozenset(), frozenset())
    assert reading.box == pytest.approx((70, 90, 70 + 16 * pitch, 90 + 16 * pitch), abs=pitch / 8)
    assert (reading.total, reading.is_total_assumed) == (40, True)
    assert sorted(cell for group in reading.groups for cell in group) == list(range(256))
    assert all(len({reading.cells[cell] for cell in group}) == 1 for group in reading.groups)
    assert len(reading.groups) < 30
    assert pickle.loads(pickle.dumps(reading)) == reading


def on_page(rows, look, color, heading="Minesweeper"):
    board = drawn(rows, look, 32)
    page = Image.new("RGB", (board.width + 200, board.height + 200), color)
    page.paste(board, (100, 120))
    ImageDraw.Draw(page).text((180, 90), heading, "#444444", ImageFont.load_default(22))
    return page


@pytest.mark.parametrize("look", ["merged", "chequered"])
def test_a_page_in_the_colour_of_open_cells_is_not_the_board(look):
    reading = read_image(on_page(rows_of(SMALL), look, {"merged": "#f4f4f4", "chequered": "#f0e6d2"}[look]))
    assert (reading.cells, reading.doubtful, reading.cut) == (SMALL.codes, frozenset(), frozenset())


def painted(rows, page_color, color_of):
    """Cells with no lines between them. `color_of` takes a mark, whether its square is odd, and a height."""
    page = Image.new("RGB", (32 * len(rows[0]) + 200, 32 * len(rows) + 200), page_color)
    draw, font = ImageDraw.Draw(page), ImageFont.load_default(24)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            left, top = 100 + 32 * x, 120 + 32 * y
            for down in range(32):
                draw.line([(left, top + down), (left + 31, top + down)], color_of(mark, (x + y) % 2, down))
            if mark in "12345678":
                draw.text((left + 16, top + 16), mark, INKS[int(mark) - 1], font, "mm", stroke_width=1)
    return page


UNFLAGGED = [row.replace("F", "H") for row in ROWS]


def test_a_page_in_the_colour_of_shaded_covers_is_not_the_board():
    def color_of(mark, is_odd, down):
        return (230, 225, 205 - 12 * is_odd) if mark != "H" else (190 - down, 170 - down, 120 - down)

    reading = read_image(painted(UNFLAGGED, (174, 154, 104), color_of))
    assert reading.cells == demine.Position.parse("\n".join(UNFLAGGED)).codes


def test_zeros_in_the_colour_of_covers_are_right_or_in_doubt():
    def color_of(mark, is_odd, down):
        shade = 12 * is_odd + 14 * (mark == "H")
        return 218 - shade, 234 - shade, 231 - shade

    rows = ["H" * 10] * 4 + [
        "HHHHHHH321",
        "HHHHHHH100",
        "HHHHHHH210",
        "HHHHHHHH10",
        "HHHHH21110",
        "HHHHH10000",
    ]
    reading = read_image(painted(rows, "white", color_of))
    truth = demine.Position.parse("\n".join(rows)).codes
    assert {cell for cell in range(100) if reading.cells[cell] != truth[cell]} <= reading.doubtful


@pytest.mark.parametrize("look", ["merged", "tiles"])
def test_a_counter_just_above_the_board_is_not_a_row(look):
    rows = [
        "HHH1000000",
        "HHH2000000",
        "HHH2000000",
        "HHH1000000",
        "HHH1100000",
        "HHHH211211",
        *["H" * 10] * 4,
    ]
    page = on_page(rows, look, "#b4573c", heading="")
    for x in 3, 4:
        draw = ImageDraw.Draw(page)
        draw.rectangle((110 + 32 * x, 94, 112 + 32 * x, 114), "black")
        draw.polygon([(113 + 32 * x, 94), (126 + 32 * x, 100), (113 + 32 * x, 105)], "#ff1010")
    assert rows_of(problem_of(read_image(page)).position) == rows


def test_a_page_with_no_seams_is_in_doubt_beside_covers_that_have_them():
    page = on_page(rows_of(SMALL), "tiles", "#5b6270", heading="")
    reading = read_image(page, box=(36, 120, 388, 408), size=(11, 9))
    assert {11 * y for y in range(8)} <= reading.doubtful
    assert all(cell % 11 < 2 for cell in reading.doubtful if reading.cells[cell] > 8)


def test_a_thin_margin_in_the_colour_of_the_cells_is_no_cut():
    board = drawn(ROWS, "tiles")
    page = Image.new("RGB", (board.width + 10, board.height + 10), "#d8dce4")
    page.paste(board, (5, 5))
    reading = read_image(page)
    assert (reading.cells, reading.cut) == (POSITION.codes, frozenset())


@pytest.mark.parametrize(
    ("icon", "writing", "total"),
    [
        ("flag", "{left}", 25),
        ("flag", "{placed}", None),
        ("flag", "{left} / 25", None),
        ("clock", "{left}", None),
    ],
)
def test_a_number_after_a_flag_is_the_counter(icon, writing, total):
    rows = rows_of(midgame("12x12/25", seed=3))
    placed = "".join(rows).count("F")
    page = on_page(rows, "tiles", "white", writing.format(left=25 - placed, placed=placed))
    draw = ImageDraw.Draw(page)
    if icon == "flag":
        draw.polygon([(150, 90), (170, 97), (153, 104), (153, 114), (150, 114)], "#e01010")
    else:
        draw.ellipse((146, 90, 170, 114), None, "black", 3)
        draw.line([(158, 95), (158, 103), (164, 106)], "black", 2)
    reading = read_image(page)
    assert placed > 0
    assert (reading.total, reading.is_total_assumed) == (total, total is not None)


def test_a_new_game_is_refused_with_what_to_do():
    with pytest.raises(NoBoardError, match="in a new game, open a cell"):
        read_image(framed(["H" * 9] * 9))


def test_cells_may_be_stretched():
    image = framed(rows_of(SMALL))
    assert read_image(image.resize((image.width * 8 // 5, image.height))).cells == SMALL.codes


def test_our_own_picture_is_read(tmp_path):
    demine.write(POSITION, tmp_path / "a.png")
    assert demine.read(tmp_path / "a.png", mines=40) == POSITION


def test_rgba_is_read_as_on_white():
    image = framed(rows_of(SMALL)).convert("RGBA")
    ImageDraw.Draw(image).rectangle((0, 0, 40, 40), (9, 9, 9, 0))
    assert read_image(image).cells == SMALL.codes


def test_a_cut_board_proves_only_what_the_whole_one_does():
    whole = demine.analyze(POSITION)
    reading = read_image(drawn(ROWS).crop((60, 84, 300, 324)))
    assert (reading.width, reading.height, reading.cut, reading.total) == (9, 9, frozenset(Side), None)
    problem = problem_of(reading)
    (left, top), width = problem.offset, problem.position.board.grid.width

    def on_whole(cells):
        return {(cell // width - top + 4) * 16 + cell % width - left + 3 for cell in cells - problem.outside}

    found = demine.analyze(problem.position)
    assert found.mines
    assert on_whole(found.safe) <= whole.safe
    assert on_whole(found.mines) <= whole.mines


@pytest.mark.parametrize("look", LOOKS[:4])
def test_every_side_of_a_crop_is_cut(look):
    assert read_image(drawn(ROWS, look).crop((94, 63, 253, 298))).cut == frozenset(Side)


def test_a_crop_along_the_lines_may_go_on():
    crop, canvas = drawn(ROWS).crop((48, 96, 312, 336)), Image.new("RGB", (268, 244), "yellow")
    canvas.paste(crop)
    assert read_image(crop).cut == read_image(canvas).cut == frozenset(Side)


def test_a_number_that_fits_no_layout_is_in_doubt():
    marks = list("".join(ROWS))
    cell = next(cell for cell in range(100, 256) if marks[cell] == "1" and 2 < cell % 16 < 13)
    marks[cell] = "8"
    reading = read_image(framed(["".join(marks[at : at + 16]) for at in range(0, 256, 16)]))
    assert cell in reading.doubtful
    assert reading.corrected([cell], 1).cells == POSITION.codes


def test_given_corners_need_not_be_exact():
    reading = read_image(framed(rows_of(SMALL), "tiles"), box=(73, 88, 284, 309), size=(9, 9))
    assert (reading.cells, reading.doubtful) == (SMALL.codes, frozenset())


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"box": (0, 0, 90, 90)}, "both"),
        ({"box": (0, 0, 90, 90), "size": (1, 9)}, "from 2 to 150"),
        ({"box": (90, 0, 0, 90), "size": (9, 9)}, "fewer than 6 pixels"),
        ({"box": (0, 0, math.nan, 90), "size": (9, 9)}, "fewer than 6 pixels"),
        ({"box": (0, 0, 900, 90), "size": (9, 9)}, "outside the picture"),
    ],
)
def test_impossible_corners_are_refused(given, cause):
    with pytest.raises(NoBoardError, match=cause):
        read_image(Image.new("RGB", (100, 100)), **given)


def test_pixels_of_another_size_are_refused():
    with pytest.raises(InvalidFileError, match="not the RGB or RGBA of 4 by 4"):
        read_pixels(bytes(47), 4, 4)


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (40, 40), (640, 400)])
def test_a_picture_with_no_board_is_refused(size):
    with pytest.raises(NoBoardError, match="no Minesweeper board"):
        read_image(desktop(size) if size[1] > 100 else Image.new("RGB", size))


def test_a_sudoku_is_refused():
    full = [[(3 * y + y // 3 + x) % 9 + 1 for x in range(9)] for y in range(9)]
    rows = [
        "".join(str(n * ((x * x + 2 * y) % 5 < 2)) for x, n in enumerate(row)) for y, row in enumerate(full)
    ]
    with pytest.raises(NoBoardError, match="another game"):
        read_image(framed(rows, pitch=32))


@pytest.mark.parametrize("board", ["hex:10x10/14", "triangle:16x10/16"])
def test_another_grid_is_refused(board, tmp_path):
    demine.write(midgame(board, rounds=0), tmp_path / "a.png")
    with pytest.raises(NoBoardError, match="hexagons or triangles"):
        demine.read(tmp_path / "a.png")


def test_a_blurred_jpeg_is_read():
    file = io.BytesIO()
    framed(rows_of(SMALL), "chequered", 22).save(file, "JPEG", quality=50)
    assert reading_of(file.getvalue()).cells == SMALL.codes


def test_real_screenshots_are_read_and_never_silently_wrong(shared):
    """Every third one; benchmarks/screenshots.py takes them all."""
    chosen = [each for each in samples(shared / "screenshots") if not each["refuse"]][::3]
    readings = [reading_of((shared / "screenshots" / each["file"]).read_bytes()) for each in chosen]
    scores = [score(reading, each) for reading, each in zip(readings, chosen, strict=True)]
    assert sum(each.silent for each in scores) == 0
    assert sum(each.is_right for each in scores) >= 0.9 * len(chosen)
    assert readings[0].counter == chosen[0]["counter"]
