"""From mouse events to clicks, by the rules of the classic programs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from demine.board.codes import COVERED, FLAG, MAX_NUMBER, QUESTION
from demine.board.layout import Layout
from demine.game.game import Game, Status
from demine.game.mouse import MouseEvent, MouseKind
from demine.game.record import Move, MoveKind
from demine.game.replay import Clicks

CellAt = Callable[[float, float], int | None]


@dataclass(frozen=True)
class MouseSettings:
    """The ways in which programs, and the options within them, treat the buttons differently."""

    marks: bool = False
    """A right click turns a flag into a question mark."""
    super_click: bool = False
    """A left click on a number chords."""
    rilian: bool = False
    """The left release that follows a chord opens its cell."""


@dataclass(frozen=True)
class Clicked:
    """What a run of events did. `start` and `end` are the places of two of those events."""

    clicks: list[tuple[int, MoveKind, int]]
    """The time, kind and cell of each."""
    missed: Clicks
    status: Status
    start: int | None
    """The one that opened the first cell."""
    end: int | None
    """The one that won or lost."""


def clicked(
    layout: Layout,
    events: Sequence[MouseEvent],
    cell_at: CellAt,
    settings: MouseSettings,
    setup: Sequence[Move] = (),
) -> Clicked:
    """`setup` is played first, and is not among the clicks."""
    buttons = _Buttons(layout, settings)
    game, start, end = buttons.game, None, None
    for move in setup:
        game.move_as_laid(move.kind, move.cell or 0)
    for place, (ms, kind, x, y) in enumerate(events):
        if kind is MouseKind.MOVE:
            continue
        buttons.act(ms, kind, cell_at(x, y))
        if start is None:
            if game.status is not Status.READY:
                start = place
            elif not buttons.marked:
                # Until the clock runs, a board with no mark on it is a game not yet begun.
                buttons.discard_clicks()
        if game.is_over:
            end = place
            break
    clicks = [(ms, kind, cell) for ms, kind, cell in buttons.clicks if cell is not None]
    missed = [kind for _, kind, cell in buttons.clicks if cell is None]
    return Clicked(
        clicks, Clicks(missed.count(MoveKind.OPEN), missed.count(MoveKind.FLAG)), game.status, start, end
    )


class _Buttons:
    """The buttons that are down, and the game that they play. A cell of None is off the board."""

    def __init__(self, layout: Layout, settings: MouseSettings) -> None:
        self.game = Game.from_layout(layout)
        self.clicks: list[tuple[int, MoveKind, int | None]] = []
        self.marked: set[int] = set()
        self._settings = settings
        self._marks = settings.marks
        self._left = self._right = self._shift = self._left_has_chorded = False
        self._idle_right: int | None = None
        """The place among the clicks of a right press that changed nothing, while it is held."""

    def discard_clicks(self) -> None:
        self.clicks.clear()
        self._idle_right = None

    def act(self, ms: int, kind: MouseKind, cell: int | None) -> None:
        if kind in (MouseKind.LEFT_DOWN, MouseKind.SHIFT_LEFT_DOWN):
            self._left, self._left_has_chorded = True, False
            self._shift = kind is MouseKind.SHIFT_LEFT_DOWN
        elif kind is MouseKind.LEFT_UP:
            self._release_left(ms, cell)
        elif kind is MouseKind.RIGHT_DOWN:
            if not self._left:
                self._press_right(ms, cell)
            self._right = True
        elif kind is MouseKind.RIGHT_UP:
            if self._left and self._right:
                self._chord_with_both(ms, cell)
            self._right, self._idle_right = False, None
        elif kind is MouseKind.MIDDLE_UP:
            self._chord(ms, cell)
        elif kind is MouseKind.SWITCH_MARKS:
            self._marks = not self._marks

    def _release_left(self, ms: int, cell: int | None) -> None:
        if not self._left:
            return
        self._left = False
        if self._right:
            self._chord_with_both(ms, cell)
        elif self._left_has_chorded:
            if self._settings.rilian and self._code(cell) in (COVERED, QUESTION):
                self._click(ms, MoveKind.OPEN, cell)
        elif self._shift or (self._settings.super_click and self._code(cell) in range(1, MAX_NUMBER + 1)):
            self._chord(ms, cell)
        else:
            self._click(ms, MoveKind.OPEN, cell)

    def _press_right(self, ms: int, cell: int | None) -> None:
        code = self._code(cell)
        self._idle_right = None if code in (COVERED, FLAG, QUESTION) else len(self.clicks)
        is_question = code == QUESTION or (code == FLAG and self._marks)
        self._click(ms, MoveKind.QUESTION if is_question else MoveKind.FLAG, cell)
        if cell is not None:
            (self.marked.add if self._code(cell) in (FLAG, QUESTION) else self.marked.discard)(cell)

    def _chord_with_both(self, ms: int, cell: int | None) -> None:
        if self._idle_right is not None:
            del self.clicks[self._idle_right]
        self._idle_right, self._left_has_chorded = None, True
        self._chord(ms, cell)

    def _chord(self, ms: int, cell: int | None) -> None:
        if cell is not None:
            self._click(ms, MoveKind.CHORD, cell)

    def _click(self, ms: int, kind: MoveKind, cell: int | None) -> None:
        self.clicks.append((ms, kind, cell))
        if cell is not None:
            self.game.move_as_laid(kind, cell)

    def _code(self, cell: int | None) -> int | None:
        return None if cell is None else self.game.field.code(cell)
