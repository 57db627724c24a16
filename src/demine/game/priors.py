"""What a player knows about how a game's mines were laid."""

from demine.board.first_click import FirstClick
from demine.game.modes import Mode
from demine.game.record import MoveKind
from demine.game.recorder import Recorder
from demine.game.replay import Replay
from demine.solver.prior import Prior


def is_no_guess(replay: Replay) -> bool:
    """Not so in the `weak` and `quasi` no-guess of other programs, which only spare a forced guess."""
    return replay.record.mode is Mode.NO_GUESS or replay.variant in ("no-guess", "strong no-guess")


def prior_in(recorder: Recorder) -> Prior:
    """As the game now stands. A first click that was undone does not count, as the next deals again."""
    if recorder.start.first_click is not FirstClick.RELOCATE:
        return Prior(no_guess=recorder.start.mode is Mode.NO_GUESS)
    return Prior(next((cell for kind, cell in recorder.game.history if kind == MoveKind.OPEN), None))


def prior_of(replay: Replay, moves: int | None = None) -> Prior:
    """After so many of a replay's moves, or after all."""
    record = replay.record
    if is_no_guess(replay) or record.first_click is not FirstClick.RELOCATE:
        return Prior(no_guess=is_no_guess(replay))
    return prior_in(Recorder(record if moves is None else record.cut_at(moves)))
