"""Discord spoiler boards: a layout as rows of emoji, each hidden between bars."""

import re
from collections import Counter
from itertools import islice, product

from demine.board.checks import plural, short_repr
from demine.board.codes import MAX_NUMBER, MINE
from demine.board.grid import Grid
from demine.board.layout import Layout
from demine.board.notation.captions import mine_counts, sizes
from demine.board.notation.rows import NUMBER_NAMES
from demine.board.shapes import DEFAULT_SHAPE
from demine.board.shapes.lattice import MAX_CELLS
from demine.board.typed_text import Line, typed_lines
from demine.errors import ConversionError, InvalidFileError
from demine.formats.conversion import opened_at_start
from demine.formats.format import Format, Likeness, Source

# This many cells also stay well within a message's 2,000 characters.
SPOILERS_A_MESSAGE = 99

_NAMES = dict(enumerate(NUMBER_NAMES)) | {MINE: "bomb"}
_MEANINGS = {name: code for code, name in _NAMES.items()} | {str(number): number for number in range(9)}
_MEANINGS |= dict.fromkeys(["", "blue_square", "white_large_square", "\U0001f7e6", "\u2b1c"], 0)
_MEANINGS |= dict.fromkeys(["boom", "collision", "\U0001f4a3", "\U0001f4a5"], MINE)
_MEANINGS |= dict.fromkeys(["triangular_flag_on_post", "\U0001f6a9"], MINE)
_MOST_UNKNOWN = 4
_SAMPLE = 100_000
_MOST_LINES = 100_000

_OPEN_CELL = r"<a?:\w++:[0-9]++>|:[\w+-]++:|[0-9]\ufe0f?\u20e3|[^\x00-\x7f\w\s]\ufe0f?"
_CELL = re.compile(rf"\|\|[^|]++\|\||{_OPEN_CELL}")
_ROW = re.compile(rf"(?:(?:{_CELL.pattern})[\s,;]*+)++")
_NAME = re.compile(r"(?:<a?)?:([\w+-]+):(?:[0-9]+>)?")
_HIDDEN_WORDS = re.compile(r"\|\|[^|:]*?[A-Za-z]{2}[^|:]*+\|\|")


