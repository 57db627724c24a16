"""How a cell looks, as marks that SVG and pixels can both draw. It follows page/art."""

from cmath import rect
from math import pi
from typing import NamedTuple

from demine.board.codes import BLANK, COVERED, FLAG, MINE, QUESTION, SHOWN_MINE, START, WRONG_FLAG
from demine.board.shapes.shape import Polygon
from demine.pictures.paths import inradius, inset, number, rounded
from demine.pictures.scene import Mood

LANDS = {"playing": "#f3ecd9", "won": "#c9e6fa", "lost": "#fbcfc4"}
PLATES = {"playing": "#ddd2b4", "won": "#8fc3ea", "lost": "#ec9c8c"}
PLATE_CORNER = 0.32
# For 1, 2, 3 and so on, repeating.
DIGIT_COLORS = (
    *("#1a5fc4", "#23772f", "#c22a22", "#5b34a8", "#8f4310", "#0a747c"),
    *("#2b2b30", "#66666e", "#b0247c", "#626a08", "#173a78", "#7a1538"),
)
# Pen strokes in a box of 6 by 10, so that no font is needed.
STROKES = {
    "0": "M3 0C.9 0 0 2 0 5S.9 10 3 10 6 8 6 5 5.1 0 3 0Z",
    "1": "M1 2.1 3.9 0V10",
    "2": "M.3 2.1C.6.8 1.6 0 3 0 4.7 0 5.8 1.1 5.8 2.6 5.8 5 2.8 6.8.3 10H6",
    "3": (
        "M.4 1.4C.9.5 1.8 0 3 0 4.6 0 5.6.9 5.6 2.3 5.6 3.8 4.4 4.7 2.8 4.7 4.7 4.7 6 5.7 6"
        " 7.3 6 9 4.7 10 3 10 1.6 10 .6 9.4.1 8.5"
    ),
    "4": "M4.8 10V0H4.5L-.4 7.3H6.5",
    "5": "M5.4 0H1.1L.6 4.5C1.2 4 2.1 3.7 3 3.7 4.8 3.7 6 5 6 6.8S4.7 10 2.9 10C1.7 10 .7 9.5.2 8.7",
    "6": (
        "M5.2.6C4.7.2 4.1 0 3.4 0 1.2 0 0 2.1 0 5.6 0 8.5 1.1 10 3.1 10 4.8 10 6 8.7 6 7S4.9"
        " 4.1 3.2 4.1C1.7 4.1.4 5 .1 6.6"
    ),
    "7": "M.1 0H5.9L2.1 10",
    "8": (
        "M3 4.6C1.5 4.6.4 3.7.4 2.3S1.5 0 3 0 5.6.9 5.6 2.3 4.5 4.6 3 4.6C1.2 4.6 0 5.7 0"
        " 7.3S1.2 10 3 10 6 8.9 6 7.3 4.8 4.6 3 4.6Z"
    ),
    "9": (
        "M.8 9.4C1.3 9.8 1.9 10 2.6 10 4.8 10 6 7.9 6 4.4 6 1.5 4.9 0 2.9 0 1.2 0 0 1.3 0"
        " 3S1.1 5.9 2.8 5.9C4.3 5.9 5.6 5 5.9 3.4"
    ),
    "?": "M.4 2C.7.7 1.7 0 3 0 4.6 0 5.7 1 5.7 2.4 5.7 4.6 3 4.4 3 6.6M3 9.9V10",
}

_WHITE, _INK, _RED, _BLUE, _GOLD = "#ffffff", "#2c2a33", "#d92c20", "#0f66d0", "#ffd34e"
_TURF = (("#85c55b", "#74b84c"), ("#88c75d", "#7abd50"), ("#82c258", "#6fb349"), ("#8bc960", "#7fc055"))
_TUFTS = (
    "M-.17 .19-.23 .09M-.12 .19-.12 .04M-.07 .19-.01 .1",
    "M.1-.04 .05-.13M.15-.04 .16-.19M.2-.04 .25-.12",
    "M-.15-.08-.19-.18M-.1-.08-.07-.2M.13 .2 .1 .11M.18 .2 .22 .09",
)
_VARIETIES = 16
_ON_TURF = (COVERED, FLAG, QUESTION, START)
_GAP, _LIP, _CORNER = 0.025, 0.06, 0.13
_ADVANCE = 9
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
        return len(_TUFTS) if look in _ON_TURF else 0
    mixed = (cell + 1) * 0x9E3779B1 & 0xFFFFFFFF
    variety = ((mixed ^ mixed >> 15) * 0x85EBCA6B >> 20) % _VARIETIES
    return variety if variety < len(_TUFTS) else len(_TUFTS) + variety % len(_TURF)


