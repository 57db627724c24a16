"""The methods by which Jupyter and its like ask an object for its picture."""

from collections.abc import Callable
from types import ModuleType
from typing import ClassVar, cast


class Drawable:
    __slots__ = ()

    load_drawing: ClassVar[Callable[[], ModuleType]]
    """Gives `pictures.notebook`. That lies above the classes that it draws, so `demine` itself sets this."""

    def _repr_svg_(self) -> str | None:
        return cast(str | None, Drawable.load_drawing().picture(self))

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return cast(dict[str, str], Drawable.load_drawing().caption(self))
