"""What the replay formats share: a layout and mouse events, which are played to make a Replay."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from demine.board.grid import Grid
from demine.board.layout import Layout
from demine.errors import InvalidFileError
from demine.formats.variants import record_of, says_no_more
from demine.game.game import Status
from demine.game.mouse import MouseEvent, MouseKind
from demine.game.mouse_clicks import Clicked, MouseSettings, clicked
from demine.game.record import Move
from demine.game.replay import CLASSIC_PIXELS, PROGRAM, Replay

MOST_EVENTS = 500_000
"""In one game: about three hours of play."""
MOST_IN_A_SET = 3_000_000
"""The cells and events of all the games in one file."""
_MOST_CLICKS_RETRIED = 10_000
TOO_MANY_EVENTS = f"the game is too long: the limit is {MOST_EVENTS:,} events"

MOUSE_CODES = dict(enumerate(list(MouseKind)[:7], 1))
"""As RMV and EVF number them."""

Event = tuple[int, MouseKind, int, int]
"""Milliseconds, kind, and x and y in pixels from the board's corner."""


@dataclass
class Recording:
    """A game as another program's file gives it."""

    layout: Layout
    events: list[Event]
    ms: int | None
    """The game's time. None leaves it to the event that ends the game, or else the last."""
    player: str = ""
    program: str = ""
    date: datetime | None = None
    variant: str = ""
    cell_pixels: int = CLASSIC_PIXELS
    marks: bool | None = None
    """Whether question marks were on, if the file says."""
    super_click: bool | None = False
    """Whether a left click on a number chords. None where a file could say so, but does not."""
    says_won: bool = False
    clock_starts_early: bool = False
    """Whether the events are timed from some moment before the first cell opens."""
    caveat: str = ""
    notes: dict[str, str] = field(default_factory=dict)
    """What demine added when it wrote the file; see `variants`."""
    setup: tuple[Move, ...] = ()
    """The moves that bring the board to where the player began."""

    def replay(self) -> Replay:
        mouse = self._mouse()
        played = self._played(mouse)
        late = mouse[played.start].ms if self.clock_starts_early and played.start is not None else 0
        if played.end is not None:
            del mouse[played.end + 1 :]
        if late:
            mouse = [MouseEvent(ms - late, kind, x, y) for ms, kind, x, y in mouse]
        moves = self.setup + tuple(Move(max(0, ms - late), kind, cell) for ms, kind, cell in played.clicks)
        ms = self.ms if self.ms is not None else max(0, mouse[-1].ms) if mouse else 0
        return Replay(
            record_of(self.layout, moves, self.variant, self.notes),
            ms / 1000,
            self.player,
            self.program,
            self.date,
            tuple(mouse),
            "" if self.program.strip() == PROGRAM and says_no_more(self.variant) else self.variant,
            played.missed,
            self.cell_pixels,
            self.caveat or self.notes.get("caveat") or self._contradiction(played),
        )

    def _mouse(self) -> list[MouseEvent]:
        size, latest, mouse = self.cell_pixels, self.events[0][0] if self.events else 0, []
        for ms, kind, x, y in self.events:
            # Some clocks step back a little. The order in the file is the true one.
            if ms > latest:
                latest = ms
            mouse.append(MouseEvent(latest, kind, x / size, y / size))
        # A recording can begin with the release that starts the clock.
        left = MouseKind.LEFT_DOWN, MouseKind.SHIFT_LEFT_DOWN, MouseKind.LEFT_UP
        first = next((place for place, event in enumerate(mouse) if event.kind in left), None)
        if first is not None and mouse[first].kind is MouseKind.LEFT_UP:
            mouse.insert(first, mouse[first]._replace(kind=MouseKind.LEFT_DOWN))
        return mouse

    def _played(self, mouse: Sequence[MouseEvent]) -> Clicked:
        """By the usual settings, unless the file says that it was a win and only others make it one."""
        usual = MouseSettings(bool(self.marks), bool(self.super_click))
        played = play(self.layout, mouse, usual, self.setup)
        if not self.says_won or played.status is Status.WON or len(played.clicks) > _MOST_CLICKS_RETRIED:
            return played
        others = [replace(usual, marks=True)] if self.marks is None else []
        if self.super_click is None:
            others += [replace(settings, super_click=True) for settings in (usual, *others)]
        others += [replace(settings, rilian=True) for settings in (usual, *others)]
        tries = (play(self.layout, mouse, settings, self.setup) for settings in others)
        return next((each for each in tries if each.status is Status.WON), played)

    def _contradiction(self, played: Clicked) -> str:
        if self.variant.startswith("recursive"):
            return "Its recursive rules are not demine's, so its clicks may open less here than they did."
        if self.says_won and played.status is not Status.WON:
            return "The file says that the game was won, but its clicks do not win it."
        if self.setup:
            return "The game began with part of the board cleared, which its speed and efficiency leave out."
        return ""


def play(
    layout: Layout, mouse: Sequence[MouseEvent], settings: MouseSettings, setup: Sequence[Move]
) -> Clicked:
    return clicked(layout, mouse, partial(cell_at, layout.grid), settings, setup)


def cell_at(grid: Grid, x: float, y: float) -> int | None:
    """On a classic grid."""
    return int(x) + grid.width * int(y) if 0 <= x < grid.width and 0 <= y < grid.height else None


def replays_of(name: str, recordings: Iterable[Recording]) -> Iterator[Replay]:
    """Each game of a file, as long as they fit in memory together."""
    size = 0
    for count, recording in enumerate(recordings, 1):
        size += len(recording.layout.grid) + len(recording.events) + 100
        if size > MOST_IN_A_SET:
            raise InvalidFileError(
                f"{name}, game {count}: the file is too large: "
                f"the limit is {MOST_IN_A_SET:,} cells and events in all"
            )
        yield recording.replay()


def without_copyright(program: str) -> str:
    return re.split(r"copyright|\(c\)", program, maxsplit=1, flags=re.IGNORECASE)[0].rstrip(" .")
