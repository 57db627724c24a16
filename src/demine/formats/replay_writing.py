"""A game as the mouse events that play it in another program, and what is lost on the way."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import merge
from math import floor

from demine.board.codes import FLAG
from demine.board.grid import Grid, is_classic
from demine.errors import ConversionError
from demine.formats.replay_reading import MOST_EVENTS, Event, cell_at, play
from demine.game.mouse import MouseEvent, MouseKind
from demine.game.mouse_clicks import MouseSettings
from demine.game.record import CLICKS, Move, MoveKind, Mover
from demine.game.replay import Replay
from demine.game.rules import CLASSIC

_RIGHT_CLICK = MouseKind.RIGHT_DOWN, MouseKind.RIGHT_UP
_GESTURES = {
    MoveKind.OPEN: (MouseKind.LEFT_DOWN, MouseKind.LEFT_UP),
    MoveKind.FLAG: _RIGHT_CLICK,
    MoveKind.QUESTION: _RIGHT_CLICK,
    MoveKind.CHORD: (MouseKind.LEFT_DOWN, MouseKind.RIGHT_DOWN, MouseKind.LEFT_UP, MouseKind.RIGHT_UP),
}
_PRESS_OF = {
    MouseKind.LEFT_UP: MouseKind.LEFT_DOWN,
    MouseKind.RIGHT_UP: MouseKind.RIGHT_DOWN,
    MouseKind.MIDDLE_UP: MouseKind.MIDDLE_DOWN,
}


@dataclass(frozen=True)
class Gestures:
    mouse: Sequence[MouseEvent]
    marks: bool
    """Whether they are to be played with question marks on."""
    losses: list[str]

    def events(self, cell_pixels: int) -> Iterator[Event]:
        for ms, kind, x, y in self.mouse:
            yield ms, kind, _pixel(x, cell_pixels), _pixel(y, cell_pixels)


def gestures(replay: Replay, name: str, *, has_marks: bool) -> Gestures:
    """The recorded events if they play the same game in format `name`, and otherwise one gesture a click.

    `has_marks` says whether it has question marks and Shift, and so takes any event.
    """
    _refuse_what_would_be_false(replay, name)
    grid, losses = replay.board.grid, _losses(replay)
    clicks = _until_the_end(replay)
    recorded = replay.mouse if has_marks else list(_tidied(replay))
    mark_settings = (False, True) if has_marks else (False,)
    for marks in mark_settings if recorded else ():
        if _plays(replay, recorded, marks, clicks):
            return Gestures(recorded, marks, losses)

    path = [event for event in replay.mouse if event.kind is MouseKind.MOVE]
    if len(path) < len(replay.mouse):
        losses.append("this game's own presses and releases, so each click is made afresh")
    if any(replay.clicks_off_board):
        losses.append("the clicks off the board")
    if any(move.kind is MoveKind.QUESTION for move in clicks):
        if has_marks and _plays(replay, mouse := _made_up(grid, clicks, path), True, clicks):
            return Gestures(mouse, True, losses)
        losses.append(
            "question marks outside the cycle of flag, mark, clear" if has_marks else "question marks"
        )
        clicks = list(_without_questions(replay, clicks))
    return Gestures(_made_up(grid, clicks, path), False, losses)


def _refuse_what_would_be_false(replay: Replay, name: str) -> None:
    record = replay.record
    if not is_classic(record.board.grid):
        what = f"a game on {record.board.grid}"
    elif record.rules != CLASSIC.name:
        what = f"a game by the {record.rules} rules"
    elif record.earlier_layouts or any(move.kind is MoveKind.UNDO for move in record.moves):
        what = "a game in which a move was undone"
    elif len(replay.mouse) + 4 * len(record.moves) > MOST_EVENTS:
        what = "a game with so many clicks"
    else:
        return
    raise ConversionError(f"{name} cannot hold {what}; a .json record can")


def _losses(replay: Replay) -> list[str]:
    record = replay.record
    lost = {
        "the hints and other help that the player had": any(move.kind not in CLICKS for move in record.moves),
        "which moves the computer made": any(move.by is Mover.COMPUTER for move in record.moves),
        "the seed": record.seed is not None,
        "the difficulty": record.difficulty is not None,
        "the 3BV range": bool(record.bbbv_range),
        "that the board was a daily or shared one": record.is_public,
    }
    return [what for what, is_lost in lost.items() if is_lost]


def _until_the_end(replay: Replay) -> list[Move]:
    """The clicks up to the one that ends the game, at times that never go back."""
    recorder, clicks = replay.as_set_up(), [Move(0, MoveKind.OPEN)]
    for move in replay.record.moves:
        if move.cell is not None and move.by is not Mover.SETUP and not recorder.game.is_over:
            recorder.play(move)
            clicks.append(move if move.ms >= clicks[-1].ms else replace(move, ms=clicks[-1].ms))
    return clicks[1:]


def _tidied(replay: Replay) -> Iterator[MouseEvent]:
    """Without the events that ms-toollib misreads or stops at. Real files do lose a press or a release."""
    start = play(replay.layout, replay.mouse, MouseSettings(), replay.setup_moves).start or 0
    down: set[MouseKind] = set()
    for place, event in enumerate(replay.mouse):
        kind, is_off = event.kind, cell_at(replay.board.grid, event.x, event.y) is None
        if kind is MouseKind.MOVE:
            yield event
        elif kind in _PRESS_OF.values():
            if kind not in down and not (is_off and place < start):
                down.add(kind)
                yield event
        elif _PRESS_OF.get(kind) in down:
            down.remove(_PRESS_OF[kind])
            if kind is not MouseKind.MIDDLE_UP or not is_off:
                yield event


def _plays(replay: Replay, mouse: Sequence[MouseEvent], marks: bool, clicks: list[Move]) -> bool:
    played = play(replay.layout, mouse, MouseSettings(marks), replay.setup_moves)
    return [click[1:] for click in played.clicks] == [(move.kind, move.cell) for move in clicks]


def _without_questions(replay: Replay, clicks: list[Move]) -> Iterator[Move]:
    """A question mark matters only where it takes the place of a flag."""
    recorder = replay.as_set_up()
    for move in clicks:
        if move.kind is not MoveKind.QUESTION:
            yield move
        elif move.cell is not None and recorder.code(move.cell) == FLAG:
            yield replace(move, kind=MoveKind.FLAG)
        recorder.play(move)


def _made_up(grid: Grid, clicks: list[Move], path: list[MouseEvent]) -> list[MouseEvent]:
    """Each click is where the path then was, if that is on its cell, and otherwise in the cell's middle."""
    events, times = [], [event.ms for event in path]
    for move in clicks:
        column, row = grid.coordinates(move.cell or 0)
        x, y = column + 0.5, row + 0.5
        if (count := bisect_right(times, move.ms)) and cell_at(grid, *path[count - 1][2:]) == move.cell:
            x, y = path[count - 1][2:]
        events += [MouseEvent(move.ms, kind, x, y) for kind in _GESTURES[move.kind]]
    return list(merge(path, events, key=lambda event: event.ms))


def _pixel(place: float, cell_pixels: int) -> int:
    """The nearest that lies in the same cell."""
    return min(round(place * cell_pixels), (floor(place) + 1) * cell_pixels - 1)
