"""The lines of a text, without what editors, chats and spreadsheets put around them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Full-width letters, the ellipsis that a word processor makes of three dots, and what cannot be seen.
_LOOKALIKES = {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)} | {"\u2026": "..."}
_LOOKALIKES |= dict.fromkeys("\xa0\u202f\u3000", " ") | dict.fromkeys("\xd7\u2715\u2a2f", "x")
_LOOKALIKES |= dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060", "") | dict.fromkeys("\x85\u2028\u2029", "\n")

# From a line's first character that trimming leaves, so that blank lines cost next to nothing.
_LINE = re.compile(r"[^\s>,;][^\n]*")
# What follows a fence is the name of a language, unless it is a row of covered cells.
_FENCE = re.compile(r"(?:```|~~~)[`~]*\s*(?![HhFfXx-]+$)(?:[A-Za-z][A-Za-z-]*)?")


class Line(NamedTuple):
    number: int
    text: str


def plain_text(text: str) -> str:
    """With ASCII for the characters that look like it, LF line ends, and no double quotes."""
    if not text.isascii():
        # Several times quicker than `translate`, which looks up every character.
        for lookalike in _LOOKALIKES.keys() & set(text):
            text = text.replace(lookalike, _LOOKALIKES[lookalike])
    return text.replace("\r\n", "\n").replace("\r", "\n").replace('"', "")


def trimmed(line: str) -> str:
    """Without indentation, a reply's `>`, backticks or a spreadsheet's empty outer cells."""
    return line.strip().lstrip(">,; \t").rstrip(",; \t").strip("` \t")


def is_fence(line: str) -> bool:
    return bool(_FENCE.fullmatch(line.strip().lstrip(">,; \t").rstrip(",; \t")))


def typed_lines(text: str) -> Iterator[Line]:
    """The trimmed lines, without blank ones and code fences."""
    text, number, end = plain_text(text), 1, 0
    for match in _LINE.finditer(text):
        number += text.count("\n", end, match.start())
        end = match.end()
        if (line := trimmed(match[0])) and not is_fence(match[0]):
            yield Line(number, line)
