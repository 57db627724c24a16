"""One line of the board, as characters."""

from itertools import groupby

from rich.segment import Segment
from rich.style import Style

from demine.board.grid import spot_of
from demine.terminal.faces import Face, Scene
from demine.terminal.palette import mixed, style
from demine.terminal.plan import Piece, Plan

RISING, FALLING = "\u2571", "\u2572"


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
    before: Face | None = None
    for piece in plan.pieces(y, left, left + width):
        face = None
        if piece.cell is not None:
            face = scene.face(piece.cell, lattice.shade(piece.column, piece.row), plan.cell_width)
        if lattice.slanted and (face or before):
            _edge(line, plan, scene, piece, before, face)
        if face:
            _inside(line, plan, piece, face)
        before = face
    return line


def _inside(line: Line, plan: Plan, piece: Piece, face: Face) -> None:
    has_text = piece.line == plan.text_line(piece.column, piece.row)
    text = face.text if has_text else ""
    look = style(face.ink, face.ground, face.bold, face.underline and has_text, face.reverse)
    # Two characters in the smallest triangle take the place of its edge.
    before = (piece.width - len(text) + 1) // 2 if len(text) <= piece.width else piece.width - len(text)
    line.put(piece.x, " " * piece.width, look)
    line.put(piece.x + before, text, look)


def _edge(line: Line, plan: Plan, scene: Scene, piece: Piece, left: Face | None, right: Face | None) -> None:
    palette = scene.palette
    slant = RISING if plan.lattice.points_up(piece.column, piece.row) else FALLING
    if not palette.paints:
        line.put(piece.x - 1, slant, style(palette.ink, palette.page))
        return
    one, other = (face.ground if face else palette.page for face in (left, right))
    ground = mixed(one, other, 0.5)
    line.put(piece.x - 1, slant, style(mixed(ground, palette.ink, 0.3), ground))