def cell_marks(tile: Polygon, look: int, variety: int, mood: Mood) -> list[Mark]:
    """A whole cell, about its centre."""
    radius = inradius(tile)
    symbol = [mark.scaled(radius) for mark in _symbol(look)]
    slab = rounded(inset(tile, lambda down: _GAP), _CORNER)
    if look not in _ON_TURF:
        return [Mark(slab, {MINE: _RED, WRONG_FLAG: _WHITE}.get(look, LANDS[mood])), *symbol]
    face = rounded(inset(tile, lambda down: _GAP + _LIP * max(down, 0)), _CORNER)
    top, color = _TURF[variety % len(_TURF)]
    tufts = [Mark(tuft, "#5a9f3b", 0.035, 2 * radius) for tuft in _TUFTS[variety : variety + 1]]
    return [Mark(slab, "#4f9137"), Mark(face, color, top_color=top), *tufts, *symbol]


def flat_color(look: int, mood: Mood) -> str:
    """For a cell that is too small for any symbol. A number tints its land."""
    plain = {COVERED: _TURF[0][1], QUESTION: _TURF[0][1], FLAG: "#e8392c", MINE: _GOLD, WRONG_FLAG: _WHITE}
    plain |= {SHOWN_MINE: _INK, START: _BLUE, BLANK: LANDS[mood], 0: LANDS[mood]}
    if look in plain:
        return plain[look]
    pairs = zip(bytes.fromhex(LANDS[mood][1:]), bytes.fromhex(_digit_color(look)[1:]), strict=True)
    return "#" + bytes((2 * land + ink) // 3 for land, ink in pairs).hex()


def _symbol(look: int) -> list[Mark]:
    """What stands on a cell, within the circle of radius 1 about the origin."""
    if look == FLAG:
        return _flag("#e8392c", "#bf261d", "#fffaf0", "#639a43")
    if look == WRONG_FLAG:
        cross = Mark("M.2 .22 .62 .64M.62 .22 .2 .64", "#c22a22", 0.14)
        return [mark.scaled(0.92) for mark in (*_flag("#85858c", "#6b6b72", "#55555c", "#cfcfcf"), cross)]
    if look == MINE:
        burst = Mark(
            f"M{' '.join(_spoke(step / 16, 0.56 if step % 2 else 0.91) for step in range(16))}Z", _GOLD
        )
        return [burst, *(mark.scaled(0.8) for mark in _mine())]
    if look == SHOWN_MINE:
        return _mine()
    if look == START:
        return [Mark(DOT, _WHITE, 1.54), Mark(DOT, _BLUE, 1.36), Mark("M-.22-.36 .4 0-.22 .36Z", _WHITE)]
    if look == BLANK:
        return [Mark("M-.26 0H.26", _digit_color(8), 0.16)]
    if look == QUESTION:
        return _written("?", "#fffaf0")
    return [] if look in (0, COVERED) else _written(str(look), _digit_color(look))


def _digit_color(count: int) -> str:
    return DIGIT_COLORS[(count - 1) % len(DIGIT_COLORS)]


def _written(text: str, color: str) -> list[Mark]:
    size = 0.078 if len(text) > 1 else 0.098
    left = -3 - _ADVANCE * (len(text) - 1) / 2
    glyphs = enumerate(STROKES[glyph] for glyph in text)
    return [Mark(path, color, 2.25, 1, left + _ADVANCE * place, -5).scaled(size) for place, path in glyphs]


def _flag(cloth: str, fold: str, pole: str, shadow: str) -> list[Mark]:
    return [
        Mark("M-.62 .56C-.62 .41 .06 .41 .06 .56S-.62 .71-.62 .56Z", shadow),
        Mark("M-.28-.66C.02-.62 .3-.42 .64-.27C.3-.12 .04 .08-.28 .14Z", cloth),
        Mark("M-.28-.16C.05-.16 .35-.22 .64-.27C.3-.12 .04 .08-.28 .14Z", fold),
        Mark("M-.3-.64V.52", pole, 0.14),
    ]


def _mine() -> list[Mark]:
    spikes = "".join(f"M0 0 {_spoke(step / 8, 0.59 if step % 2 else 0.66)}" for step in range(8))
    return [Mark(spikes, _INK, 0.14), Mark(DOT, _INK, 1), Mark(DOT, _WHITE, 0.24, x=-0.18, y=-0.18)]


def _spoke(turns: float, length: float) -> str:
    end = rect(length, 2 * pi * turns)
    return f"{number(end.real)} {number(end.imag)}"
