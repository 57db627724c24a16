"""How a cell looks, as marks that SVG and pixels can both draw."""

from cmath import rect
from math import pi
from typing import NamedTuple

from demine.board.codes import BLANK, COVERED, FLAG, MINE, QUESTION, SHOWN_MINE, START, WRONG_FLAG
from demine.board.shapes.shape import Polygon
from demine.pictures.glyphs import ADVANCE, DIGIT_SIZES, STROKES, SYMBOL_PATHS, TUFTS
from demine.pictures.paths import inradius, inset, number, rounded
from demine.pictures.themes import GREY_FLAG, INKS, MEADOW, FlagColors, Mood

PLATE_CORNER = 0.32
_WHITE = "#ffffff"
_VARIETIES = 16
_ON_TURF = (COVERED, FLAG, QUESTION, START)
_GAP, _LIP, _CORNER = 0.025, 0.06, 0.13
DOT = "M0 0V0"


class Mark(NamedTuple):
    """A path that is filled or, given a width, stroked with a round pen; then scaled, then moved."""

    path: str
    color: str
    width: float = 0
    scale: float = 1
    x: float = 0
    y: float = 0
    top_color: str = ""
    """For a fill that shades from this at the top to `color` at the bottom."""

    def scaled(self, factor: float) -> "Mark":
        return self._replace(scale=self.scale * factor, x=self.x * factor, y=self.y * factor)


def variety_of(cell: int, look: int) -> int:
    """Picks among the shades and tufts of grass, without a pattern that the eye finds."""
    if look != COVERED:
        return len(TUFTS) if look in _ON_TURF else 0
    mixed = (cell + 1) * 0x9E3779B1 & 0xFFFFFFFF
    variety = ((mixed ^ mixed >> 15) * 0x85EBCA6B >> 20) % _VARIETIES
    return variety if variety < len(TUFTS) else len(TUFTS) + variety % len(MEADOW.cover)


def cell_marks(tile: Polygon, look: int, variety: int, mood: Mood) -> list[Mark]:
    """A whole cell, about its centre."""
    radius, land = inradius(tile), MEADOW.ground[mood].land
    symbol = [mark.scaled(radius) for mark in _symbol(look)]
    slab = rounded(inset(tile, lambda down: _GAP), _CORNER)
    if look not in _ON_TURF:
        return [Mark(slab, {MINE: MEADOW.fatal, WRONG_FLAG: MEADOW.mistake}.get(look, land)), *symbol]
    face = rounded(inset(tile, lambda down: _GAP + _LIP * max(down, 0)), _CORNER)
    color = MEADOW.cover[variety % len(MEADOW.cover)]
    tufts = [Mark(tuft, MEADOW.tufts or color, 0.035, 2 * radius) for tuft in TUFTS[variety : variety + 1]]
    return [
        Mark(slab, MEADOW.shadow),
        Mark(face, color, top_color=_mixed(color, MEADOW.light, 0.45)),
        *tufts,
        *symbol,
    ]


def flat_color(look: int, mood: Mood) -> str:
    """For a cell that is too small for any symbol. A number tints its land."""
    land, cover = MEADOW.ground[mood].land, MEADOW.cover[0]
    plain = {COVERED: cover, QUESTION: cover, FLAG: MEADOW.flag.cloth, WRONG_FLAG: MEADOW.mistake}
    plain |= {MINE: INKS["burst"], SHOWN_MINE: MEADOW.ink, START: INKS["safe"], BLANK: land, 0: land}
    return plain.get(look) or _mixed(land, _digit_color(look), 1 / 3)


def _mixed(color: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + share * (two - one)) for one, two in pairs).hex()


def _symbol(look: int) -> list[Mark]:
    """What stands on a cell, within the circle of radius 1 about the origin."""
    if look == FLAG:
        return _flag(MEADOW.flag, "#639a43")
    if look == WRONG_FLAG:
        cross = Mark(SYMBOL_PATHS["cross"], INKS["cross"], 0.14)
        return [mark.scaled(0.92) for mark in (*_flag(GREY_FLAG, "#cfcfcf"), cross)]
    if look == MINE:
        spokes = (_spoke(step / 16, 0.56 if step % 2 else 0.91) for step in range(16))
        burst = Mark(f"M{' '.join(spokes)}Z", INKS["burst"])
        return [burst, *(mark.scaled(0.8) for mark in _mine(INKS["exploded"]))]
    if look == SHOWN_MINE:
        return _mine(MEADOW.ink)
    if look == START:
        return [Mark(DOT, _WHITE, 1.54), Mark(DOT, INKS["safe"], 1.36), Mark(SYMBOL_PATHS["start"], _WHITE)]
    if look == BLANK:
        return [Mark(SYMBOL_PATHS["blank"], _digit_color(8), 0.16)]
    if look == QUESTION:
        return _written("?", MEADOW.flag.pole)
    return [] if look in (0, COVERED) else _written(str(look), _digit_color(look))


def _digit_color(count: int) -> str:
    return MEADOW.digits[(count - 1) % len(MEADOW.digits)]


def _written(text: str, color: str) -> list[Mark]:
    size = DIGIT_SIZES[len(text) > 1]
    left = -3 - ADVANCE * (len(text) - 1) / 2
    glyphs = enumerate(STROKES[glyph] for glyph in text)
    return [Mark(path, color, 2.25, 1, left + ADVANCE * place, -5).scaled(size) for place, path in glyphs]


def _flag(colors: FlagColors, shadow: str) -> list[Mark]:
    return [
        Mark("M-.62 .56C-.62 .41 .06 .41 .06 .56S-.62 .71-.62 .56Z", shadow),
        Mark(SYMBOL_PATHS["cloth"], colors.cloth),
        Mark(SYMBOL_PATHS["fold"], colors.fold),
        Mark(SYMBOL_PATHS["pole"], colors.pole, 0.14),
    ]


def _mine(ink: str) -> list[Mark]:
    spikes = "".join(f"M0 0 {_spoke(step / 8, 0.59 if step % 2 else 0.66)}" for step in range(8))
    return [Mark(spikes, ink, 0.14), Mark(DOT, ink, 1), Mark(DOT, _WHITE, 0.24, x=-0.18, y=-0.18)]


def _spoke(turns: float, length: float) -> str:
    end = rect(length, 2 * pi * turns)
    return f"{number(end.real)} {number(end.imag)}"
