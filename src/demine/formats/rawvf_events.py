"""The lines after a RAWVF's board: what the mouse did, and what was open before it did anything."""

import re
from math import floor

from demine.board.checks import short_repr
from demine.board.layout import Layout
from demine.errors import InvalidFileError
from demine.formats.replay_reading import MOST_EVENTS, TOO_MANY_EVENTS, Event
from demine.game.game import Game
from demine.game.mouse import MouseKind
from demine.game.record import Move, MoveKind, Mover
from demine.game.replay import CLASSIC_PIXELS

TIME = r"(-?[0-9]{1,9}(?:[.,][0-9]+)?)"
NUMBER = r"(-?[0-9]{1,9})"
GAP = r"[\s,;]++"

_PIXEL = r"(-?[0-9]{1,9}(?:\.[0-9]++)?)"
_MOUSE_LINE = re.compile(
    rf"{TIME}{GAP}({'|'.join(MouseKind)})(?:{GAP}{NUMBER}{GAP}{NUMBER})?"
    rf"(?:[\s,;]*+\(\s*+{_PIXEL}{GAP}{_PIXEL}\s*+\).*|(?:[\s,;]*+\([lrms\s]*+\))?)"
)
_CELL_LINE = re.compile(rf"(?:{TIME}{GAP})?([a-z_]{{3,}}[0-8]?){GAP}{NUMBER}{GAP}{NUMBER}")
# A time alone, or any other event, such as the start, the end or a scroll.
_OTHER_LINE = re.compile(rf"{TIME}(?:{GAP}([a-z_]\w*+).*)?")
_BUTTONS = "|".join(kind for kind in MouseKind if kind is not MouseKind.MOVE)
_NAMES_A_BUTTON = re.compile(rf"(?<![a-z(])(?:{_BUTTONS})(?:[\s,;]*+[-(0-9]|$)")
_KINDS = {kind.value: kind for kind in MouseKind}


def error_at(number: int, cause: str) -> InvalidFileError:
    return InvalidFileError(f"RAWVF, line {number}: {cause}")


def ms_in(seconds: str) -> int:
    whole, _, fraction = seconds.lstrip("-").replace(",", ".").partition(".")
    ms = 1000 * int(whole) + (int(fraction[:4].ljust(4, "0")) + 5) // 10
    return -ms if seconds.startswith("-") else ms


