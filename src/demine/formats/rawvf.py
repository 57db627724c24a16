"""RAWVF: replays as text, in every revision. See also `rawvf_events` and `rawvf_writing`."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property

from demine.board.checks import plural, short_repr
from demine.board.grid import Grid
from demine.board.layout import Layout
from demine.board.shapes import DEFAULT_SHAPE
from demine.board.shapes.lattice import MAX_CELLS
from demine.formats import rawvf_writing
from demine.formats.avf import stamped_date
from demine.formats.binary import unix_date
from demine.formats.decoding import decoded_name
from demine.formats.format import Format, Likeness, Source
from demine.formats.rawvf_events import GAP, NUMBER, TIME, Events, error_at, ms_in
from demine.formats.replay_reading import Recording, replays_of
from demine.formats.variants import NOTE_PREFIX
from demine.game.mouse import MouseKind
from demine.game.replay import Replay

_SECONDS = re.compile(rf"{TIME}\s*+(?:s|secs?|seconds?)?")
_KEY = re.compile(r"([^\W\d][\w -]*+):(.*)")
_ROW = re.compile(r"[*0-8.]+")
_SEPARATORS = re.compile(GAP)
_SIGNATURE = re.compile(
    r'^[^\w\n]*+(?:rawvf_version\b|board[^\S\n]*+:[ \t,;"]*+$)', re.IGNORECASE | re.MULTILINE
)
_PADDING = ",; \t\ufeff"
_FENCES = "```", "~~~"
_OPENERS = "description", "rawvf_version"
# Before a second board, one of these makes it another game's, and not a change of the mines.
_OF_ANOTHER_GAME = {"width", "height", "level", "player", "program"}
_MOST_LINES = 2_000_000
_MOST_KEYS = 1000

Header = dict[str, tuple[int, str]]
"""Each key's line and value."""


def read(source: Source) -> list[Replay]:
    if source.text.count("\n") > _MOST_LINES:
        raise error_at(_MOST_LINES, f"the file is too long: the limit is {_MOST_LINES:,} lines")
    return list(replays_of("RAWVF", _Reader(source).recordings()))


class _Board:
    """The rows below `Board:`. A size that the header leaves out is that of the rows."""

    def __init__(self, header: Header, number: int) -> None:
        self.line = number
        self.width, self.height = _count(header, "Width"), _count(header, "Height")
        self.rows: list[str] = []
        self.is_whole = False
        self._check_size(header.get("width", (number, ""))[0], self.width * self.height)

    def takes(self, number: int, line: str) -> bool:
        """Add the line if it is the next row."""
        row = _SEPARATORS.sub("", line)
        if not _ROW.fullmatch(row) or (not self.height and re.fullmatch(r"\d+\.\d+", row)):
            if self.height or not self.rows or "*" in row:
                which = f"row {len(self.rows) + 1}" + (f" of {self.height}" if self.height else "")
                raise error_at(number, f"expected {which}, written in * and 0, not {short_repr(line)}")
            self.height, self.is_whole = len(self.rows), True
            return False
        self.width = self.width or len(row)
        if len(row) != self.width:
            raise error_at(
                number, f"the row has {plural(len(row), 'cell')}, but the board is {self.width} wide"
            )
        self.rows.append(row)
        self._check_size(number, self.width * len(self.rows))
        self.is_whole = len(self.rows) == self.height
        return True

    def check_whole(self, number: int) -> None:
        if not self.height:
            raise error_at(number, "the text ends within the board, and no line gives its Height")
        if not self.is_whole:
            rows = plural(self.height, "row")
            raise error_at(number, f"the header promises {rows}, but the board ends after {len(self.rows)}")

    def layout(self, count: int | None) -> Layout:
        mines = [cell for cell, symbol in enumerate("".join(self.rows)) if symbol == "*"]
        if count is not None and count != len(mines):
            cause = f"the header promises {plural(count, 'mine')}, but the board has {len(mines):,}"
            raise error_at(self.line, cause)
        if len(mines) == self.width * self.height:
            raise error_at(self.line, "the board has no safe cell")
        return Layout(Grid(DEFAULT_SHAPE, self.width, self.height), mines)

    @staticmethod
    def _check_size(number: int, cells: int) -> None:
        if cells > MAX_CELLS:
            raise error_at(number, f"the board is too large: the limit is {MAX_CELLS:,} cells")


