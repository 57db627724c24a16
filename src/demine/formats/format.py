"""What a format tells the rest of the package about itself."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

from demine.board.layout import Layout
from demine.board.position import Position
from demine.formats.decoding import decoded
from demine.game.replay import Replay

Content = Position | Layout | Replay

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 4096


class Likeness(IntEnum):
    """How much a file looks like a format, damaged or not."""

    NONE = 0
    FAINT = 1
    """Nothing rules it out."""
    LIKELY = 2
    """Several fields agree, as they rarely would by chance."""
    SURE = 3
    """It has the format's signature."""


@dataclass(frozen=True)
class Source:
    """A file's bytes, and the mine total for text that gives none."""

    data: bytes
    mines: int | None = None

    @cached_property
    def text(self) -> str:
        """Decoded from whatever encoding it was saved in, with LF line ends. Empty for a binary file."""
        text = decoded(self.data)
        return "" if 20 * len(_CONTROL.findall(text, 0, _SAMPLE)) > min(len(text), _SAMPLE) else text


@dataclass(frozen=True)
class Format:
    name: str
    extensions: tuple[str, ...]
    """In lower case, with the dot."""
    holds: tuple[type[Content], ...]
    """What `write` takes. Anything else is first turned into one of them, if it can be."""
    read: Callable[[Source], Sequence[Content]] | None = None
    likeness: Callable[[Source], Likeness] = lambda source: Likeness.NONE
    """It is asked about every file, so it is quick and never raises."""
    write: Callable[[Any], bytes] | None = None
    losses: Callable[[Any], list[str]] = lambda content: []
    """What writing leaves out, each as a phrase that can follow "cannot hold"."""
    cautions: Callable[[Any], list[str]] = lambda content: []
    """Anything else that the user should know about the written file, each as a whole message."""
    classic_only: bool = True
    """Whether it holds only rectangles of squares with eight neighbours."""
