"""The buttons and the wheel, on the board."""

from collections.abc import Callable
from enum import Enum, auto

from textual import events

from demine.terminal.board_view import BoardView

LEFT, MIDDLE, RIGHT = 1, 2, 3
CELLS_A_NOTCH = 3
WHEEL: dict[type[events.MouseEvent], tuple[int, int]] = {
    events.MouseScrollUp: (0, -CELLS_A_NOTCH),
    events.MouseScrollDown: (0, CELLS_A_NOTCH),
    events.MouseScrollLeft: (-CELLS_A_NOTCH, 0),
    events.MouseScrollRight: (CELLS_A_NOTCH, 0),
}


class Gesture(Enum):
    OPEN = auto()
    CHORD = auto()
    FLAG = auto()


class Mouse:
    """A flag goes down with the button. Anything else is played on release, wherever that is."""

    def __init__(self, board: BoardView, play: Callable[[Gesture, int], None]) -> None:
        self._board, self._play = board, play
        self.held: set[int] = set()
        self._gesture: Gesture | None = None
        self._is_on_bar = False

    def handle(self, event: events.MouseEvent, x: int, y: int) -> None:
        """`x` and `y` count from the corner of the board's view."""
        board, move = self._board, None
        if notch := WHEEL.get(type(event)):
            board.scroll_cells(*(reversed(notch) if event.shift or event.ctrl else notch))
        cell = board.cell_under(x, y)
        if isinstance(event, events.MouseDown):
            self._is_on_bar = not self.held and board.is_on_bar(x, y)
            move = self._down(event)
        elif isinstance(event, events.MouseUp):
            self.held.discard(event.button)
            move, self._gesture = self._gesture, None
        elif isinstance(event, events.MouseMove) and not event.button:
            self.held.clear()  # Any release happened where the terminal could not see it.
            self._gesture = None
        if self._is_on_bar and self.held:
            board.drag_bar(x, y)
            return
        board.hover(cell, None if self._gesture is None else self._gesture is Gesture.CHORD)
        if move and cell is not None:
            self._play(move, cell)

    def let_go(self) -> None:
        """Forget the buttons that are down, so that releasing them does nothing."""
        self.held.clear()
        self._gesture = None
        self._board.hover(None, None)

    def _down(self, event: events.MouseDown) -> Gesture | None:
        self.held.add(event.button)
        if self._is_on_bar:
            return None
        if self.held >= {LEFT, RIGHT} or event.button == MIDDLE or (event.button == LEFT and event.shift):
            self._gesture = Gesture.CHORD
        elif event.button == RIGHT or event.ctrl:
            return Gesture.FLAG
        else:
            self._gesture = Gesture.OPEN
        return None
