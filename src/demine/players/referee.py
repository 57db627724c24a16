"""Asking somebody's bot for a move, and saying what it did wrong."""

import inspect
import random
import sysconfig
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import partial
from itertools import islice
from pathlib import Path
from traceback import FrameSummary
from typing import Any, cast

from demine.board.checks import short_repr, whole_number
from demine.board.codes import COVERED
from demine.board.grid import checked_cell, label
from demine.board.position import Position
from demine.errors import InvalidCellError, InvalidPlayerError
from demine.players import Player
from demine.players.batching import is_batched

TIME_LIMIT = 10.0
"""The seconds that a bot may take over one move, unless it is given another limit."""
LONGEST_LIMIT = 1_000_000
LEAST_SECONDS_TO_LOAD = 120.0
LONGEST_QUOTE = 200
MOST_FRAMES = 20

_DEMINE = Path(__file__).parents[1]


class ForfeitError(Exception):
    """A bot broke the rules. `kind` is the same for each repeat of a mistake."""

    def __init__(self, kind: str, message: str, trace: str = "") -> None:
        super().__init__(kind, message, trace)
        self.kind, self.message, self.trace = kind, message, trace


def checked_time_limit(seconds: object) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 < seconds <= LONGEST_LIMIT:
        raise InvalidPlayerError(
            f"a time limit is above 0 and at most {LONGEST_LIMIT:,} seconds, not {short_repr(seconds)}"
        )
    return float(seconds)


def takes_rng(player: Player) -> bool:
    """A batched bot takes `rngs`, with a generator for each position."""
    try:
        return ("rngs" if is_batched(player) else "rng") in inspect.signature(player).parameters
    except (TypeError, ValueError):
        return False


def rng_for(seed: int | None) -> random.Random:
    return random.Random(f"player {seed}")


def seed_random_module(seed: int | None) -> None:
    """Makes the game repeat for a bot that calls `random.choice` itself. Only for a bot's own process."""
    random.seed(f"module {seed}")


def seating(player: Player) -> Callable[[int | None], Player]:
    """Gives, for a game's seed, the player as a function of one position, with that game's generator."""
    wants_rng = takes_rng(player)
    if is_batched(player):
        return lambda seed: partial(_alone, player, [rng_for(seed)] if wants_rng else None)
    return lambda seed: partial(player, rng=rng_for(seed)) if wants_rng else player  # type: ignore[call-arg]


def _alone(bot: Player, rngs: list[random.Random] | None, position: Position) -> int:
    return cast(int, answers_of(bot, [position], rngs)[0])


def answers_of(bot: Player, positions: list[Position], rngs: list[random.Random] | None) -> list[object]:
    """A batched bot's answer for each position, unchecked. Raises ForfeitError unless there is one each."""
    try:
        # It gets lists of its own, which it may change.
        returned = cast(Any, bot)(positions.copy(), **({} if rngs is None else {"rngs": rngs.copy()}))
        is_ordered = isinstance(returned, Iterable) and not isinstance(returned, Set | Mapping | str)
        answers = list(islice(returned, len(positions) + 1)) if is_ordered else []
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise _forfeit_for(error) from error
    if len(answers) != len(positions):
        message = f"returned {short_repr(returned)}, but a batched bot returns one cell for each position"
        raise ForfeitError("not one a position", message)
    return answers


def _forfeit_for(error: BaseException) -> ForfeitError:
    frames = own_frames(error)
    place = place_of(frames)
    return ForfeitError(
        f"{type(error).__name__}{place}", f"raised {described(error)}{place}", trace_of(frames)
    )


def move_of(player: Player, position: Position) -> int:
    """The covered cell that it chooses. Raises ForfeitError for anything else that it does."""
    try:
        answer = player(position)
    except (KeyboardInterrupt, ForfeitError):
        raise
    except BaseException as error:
        raise _forfeit_for(error) from error
    return checked_move(answer, position)


def checked_move(answer: object, position: Position) -> int:
    try:
        cell = whole_number(answer, "a cell")
    except Exception:
        message = f"returned {short_repr(answer)}, but a cell is a whole number{_advice_on(answer)}"
        raise ForfeitError(f"returned {type(answer).__name__}", message) from None
    grid = position.board.grid
    try:
        checked_cell(grid, cell)
    except InvalidCellError as error:
        raise ForfeitError("off the board", f"made an illegal move: {error}") from None
    if position.codes[cell] < COVERED:
        raise ForfeitError("open", f"chose cell {cell}, at {label(grid, cell)}, which is already open")
    return cell


def _advice_on(answer: object) -> str:
    if answer is None:
        return "; does every way through the function end in a return?"
    if isinstance(answer, tuple | list) and len(answer) == 2:
        return "; for a column and a row, position.board.grid.cell(x, y) gives one"
    return "; return just one of them" if isinstance(answer, tuple | list | set | frozenset) else ""


def described(error: BaseException) -> str:
    lines = traceback.format_exception_only(error)
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error}"
    return " ".join(lines[0].split())[:LONGEST_QUOTE]


def own_frames(error: BaseException) -> list[FrameSummary]:
    return without_demine(traceback.extract_tb(error.__traceback__))


def without_demine(frames: Sequence[FrameSummary]) -> list[FrameSummary]:
    return [
        frame
        for frame in frames
        if not (frame.filename.startswith("<frozen") or Path(frame.filename).is_relative_to(_DEMINE))
    ]


def place_of(frames: Sequence[FrameSummary]) -> str:
    """The bot's innermost line, rather than one of a library that it called."""
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    own = [frame for frame in frames if not any(map(Path(frame.filename).is_relative_to, libraries))]
    if not own:
        return ""
    frame = own[-1]
    code = f": {frame.line[:LONGEST_QUOTE]}" if frame.line else ""
    return f" ({Path(frame.filename).name}, line {frame.lineno}, in {frame.name}{code})"


def trace_of(frames: Sequence[FrameSummary]) -> str:
    return "".join(traceback.format_list(frames[-MOST_FRAMES:])).rstrip()
