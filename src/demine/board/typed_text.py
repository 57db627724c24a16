"""The lines of a text, without what editors, chats and spreadsheets put around them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Full-width letters, the ellipsis that a word processor makes of three dots, and what cannot be seen.
_LOOKALIKES: dict[int, str] = {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
_LOOKALIKES |= {0x2026: "...", 0xA0: " ", 0x202F: " ", 0x3000: " "} | dict.fromkeys(
    [0xD7, 0x2715, 0x2A2F], "x"
)
_LOOKALIKES |= dict.fromkeys([0xFEFF, 0x200B, 0x200E, 0x200F, 0x2060], "")
_LOOKALIKES |= dict.fromkeys([0x85, 0x2028, 0x2029], "\n")

_LINE = re.compile(r"(\n*+)([^\n]*)")
_FENCE = re.compile(r"(?:```|~~~)[`~]*\s*(?![HhFf]+$)(?:[A-Za-z][A-Za-z-]*)?")


class Line(NamedTuple):
    number: int
    text: str


def typed_lines(text: str) -> Iterator[Line]:
    """Without blank lines, code fences, indentation, quotes or a spreadsheet's empty outer cells."""
    if not text.isascii():
        text = text.translate(_LOOKALIKES)
    number = 1
    for match in _LINE.finditer(text.replace("\r\n", "\n").replace("\r", "\n").replace('"', "")):
        number += len(match[1])
        line = match[2].strip().lstrip(">,; \t").rstrip(",; \t")
        if line and not _FENCE.fullmatch(line) and (line := line.strip("` \t")):
            yield Line(number, line)
