"""SVG and PNG: a position, a layout or the end of a game as a picture."""

from demine.board.layout import Layout
from demine.board.position import Position
from demine.formats.format import Content, Format, Likeness, Source
from demine.game.recorder import Recorder
from demine.game.replay import Replay
from demine.pictures.plan import LONGEST_SIDE, SMALLEST_LEGIBLE, plan_of
from demine.pictures.scene import Scene
from demine.pictures.svg import MOST_DRAWN_CELLS, svg


def scene_of(content: Content) -> Scene:
    return Scene.of(Recorder(content.record).game if isinstance(content, Replay) else content)


def _png(content: Content) -> bytes:
    from demine.pictures.raster import png

    return png(scene_of(content))


def _losses(content: Content) -> list[str]:
    return ["the moves, so it shows the game's end"] if isinstance(content, Replay) else []


def _pixel_cautions(content: Content) -> list[str]:
    if plan_of(content.board.grid).scale() >= SMALLEST_LEGIBLE:
        return []
    return [
        f"a picture has at most {LONGEST_SIDE:,} pixels a side, so these cells show colours but no digits"
    ]


def _svg_cautions(content: Content) -> list[str]:
    if len(content.board.grid) <= MOST_DRAWN_CELLS:
        return []
    return [f"with over {MOST_DRAWN_CELLS:,} cells, the SVG holds pixels", *_pixel_cautions(content)]


def _svg_likeness(source: Source) -> Likeness:
    head = source.text[:1000].lstrip()
    return Likeness.SURE if head.startswith("<") and "<svg" in head else Likeness.NONE


SVG_FORMAT = Format(
    "SVG",
    (".svg",),
    (Position, Layout, Replay),
    likeness=_svg_likeness,
    write=lambda content: svg(scene_of(content)).encode(),
    losses=_losses,
    cautions=_svg_cautions,
    classic_only=False,
)
PNG_FORMAT = Format(
    "PNG",
    (".png",),
    (Position, Layout, Replay),
    likeness=lambda source: Likeness.SURE if source.data.startswith(b"\x89PNG") else Likeness.NONE,
    write=_png,
    losses=_losses,
    cautions=_pixel_cautions,
    classic_only=False,
)
