"""What each cell looks like."""

from collections.abc import Collection
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from demine.board.codes import COVERED, FLAG, MAX_NUMBER, MINE, QUESTION, SHOWN_MINE, WRONG_FLAG
from demine.coach.overlay import Overlay
from demine.game.game import Status
from demine.solver.proofs.phrases import whole_percent
from demine.terminal.marks import Marks, group_color
from demine.terminal.palette import AMBER, BLACK, DANGER, SAFE, WHITE, Palette, mixed

FLAG_SIGN, MINE_SIGN, SAFE_SIGN, WRONG_SIGN, START_SIGN = "⚑", "✱", "✓", "✗", "►"


class Face(NamedTuple):
    text: str
    ink: str
    ground: str
    bold: bool = True
    underline: bool = False
    reverse: bool = False


class Odds:
    """An overlay, to look cells up in."""

    def __init__(self, overlay: Overlay) -> None:
        self.overlay = overlay
        self.risks = dict(zip(overlay.cells, overlay.risks, strict=True))
        self.risks |= dict.fromkeys(overlay.safe, 0.0) | dict.fromkeys(overlay.mines, 1.0)


@dataclass
class Scene:
    """All that decides the cells' faces."""

    palette: Palette
    codes: bytes = b""
    status: Status = Status.READY
    start: int | None = None
    marks: Marks = field(default_factory=Marks)
    odds: Odds | None = None
    cursor: int | None = None
    near: Collection[int] = ()
    pressed: Collection[int] = ()

    def face(self, cell: int, shade: int, room: int, is_ruled: bool) -> Face:
        """`room` counts characters. `shade` tells a cell from those beside it, unless lines are ruled."""
        palette = self.palette
        if cell in self.pressed:
            return Face("" if palette.paints else "_", palette.ink, palette.lands[self.status])
        face = self._marked(cell, self._content(cell, shade, room, is_ruled), room)
        if not palette.paints:
            is_cursor = cell == self.cursor
            text = f"[{face.text or ' '}]" if is_cursor and room > 2 and len(face.text) < 2 else face.text
            underline = face.underline or cell in self.near
            return face._replace(text=text, underline=underline, reverse=is_cursor or face.reverse)
        if cell == self.cursor and self.codes[cell] != MINE:
            ink = BLACK if palette.dark else WHITE
            # A covered cell must not pass for an empty one under the cursor.
            return Face(face.text or "■", ink if face.text else palette.covers[0], palette.cursor)
        if cell not in self.near:
            return face
        if face.ground in palette.covers:
            return face._replace(ground=mixed(face.ground, palette.near, 0.45))
        if self.codes[cell] <= MAX_NUMBER:
            return face._replace(ground=mixed(face.ground, palette.near, 0.16))
        return face._replace(underline=True)  # Its colour means something already.

    def _content(self, cell: int, shade: int, room: int, is_ruled: bool) -> Face:
        palette, code = self.palette, self.codes[cell]
        land, cover = palette.lands[self.status], palette.covers[1 if is_ruled else shade]
        if room > 2 and palette.paints and not is_ruled:
            land = mixed(land, palette.ink, 0.035 * shade)
        if code == 0 and palette.paints:
            return Face("·", mixed(land, palette.faint, 0.4), land, False)
        if code == 0:
            return Face(".", palette.ink, land, False)
        if code <= MAX_NUMBER:
            return Face(str(code), palette.digits[(code - 1) % len(palette.digits)], land)
        if code == MINE:
            return Face(MINE_SIGN, WHITE, DANGER) if palette.paints else Face("@", palette.bad, land)
        if code == SHOWN_MINE:
            return Face(MINE_SIGN, palette.ink, cover)
        risk = self.odds.risks.get(cell) if self.odds else None
        if code == WRONG_FLAG or (code == FLAG and (risk == 0 or cell in self.marks.safe)):
            return Face(WRONG_SIGN, DANGER, WHITE) if palette.paints else Face(WRONG_SIGN, palette.bad, land)
        if code == FLAG:
            return Face(FLAG_SIGN, palette.flag, cover)
        if cell == self.start:
            return self._sign(START_SIGN, SAFE, palette.good)
        if risk == 0 or cell in self.marks.safe:
            return self._sign(SAFE_SIGN, SAFE, palette.good)
        if risk == 1 or cell in self.marks.mines:
            return self._sign(MINE_SIGN, "#ff7b72", palette.bad)
        if risk is not None and cell not in self.marks.letters:
            return self._risk(risk, shade, room)
        if code == QUESTION:
            return Face("?", palette.ink, cover)
        return Face("" if palette.paints or is_ruled else "■", palette.ink, cover, False)

    def _sign(self, sign: str, ground: str, ink: str) -> Face:
        return Face(sign, BLACK, ground) if self.palette.paints else Face(sign, ink, self.palette.page)

    def _risk(self, risk: float, shade: int, room: int) -> Face:
        palette = self.palette
        whole = min(whole_percent(risk), 99)
        text = ("<1" if whole < 1 else f"{whole:02}") if room < 3 else f"{whole or '<1'}%"
        if not palette.paints:
            # Without backgrounds, figures that fill their cells would run together.
            tenths = ">9" if risk > 0.9 else f".{ceil(round(10 * risk, 3))}"
            return Face(tenths if room < 3 else text, palette.accent, palette.page, False)
        heat = mixed("#d7e8a8", "#ff8a5c", round(min(risk * 1.4, 1), 1))
        return Face(text, BLACK, mixed(heat, BLACK, (0, 0.16, 0.08)[shade]), False)

    def _marked(self, cell: int, face: Face, room: int) -> Face:
        marks, palette = self.marks, self.palette
        letter = marks.letters.get(cell, "")
        if not (letter or cell in marks.region or cell in marks.groups):
            return face
        text = letter + face.text
        # Where a sign would crowd the letter, the sentence says what the cell is.
        is_crowded = len(text) > room or (room < 3 and not palette.paints and not face.text.isdigit())
        if letter and (is_crowded or face.text in ("■", "·", ".")):
            text = letter
        if not palette.paints:
            return face._replace(text=text, bold=True, underline=True)
        if cell in marks.safe or cell in marks.mines or self.codes[cell] in (MINE, WRONG_FLAG):
            return face._replace(text=text)
        if cell in marks.groups:
            return Face(text, BLACK, group_color(palette, marks.groups[cell]))
        if letter:
            return Face(text, BLACK, AMBER)
        share = 0.45 if self.codes[cell] >= COVERED else 0.25
        return face._replace(ground=mixed(face.ground, AMBER, share))
