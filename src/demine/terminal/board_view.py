"""The board: the part of it that is in view, the cursor and the mouse."""

from collections.abc import Callable, Sequence
from enum import Enum, auto

from rich.segment import Segment
from textual import events
from textual.geometry import Region, clamp
from textual.strip import Strip
from textual.widget import Widget

from demine.board.codes import COVERED, MAX_NUMBER, QUESTION
from demine.terminal.faces import Scene
from demine.terminal.painting import Line, paint
from demine.terminal.palette import style
from demine.terminal.plan import Plan

LEFT, MIDDLE, RIGHT = 1, 2, 3
CELLS_A_NOTCH = 3
# How many cells stay in view beyond the cursor.
MARGIN = 2


class Gesture(Enum):
    OPEN = auto()
    CHORD = auto()
    FLAG = auto()


class BoardView(Widget):
    """Draws only the lines in view, so the size of the board costs nothing."""

    ALLOW_SELECT = False

    def __init__(
        self, plan: Plan, scene: Scene, play: Callable[[Gesture, int], None], pointed: Callable[[], None]
    ) -> None:
        super().__init__()
        self.plan, self.scene = plan, scene
        self.cursor = 0
        self.curtain = ""
        """Words to show in place of the board."""
        self.shows_neighbors = False
        self.chords = True
        self.takes_moves = True
        self._play, self._pointed = play, pointed
        self._room = 0, 0
        self._left = self._top = 0
        self._lines: list[list[Segment]] = []
        self._is_stale = False
        self._held: set[int] = set()
        self._gesture: Gesture | None = None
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
        for x, y in map(self.plan.place, reversed(cells)):
            left = clamp(left, x + beside + 1 - width, x - beside)
            top = clamp(top, y + above + 1 - height, y - above)
        self._move_to(left, top)

    def offset_of(self, cell: int) -> tuple[int, int]:
        x, y = self.plan.place(cell)
        return x - self._left, y - self._top

    def redraw(self) -> None:
        """However often it is asked for, the lines are painted once before the next frame."""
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
        before, self._lines = self._lines, [self._line(y).segments() for y in range(self._room[1])]
        for y, line in enumerate(self._lines):
            if y >= len(before) or line != before[y]:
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
        if self._gesture is None or cell is None or not self.takes_moves:
            return []
        is_chord = self.chords and (self._gesture is Gesture.CHORD or codes[cell] <= MAX_NUMBER)
        cells = (cell, *self.plan.lattice.grid.neighbors[cell]) if is_chord else (cell,)
        return [each for each in cells if codes[each] in (COVERED, QUESTION)]

    def _follow(self, event: events.MouseEvent) -> None:
        (width, height), before = self._window, self._under
        is_inside = 0 <= event.x < width and 0 <= event.y < height and not self.curtain
        self._under = self.plan.cell_under(event.x + self._left, event.y + self._top) if is_inside else None
        if self._under != before or not isinstance(event, events.MouseMove):
            self.cursor = self.cursor if self._under is None else self._under
            self.redraw()
            self._pointed()

    def _drag_bar(self, event: events.MouseEvent) -> None:
        width, height = self._window
        if event.x == width and self._bars[1]:
            self._move_to(self._left, (self.plan.height - height) * event.y // max(height - 1, 1))
        elif event.y == height and self._bars[0]:
            self._move_to((self.plan.width - width) * event.x // max(width - 1, 1), self._top)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._held.add(event.button)
        self.capture_mouse()
        self._follow(event)
        if self._under is None:
            self._drag_bar(event)
        elif self._held >= {LEFT, RIGHT} or event.button == MIDDLE or (event.button == LEFT and event.shift):
            self._gesture = Gesture.CHORD
        elif event.button == RIGHT or event.ctrl:
            self._play(Gesture.FLAG, self._under)
        else:
            self._gesture = Gesture.OPEN

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button and self._held:
            self.let_go()  # The release happened where the terminal could not see it.
        self._follow(event)
        if self._held and self._gesture is None:
            self._drag_bar(event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._held.discard(event.button)
        if not self._held:
            self.release_mouse()
        gesture, self._gesture = self._gesture, None
        self._follow(event)
        if gesture and self._under is not None:
            self._play(gesture, self._under)

    def let_go(self) -> None:
        """Forget the buttons that are down, so that releasing them does nothing."""
        self._held.clear()
        self._gesture = self._under = None
        self.release_mouse()
        self.redraw()

    def _wheel(self, event: events.MouseEvent, across: int, down: int) -> None:
        if event.shift or event.ctrl:
            across, down = down, across
        self._move_to(
            self._left + across * CELLS_A_NOTCH * self.plan.cell_width,
            self._top + down * CELLS_A_NOTCH * self.plan.cell_height,
        )
        self._follow(event)

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        self._wheel(event, 0, -1)

    def on_mouse_scroll_down(self, event: events.MouseEvent) -> None:
        self._wheel(event, 0, 1)

    def on_mouse_scroll_left(self, event: events.MouseEvent) -> None:
        self._wheel(event, -1, 0)

    def on_mouse_scroll_right(self, event: events.MouseEvent) -> None:
        self._wheel(event, 1, 0)


def _thumb(start: int, shown: int, whole: int) -> range:
    length = max(shown * shown // whole, 1)
    first = round(start * (shown - length) / max(whole - shown, 1))
    return range(first, first + length)
