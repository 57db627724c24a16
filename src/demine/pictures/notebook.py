"""How boards, positions, layouts and games show themselves in Jupyter and its like."""

from demine.pictures.plan import plan_of
from demine.pictures.scene import Scene, Subject
from demine.pictures.svg import svg

CELL_PIXELS = 28
LONGEST_SIDE = 960
# A notebook stores every output, so larger boards become pixels, and the largest a line of text.
MOST_CELLS_AS_SHAPES = 2_500
MOST_CELLS = 100_000


def picture(subject: Subject) -> str | None:
    scene = Scene.of(subject)
    if len(scene.looks) > MOST_CELLS:
        return None
    plan = plan_of(scene.board.grid)
    cell_pixels = min(CELL_PIXELS, LONGEST_SIDE / max(plan.width, plan.height))
    return svg(scene, cell_pixels, MOST_CELLS_AS_SHAPES)


def caption(subject: Subject) -> dict[str, str]:
    """The text that is stored beside the picture, where `repr` could take megabytes."""
    scene = Scene.of(subject)
    if len(scene.looks) <= MOST_CELLS_AS_SHAPES:
        return {}
    remark = f", not drawn: it has over {MOST_CELLS:,} cells" if len(scene.looks) > MOST_CELLS else ""
    return {"text/plain": f"<{type(subject).__name__} {scene.board}{remark}>"}
