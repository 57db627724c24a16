"""The board: the part of it that is in view, and the cursor."""

from collections.abc import Iterable, Sequence

from rich.segment import Segment
from textual.geometry import Region, clamp
from textual.strip import Strip
from textual.widget import Widget

from demine.board.codes import COVERED, MAX_NUMBER, QUESTION
from demine.terminal.faces import Scene
from demine.terminal.painting import Line, paint
from demine.terminal.palette import style
from demine.terminal.plan import Plan

# How many cells stay in view beyond the cursor.
MARGIN = 2
MOST_FOLLOWED = 200


class BoardView(Widget):
    """Draws only the lines in view, so the size of the board costs nothing."""

    ALLOW_SELECT = False

    def __init__(self, plan: Plan, scene: Scene) -> None:
        super().__init__()
        self.plan, self.scene = plan, scene
        self.cursor = 0
        self.curtain = ""
        """Words to show in place of the board."""
        self.shows_neighbors = False
        self.chords = True
        self.takes_moves = True
        self._room = 0, 0
        self._left = self._top = 0
        self._lines: list[list[Segment]] = []
        self._is_stale = False
        self._changed: set[int] | None = None
        self._setting: object = None
        self._is_chording: bool | None = None
        self._under: int | None = None

    def arrange_in(self, plan: Plan, width: int, height: int) -> None:
        self.plan, self._room = plan, (width, height)
        self.styles.height = height
        self.bring_into_view([self.cursor])

    def point_at(self, cell: int) -> None:
        self.cursor = cell
        self.bring_into_view([cell])

    def bring_into_view(self, cells: Sequence[int]) -> None:
        """As many as fit, and the first for certain."""
        width, height = self._window
        beside = min(MARGIN * self.plan.cell_width + 1, (width - 1) // 2)
        above = min(MARGIN * self.plan.cell_height, (height - 1) // 2)
        left, top = self._left, self._top
        for x, y in map(self.plan.place, reversed(cells[:MOST_FOLLOWED])):
            # What lies out of sight comes to the middle, and what nears an edge only pushes it.
            left = left if left <= x < left + width else x - width // 2
            top = top if top <= y < top + height else y - height // 2
            left = clamp(left, x + beside + 1 - width, x - beside)
            top = clamp(top, y + above + 1 - height, y - above)
        self._move_to(left, top)

    def cell_under(self, x: int, y: int) -> int | None:
        width, height = self._window
        is_inside = 0 <= x < width and 0 <= y < height and not self.curtain
        return self.plan.cell_under(x + self._left, y + self._top) if is_inside else None

    def hover(self, cell: int | None, is_chording: bool | None) -> None:
        """The pointer is on this cell. `is_chording` is None unless a button presses it."""
        cursor = self.cursor if cell is None else cell
        if (cell, cursor, is_chording) != (self._under, self.cursor, self._is_chording):
            self._under, self.cursor, self._is_chording = cell, cursor, is_chording
            self.redraw()

    def scroll_cells(self, across: int, down: int) -> None:
        self._move_to(self._left + across * self.plan.cell_width, self._top + down * self.plan.cell_height)

    def is_on_bar(self, x: int, y: int) -> bool:
        return x == self._window[0] or y == self._window[1]

    def drag_bar(self, x: int, y: int) -> None:
        width, height = self._window
        if x == width:
            self._move_to(self._left, (self.plan.height - height) * y // max(height - 1, 1))
        elif y == height:
            self._move_to((self.plan.width - width) * x // max(width - 1, 1), self._top)

    def offset_of(self, cell: int) -> tuple[int, int]:
        x, y = self.plan.place(cell)
        return x - self._left, y - self._top

    def redraw(self, cells: Iterable[int] | None = ()) -> None:
        """Before the next frame. `cells` are those whose codes have changed, or None for any."""
        self._changed = None if cells is None or self._changed is None else self._changed.union(cells)
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self._repaint_changes)

    def render_line(self, y: int) -> Strip:
        return (
            Strip(self._lines[y]) if y < len(self._lines) else Strip.blank(self.size.width, self.rich_style)
        )

    @property
    def _bars(self) -> tuple[bool, bool]:
        """Whether there is a scroll bar at the bottom, and one at the right."""
        width, height = self._room
        at_right = self.plan.height > height - (self.plan.width > width)
        return self.plan.width > width - at_right, at_right

    @property
    def _window(self) -> tuple[int, int]:
        at_bottom, at_right = self._bars
        return max(self._room[0] - at_right, 1), max(self._room[1] - at_bottom, 1)

    def _move_to(self, left: int, top: int) -> None:
        width, height = self._window
        spare = width - self.plan.width
        self._left = -(spare // 2) if spare >= 0 else clamp(left, 0, -spare)
        self._top = clamp(top, 0, max(self.plan.height - height, 0))
        self.redraw()

    def _repaint_changes(self) -> None:
        self._is_stale = False
        scene, neighbors = self.scene, self.plan.lattice.grid.neighbors
        scene.cursor, scene.pressed = self.cursor, self._pressed()
        scene.near = neighbors[self.cursor] if self.shows_neighbors and self.takes_moves else ()
        lit = {self.cursor, *scene.near, *scene.pressed}
        changed, self._changed = self._changed, lit  # They must go out again next time.
        before, self._setting = (
            self._setting,
            (
                (self.plan, self._room, self._left, self._top, self.curtain),
                (scene.palette, scene.status, scene.start, scene.marks, scene.odds),
            ),
        )
        height = self._room[1]
        if changed is None or before != self._setting or len(changed) > MOST_FOLLOWED:
            self._lines = [self._line(y).segments() for y in range(height)]
            self.refresh()
            return
        for y in {y - self._top for cell in changed | lit for y in self.plan.lines_of(cell)}:
            if 0 <= y < height and (line := self._line(y).segments()) != self._lines[y]:
                self._lines[y] = line
                self.refresh(Region(0, y, self._room[0], 1))

    def _line(self, y: int) -> Line:
        palette, (width, height) = self.scene.palette, self._window
        faint = style(palette.faint, palette.page)
        if self.curtain or y == height:
            line = Line(0, self._room[0], faint)
            if not self.curtain:
                thumb = _thumb(self._left, width, self.plan.width)
                line.put(0, "".join("═" if x in thumb else "─" for x in range(width)), faint)
            elif y == height // 2:
                line.put(0, self.curtain.center(width), style(palette.ink, palette.page, bold=True))
            return line
        line = paint(self.plan, self.scene, self._top + y, self._left, self._room[0])
        if self._bars[1]:
            line.put(
                self._left + width, "┃" if y in _thumb(self._top, height, self.plan.height) else "│", faint
            )
        return line

    def _pressed(self) -> list[int]:
        cell, codes = self._under, self.scene.codes
        if self._is_chording is None or cell is None or not self.takes_moves:
            return []
        is_chord = self.chords and (self._is_chording or codes[cell] <= MAX_NUMBER)
        cells = (cell, *self.plan.lattice.grid.neighbors[cell]) if is_chord else (cell,)
        return [each for each in cells if codes[each] in (COVERED, QUESTION)]


def _thumb(start: int, shown: int, whole: int) -> range:
    length = max(shown * shown // whole, 1)
    first = round(start * (shown - length) / max(whole - shown, 1))
    return range(first, first + length)