class Events:
    """Those of one game, or of one round of a practice set."""

    def __init__(self, clock: int = 0, *, awaits_cells: bool = False) -> None:
        self.says_won = False
        self.caveat = ""
        self.count = 0
        self._awaits_cells = awaits_cells
        self._clock = self._zero = clock
        self._mouse: list[tuple[int, MouseKind, int, int, bool]] = []
        """Each at a pixel or, if the last field is false, at a column and row."""
        self._placed: list[tuple[int, int]] = []
        """For the buttons' events that give both, a column or row and its pixel."""
        self._has_pixels = self._has_clicked = False
        self._given: dict[tuple[int, int], tuple[int, MoveKind]] = {}
        self._open: set[tuple[int, int]] = set()
        self._covered_after: int | None = None

    def next_round(self) -> "Events":
        """The clock runs on. If rounds start with cells open, the next starts when they show."""
        return Events(self._clock, awaits_cells=bool(self._given))

    @property
    def is_covered_again(self) -> bool:
        """Whether every open cell has been closed, as happens between rounds."""
        return self._covered_after is not None and not self._open

    def add(self, number: int, line: str, is_last: bool) -> None:
        """`is_last` says that no line end follows, so that the line may not be whole."""
        self.count += 1
        if (match := _MOUSE_LINE.fullmatch(line)) and self._add_mouse(number, match, is_last):
            return
        is_button = _NAMES_A_BUTTON.search(line)
        if not is_button and (match := _CELL_LINE.fullmatch(line)):
            self._clock = ms_in(match[1]) if match[1] else self._clock
            self._add_cell(number, match[2], (int(match[3]), int(match[4])))
            return
        other = _OTHER_LINE.fullmatch(line)
        name = other[2] if other else line
        if is_last and self._mouse and line[0] in "-0123456789" and len(name or "") < len("won"):
            self.caveat = f"The file stops in the middle of line {number}."
        elif is_button or (not other and line[0].isdigit() and line.endswith(")")):
            raise error_at(number, f"expected an event such as '0.25 lc (8 24)', not {short_repr(line)}")
        self.says_won |= name == "won"
        if other:
            self._clock = ms_in(other[1])

    def _add_mouse(self, number: int, match: re.Match[str], is_last: bool) -> bool:
        time, name, column, row, x, y = match.groups()
        self._clock, kind = ms_in(time), _KINDS[name]
        if len(self._mouse) >= MOST_EVENTS:
            raise error_at(number, TOO_MANY_EVENTS)
        if x:
            left, top = floor(float(x)), floor(float(y))
            self._mouse.append((self._clock, kind, left, top, True))
            self._has_pixels = True
            if column and kind is not MouseKind.MOVE:
                self._placed += (int(column), left), (int(row), top)
        elif kind is MouseKind.SWITCH_MARKS or (column and not (is_last and self._has_pixels)):
            self._mouse.append((self._clock, kind, int(column or 1), int(row or 1), False))
        else:
            return False
        self._has_clicked |= kind is not MouseKind.MOVE
        return True

    def _add_cell(self, number: int, look: str, place: tuple[int, int]) -> None:
        is_number = look.startswith("number")
        if is_number or look == "flag":
            if self._awaits_cells:
                self._awaits_cells = self._has_clicked = False
                self._zero = self._clock
                self._mouse.clear()
            if not self._has_clicked:
                self._given[place] = number, MoveKind.OPEN if is_number else MoveKind.FLAG
        if is_number:
            self._open.add(place)
        elif look == "closed" and place in self._open:
            self._open.remove(place)
            self._covered_after = len(self._mouse)

    def cell_pixels(self, longest_side: int) -> int:
        """For a file that does not say: the usual size, unless only others put each click in its cell."""
        fitting = []
        # LlamaSweeper once counted columns from 0. Now it writes 0 for a click off the board.
        for first in (0, 1) if any(line == 0 and pixel >= 0 for line, pixel in self._placed) else (1, 0):
            inside = [(line - first, pixel) for line, pixel in self._placed if pixel >= 0]
            inside = [(line, pixel) for line, pixel in inside if 0 <= line < longest_side]
            least = max((pixel // (line + 1) + 1 for line, pixel in inside), default=1)
            most = min((pixel // line for line, pixel in inside if line), default=max(2 * least, 255))
            fitting.append(range(least, most + 1))
        if any(CLASSIC_PIXELS in sizes for sizes in fitting):
            return CLASSIC_PIXELS
        return next((sizes[len(sizes) // 2] for sizes in fitting if sizes), CLASSIC_PIXELS)

    def mouse(self, pixels: int) -> list[Event]:
        return [
            (ms - self._zero, kind, x, y)
            if is_pixel
            else (ms - self._zero, kind, pixels * (x - 1) + pixels // 2, pixels * (y - 1) + pixels // 2)
            for ms, kind, x, y, is_pixel in self._mouse[
                : self._covered_after if self.is_covered_again else None
            ]
        ]

    def setup(self, layout: Layout) -> tuple[Move, ...]:
        """Moves that open and flag what the file shows before the first click."""
        if not any(kind is MoveKind.OPEN for _, kind in self._given.values()):
            return ()
        grid, moves = layout.grid, []
        for (column, row), (number, kind) in self._given.items():
            cell = (
                grid.cell(column - 1, row - 1)
                if 0 < column <= grid.width and 0 < row <= grid.height
                else None
            )
            if cell is None or (kind is MoveKind.OPEN and cell in layout.mines):
                raise error_at(number, f"column {column}, row {row} is not a safe cell of this board")
            moves.append(Move(0, kind, cell, Mover.SETUP))
        # Flags first, then zeros, each of which opens many of the others.
        moves.sort(key=lambda move: (move.kind is MoveKind.OPEN, layout.codes[move.cell or 0]))
        game = Game.from_layout(layout)
        return tuple(move for move in moves if game.move_as_laid(move.kind, move.cell or 0))
