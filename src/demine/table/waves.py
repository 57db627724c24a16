"""The automaton at the table, where one step is a whole generation."""

from collections.abc import Iterator

from demine.board.codes import COVERED, FLAG
from demine.game.game import Status
from demine.game.record import MoveKind
from demine.game.recorder import Recorder
from demine.players.automaton import Generation, generation


def next_wave(player: str, recorder: Recorder) -> Generation | None:
    """None for any other player, and when the automaton has to start or guess."""
    if player != "automaton" or recorder.game.status is not Status.PLAYING:
        return None
    wave = generation(recorder.position)
    return wave if wave.marks or wave.opens else None


def moves_of(wave: Generation, recorder: Recorder) -> Iterator[tuple[MoveKind, int]]:
    """Play each before asking for the next, since a zero may open some of the rest."""
    for cell in wave.marks:
        yield MoveKind.FLAG, cell
    for cell in wave.opens:
        if recorder.code(cell) == FLAG:
            yield MoveKind.FLAG, cell
        if recorder.code(cell) >= COVERED:
            yield MoveKind.OPEN, cell
