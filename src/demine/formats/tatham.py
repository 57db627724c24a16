"""Simon Tatham's Mines: a game ID, alone or in a link to its web version, and a saved game."""

import re
from collections.abc import Iterator
from hashlib import sha1
from itertools import islice
from math import sqrt

from demine.board.checks import plural, short_repr
from demine.board.grid import Grid
from demine.board.layout import Layout
from demine.board.shapes import DEFAULT_SHAPE
from demine.board.typed_text import typed_lines
from demine.errors import InvalidFileError
from demine.formats.format import Format, Likeness, Source
from demine.formats.one_liners import cells_set_in, one_line_format, unwrapped

_COMMA = r"(?:[\s,;]|%2c)++"
_ID = re.compile(
    r"(?<![0-9])(?P<width>[0-9]{1,9}) *+[x×] *+(?P<height>[0-9]{1,9})(?:n(?P<mines>[0-9]{1,9}))?a?"
    r"(?:(?P<seed>(?:#|%23)\w)| *+(?::|%3a) *+(?:(?P<unclicked>r[0-9]+,)|"
    rf"(?:(?P<x>[0-9]{{1,9}}){_COMMA}(?P<y>[0-9]{{1,9}}){_COMMA})?(?P<kind>[mu])(?=[0-9a-f]|$)(?P<digits>\w*)))",
    re.IGNORECASE,
)
_SAVE_MARK = re.compile(r"SAVEFILE\s*+:41:Simon\sTatham", re.IGNORECASE)
_SAVE_FIELD = re.compile(r"([A-Za-z]++) *+:[0-9]++:(.*)")
# The moves come after the fields that matter.
_SAVE_LINES_READ = 100
_HEX = re.compile(r"[0-9a-f]+", re.IGNORECASE)


def _layout(match: re.Match[str], below: Iterator[str]) -> Layout:
    if match["seed"]:
        raise InvalidFileError(
            "this is a random seed of Tatham's Mines, which holds no layout: "
            "make the first click there, then copy the game ID from Game > Specific"
        )
    if match["unclicked"]:
        raise InvalidFileError(
            "this Tatham game ID is from before the first click, so it holds no layout yet"
        )
    grid = Grid(DEFAULT_SHAPE, int(match["width"]), int(match["height"]))
    length = (len(grid) + 3) // 4
    digits = unwrapped(match["digits"], below, _HEX, length)
    if stray := _HEX.sub("", digits):
        raise InvalidFileError(f"{short_repr(stray[0])} in the Tatham game ID is not a hex digit")
    if len(digits) != length:
        raise InvalidFileError(
            f"a Tatham game ID for {grid} has {plural(length, 'hex digit')}, but this one has {len(digits):,}"
        )
    bitmap, is_masked = bytes.fromhex(digits + "0" * (length % 2)), match["kind"] in "mM"
    if is_masked:
        bitmap = _unmasked(bitmap, len(grid))
    mines = {cell for cell in cells_set_in(bitmap.hex(), 4) if cell < len(grid)}
    start = grid.cell(int(match["x"]), int(match["y"])) if match["x"] else None
    if is_masked and _is_noise(grid, mines, start):
        raise InvalidFileError("a digit of this Tatham game ID is wrong: it decodes to noise; copy it again")
    if match["mines"] and int(match["mines"]) != len(mines):
        raise InvalidFileError(
            f"this Tatham game ID says {plural(int(match['mines']), 'mine')}, but holds {len(mines):,}; "
            "copy it again"
        )
    return Layout(grid, mines, start=start)


def _is_noise(grid: Grid, mines: set[int], start: int | None) -> bool:
    """After one wrong digit, about every other cell is a mine in the board's first half, or in all of it.

    Real boards can be as dense, but their mines are spread out and none lies by the first click.
    """
    if start is not None and not mines.isdisjoint([start, *grid.neighbors[start]]):
        return True
    half = (len(grid) + 7) // 8 // 2 * 8
    # A small board can be lopsided by chance.
    if half <= 120:
        return False
    early = sum(mine < half for mine in mines)
    first, second = early / half, (len(mines) - early) / (len(grid) - half)
    # A share of coin tosses strays from a half by this much.
    deviation = 0.5 / sqrt(half)
    return abs(first - 0.5) <= 3 * deviation and second < 0.24 and first - second > 0.25


def _unmasked(bitmap: bytes, cells: int) -> bytes:
    first, second = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    second = _masked_by(first, second)
    spare = -cells % 8
    second = second[:-1] + bytes([second[-1] >> spare << spare])
    return _masked_by(second, first) + second


def _masked_by(key: bytes, target: bytes) -> bytes:
    keyed, mask = sha1(key, usedforsecurity=False), bytearray()
    while len(mask) < len(target):
        block = keyed.copy()
        block.update(str(len(mask) // keyed.digest_size).encode())
        mask += block.digest()
    return bytes(a ^ b for a, b in zip(target, mask, strict=False))


def _saved_layout(source: Source) -> list[Layout]:
    """Each line is `KEY:length:value`. The size and the description together are the game ID."""
    lines = (_SAVE_FIELD.fullmatch(line.text) for line in islice(typed_lines(source.text), _SAVE_LINES_READ))
    fields = {line[1].upper(): line[2] for line in lines if line}
    if fields.get("GAME", "Mines").lower() != "mines":
        raise InvalidFileError(f"this is a save of Tatham's {short_repr(fields['GAME'])}, not of Mines")
    # Its mine count is the menu's, which a game that was entered by its ID need not have.
    size = re.match(r"[0-9]+x[0-9]+", fields.get("CPARAMS", ""), re.IGNORECASE)
    game_id = size and _ID.match(f"{size[0]}:{fields.get('DESC', '')}")
    if not game_id:
        raise InvalidFileError(
            "this save of Tatham's Mines is damaged: it needs whole CPARAMS and DESC lines"
        )
    return [_layout(game_id, iter(()))]


FORMAT = one_line_format("Tatham game ID", _ID, [":", "#", "%"], _layout)
SAVE_FORMAT = Format(
    "Tatham save",
    (),
    (),
    read=_saved_layout,
    likeness=lambda source: Likeness.SURE if _SAVE_MARK.search(source.text, 0, 1000) else Likeness.NONE,
)
