"""What a front end may show. Until the game ends, nothing here depends on an unopened cell or the seed."""

from dataclasses import dataclass
from typing import Final

from demine.board.codes import FLAG, MINE, cells_with
from demine.game.game import Status
from demine.game.record import Move
from demine.game.recorder import Recorder
from demine.table.computer import Odds
from demine.table.saver import Ending

# Two more codes beside those of `board.codes`, used only after the end.
WRONG_FLAG: Final = 249
SHOWN_MINE: Final = 250


@dataclass(frozen=True)
class Result:
    ms: int
    bbbv: int
    solved_bbbv: int
    bbbv_per_second: float | None
    clicks: int
    no_flags: bool
    seed: int | None
    rank: int | None
    is_best: bool
    previous_best_ms: int | None

    @classmethod
    def of(cls, ending: Ending) -> "Result":
        entry, placing = ending.entry, ending.placing
        return cls(
            ms=entry.ms,
            bbbv=entry.bbbv,
            solved_bbbv=entry.solved_bbbv,
            bbbv_per_second=entry.bbbv_per_second,
            clicks=entry.clicks,
            no_flags=entry.no_flags,
            seed=ending.record.seed,
            rank=placing.rank if placing else None,
            is_best=placing is not None and placing.rank == 1,
            previous_best_ms=placing.previous_best_ms if placing else None,
        )


@dataclass(frozen=True)
class State:
    """Everything about the game but its board."""

    status: Status
    mines_left: int
    flags: int
    clock_ms: int
    running: bool
    paused: bool
    awaiting_go: bool
    can_undo: bool
    unranked: tuple[str, ...]
    player: str
    trouble: str | None
    """Why the game is not being saved."""
    result: Result | None


@dataclass(frozen=True)
class Change:
    """What a command did. `cells` are those to draw again, or None for all of them."""

    cells: list[int] | None
    move: Move | None = None
    odds: Odds | None = None
    """Given when the computer guessed."""


def visible_codes(recorder: Recorder) -> bytes:
    """One code a cell. After the end it shows the mines and picks out the wrong flags."""
    game, shown = recorder.game, recorder.codes()
    if not game.is_over or game.layout is None:
        return shown
    codes = bytearray(shown)
    for flag in cells_with(shown, FLAG):
        if flag not in game.layout.mines:
            codes[flag] = WRONG_FLAG
    kept = (MINE,) if recorder.rules.end_shows_every_mine else (MINE, FLAG)
    for mine in game.layout.mines:
        if codes[mine] not in kept:
            codes[mine] = SHOWN_MINE
    return bytes(codes)
