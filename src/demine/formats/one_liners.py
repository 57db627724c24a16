"""What links, game IDs and codes share: each is one word among others, and a text may hold many."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from demine.board.layout import Layout
from demine.board.typed_text import Line, typed_lines
from demine.errors import DemineError, InvalidFileError
from demine.formats.format import Format, Likeness, Source

# A few characters can stand for a million mines, so a file's size does not bound its boards.
MOST_CELLS = 5_000_000
LEAST_CELLS = 50
_MOST_LINES = 200_000

Reader = Callable[[re.Match[str], Iterator[str]], Layout]


def one_line_format(name: str, pattern: re.Pattern[str], clues: list[str], read: Reader) -> Format:
    """Every match has one of `clues` in it, and those are far quicker to look for."""

    def likeness(source: Source) -> Likeness:
        is_found = any(clue in source.text for clue in clues) and pattern.search(source.text)
        return Likeness.LIKELY if is_found else Likeness.NONE

    return Format(
        name, (), (), read=lambda source: _layouts_in(source.text, pattern, read), likeness=likeness
    )


def _layouts_in(text: str, pattern: re.Pattern[str], read: Reader) -> list[Layout]:
    """A layout for each match. `read` also gets the lines below, in case its word was wrapped."""
    lines = list(islice(typed_lines(text), _MOST_LINES + 1))
    if len(lines) > _MOST_LINES:
        raise InvalidFileError(f"line {lines[-1].number}: a list of boards has at most {_MOST_LINES:,} lines")
    layouts: list[Layout] = []
    cells = 0
    for place, line in enumerate(lines):
        # A link in Markdown is often written twice.
        on_line: dict[Layout, None] = {}
        for match in pattern.finditer(line.text):
            try:
                layout = read(match, _below(lines, place) if match.end() == len(line.text) else iter(()))
            except DemineError as error:
                raise InvalidFileError(f"line {line.number}: {error}") from None
            on_line[layout] = None
            cells += max(len(layout.grid), LEAST_CELLS)
            if cells > MOST_CELLS:
                raise InvalidFileError(
                    f"line {line.number}: too many boards: a file holds at most {MOST_CELLS:,} cells"
                )
        layouts += on_line
    return layouts


def _below(lines: list[Line], place: int) -> Iterator[str]:
    return (lines[later].text for later in range(place + 1, len(lines)))


def unwrapped(start: str, below: Iterator[str], alphabet: re.Pattern[str], length: int) -> str:
    """`start` with the lines that continue it, until it is `length` long."""
    parts, missing = [start], length - len(start)
    while missing > 0 and alphabet.fullmatch(part := next(below, "")):
        parts.append(part)
        missing -= len(part)
    return "".join(parts)


def cells_set_in(digits: str, bits_each: int) -> list[int]:
    """Where a bitmap has its ones, highest bit first."""
    bits = f"{int(digits or '0', 1 << bits_each):0{bits_each * len(digits)}b}"
    return [cell for cell, bit in enumerate(bits) if bit == "1"]
