"""What a front end may show. Until the game ends, nothing here depends on an unopened cell or the seed."""

from dataclasses import dataclass
from datetime import date

from demine.board.first_click import FirstClick
from demine.dealing.difficulty import Difficulty
from demine.game.deals import Blunder
from demine.game.game import Status
from demine.game.modes import Mode
from demine.game.priors import prior_in
from demine.game.record import Move, Record
from demine.players.automaton import Generation
from demine.table.computer import Odds
from demine.table.saver import Ending
from demine.table.sitting import Sitting


@dataclass(frozen=True)
class Result:
    id: int | None
    """In the history, once the game is saved."""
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
    blunder: Blunder | None

    @classmethod
    def of(cls, ending: Ending) -> "Result":
        entry, placing = ending.entry, ending.placing
        return cls(
            id=placing.id if placing else None,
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
            blunder=ending.blunder,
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
    start: int | None
    """The marked cell, while nothing is open."""
    relocated_from: int | None
    """The first click's cell, where a mine under it would have moved."""
    overlay: bool
    unranked: tuple[str, ...]
    player: str
    trouble: str | None
    """Why the game is not being saved."""
    result: Result | None

    @classmethod
    def of(cls, sitting: Sitting, overlay: bool, player: str, trouble: str | None) -> "State":
        return cls(
            status=sitting.status,
            mines_left=sitting.recorder.game.mines_left,
            flags=sitting.recorder.flag_count,
            clock_ms=sitting.clock.ms,
            running=sitting.clock.is_running,
            paused=sitting.is_paused,
            awaiting_go=sitting.awaits_go,
            can_undo=sitting.can_undo,
            start=sitting.marked_start,
            relocated_from=prior_in(sitting.recorder).relocated_from,
            overlay=overlay,
            unranked=sitting.unranked,
            player=player,
            trouble=trouble,
            result=Result.of(sitting.ending) if sitting.ending else None,
        )


@dataclass(frozen=True)
class Change:
    """What a command did. `cells` are those to draw again, or None for all of them."""

    cells: list[int] | None
    move: Move | None = None
    odds: Odds | None = None
    """Given when the computer guessed."""
    code: str | None = None
    """The board's code, when it was asked for."""
    wave: Generation | None = None
    """Given when the automaton made all these moves at once, of which `move` is the last."""


@dataclass(frozen=True)
class Setup:
    """What kind of game it is."""

    rules: str
    first_click: FirstClick
    mode: Mode
    difficulty: Difficulty | None
    daily: date | None
    shared: bool

    @classmethod
    def of(cls, record: Record) -> "Setup":
        return cls(
            record.rules, record.first_click, record.mode, record.difficulty, record.daily, record.shared
        )
