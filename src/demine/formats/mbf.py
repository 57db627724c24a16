"""MBF and ABF: a layout as a list of its mines, in bytes or as hex text."""

import re
from itertools import islice

from demine.board.checks import plural, short_repr
from demine.board.grid import Grid, label
from demine.board.layout import Layout
from demine.board.shapes import DEFAULT_SHAPE
from demine.board.typed_text import Line, typed_lines
from demine.errors import ConversionError, InvalidFileError
from demine.formats.conversion import first_click_lost
from demine.formats.format import Format, Likeness, Source

_HEADER = 4
_LONGEST_SIDE = 255
_LARGEST = _HEADER + 2 * _LONGEST_SIDE**2
# Room for a prefix, separators and indentation with each byte.
_LONGEST_TEXT = 16 * _LARGEST
_SAMPLE = 20_000
_BETWEEN_DIGITS = re.compile(r"\b0x|[\s,;]+", re.IGNORECASE)
_NOT_HEX = re.compile(r"[^0-9a-fA-F]")
_SPACED_PAIRS = re.compile(r"\w\w(?:[\s,;]++\w\w)++")
_HEX_PAIRS = re.compile(r"(?:[0-9a-f]{2}[\s,;]++){3}[0-9a-f]{2}\b", re.IGNORECASE)


def read(data: bytes) -> Layout:
    if len(data) < _HEADER:
        raise InvalidFileError(f"damaged MBF: it ends at byte {len(data)}, within its header of {_HEADER}")
    width, height, declared = data[0], data[1], int.from_bytes(data[2:4])
    claim = f"damaged MBF: it declares {width}x{height} with {plural(declared, 'mine')}"
    if declared >= width * height:
        raise InvalidFileError(f"{claim} in bytes 0 to 3, which leaves no safe cell")
    grid, end = Grid(DEFAULT_SHAPE, width, height), _HEADER + 2 * declared
    mines: set[int] = set()
    repeat = None
    for place in range(_HEADER, min(end, len(data) - 1), 2):
        x, y = data[place : place + 2]
        if x >= width or y >= height:
            raise InvalidFileError(f"{claim}, but the mine at byte {place}, ({x},{y}), is off the board")
        cell = grid.cell(x, y)
        if cell in mines:
            repeat = repeat or f"byte {place} repeats {label(grid, cell)}"
        mines.add(cell)
    faults = [f"lists only {len(mines):,} distinct mines ({repeat})"] if repeat else []
    if len(data) < end:
        faults.append(f"ends at byte {len(data)}, where {end} are needed")
    if len(data) > end:
        faults.append(f"has {plural(len(data) - end, 'extra byte')} from byte {end}")
    if faults:
        cause = (
            "; its line ends were probably converted, as if it were text" if _ends_a_line(data, end) else ""
        )
        raise InvalidFileError(f"{claim}, but {' and '.join(faults)}{cause}")
    return Layout(grid, mines)


def _ends_a_line(data: bytes, end: int) -> bool:
    return data[end:] in (b"\n", b"\r\n", b"\r")


def write(layout: Layout) -> bytes:
    grid = layout.grid
    if max(grid.width, grid.height) > _LONGEST_SIDE:
        raise ConversionError(f"MBF cannot hold {grid}: its longest side is {_LONGEST_SIDE}")
    places = bytes(part for mine in sorted(layout.mines) for part in grid.coordinates(mine))
    return bytes([grid.width, grid.height]) + len(layout.mines).to_bytes(2) + places


def _likeness(data: bytes) -> Likeness:
    declared = int.from_bytes(data[2:4])
    if len(data) < _HEADER or declared >= data[0] * data[1]:
        return Likeness.NONE
    end = _HEADER + 2 * declared
    xs, ys = data[_HEADER:end:2], data[_HEADER + 1 : end : 2]
    on_board = all(x < data[0] for x in xs) and all(y < data[1] for y in ys)
    # Converted line ends add a byte here and there. An old MVF starts like an MBF, but goes on for longer.
    slack = 2 + data.count(b"\r\n", 0, _LARGEST)
    if len(data) == end or end < len(data) <= end + slack or (on_board and 16 <= len(data) < end):
        return Likeness.LIKELY
    return Likeness.FAINT if on_board else Likeness.NONE


def _binary_likeness(source: Source) -> Likeness:
    # The high byte of a believable mine count is no character of a text.
    return Likeness.NONE if source.text and source.data[2:3] >= b"\t" else _likeness(source.data)


def _hex_lines(text: str) -> list[Line]:
    """From the first line that is hex digits, or nearly, to the last."""
    lines = list(islice(typed_lines(text), 2 * _LARGEST))
    places = [place for place, line in enumerate(lines) if _is_mostly_hex(line)]
    return lines[places[0] : places[-1] + 1] if places else []


def _is_mostly_hex(line: Line) -> bool:
    digits = _BETWEEN_DIGITS.sub("", line.text[:_SAMPLE])[:1000]
    flaws = len(_NOT_HEX.findall(digits))
    is_near = 10 * flaws < len(digits) + 3 or (flaws == 1 and bool(_SPACED_PAIRS.fullmatch(line.text)))
    return is_near and bool(re.search("[0-9]|^..$", digits))


def _digits(line: Line) -> str:
    return _BETWEEN_DIGITS.sub("", line.text)


def _read_hex(source: Source) -> list[Layout]:
    if len(source.text) > _LONGEST_TEXT:
        raise InvalidFileError(f"it is too long for an MBF's hex text, which has at most {_LARGEST:,} bytes")
    lines = _hex_lines(source.text)
    if not lines:
        raise InvalidFileError("no line holds an MBF's hex digits, such as 03 02 00 01 02 01")
    for line in lines:
        if stray := _NOT_HEX.search(_digits(line)):
            raise InvalidFileError(f"line {line.number}: {short_repr(stray[0])} is not a hex digit")
    digits = "".join(map(_digits, lines))
    if len(digits) % 2:
        odd = next(line for line in lines if len(_digits(line)) % 2)
        raise InvalidFileError(f"line {odd.number}: a hex digit is missing: each byte needs two")
    try:
        return [read(bytes.fromhex(digits))]
    except InvalidFileError as error:
        raise InvalidFileError(f"the hex text from line {lines[0].number}: {error}") from None


def _hex_likeness(source: Source) -> Likeness:
    lines = _hex_lines(source.text[:_SAMPLE])
    if lines and _SAMPLE < len(source.text) <= _LONGEST_TEXT:
        lines = _hex_lines(source.text)
    digits = _NOT_HEX.sub("0", "".join(map(_digits, lines)))
    if len(digits) < 2 * _HEADER:
        return Likeness.NONE
    is_whole = len(digits) == 2 * _HEADER + 4 * int(digits[4:8], 16)
    if (is_whole and _likeness(bytes.fromhex(digits))) or _HEX_PAIRS.match(lines[0].text):
        return Likeness.LIKELY
    return Likeness.FAINT


FORMAT = Format(
    "MBF",
    (".mbf", ".abf"),
    (Layout,),
    read=lambda source: [read(source.data)],
    likeness=_binary_likeness,
    write=write,
    losses=first_click_lost,
)
HEX_FORMAT = Format(
    "MBF hex text",
    (".hex",),
    (Layout,),
    read=_read_hex,
    likeness=_hex_likeness,
    write=lambda layout: write(layout).hex(" ").upper().encode() + b"\n",
    losses=first_click_lost,
)
