"""Screenshots drawn for the tests, in a font that the network never saw, and the score of a reading."""

import json
from dataclasses import dataclass
from itertools import compress
from random import Random

from PIL import Image, ImageDraw, ImageFont

import demine
from demine.board.codes import FLAG
from demine.screenshots.reader import read_pixels
from demine.screenshots.reading import Side

INKS = "#0000f0", "#007a00", "#e00000", "#000080", "#800000", "#008080", "#000000", "#707070"
LOOKS = "bevel", "chequered", "tiles", "merged", "buttons"
MOST_DOUBTS = 3


def midgame(board="16x16/40", seed=1, rounds=2):
    """A position with a few openings, and flags on half of its proven mines."""
    game = demine.Game(demine.Board.parse(board), first_click="opening", seed=seed)
    game.open(len(game.board.grid) // 2 + 3)
    for _ in range(rounds):
        for cell in sorted(demine.analyze(game.position).safe):
            game.open(cell)
    for cell in sorted(demine.analyze(game.position).mines)[::2]:
        game.flag(cell)
    return game.position


def rows_of(position):
    marks = "".join(str(code) if code <= 8 else "F" if code == FLAG else "H" for code in position.codes)
    width = position.board.grid.width
    return [marks[at : at + width] for at in range(0, len(marks), width)]


def _tile(look, mark, is_odd, side):
    is_open = mark.isdigit()
    grounds = {
        "bevel": ("#c0c0c0", "#c0c0c0"),
        "chequered": ("#6fa8dc", "#f0e6d2") if is_odd else ("#679fd2", "#e4d9c3"),
        "tiles": ("#5b6270", "#d8dce4"),
        "buttons": ("#b4b4bc", "#ffffff"),
        "merged": ("#d9822b", "#f4f4f4"),
    }
    ground = grounds[look][is_open]
    tile = Image.new("RGB", (side, side), "#20232a" if look in ("tiles", "buttons") else ground)
    draw, last, rim = ImageDraw.Draw(tile), side - 1, side // 8
    if look in ("tiles", "buttons"):
        draw.rounded_rectangle((rim // 2, rim // 2, last - rim // 2, last - rim // 2), rim, ground)
    elif look == "bevel" and not is_open:
        draw.polygon([(0, 0), (last, 0), (0, last)], "white")
        draw.polygon([(last, last), (last, 0), (0, last)], "#808080")
        draw.rectangle((rim, rim, last - rim, last - rim), ground)
    elif look != "chequered" and is_open:
        draw.line([(0, last), (0, 0), (last, 0)], "#909090", rim // 2 + 1)
    if mark == "F":
        draw.rectangle([side * each for each in (0.33, 0.2, 0.39, 0.8)], "black")
        draw.polygon([side * each for each in (0.39, 0.2, 0.78, 0.36, 0.39, 0.52)], "#e01010")
    elif is_open and mark != "0":
        font = ImageFont.load_default(side * (0.3 if look == "buttons" else 0.75))
        draw.text(
            (side / 2, side / 2),
            mark,
            INKS[(int(mark) - 1) % 8],
            font,
            "mm",
            stroke_width=int(look != "buttons"),
        )
    return tile


def drawn(rows, look="bevel", pitch=24):
    """The cells alone."""
    side = 48
    tiles = {(mark, odd): _tile(look, mark, odd, side) for mark in set("".join(rows)) for odd in (0, 1)}
    image = Image.new("RGB", (side * len(rows[0]), side * len(rows)))
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            image.paste(tiles[mark, (x + y) % 2], (x * side, y * side))
    return image.resize((round(pitch * len(rows[0])), round(pitch * len(rows))), Image.Resampling.LANCZOS)


def desktop(size, board=None, at=(0, 0)):
    """A wallpaper and a window of text, with the board in a window over them."""
    rng = Random(0)
    image = Image.frombytes("RGB", (4, 3), rng.randbytes(36)).resize(size, Image.Resampling.BILINEAR)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(14)
    draw.rectangle((20, 20, size[0] // 2, size[1] // 2), "white", "grey")
    for y in range(26, size[1] // 2 - 20, 20):
        words = rng.choices(["mines", "12", "the", "expert", "3", "time", "open", "99"], k=size[0] // 90)
        draw.text((26, y), " ".join(words), "black", font)
    if board:
        x, y = at
        draw.rectangle((x - 14, y - 50, x + board.width + 13, y + board.height + 13), "#3c4450")
        draw.text((x, y - 36), "Mines 40     Time 123", "white", font)
        image.paste(board, at)
    return image


def framed(rows, look="bevel", pitch=24):
    board = drawn(rows, look, pitch)
    return desktop((board.width + 120, board.height + 130), board, (70, 90))


def read_image(image, **given):
    return read_pixels(image.tobytes(), *image.size, **given)


def samples(folder):
    return json.loads((folder / "expected.json").read_text("utf-8"))


@dataclass
class Score:
    is_right: bool
    """It has the true size, every number and covered cell, and at most three doubts."""
    silent: int
    """Cells that are wrong, made up or left out, with nothing to warn of it."""


def score(reading, sample):
    """Against an entry of `expected.json`. Flags and mines on show count as covered."""
    rows, (left, top, right, bottom) = sample["rows"], reading.box
    across = round((sample["grid_box"][0] - left) * reading.width / (right - left))
    down = round((sample["grid_box"][1] - top) * reading.height / (bottom - top))
    wrong, seen, missing, unwarned = set(), set(), 0, 0
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            beyond = x + across < 0, y + down < 0, x + across >= reading.width, y + down >= reading.height
            if any(beyond):
                missing += 1
                unwarned += reading.cut.isdisjoint(compress(Side, beyond))
                continue
            seen.add(cell := (y + down) * reading.width + x + across)
            is_same = min(reading.cells[cell], 9) == (int(mark) if mark.isdigit() else 9)
            if not is_same and [x, y] not in sample["either_label"]:
                wrong.add(cell)
    if not sample["partial"]:
        wrong |= set(range(len(reading.cells))) - seen
    has_size = sample["partial"] or (reading.width, reading.height) == (len(rows[0]), len(rows))
    has_edges = bool(reading.cut) == sample["partial"]
    is_right = has_size and has_edges and not missing and not wrong and len(reading.doubtful) <= MOST_DOUBTS
    return Score(is_right, len(wrong - reading.doubtful) + unwarned)