def _read(source: Source) -> list[Layout]:
    if source.text.count("||") > 2 * MAX_CELLS + _MOST_LINES:
        raise InvalidFileError(f"this Discord board is too large: the limit is {MAX_CELLS:,} cells")
    everything = list(islice(typed_lines(source.text), _MOST_LINES + 1))
    if len(everything) > _MOST_LINES:
        raise InvalidFileError(
            f"line {everything[-1].number}: a Discord board has at most {_MOST_LINES:,} lines"
        )
    lines = _grid_lines(everything)
    width, cells = len(_cells(lines[0])), []
    for line in lines:
        row = _cells(line)
        if len(row) != width:
            raise InvalidFileError(
                f"line {line.number} has {plural(len(row), 'cell')}, but line {lines[0].number} has {width:,}"
            )
        cells += row
        if len(cells) > MAX_CELLS:
            break
    grid = Grid(DEFAULT_SHAPE, width, len(cells) // width)
    names = {cell: _name(cell) for cell in dict.fromkeys(cells)}
    shown = [names[cell] for cell in cells]
    meanings = _meanings(grid, shown, lines)
    layout = Layout(grid, (cell for cell, name in enumerate(shown) if meanings[name] == MINE))
    _check_caption(
        layout, [each.text for each in everything if not lines[0].number <= each.number <= lines[-1].number]
    )
    _check_joins(layout, [meanings[name] for name in shown], lines)
    opened = [cell for cell, text in enumerate(cells) if text[0] != "|" and cell not in layout.mines]
    return [Layout(grid, layout.mines, start=min(opened, key=layout.codes.__getitem__, default=None))]


def _check_caption(layout: Layout, captions: list[str]) -> None:
    grid, stated, counts = layout.grid, sizes(captions), mine_counts(captions)
    if stated and stated.isdisjoint([(grid.width, grid.height), (grid.height, grid.width)]):
        claim = "{} by {}".format(*min(stated))
    elif counts and not stated and len(layout.mines) not in counts:
        claim = plural(min(counts), "mine")
    else:
        return
    raise InvalidFileError(
        f"its caption says {claim}, but its rows are {grid.width} by {grid.height} with "
        f"{plural(len(layout.mines), 'mine')}: is a message missing, or there twice?"
    )


def _check_joins(layout: Layout, shown: list[int], lines: list[Line]) -> None:
    """A person's slips are scattered. Where rows are missing, many numbers beside the gap are wrong."""
    grid = layout.grid
    wrong = Counter(cell // grid.width for cell, code in enumerate(layout.codes) if code != shown[cell])
    are_at_joins = all(row in (0, grid.height - 1) or row - 1 in wrong or row + 1 in wrong for row in wrong)
    are_many = wrong.total() >= max(3, len(wrong) * grid.width / 8)
    if are_many and are_at_joins and 2 * len(wrong) <= grid.height:
        raise InvalidFileError(
            f"line {lines[min(wrong)].number}: its numbers do not fit the rows around it: "
            "is a message missing, or out of order?"
        )


def _grid_lines(lines: list[Line]) -> list[Line]:
    places = [place for place, line in enumerate(lines) if _has_hidden_cells(line.text)]
    if not places:
        raise InvalidFileError("no line is a row of Discord spoilers, such as ||:one:||||:bomb:||")
    first, last = places[0], places[-1]
    width = len(_cells(lines[first]))
    while first > 0 and _is_open_row(lines[first - 1], width):
        first -= 1
    while last + 1 < len(lines) and _is_open_row(lines[last + 1], width):
        last += 1
    return lines[first : last + 1]


def _has_hidden_cells(text: str) -> bool:
    """Whether it is a row, even a damaged one, and not a caption with a spoiler in it."""
    if text.count("||") > 4:
        return True
    if text.startswith("||"):
        return not _HIDDEN_WORDS.fullmatch(text[:200])
    return "||" in text and bool(_ROW.fullmatch(text))


def _is_open_row(line: Line, width: int) -> bool:
    """A line of bombs alone is decoration. One of numbers is a row, even if it is too short or long."""
    if not _ROW.fullmatch(line.text):
        return False
    names = [_name(cell) for cell in _cells(line)]
    codes = [_MEANINGS.get(name) for name in names]
    has_numbers = 2 * sum(code not in (None, 0, MINE) for code in codes) > width
    return has_numbers or (len(names) == width and any(code != MINE for code in codes))


def _cells(line: Line) -> list[str]:
    match = _ROW.match(line.text)
    if rest := line.text[match.end() if match else 0 :]:
        raise InvalidFileError(
            f"line {line.number}: expected a Discord cell such as ||:one:||, not {short_repr(rest[:20])}"
        )
    return [cell[0] for cell in islice(_CELL.finditer(line.text), MAX_CELLS + 1)]


def _name(cell: str) -> str:
    inner = cell.strip("|").replace("`", "").replace("\ufe0f", "").replace("\u20e3", "").strip().lower()
    named = _NAME.fullmatch(inner)
    return named[1] if named else inner


def _meanings(grid: Grid, shown: list[str], lines: list[Line]) -> dict[str, int]:
    """Any emoji can stand for a zero or for a mine. The reading that agrees with more numbers is taken."""
    unknown = [name for name in dict.fromkeys(shown) if name not in _MEANINGS]
    if not unknown:
        return _MEANINGS

    def agreement(meanings: dict[str, int]) -> int:
        codes = bytes(map(meanings.__getitem__, shown))
        true = grid.neighbors.contents(frozenset(cell for cell, code in enumerate(codes) if code == MINE))
        return -sum(map(int.__ne__, codes, true))

    doubtful = unknown[-1]
    if len(unknown) <= _MOST_UNKNOWN:
        choices = product((0, MINE), repeat=len(unknown))
        readings = [_MEANINGS | dict(zip(unknown, choice, strict=True)) for choice in choices]
        scores = [agreement(reading) for reading in readings]
        best, *ties = (each for each, score in zip(readings, scores, strict=True) if score == max(scores))
        if not ties:
            return best
        doubtful = next(name for name in unknown if best[name] != ties[0][name])
    line = lines[shown.index(doubtful) // grid.width]
    raise InvalidFileError(
        f"line {line.number}: {short_repr(doubtful)} could be a zero or a mine: write :zero: or :bomb:"
    )


def _rows_a_message(grid: Grid) -> int:
    if grid.width > SPOILERS_A_MESSAGE:
        raise ConversionError(
            f"Discord cannot hold {grid}: a message has room for only {SPOILERS_A_MESSAGE} spoilers, "
            "which is less than a row"
        )
    return SPOILERS_A_MESSAGE // grid.width


def _write(layout: Layout) -> bytes:
    """The first click's opening is left open. A blank line ends each message."""
    grid, rows_each = layout.grid, _rows_a_message(layout.grid)
    seen = opened_at_start(layout).codes
    # A board with no spoiler at all would not be known for one.
    hidden = [code > MAX_NUMBER for code in seen] if layout.mines else [True] * len(grid)
    cells = [
        f"||:{_NAMES[code]}:||" if is_hidden else f":{_NAMES[code]}:"
        for code, is_hidden in zip(layout.codes, hidden, strict=True)
    ]
    rows = ["".join(cells[start : start + grid.width]) + "\n" for start in range(0, len(grid), grid.width)]
    messages = ["".join(rows[start : start + rows_each]) for start in range(0, len(rows), rows_each)]
    caption = f"Minesweeper, {grid.width} by {grid.height} with {plural(len(layout.mines), 'mine')}\n"
    return (caption + "\n".join(messages)).encode()


def _cautions(layout: Layout) -> list[str]:
    messages = -(-layout.grid.height // _rows_a_message(layout.grid))
    advice = (
        f"a Discord message holds {SPOILERS_A_MESSAGE} spoilers and 2,000 characters, "
        f"so send this as {messages:,} messages, split at its blank lines"
    )
    return [advice] if messages > 1 else []


def _likeness(source: Source) -> Likeness:
    lines = [line.text for line in islice(typed_lines(source.text[:_SAMPLE]), 1000) if "||" in line.text]
    if any(text.count("||") > 2 and _ROW.match(text) for text in lines):
        return Likeness.SURE
    return Likeness.LIKELY if any(map(_has_hidden_cells, lines)) else Likeness.NONE


FORMAT = Format(
    "Discord", (".discord",), (Layout,), read=_read, likeness=_likeness, write=_write, cautions=_cautions
)
