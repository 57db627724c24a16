"""What a page in a race may send. There is no hint, undo, pause or code to ask for."""

from collections.abc import Callable
from dataclasses import dataclass

from demine.app.classic.view import ShownMove
from demine.app.mouse_paths import MousePath, path_to_keep
from demine.app.player import Player
from demine.app.race.audience import Audience, Page
from demine.app.race.entrant import Entrant, Role
from demine.app.race.race import REMOVED, Race
from demine.app.race.robots import Pace
from demine.app.race.settings import RaceSettings
from demine.app.race.view import run_of
from demine.app.registry import command
from demine.board.codes import COVERED, FLAG, MAX_NUMBER, QUESTION
from demine.board.grid import checked_cell
from demine.errors import RefusedMoveError
from demine.game.record import Move, MoveKind

MOVES = frozenset({"open", "flag", "chord", "mark"})
Played = tuple[list[int], ShownMove | None]
"""The cells that changed, and the move to show for it."""


@dataclass
class RaceCommands:
    """One message's. A command that raises a DemineError has changed nothing."""

    race: Race
    audience: Audience
    page: Page
    entrant: Entrant
    ms: int
    """The round's clock when the message came."""
    is_dealing: bool
    deal: Callable[[Player], None]

    @command()
    def open(self, cell: int, or_chord: bool = False, path: MousePath = "") -> Played:
        is_chord = or_chord and self._code(cell) <= MAX_NUMBER
        return self._move(MoveKind.CHORD if is_chord else MoveKind.OPEN, cell, path)

    @command()
    def flag(self, cell: int, path: MousePath = "") -> Played:
        return self._move(MoveKind.FLAG, cell, path)

    @command()
    def chord(self, cell: int, path: MousePath = "") -> Played:
        return self._move(MoveKind.CHORD, cell, path)

    @command()
    def mark(self, cell: int, path: MousePath = "") -> Played:
        return self._move(
            MoveKind.QUESTION if self._code(cell) in (FLAG, QUESTION) else MoveKind.FLAG, cell, path
        )

    @command()
    def give_up(self) -> None:
        if running := self.race.running:
            running.give_up(self.entrant.id, self.ms)

    @command("player")
    def watch(self, on: bool) -> None:
        """Sit out the rounds that begin from now on, or race in them."""
        self.race.amend(self.entrant).role = Role.WATCHER if on else Role.RACER

    @command("player")
    def hide(self) -> None:
        self.page.is_hidden = True

    @command("player")
    def show(self) -> None:
        self.page.is_hidden = False

    @command()
    def start(self) -> None:
        """Deal the next round, or the first of a rematch."""
        self._require(self.audience.starter)
        if not any(each.role is Role.RACER for each in self.race.entrants.values()):
            raise RefusedMoveError("everyone is only watching, so there is nobody to race")
        if not (self.race.running or self.is_dealing):
            self.deal(self.page.player)

    @command()
    def end_round(self) -> None:
        self._require(self.audience.starter)
        if (running := self.race.running) and running.has_begun:
            if (run := run_of(self.race, self.entrant)) and run.is_racing:
                raise RefusedMoveError("you can end the round once you have finished or given up")
            running.call_time()

    @command("player")
    def configure(self, settings: RaceSettings) -> None:
        self._require(self.audience.organiser)
        if self.is_dealing:
            raise RefusedMoveError("the settings cannot change while a board is being dealt")
        self.race.configure(settings)

    @command("player")
    def lock(self, on: bool) -> None:
        self._require(self.audience.organiser)
        self.race.lock(on)

    @command("player")
    def robot(self, pace: Pace, on: bool) -> None:
        self._require(self.audience.organiser)
        self.race.set_robot(pace, on)

    @command("player")
    def remove(self, racer: int) -> None:
        self._require(self.audience.organiser)
        if racer == self.entrant.id:
            raise RefusedMoveError("the organiser cannot be removed, but can just watch")
        if entrant := self.race.entrants.get(racer):
            self.race.remove(entrant)
            self.audience.dismiss_entrant(entrant, REMOVED)

    def _require(self, allowed: Entrant | None) -> None:
        if self.entrant is not allowed:
            raise RefusedMoveError("only the organiser can do that")

    def _code(self, cell: int) -> int:
        run = run_of(self.race, self.entrant)
        return run.recorder.code(checked_cell(self.race.undealt.board.grid, cell)) if run else COVERED

    def _move(self, kind: MoveKind, cell: int, path: str) -> Played:
        cell = checked_cell(self.race.undealt.board.grid, cell)
        running, run = self.race.running, run_of(self.race, self.entrant)
        if not (running and run and run.is_racing and 0 <= self.ms <= running.row.limit_ms):
            return [], None
        move = Move(self.ms, kind, cell, path=path_to_keep(run.recorder, path))
        changed = running.play(self.entrant.id, move)
        # After a mine that only costs time, this is the flag that was put on it.
        last = run.recorder.moves[-1]
        return changed, ShownMove(last.kind, last.cell, last.by)
