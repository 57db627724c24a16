"""A scene as SVG, which stands alone or inside a page: it needs no font, style sheet or script."""

import base64
import zlib
from html import escape

from demine.pictures.art import PLATE_CORNER, Mark, cell_marks, variety_of
from demine.pictures.paths import number
from demine.pictures.plan import CELL_PIXELS, Plan, plan_of
from demine.pictures.scene import Scene
from demine.pictures.themes import MEADOW

# Beyond this a viewer crawls, so the file holds pixels.
MOST_DRAWN_CELLS = 40_000


def svg(scene: Scene, cell_pixels: float = CELL_PIXELS, most_drawn: int | None = None) -> str:
    """A square cell is `cell_pixels` wide if that keeps the picture within LONGEST_SIDE."""
    plan = plan_of(scene.board.grid)
    width, height = plan.size(plan.scale(cell_pixels))
    size = f'width="{number(plan.width)}" height="{number(plan.height)}"'
    if len(scene.looks) > (most_drawn or MOST_DRAWN_CELLS):
        from demine.pictures.raster import png

        pixels = base64.b64encode(png(scene, cell_pixels)).decode()
        body = [f'<image {size} href="data:image/png;base64,{pixels}"/>']
    else:
        plate = MEADOW.ground[scene.mood].plate
        body = [f'<rect {size} rx="{PLATE_CORNER}" fill="{plate}"/>', *_cells(scene, plan)]
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {number(plan.width)} {number(plan.height)}" '
        'stroke-linecap="round" stroke-linejoin="round">'
    )
    return "\n".join([opening, f"<title>Minesweeper, {escape(str(scene.board))}</title>", *body, "</svg>\n"])


def _cells(scene: Scene, plan: Plan) -> list[str]:
    # A page's pictures share one set of ids.
    prefix = f"d{zlib.crc32(scene.looks + f'{scene.board} {scene.mood}'.encode()):x}"
    kinds: dict[tuple[int, int, int], str] = {}
    uses = []
    for cell, look in enumerate(scene.looks):
        name = kinds.setdefault((plan.tile_of[cell], look, variety_of(cell, look)), f"{prefix}-{len(kinds)}")
        uses.append(f'<use href="#{name}" x="{number(plan.xs[cell])}" y="{number(plan.ys[cell])}"/>')
    groups = []
    gradients: dict[str, None] = {}
    for (tile, look, variety), name in kinds.items():
        marks = cell_marks(plan.tiles[tile], look, variety, scene.mood)
        groups.append(f'<g id="{name}">{"".join(_path(mark, prefix) for mark in marks)}</g>')
        gradients |= {_gradient(mark, prefix): None for mark in marks if mark.top_color}
    return ["<defs>", *gradients, *groups, "</defs>", *uses]


def _gradient_id(mark: Mark, prefix: str) -> str:
    return f"{prefix}-{mark.top_color[1:]}{mark.color[1:]}"


def _gradient(mark: Mark, prefix: str) -> str:
    stops = f'<stop stop-color="{mark.top_color}"/><stop offset="1" stop-color="{mark.color}"/>'
    return f'<linearGradient id="{_gradient_id(mark, prefix)}" x2="0" y2="1">{stops}</linearGradient>'


def _path(mark: Mark, prefix: str) -> str:
    paint = f'fill="url(#{_gradient_id(mark, prefix)})"' if mark.top_color else f'fill="{mark.color}"'
    if mark.width:
        paint = f'fill="none" stroke="{mark.color}" stroke-width="{number(mark.width)}"'
    if (mark.scale, mark.x, mark.y) != (1, 0, 0):
        paint += f' transform="translate({number(mark.x)} {number(mark.y)}) scale({mark.scale:.4f})"'
    return f'<path d="{mark.path}" {paint}/>'
