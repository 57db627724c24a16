"""RAWVF: replays as text, in every revision. `rawvf_writing` writes it."""

import re
from collections.abc import Iterator
from datetime import datetime

from demine.board.checks import plural, short_repr
from demine.board.grid import Grid
from demine.board.layout import Layout
from demine.board.shapes import DEFAULT_SHAPE
from demine.board.shapes.lattice import MAX_CELLS
from demine.errors import InvalidFileError
from demine.formats import rawvf_writing
from demine.formats.avf import stamped_date
from demine.formats.cursor import guessed_text, unix_date
from demine.formats.format import Format, Likeness, Source
from demine.formats.recording import MOST_EVENTS, TOO_MANY_EVENTS, Event, Recording, replays_of
from demine.game.mouse import MouseKind
from demine.game.replay import CLASSIC_PIXELS, Replay

_TIME = r"(-?[0-9]{1,9}(?:[.,][0-9]+)?)"
_NUMBER = r"(-?[0-9]{1,9})"
_GAP = r"[\s,;]++"
_MOUSE_LINE = re.compile(
    rf"{_TIME}{_GAP}({'|'.join(MouseKind)})(?:{_GAP}{_NUMBER}{_GAP}{_NUMBER})?"
    rf"(?:[\s,;]*+\(\s*+{_NUMBER}{_GAP}{_NUMBER}\s*+\))?(?:[\s,;]*+\([lrms\s]*+\))?"
)
_GAME_LINE = re.compile(rf"(?:{_TIME}{_GAP})?(start|won|boom|blast|lost|nonstandard)")
_CELL_LINE = re.compile(rf"(?:{_TIME}{_GAP})?[a-z]{{3,}}[0-8]?{_GAP}{_NUMBER}{_GAP}{_NUMBER}")
_SECONDS = re.compile(rf"{_TIME}\s*+s?")
_ROW = re.compile(r"[*0-8.]+")
_SEPARATORS = re.compile(_GAP)
_SIGNATURE = re.compile(
    r"^[^\S\n]*+(?:rawvf_version\b|board[^\S\n]*+:[ \t,;]*+$)", re.IGNORECASE | re.MULTILINE
)
_KINDS = {kind.value: kind for kind in MouseKind}
_FENCES = "```", "~~~"
_OPENERS = "description", "rawvf_version"
_MOST_LINES = 2_000_000
_MOST_KEYS = 1000


def read(source: Source) -> list[Replay]:
    return list(replays_of("RAWVF", _recordings(_lines(source))))


def _lines(source: Source) -> list[str]:
    data = source.data
    if source.text.count("\n") > _MOST_LINES:
        raise _error(_MOST_LINES, f"the file is too long: the limit is {_MOST_LINES:,} lines")
    if not data.isascii() and b"\0" not in data:
        # The encoding is not declared, and a converter copies a name's bytes whatever they are.
        lines = data.removeprefix(b"\xef\xbb\xbf").removesuffix(b"\x1a").replace(b"\r\n", b"\n")
        each = lines.replace(b"\r", b"\n").split(b"\n")
        return [line.decode() if line.isascii() else guessed_text(line) for line in each]
    return source.text.split("\n")


def _recordings(lines: list[str]) -> Iterator[Recording]:
    game, count = _Game(), 0
    for number, raw in enumerate(lines, 1):
        line = raw.strip().strip(",; \t\ufeff")
        if not line or line.startswith(("#", "//")):
            continue
        key, colon, value = line.partition(":")
        key = key.strip().lower() if colon else ""
        if game.has_begun and (key in _OPENERS or line.startswith(_FENCES)):
            yield game.recording(number)
            game, count = _Game(), count + 1
        if key == "board" and not value:
            game.begin_board(number)
        elif not game.has_begun:
            if key and len(game.header) < _MOST_KEYS:
                game.header[key] = number, value.strip()
        elif game.lacks_rows:
            game.add_row(number, line)
        elif key != "events":
            game.add_event(number, line.lower(), is_last=number == len(lines))
    if game.has_begun or not count or "width" in game.header:
        yield game.recording(len(lines))


def _error(number: int, cause: str) -> InvalidFileError:
    return InvalidFileError(f"RAWVF, line {number}: {cause}")


def _ms(seconds: str) -> int:
    whole, _, fraction = seconds.lstrip("-").replace(",", ".").partition(".")
    ms = 1000 * int(whole) + (int(fraction[:4].ljust(4, "0")) + 5) // 10
    return -ms if seconds.startswith("-") else ms


