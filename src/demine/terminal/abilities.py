"""What the terminal can show, and the filter that keeps everything else from reaching it."""

import codecs
import locale
import os
import sys
import unicodedata
from dataclasses import dataclass
from functools import cache

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

# These have few symbols, whatever the locale says.
SPARSE_TERMINALS = ("linux", "vt", "ansi", "cons")
_STAND_INS = {
    "-": "─·",
    "|": "│",
    "+": "╭╮╰╯",
    "#": "■",
    "H": "┃",
    "=": "═",
    "/": "\u2571",
    "\\": "\u2572",
    ".": "…",
    "<": "◂←",
    ">": "▸→►",
    "^": "↑",
    "v": "↓",
    "x": "×",
    "X": "✗",
    "*": "✱●",
    "o": "○✓",
    "F": "⚑",
}
_ASCII = {symbol: plain for plain, symbols in _STAND_INS.items() for symbol in symbols}


@dataclass(frozen=True)
class Abilities:
    unicode: bool = True
    colors: int = 256
    """0, 16, or 256 for that many or more."""

    @classmethod
    def detect(cls) -> "Abilities":
        is_sparse = os.environ.get("TERM", "").startswith(SPARSE_TERMINALS)
        system = Console(force_terminal=True, legacy_windows=False).color_system
        colors = 0 if os.environ.get("NO_COLOR") else 256 if system in ("256", "truecolor") else 16
        return cls(terminal_encoding() == "utf-8" and not is_sparse, colors)


def terminal_encoding() -> str:
    """Python writes UTF-8 in the C locale, but that locale promises no more than ASCII."""
    names = [getattr(sys.__stderr__, "encoding", "ascii")]
    if sys.platform != "win32":
        names.append("ascii" if _was_c_locale() else locale.getencoding())
    return next((found for name in names if (found := codecs.lookup(name).name) != "utf-8"), "utf-8")


def _was_c_locale() -> bool:
    """Whether Python replaced the C locale on starting, which it does by setting LC_CTYPE."""
    is_replaced = os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8") and bool(sys.flags.utf8_mode)
    return is_replaced and not os.environ.get("LC_ALL") and "utf" not in os.environ.get("LANG", "").lower()


@cache
def _in_ascii(character: str) -> str:
    """As wide as the character, so that nothing beside it moves."""
    plain = _ASCII.get(character) or unicodedata.normalize("NFKD", character)[0]
    return (plain if plain.isascii() else "?") * cell_len(character)


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each if each.text.isascii() else Segment("".join(map(_in_ascii, each.text)), each.style)
            for each in segments
        ]
