"""What a screenshot leaves unknown on the analysis board, and how that is kept in a position's text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from demine.board.codes import COVERED
from demine.board.grid import Grid, label
from demine.errors import InvalidPositionError

# Codes that only the analysis board has. The solver takes both for covered, and neither is ever offered.
DOUBTFUL = 246
OUT_OF_SIGHT = 247
"""Stands for whatever lies beyond a picture's edge, so a position that has it has no total."""

_TITLES = {DOUBTFUL: "In doubt, not to be played", OUT_OF_SIGHT: "Out of sight, not to be played"}
_ASSUMED = "Assumed total"
_NOTE = re.compile(rf"^[ \t]*// ({'|'.join([*_TITLES.values(), _ASSUMED])}): *(.*?)[ \t\r]*$", re.MULTILINE)


def as_covered(cells: Sequence[int]) -> list[int]:
    return [COVERED if code in _TITLES else code for code in cells]


@dataclass(frozen=True)
class Notes:
    """Lines under the rows. A program that passes over them reads covered cells and no total."""

    places: dict[int, list[str]]
    """For each of the two codes, the coordinates of its cells."""
    assumed_total: int | None

    @classmethod
    def of(cls, grid: Grid, cells: Sequence[int], assumed_total: int | None) -> "Notes":
        places = {
            code: [label(grid, cell) for cell, each in enumerate(cells) if each == code] for code in _TITLES
        }
        return cls(places, assumed_total)

    @classmethod
    def taken_from(cls, text: str) -> tuple["Notes", str]:
        """With the rest of the text."""
        notes = _NOTE.findall(text)
        total = next((words for title, words in notes if title == _ASSUMED), None)
        if total is not None and not re.fullmatch(r"[0-9]{1,7}", total):
            raise InvalidPositionError("the assumed total is not a number")
        places = {
            code: [place for title, words in notes if title == wanted for place in words.split()]
            for code, wanted in _TITLES.items()
        }
        return cls(places, None if total is None else int(total)), _NOTE.sub("", text)

    def __str__(self) -> str:
        lines = [(_TITLES[code], " ".join(places)) for code, places in self.places.items() if places]
        lines += [] if self.assumed_total is None else [(_ASSUMED, str(self.assumed_total))]
        return "".join(f"// {title}: {words}\n" for title, words in lines)

    def marked(self, grid: Grid, cells: Sequence[int]) -> list[int]:
        """A cell that has been given a number since is no longer unknown."""
        codes = {place: code for code, places in self.places.items() for place in places}
        if not codes:
            return list(cells)
        names = [label(grid, cell) for cell in range(len(grid))]
        if not codes.keys() <= set(names):
            raise InvalidPositionError("a note under the rows names a cell that the board does not have")
        return [
            codes.get(name, old) if old == COVERED else old for name, old in zip(names, cells, strict=True)
        ]