class _Game:
    """One game, as far as its lines have been read."""

    def __init__(self) -> None:
        self.header: dict[str, tuple[int, str]] = {}
        self.has_begun = self.lacks_rows = False
        self._width = self._height = self._mines = self._board_line = 0
        self._pixels = CLASSIC_PIXELS
        self._rows: list[str] = []
        self._events: list[Event] = []
        self._says_won = self._has_pixels = False
        self._caveat = ""

    def begin_board(self, number: int) -> None:
        """A later board replaces an earlier one: where mines move, the last layout fits every click."""
        self._check_rows(number)
        self._width, self._height = self._count("Width", number), self._count("Height", number)
        self._mines = self._count("Mines", number, least=0)
        if self._text("squaresize"):
            self._pixels = self._count("SquareSize", number)
        if self._width * self._height > MAX_CELLS:
            raise _error(self.header["width"][0], f"the board is too large: the limit is {MAX_CELLS:,} cells")
        self.has_begun = self.lacks_rows = True
        self._rows, self._board_line = [], number

    def add_row(self, number: int, line: str) -> None:
        row = _SEPARATORS.sub("", line)
        if not _ROW.fullmatch(row):
            which = f"row {len(self._rows) + 1} of {self._height}"
            raise _error(number, f"expected {which}, written in * and 0, not {short_repr(line)}")
        if len(row) != self._width:
            raise _error(
                number, f"the row has {plural(len(row), 'cell')}, but the board is {self._width} wide"
            )
        self._rows.append(row)
        self.lacks_rows = len(self._rows) < self._height

    def add_event(self, number: int, line: str, is_last: bool) -> None:
        """`is_last` says that no line end follows, so that the line may not be whole."""
        if match := _MOUSE_LINE.fullmatch(line):
            time, name, column, row, x, y = match.groups()
            if len(self._events) >= MOST_EVENTS:
                raise _error(number, TOO_MANY_EVENTS)
            if x:
                self._events.append((_ms(time), _KINDS[name], int(x), int(y)))
                self._has_pixels = True
                return
            if name == MouseKind.SWITCH_MARKS or (column and not (is_last and self._has_pixels)):
                x, y = (self._pixels * (int(each or 1) - 1) + self._pixels // 2 for each in (column, row))
                self._events.append((_ms(time), _KINDS[name], x, y))
                return
        elif match := _GAME_LINE.fullmatch(line):
            self._says_won |= match[2] == "won"
            return
        elif _CELL_LINE.fullmatch(line):
            return
        if _ROW.fullmatch(line) and len(line) == self._width and not self._events:
            raise _error(number, f"the header promises {plural(self._height, 'row')}, but this is one more")
        if not is_last or not self._events:
            raise _error(number, f"expected an event such as '0.25 lc (8 24)', not {short_repr(line)}")
        self._caveat = f"The file stops in the middle of line {number}."

    def recording(self, number: int) -> Recording:
        if not self.has_begun:
            raise _error(number, "the text ends before a line that says Board:")
        self._check_rows(number)
        mines = [cell for cell, symbol in enumerate("".join(self._rows)) if symbol == "*"]
        if len(mines) != self._mines:
            cause = f"the header promises {plural(self._mines, 'mine')}, but the board has {len(mines):,}"
            raise _error(self._board_line, cause)
        if len(mines) == self._width * self._height:
            raise _error(self._board_line, "the board has no safe cell")
        mode, marks = self._text("mode").lower(), self._text("marks") or self._text("questionmarks")
        return Recording(
            Layout(Grid(DEFAULT_SHAPE, self._width, self._height), mines),
            self._events,
            self._time(),
            self._text("player"),
            f"{self._text('program')} {self._text('version')}",
            _date(self._text("timestamp")),
            "" if mode in ("classic", "standard", "normal") else mode,
            self._pixels,
            marks=_is_on(marks) if marks else None,
            super_click=_is_on(self._text("superclick")),
            says_won=self._says_won or self._text("status").lower() in ("won", "win"),
            caveat=self._caveat,
        )

    def _check_rows(self, number: int) -> None:
        if self.lacks_rows:
            rows = plural(self._height, "row")
            raise _error(number, f"the header promises {rows}, but the board ends after {len(self._rows)}")

    def _text(self, key: str) -> str:
        return self.header.get(key, (0, ""))[1]

    def _count(self, key: str, board_line: int, least: int = 1) -> int:
        if key.lower() not in self.header:
            raise _error(board_line, f"no line before the board gives its {key}:")
        number, text = self.header[key.lower()]
        if not re.fullmatch(_NUMBER, text) or int(text) < least:
            raise _error(number, f"{key} must be a whole number from {least} up, not {short_repr(text)}")
        return int(text)

    def _time(self) -> int | None:
        if not (text := self._text("time")):
            return None
        match = _SECONDS.fullmatch(text.lower())
        if not match or _ms(match[1]) < 0:
            raise _error(self.header["time"][0], f"Time must be in seconds, not {short_repr(text)}")
        return _ms(match[1])


def _is_on(setting: str) -> bool:
    return setting.lower() in ("on", "true", "yes", "1")


def _date(text: str) -> datetime | None:
    """The form is free, so this takes those that cannot be mistaken: Unix time, ISO and Arbiter's."""
    if re.fullmatch(r"[0-9]{9,10}|[0-9]{13}|[0-9]{16}", text):
        return unix_date(int(text) * 10 ** (16 - max(10, len(text))))
    try:
        return datetime.fromisoformat(text.upper())
    except ValueError:
        return stamped_date(text)


FORMAT = Format(
    "RAWVF",
    (".rawvf",),
    (Replay,),
    read=read,
    likeness=lambda source: Likeness.SURE if _SIGNATURE.search(source.text) else Likeness.NONE,
    write=rawvf_writing.write,
    losses=rawvf_writing.losses,
)
