"""Text out of bytes that do not name their encoding."""

from collections.abc import Sequence

# Each further code page makes the guess worse for a text as short as a name.
CODE_PAGES = "cp1252", "cp1250", "cp1251", "gb18030"
_OF_NAMES = "utf-8", *CODE_PAGES
# A board has too few letters to tell code pages apart: 9×9×10 would pass for Chinese.
_OF_FILES = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"


def decoded(data: bytes) -> str:
    """A text file's characters, with LF for every kind of line end. A stray byte becomes U+FFFD."""
    text = _decoded(data.removesuffix(b"\x1a"), _OF_FILES)
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def decoded_name(data: bytes, encodings: Sequence[str] = _OF_NAMES) -> str:
    """Give it the name alone, since any text around it outweighs it."""
    return _decoded(data.strip(b" \0"), encodings)


def _decoded(data: bytes, encodings: Sequence[str]) -> str:
    # Most files need no guess, and loading chardet takes longer than reading them.
    if data.isascii() and b"\0" not in data:
        return data.decode()
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=encodings, no_match_encoding=None, compat_names=False
    )
    return data.decode(found["encoding"] or "utf-8", errors="replace")
