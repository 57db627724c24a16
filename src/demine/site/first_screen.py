"""What the next visit shows while Python starts: the game as the application will then greet it."""

from msgspec import Struct
from msgspec.structs import replace

from demine.app.classic.session import ClassicSession
from demine.app.classic.view import View
from demine.app.geometry import encode_grid
from demine.app.registry import encode
from demine.app.session import Session
from demine.game.game import Status

# The screen is kept in localStorage, which is small and is read before anything can be drawn.
MOST_CELLS = 2_500


class Screen(Struct, omit_defaults=True):
    is_in_progress: bool
    view: View | None = None
    """None for a board that is too large."""
    geometry: bytes | None = None
    """Only when the grid is not that of the screen before."""


class FirstScreen:
    def __init__(self) -> None:
        self._grid = ""
        self._screen: Screen | None = None

    def after(self, session: Session) -> str | None:
        """The screen as JSON, or None if it has not changed."""
        assert isinstance(session, ClassicSession)
        grid = (session.usual.board if session.recorder.game.is_over else session.board).grid
        view = session.next_greeting() if len(grid) <= MOST_CELLS else None
        screen = Screen(session.status is Status.PLAYING, view)
        if screen == self._screen:
            return None
        self._screen = screen
        if view and view.grid != self._grid:
            self._grid, screen = view.grid, replace(screen, geometry=encode_grid(grid))
        return encode(screen).decode()
