"""One line of the board, as characters."""

from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from demine.board.codes import MAX_NUMBER
from demine.board.grid import spot_of
from demine.terminal.faces import Face, Scene
from demine.terminal.palette import mixed, style
from demine.terminal.plan import Piece, Plan

RISING, FALLING = "\u2571", "\u2572"


class _Drawn(NamedTuple):
    cell: int
    face: Face


class Line:
    """The characters from `left` on. Whatever is put outside them is dropped."""

    def __init__(self, left: int, width: int, blank: Style) -> None:
        self._left = left
        self._characters = [(" ", blank)] * width

    def put(self, x: int, text: str, look: Style) -> None:
        for place, character in enumerate(text, x - self._left):
            if 0 <= place < len(self._characters):
                self._characters[place] = character, look

    def segments(self) -> list[Segment]:
        runs = (list(run) for _, run in groupby(self._characters, key=lambda each: id(each[1])))
        return [Segment("".join(character for character, _ in run), run[0][1]) for run in runs]


def paint(plan: Plan, scene: Scene, y: int, left: int, width: int) -> Line:
    palette, lattice = scene.palette, plan.lattice
    line = Line(left, width, style(palette.ink, palette.page))
    for x, layer in plan.captions(y):
        is_current = scene.cursor is not None and spot_of(lattice.grid, scene.cursor)[2] == layer
        caption = f"layer {layer}" if plan.layer_width >= 8 else str(layer)
        look = style(palette.accent if is_current else palette.faint, palette.page, is_current)
        line.put(x, caption.center(plan.layer_width), look)
    before: _Drawn | None = None
    for piece in plan.pieces(y, left, left + width):
        drawn = None
        if piece.cell is not None:
            shade = lattice.shade(piece.column, piece.row)
            drawn = _Drawn(piece.cell, scene.face(piece.cell, shade, plan.cell_width, lattice.slanted))
        if lattice.slanted and (before or drawn):
            slant = RISING if lattice.points_up(piece.column, piece.row) else FALLING
            line.put(piece.x - 1, slant, _edge(scene, before, drawn))
        if drawn:
            _inside(line, plan, scene, piece, drawn.face)
        before = drawn
    return line


def _inside(line: Line, plan: Plan, scene: Scene, piece: Piece, face: Face) -> None:
    has_text = piece.line == plan.text_line(piece.column, piece.row)
    text = face.text if has_text else ""
    look = style(face.ink, face.ground, face.bold, face.underline and has_text, face.reverse)
    # Two characters in the smallest triangle take the place of its edge.
    before = (piece.width - len(text) + 1) // 2 if len(text) <= piece.width else piece.width - len(text)
    is_base = piece.line == plan.cell_height - 1 and plan.lattice.points_up(piece.column, piece.row)
    base = (
        style(_ruling(scene, face.ground), face.ground, underline=True)
        if is_base and scene.palette.paints
        else look
    )
    line.put(piece.x, " " * piece.width, base)
    line.put(piece.x + before, text, look)


def _edge(scene: Scene, left: _Drawn | None, right: _Drawn | None) -> Style:
    palette = scene.palette
    if not palette.paints:
        return style(palette.ink, palette.page)
    if left is None or right is None:
        ground = palette.page
    elif left.face.ground == right.face.ground:
        ground = left.face.ground
    elif min(scene.codes[left.cell], scene.codes[right.cell]) > MAX_NUMBER:
        ground = palette.covers[1]
    else:
        ground = palette.lands[scene.status]
    return style(_ruling(scene, ground), ground)


def _ruling(scene: Scene, ground: str) -> str:
    return mixed(ground, scene.palette.ink, 0.3)
