"""Text that knows which of its words stand for cells and groups, so that nobody has to parse it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class CellName:
    text: str
    cell: int


@dataclass(frozen=True, slots=True)
class GroupName:
    text: str
    place: int
    """From 0. It is the place in `Step.groups` too, except within a supposition, which lists none."""
    cells: tuple[int, ...]


Part = str | CellName | GroupName


class Reason(tuple[Part, ...]):
    """The parts of a text, in order. Build one with `+`, which takes plain strings on either side."""

    __slots__ = ()

    @classmethod
    def of(cls, part: "Part | Reason") -> "Reason":
        return part if isinstance(part, Reason) else cls((part,) if part else ())

    @property
    def text(self) -> str:
        return "".join([part if isinstance(part, str) else part.text for part in self])

    def __add__(self, other: "str | Reason") -> "Reason":  # type: ignore[override]
        return strung((self, other))

    def __radd__(self, other: str) -> "Reason":
        return strung((other, self))

    def __format__(self, spec: str) -> str:
        raise TypeError("an f-string would lose a reason's references: use + or .text")

    def reworded(self, change: Callable[[str], str]) -> "Reason":
        """With a change made to the words between the references."""
        return Reason(change(part) if isinstance(part, str) else part for part in self)

    def begun(self, case: Callable[[str], str]) -> "Reason":
        """With `str.upper` or `str.lower` applied to a first letter."""
        if self and isinstance(first := self[0], str):
            return Reason((case(first[0]) + first[1:], *self[1:]))
        return self


Words = str | Reason
NO_REASON = Reason()


def strung(pieces: Iterable[Words], separator: str = "") -> Reason:
    """As `separator.join`, but it leaves out the pieces that are empty."""
    parts: list[Part] = []
    for piece in filter(None, pieces):
        new = (piece,) if isinstance(piece, str) else piece
        for part in (separator, *new) if parts and separator else new:
            if parts and isinstance(part, str) and isinstance(last := parts[-1], str):
                parts[-1] = last + part
            else:
                parts.append(part)
    return Reason(parts)


def joined(items: Sequence[Words], word: str = "and") -> Reason:
    return strung((strung(items[:-1], ", "), *items[-1:]), f" {word} ")


def sentences(clauses: Iterable[Words]) -> Reason:
    """Gives each its capital and its full stop."""
    return strung((strung((clause, ".")).begun(str.upper) for clause in clauses), " ")
