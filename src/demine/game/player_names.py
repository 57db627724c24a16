"""Which names a player may have, and when two are the same."""

import unicodedata

from demine.errors import InvalidNameError

LONGEST_NAME = 40
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def _is_plain(character: str) -> bool:
    """Whether a character can neither steer a terminal nor disturb the text around it."""
    is_control = unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
    return not is_control and unicodedata.bidirectional(character) not in _REORDERING


def without_controls(text: str) -> str:
    return "".join(character if _is_plain(character) else "?" for character in text)


def checked_name(name: str) -> str:
    name = name.strip()
    if not 1 <= len(name) <= LONGEST_NAME:
        raise InvalidNameError(f"a name has 1 to {LONGEST_NAME} characters, not {len(name)}")
    for character in name:
        if not _is_plain(character):
            raise InvalidNameError(f"a name cannot hold the control character U+{ord(character):04X}")
    return name


def folded(name: str) -> str:
    """The same for names that a reader would take for one."""
    if not name.isascii():
        name = "".join(c for c in unicodedata.normalize("NFKC", name) if unicodedata.category(c) != "Cf")
    return " ".join(name.casefold().split())
