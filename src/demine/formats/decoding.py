"""Text out of bytes that do not name their encoding."""

import codecs

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SAMPLE = 4096


def decoded(data: bytes) -> str:
    """A text file's characters, with LF for every kind of line end. A stray byte becomes U+FFFD."""
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    encoding = encoding or _unmarked_utf16(data)
    text = data.decode(encoding, errors="replace") if encoding else _in_code_page(data)
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def _unmarked_utf16(data: bytes) -> str | None:
    """Latin letters in UTF-16 have a zero in every other byte, and text has none otherwise."""
    even, odd = data[:_SAMPLE:2], data[1:_SAMPLE:2]
    for name, high, low in ("utf-16-le", odd, even), ("utf-16-be", even, odd):
        if 2 * high.count(0) > len(high) and 8 * low.count(0) < len(low):
            return name
    return None


def _in_code_page(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    # Mostly sound UTF-8 is UTF-8 with a flaw.
    text = data.decode(errors="replace")
    flaws = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", errors="ignore")) - flaws
    return text if sound >= flaws else data.decode("cp1252", errors="replace")
