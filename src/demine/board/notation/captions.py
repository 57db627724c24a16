"""What the words around a board say about it."""

import re
from collections.abc import Iterable

_LONGEST = 500
_MARKUP = re.compile(r"[*_`|]")
_NUMBER = r"(?<![\w/.,])([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,7})"
_MINES = re.compile(
    rf"\b(?:mines|bombs) *[:=] *{_NUMBER}\b(?![/.,][0-9])|{_NUMBER} +(?:mine|bomb)s?\b", re.IGNORECASE
)
_SIZE = re.compile(rf"{_NUMBER} *(?:x|by) *([0-9]{{1,7}})\b", re.IGNORECASE)


def _found(pattern: re.Pattern[str], captions: Iterable[str]) -> list[list[int]]:
    matches = (each for text in set(captions) for each in pattern.findall(_MARKUP.sub("", text[:_LONGEST])))
    return [[int(number.replace(",", "")) for number in match if number] for match in matches]


def mine_counts(captions: Iterable[str]) -> set[int]:
    """From such words as `99 mines` or `Mines: 99`."""
    return {count for (count,) in _found(_MINES, captions)}


def sizes(captions: Iterable[str]) -> set[tuple[int, int]]:
    """From such words as `30x16` or `30 by 16`. Some people put the height first."""
    return {(first, second) for first, second in _found(_SIZE, captions)}
