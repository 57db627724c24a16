"""The shapes. Nothing outside this package asks which one it is on."""

from demine.board.checks import short_repr
from demine.board.shapes import tilings
from demine.board.shapes.lattice import Tiled
from demine.board.shapes.outlines import Cubes, Figure, Floor, Honeycomb, Pyramid, Stacked, heart, plus, ring
from demine.board.shapes.penrose import Penrose
from demine.board.shapes.shape import Shape
from demine.board.shapes.solids import Block, Surface
from demine.errors import InvalidBoardError

CLASSIC_SIZES = "9x9 16x16 30x16"
SHAPES: dict[str, Shape] = {
    shape.name: shape
    for shape in (
        Tiled("square", "Squares", CLASSIC_SIZES, tilings.SQUARES),
        Tiled("hex", "Hexagons", CLASSIC_SIZES, tilings.HEXAGONS),
        Tiled("triangle", "Triangles", "12x7 21x12 40x12", tilings.TRIANGLES),
        Tiled("torus", "Torus", CLASSIC_SIZES, tilings.SQUARES, wraps=True),
        Tiled("brick", "Brick wall", "7x11 12x21 22x22", tilings.BRICKS),
        Tiled("parquet", "Parquet", "12x6 22x11 40x12", tilings.PARQUET),
        Tiled("herringbone", "Herringbone", "10x8 16x16 30x16", tilings.HERRINGBONE),
        Tiled("crossed", "Crossed squares", "10x8 16x16 30x16", tilings.CROSSED_SQUARES),
        Tiled("octagon", "Octagons and squares", "9x9 17x15 29x17", tilings.OCTAGONS),
        Tiled("cairo", "Cairo pentagons", "12x6 22x11 40x12", tilings.CAIRO),
        Cubes("rhombi", "Rhombi", "6x5 10x9 15x11", tilings.RHOMBI),
        Tiled("houses", "Houses", "10x8 16x16 30x16", tilings.HOUSES),
        Floor("floor", "Floor tiles", "5x5 9x9 17x9", tilings.FLOOR),
        Stacked("stacked", "Stacked hexagons", "7x6 13x11 23x11", tilings.STACKED_HEXAGONS),
        Tiled("snub", "Tilted squares", "13x7 19x13 37x13", tilings.SNUB_SQUARES),
        Tiled("mosaic", "Mosaic", "8x9 14x19 24x19", tilings.MOSAIC),
        Penrose("penrose", "Penrose", "9x8 17x15 28x17"),
        Pyramid("pyramid", "Large triangle", "9x9 16x16 22x22", tilings.TRIANGLES),
        Honeycomb("honeycomb", "Large hexagon", "6x6 10x10 13x13", tilings.HEXAGONS),
        Figure("heart", "Heart", "11x11 19x19 27x25", heart),
        Figure("ring", "Ring", "11x11 19x19 34x20", ring),
        Figure("plus", "Plus", "11x11 19x19 33x21", plus),
        Block("block", "Solid block", "4x4x4 6x6x6 8x8x8"),
        Surface("surface", "Surface of a cube", "4x4x4 7x7x7 9x9x9"),
    )
}
DEFAULT_SHAPE = "square"
# The shape of a board whose text names none, by how many lengths its size has.
UNNAMED = {2: DEFAULT_SHAPE, 3: "block"}


def shapes() -> list[str]:
    """The name of every shape, as written before the colon of a board."""
    return list(SHAPES)


def kinds() -> list[str]:
    """Every shape, alone and with each of its neighbourhoods."""
    return [kind for shape in SHAPES.values() for kind in shape.kinds()]


def shape_named(name: object, neighborhood: object = None) -> Shape:
    if not isinstance(name, str) or name not in SHAPES:
        raise InvalidBoardError(f"unknown shape {short_repr(name)}; the shapes are {', '.join(SHAPES)}")
    shape = SHAPES[name]
    if neighborhood is not None and neighborhood not in shape.neighborhoods:
        known = " and ".join(shape.neighborhoods)
        raise InvalidBoardError(f"{name} has no neighbourhood {short_repr(neighborhood)}, only {known}")
    return shape