class _Reader:
    """Divides the lines into games, and each game into its header, board and events."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._begin_game({})

    def _begin_game(self, header: Header) -> None:
        self._header = header
        self._late: Header = {}
        """Keys after the board, which are the next game's or else fill gaps in this one's header."""
        self._board: _Board | None = None
        self._events = Events()
        self._is_practice_set = False

    def recordings(self) -> Iterator[Recording]:
        lines, has_ended_one = self._source.text.split("\n"), False
        for number, raw in enumerate(lines, 1):
            line = raw.strip().strip(_PADDING).lstrip("> ")
            if line.startswith('"'):
                line = line.replace('"', "").strip(_PADDING)
            if not line or line.startswith(("#", "//")):
                continue
            match = _KEY.match(line) if ":" in line else None
            key, value = (match[1].strip().lower(), match[2].strip().lstrip(_PADDING)) if match else ("", "")
            if self._board and (key in _OPENERS or line.startswith(_FENCES)):
                yield self._recording(self._board, number)
                self._begin_game({})
                has_ended_one = True
            if key == "board" and not value:
                yield from self._begin_board(number)
            elif not self._board and self._is_first_row(line):
                self._board = _Board(self._header, number)
                self._board.takes(number, line)
            elif self._board and not self._board.is_whole and self._board.takes(number, line):
                continue
            elif key:
                header = self._late if self._board else self._header
                if value and len(header) < _MOST_KEYS:
                    header[key] = number, value
            elif self._board:
                self._add_event(self._board, number, line, is_last=number == len(lines))
        if self._board:
            yield self._recording(self._board, len(lines))
        elif not has_ended_one or "width" in self._header:
            raise error_at(len(lines), "the text ends before a line that says Board:")

    def _is_first_row(self, line: str) -> bool:
        """Where the line that says Board: is missing."""
        return not line.strip("*0") and self._text("width") == str(len(line)) and "height" in self._header

    def _begin_board(self, number: int) -> Iterator[Recording]:
        """A later board replaces an earlier one: where mines move, the last layout fits every click."""
        if self._board:
            self._board.check_whole(number)
            if not _OF_ANOTHER_GAME.isdisjoint(self._late):
                header, self._late = self._late, {}
                yield self._recording(self._board, number)
                self._begin_game(header)
            elif self._events.is_covered_again:
                self._is_practice_set = True
                yield self._recording(self._board, number)
                self._events = self._events.next_round()
        self._board = _Board(self._header, number)

    def _add_event(self, board: _Board, number: int, line: str, is_last: bool) -> None:
        if not self._events.count and len(line) == board.width and not line.strip("*0"):
            raise error_at(number, f"the header promises {plural(board.height, 'row')}, but this is one more")
        self._events.add(number, line.lower(), is_last)

    def _recording(self, board: _Board, number: int) -> Recording:
        board.check_whole(number)
        self._header = header = self._late | self._header
        # A set's header gives the first round's mines, the last one's result, and the time of them all.
        is_whole_game, events = not self._is_practice_set, self._events
        layout = board.layout(
            _count(header, "Mines", least=0) if is_whole_game and "mines" in header else None
        )
        pixels = _count(header, "SquareSize") or events.cell_pixels(max(board.width, board.height))
        mouse, (ms, doubt) = events.mouse(pixels), self._time()
        if not is_whole_game:
            ms, doubt = None, ""
            while mouse and mouse[-1][1] is MouseKind.MOVE:
                mouse.pop()
        mode, marks = self._name("mode").lower(), self._text("marks") or self._text("questionmarks")
        return Recording(
            layout,
            mouse,
            ms,
            self._name("player"),
            f"{self._name('program')} {self._name('version')}",
            _date(self._text("timestamp")),
            "" if mode in ("classic", "standard", "normal") else mode,
            pixels,
            marks=_is_on(marks) if marks else None,
            super_click=_is_on(self._text("superclick")) if "superclick" in header else None,
            says_won=events.says_won or (is_whole_game and self._text("status").lower() in ("won", "win")),
            caveat=events.caveat or doubt,
            notes={
                key.removeprefix(NOTE_PREFIX): header[key][1] for key in header if key.startswith(NOTE_PREFIX)
            },
            setup=events.setup(layout),
        )

    def _text(self, key: str) -> str:
        return self._header.get(key, (0, ""))[1]

    def _name(self, key: str) -> str:
        """A converter copies a name's bytes whatever they are, so its encoding need not be the file's."""
        number, text = self._header.get(key, (0, ""))
        if text.isascii() or not self._byte_lines:
            return text
        line = self._byte_lines[number - 1]
        name = decoded_name(line.partition(b":")[2])
        return (name.replace('"', "") if line.startswith(b'"') else name).strip().strip(_PADDING)

    @cached_property
    def _byte_lines(self) -> list[bytes]:
        """None in UTF-16 or UTF-32, where a byte is no character."""
        lines = self._source.data.splitlines()
        return [] if b"\0" in self._source.data or len(lines) < self._source.text.count("\n") else lines

    def _time(self) -> tuple[int | None, str]:
        """The header's time if it has one, and a caveat if that cannot be read."""
        text = self._text("time")
        if (match := _SECONDS.fullmatch(text.lower())) and ms_in(match[1]) >= 0:
            return ms_in(match[1]), ""
        return (
            None,
            text and f"Its Time, {short_repr(text)}, is not in seconds, so the time is that of its clicks.",
        )


def _count(header: Header, key: str, least: int = 1) -> int:
    """0 if there is no such line."""
    if key.lower() not in header:
        return 0
    number, text = header[key.lower()]
    if not re.fullmatch(NUMBER, text) or int(text) < least:
        raise error_at(number, f"{key} must be a whole number from {least} up, not {short_repr(text)}")
    return int(text)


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
