"""Reading the fields of a binary replay, never past its end."""

import struct
from datetime import UTC, datetime, timedelta

from demine.board.grid import Grid
from demine.board.layout import Layout
from demine.board.shapes import DEFAULT_SHAPE
from demine.errors import InvalidFileError

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Cursor:
    """A place in a file, or in the part of it that stops at `end`. Numbers are big-endian."""

    def __init__(self, name: str, data: bytes, place: int = 0, end: int | None = None) -> None:
        self.name = name
        self.data = data
        self.place = place
        self.end = len(data) if end is None else end

    @property
    def left(self) -> int:
        return self.end - self.place

    def error(self, cause: str, place: int | None = None) -> InvalidFileError:
        return InvalidFileError(f"{self.name}, byte {self.place if place is None else place}: {cause}")

    def cut_short(self, what: str) -> InvalidFileError:
        whole = "file" if self.end == len(self.data) else "section"
        return self.error(f"the {whole} ends before the end of {what}", self.end)

    def take(self, size: int, what: str) -> bytes:
        start = self.place
        if start + size > self.end:
            raise self.cut_short(what)
        self.place += size
        return self.data[start : self.place]

    def section(self, size: int, what: str) -> "Cursor":
        self.take(size, what)
        return Cursor(self.name, self.data, self.place - size, self.place)

    def number(self, size: int, what: str) -> int:
        return int.from_bytes(self.take(size, what))

    def numbers(self, layout: str, what: str) -> tuple[int, ...]:
        """Several, laid out in the letters of `struct`."""
        return struct.unpack(">" + layout, self.take(struct.calcsize(">" + layout), what))

    def counted(self, what: str, size: int = 1) -> bytes:
        """Bytes that follow their count."""
        return self.take(self.number(size, what), what)

    def terminated(self, what: str) -> bytes:
        """Bytes that end at a zero."""
        stop = self.data.find(0, self.place, self.end)
        if stop < 0:
            raise self.cut_short(what)
        return self.take(stop + 1 - self.place, what)[:-1]

    def grid(self, width: int, height: int, mines: int) -> Grid:
        """Call it straight after reading a board's size and mine count."""
        if mines >= width * height:
            raise self.error(f"a board of {width}x{height} has no room for {mines} mines", self.place - 4)
        return Grid(DEFAULT_SHAPE, width, height)

    def pairs(
        self, grid: Grid, count: int, what: str, *, base: int = 0, row_first: bool = False
    ) -> list[int]:
        """Cells that are given as two bytes each."""
        start, data = self.place, self.take(2 * count, f"the {what}s")
        columns, rows = (data[1::2], data[::2]) if row_first else (data[::2], data[1::2])
        cells = []
        for place, (x, y) in enumerate(zip(columns, rows, strict=True)):
            if not (0 <= x - base < grid.width and 0 <= y - base < grid.height):
                cause = f"a {what} at ({x - base},{y - base}) is off the {grid} board"
                raise self.error(cause, start + 2 * place)
            cells.append(grid.cell(x - base, y - base))
        return cells

    def layout(self, grid: Grid, count: int, *, base: int = 0, row_first: bool = False) -> Layout:
        start, mines = self.place, set()
        for place, cell in enumerate(self.pairs(grid, count, "mine", base=base, row_first=row_first)):
            if cell in mines:
                raise self.error("a mine is listed twice", start + 2 * place)
            mines.add(cell)
        return Layout(grid, mines)


def unix_date(microseconds: int) -> datetime | None:
    """None for zero, which stands for no date, and beyond the calendar."""
    try:
        return EPOCH + timedelta(microseconds=microseconds) if microseconds else None
    except OverflowError:
        return None


def local_date(*fields: int) -> datetime | None:
    """From the year down. None if there is no such day."""
    try:
        return datetime(*fields)  # type: ignore[arg-type]
    except ValueError:
        return None
