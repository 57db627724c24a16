"""What the marks in a position's text mean."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import compress, product
from math import prod

from demine.board.board import Board
from demine.board.codes import BLANK, COVERED, FLAG, MAX_NUMBER, MINE
from demine.board.grid import most_neighbors

Meanings = dict[str, int]

SYMBOLS = {number: str(number) for number in range(MAX_NUMBER + 1)}
SYMBOLS |= {COVERED: "H", FLAG: "F", MINE: "*", BLANK: "_"}
USUAL = {symbol: code for code, symbol in SYMBOLS.items()} | dict.fromkeys("h?.#", COVERED) | {"f": FLAG}
# Other programs' marks. Their `I` and `m` give away a mine that the player cannot see, so both stay covered.
STANDARD = USUAL | dict.fromkeys("Iim", COVERED) | dict.fromkeys("OoM", FLAG)
"""The marks of `.mine` text."""

SQUARES = frozenset("■□▪▫◼◻◾◽█▓▒░▢☐⬛⬜🔲🔳🟥🟦🟧🟨🟩🟪🟫")
_DOTS = frozenset([".", "·", "•", ""])
_FLAGS = frozenset("Ff!⚑⚐🚩🏴🏳⛳")
_CHOICES: dict[str, tuple[int, ...]] = {
    **dict.fromkeys([*"Hh?#❓❔", "-1", "None", "null"], (COVERED,)),
    **dict.fromkeys(_FLAGS, (FLAG,)),
    **dict.fromkeys("💣💥", (MINE,)),
    **dict.fromkeys([*SQUARES, *_DOTS, *"-\u2013\u2014_"], (COVERED, 0)),
    **dict.fromkeys("xXMP", (COVERED, FLAG)),
    "*": (COVERED, MINE),
}
# Any other mark is known as a flag too rarely to be taken for one: it is more likely a slip.
_MAY_BE_FLAGS = _FLAGS | set("xXMPOo")
WELL_KNOWN = SQUARES | _FLAGS | set("xX-·")
"""Marks that `.mine` text lacks, but that are sooner cells than part of a caption."""
_MOST_MARKS = 12
_MOST_READINGS = 1000
_LONG_MARK = re.compile(r"-?[0-9]{1,2}|None|null")


def is_mark(cell: str) -> bool:
    """An empty cell counts as one."""
    return len(cell) <= 1 or bool(_LONG_MARK.fullmatch(cell))


class Table:
    """A board with the mark that was written for each cell, before it is known what they mean."""

    def __init__(self, board: Board, cells: list[str], empty: tuple[int, ...] = (COVERED, 0)) -> None:
        """`empty` is what an empty cell can stand for."""
        self.board = board
        self.cells = cells
        self.counts = Counter(cells)
        self._empty = empty

    def codes(self, meanings: Meanings) -> bytes:
        return bytes(map(meanings.__getitem__, self.cells))

    def standard_meanings(self) -> Meanings | None:
        """What it says as `.mine` text, unless it has other marks or a dot that could be a zero."""
        used = self.counts.keys()
        if not used <= STANDARD.keys() or ("." in used and "0" not in used and not used.isdisjoint("Hh#?")):
            return None
        return {mark: STANDARD[mark] for mark in used}

    def evident_meanings(self) -> Meanings | None:
        """Those that hold whether or not the numbers fit, so that the solver can say what is wrong."""
        if standard := self.standard_meanings():
            return standard
        readings = list(self._conceivable())
        if len(readings) != 1 or self.guessed_flags(readings[0]) or not self._is_natural(readings[0]):
            return None
        return readings[0]

    def readings(self) -> list[Meanings]:
        """Each one that has one mark for each meaning, fits, and puts no zero beside a covered cell."""
        found = [each for each in self._conceivable() if self.fits(each) and self._is_natural(each)]
        # A zero can lie beside a flag, but only beside a wrong one.
        found = [each for each in found if not self._has_zero_beside(each, FLAG)] or found
        # Where a dot and a solid block could swap, the dot is the zero.
        if any(each.get(dot) == 0 for each in found for dot in _DOTS):
            return [each for each in found if all(each.get(block) != 0 for block in "■█")]
        return found

    @staticmethod
    def guessed_flags(meanings: Meanings) -> list[str]:
        return [mark for mark, code in meanings.items() if code == FLAG and mark not in _MAY_BE_FLAGS]

    def fits(self, meanings: Meanings) -> bool:
        """Whether each number, and the total, has room for its mines. Only the solver can tell more."""
        if len(self.marks) > _MOST_MARKS:
            return True
        most_needed = 0
        for mark, around in self._surroundings:
            if (number := meanings[mark]) <= MAX_NUMBER:
                needed = number - self._count(around, meanings, MINE)
                if not 0 <= needed <= self._count(around, meanings, COVERED, FLAG):
                    return False
                most_needed = max(most_needed, needed)
        if self.board.mines is None:
            return True
        everywhere = tuple(self.counts[mark] for mark in self.marks)
        left = self.board.mines - self._count(everywhere, meanings, MINE)
        return most_needed <= left <= self._count(everywhere, meanings, COVERED, FLAG)

    @cached_property
    def marks(self) -> list[str]:
        """Those that are no number which a cell of this grid can show."""
        highest = max(8, most_neighbors(self.board.grid))
        return [mark for mark in self.counts if STANDARD.get(mark, COVERED) > highest]

    @cached_property
    def _surroundings(self) -> set[tuple[str, tuple[int, ...]]]:
        """Each cell's mark, and how many of each of `marks` touch it. Few differ, even on a large board."""
        neighbors, places = self.board.grid.neighbors, range(len(self.cells))
        touching = [neighbors.contents(compress(places, map(mark.__eq__, self.cells))) for mark in self.marks]
        return {(each[0], each[1:]) for each in set(zip(self.cells, *touching, strict=True))}

    def _count(self, counts: tuple[int, ...], meanings: Meanings, *codes: int) -> int:
        return sum(count for mark, count in zip(self.marks, counts, strict=True) if meanings[mark] in codes)

    def _choices(self, mark: str) -> tuple[int, ...]:
        if not mark:
            return self._empty
        if mark in ("9", "10"):
            return (COVERED,)
        return _CHOICES.get(mark, (COVERED, FLAG) if mark[1:] or mark.isdigit() else (COVERED, 0, FLAG))

    def _conceivable(self) -> Iterator[Meanings]:
        choices = [self._choices(mark) for mark in self.marks]
        if len(choices) > _MOST_MARKS or prod(map(len, choices)) > _MOST_READINGS:
            return
        numbers = {mark: STANDARD[mark] for mark in self.counts if mark not in self.marks}
        # These are all that can share a meaning.
        plain = {mark for mark in self.marks if len(_CHOICES.get(mark, ())) == 1}
        for chosen in product(*choices):
            meanings = numbers | dict(zip(self.marks, chosen, strict=True))
            uses = Counter(meanings.values())
            doubtful = [meanings[mark] for mark in self.marks if mark not in plain]
            # The only mark for cells that are not open stands for covered ones, which claims least.
            hides_covered = not uses[COVERED] and (FLAG in doubtful or MINE in doubtful)
            if all(uses[code] == 1 for code in doubtful) and not hides_covered:
                yield meanings

    def _is_natural(self, meanings: Meanings) -> bool:
        """A game opens all around a zero. A doubtful mark is a flag only if no number has too many."""
        if self._has_zero_beside(meanings, COVERED):
            return False
        if all(meanings[mark] != FLAG or mark in _FLAGS for mark in self.marks):
            return True
        return all(
            self._count(around, meanings, FLAG, MINE) <= meanings[mark]
            for mark, around in self._surroundings
            if meanings[mark] <= MAX_NUMBER
        )

    def _has_zero_beside(self, meanings: Meanings, code: int) -> bool:
        """The digit is left out, since it is a zero in every reading."""
        zeros = (around for mark, around in self._surroundings if meanings[mark] == 0 and mark != "0")
        return any(self._count(around, meanings, code) for around in zeros)
