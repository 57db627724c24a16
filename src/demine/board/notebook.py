"""How boards, positions, layouts and games show themselves in Jupyter and its like."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from demine.board.picture.scene import Scene

CELL_PIXELS = 28
LONGEST_SIDE = 960
# A notebook stores every output, so larger boards become pixels, and the largest a line of text.
MOST_CELLS_AS_SHAPES = 2_500
MOST_CELLS = 100_000


class Drawable:
    __slots__ = ()

    def _scene(self) -> "Scene":
        from demine.board.picture.scene import Scene

        return Scene.of(self)  # type: ignore[arg-type]

    def _repr_svg_(self) -> str | None:
        from demine.board.picture.plan import plan_of
        from demine.board.picture.svg import svg

        scene = self._scene()
        if len(scene.looks) > MOST_CELLS:
            return None
        plan = plan_of(scene.board.grid)
        cell_pixels = min(CELL_PIXELS, LONGEST_SIDE / max(plan.width, plan.height))
        return svg(scene, cell_pixels, MOST_CELLS_AS_SHAPES)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """The text that is stored beside the picture, where `repr` could take megabytes."""
        scene = self._scene()
        if len(scene.looks) <= MOST_CELLS_AS_SHAPES:
            return {}
        remark = f", not drawn: it has over {MOST_CELLS:,} cells" if len(scene.looks) > MOST_CELLS else ""
        return {"text/plain": f"<{type(self).__name__} {scene.board}{remark}>"}
