"""The table that every front end drives."""

import secrets
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from demine.board.board import Board
from demine.board.codes import FLAG, MAX_NUMBER, QUESTION
from demine.board.grid import checked_cell
from demine.board.position import Position
from demine.game.game import Status
from demine.game.record import Move, MoveKind, Mover, Record
from demine.game.recorder import Recorder
from demine.table import profile
from demine.table.clock import Clock
from demine.table.computer import Computer, Decision, Thought, without_flags
from demine.table.database import Database, unix_ms
from demine.table.history import Category, Entry
from demine.table.saver import Ending, Saver
from demine.table.seats import SavedGame, latest_game, take_seat
from demine.table.settings import Settings
from demine.table.view import Change, Result, State, visible_codes


class Table:
    """The game in progress, with its clock. Every command is saved before it returns.

    It opens on a game in progress that fits `settings`, or else on a new one. A front end calls `arrive` and
    `leave` as its player comes and goes, `tick` twice a second, and `close` at the end. A command that
    has no meaning at the moment, such as a move while paused, changes nothing.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        path: Path | None = None,
        now_ns: Callable[[], int] = time.perf_counter_ns,
    ) -> None:
        settings = settings or Settings()
        self._now_ns = now_ns
        self._ending: Ending | None = None
        self.bookmark = ""
        """A front end's note of the last command that it gave, saved together with that command."""
        with ExitStack() as on_failure:
            self.database = Database(path)
            on_failure.callback(self.database.close)
            seat, saved = take_seat(self.database, settings.describe)
            on_failure.callback(seat.leave)
            self._saver = Saver(self.database, seat)
            self._player = profile.read_name(self.database)
            if saved is None or not settings.describe(saved.start) or not self._take_up(saved):
                self._begin(settings.after(latest_game(self.database)))
            self._save()
            on_failure.pop_all()

    def close(self) -> None:
        """Raises StorageError if anything that was played could not be saved."""
        self._clock.stop()
        self._saver.close(self._saved_game())

    @property
    def game_id(self) -> str:
        """Tells this game from every other, and says nothing about it."""
        return self._game_id

    @property
    def board(self) -> Board:
        return self._recorder.game.board

    @property
    def category(self) -> Category:
        return Category.of(self._recorder.start)

    @property
    def position(self) -> Position:
        """The facts on the board, which leave out the player's flags."""
        return without_flags(self._recorder.position)

    @property
    def state(self) -> State:
        game = self._recorder.game
        return State(
            status=game.status,
            mines_left=game.mines_left,
            flags=self._recorder.flag_count,
            clock_ms=self._clock.ms,
            running=self._clock.is_running,
            paused=self._is_paused,
            awaiting_go=self._awaits_go,
            can_undo=self._can_undo,
            unranked=self._unranked,
            player=self._player,
            trouble=self._saver.trouble,
            result=Result.of(self._ending) if self._ending else None,
        )

    def codes(self, cells: list[int] | None = None) -> bytes:
        """What these cells show, or every cell."""
        codes = visible_codes(self._recorder)
        return codes if cells is None else bytes(codes[cell] for cell in cells)

    def new(self, settings: Settings | None = None) -> Change:
        """Start another game; NetLogo's SETUP. One that was under way goes into the history as abandoned."""
        return self._replace_game((settings or Settings()).after(self._recorder.start))

    def replay(self) -> Change:
        """Start again on the same mines, unranked."""
        start = self._recorder.start
        return self._replace_game(replace(start, known_board=start.known_board or start.layout is not None))

    def go(self) -> Change:
        """NetLogo's GO: start the clock and play."""
        if self._awaits_go:
            self._clock.run()
            self._save()
        return Change([])

    def open(self, cell: int) -> Change:
        return self._move(MoveKind.OPEN, cell)

    def flag(self, cell: int) -> Change:
        return self._move(MoveKind.FLAG, cell)

    def chord(self, cell: int) -> Change:
        return self._move(MoveKind.CHORD, cell)

    def open_or_chord(self, cell: int) -> Change:
        code = self._recorder.code(checked_cell(self.board.grid, cell))
        return self._move(MoveKind.CHORD if code <= MAX_NUMBER else MoveKind.OPEN, cell)

    def mark(self, cell: int) -> Change:
        """Take a cell one step round the cycle: flag, question mark, clear."""
        code = self._recorder.code(checked_cell(self.board.grid, cell))
        return self._move(MoveKind.QUESTION if code in (FLAG, QUESTION) else MoveKind.FLAG, cell)

    def undo(self) -> Change:
        """Take back a move, which unranks the game. A loss that is taken back stays in the history."""
        if not self._can_undo:
            return Change([])
        was_over = self._recorder.game.is_over
        move = Move(self._clock.ms, MoveKind.UNDO)
        changed = self._recorder.play(move)
        self._ending = None
        self._computer = Computer()  # It must forget what the undone move showed.
        if was_over:
            self._clock.run()
        self._save()
        # A list of the cells to cover again would be a list of the mines.
        return Change(None if was_over else changed, move)

    def position_to_solve(self) -> Position | None:
        """What `computer.think` must answer before the next step, if anything."""
        can_move = not (self._recorder.game.is_over or self._is_paused)
        return self.position if can_move and self._decision() is None else None

    def step(self, thought: Thought | None = None) -> Change:
        """Let the computer make one move, which unranks the game. It never solves anything itself."""
        if self._recorder.game.is_over or self._is_paused:
            return Change([])
        position = self.position
        if thought and (thought.position, thought.position.first_click) == (position, position.first_click):
            self._computer.learn(thought)
        decision = self._decision()
        if decision is None:
            return Change([])
        self.go()
        return replace(self._move(decision.kind, decision.cell, Mover.COMPUTER), odds=decision.odds)

    def pause(self) -> Change:
        if self._is_in_progress:
            self._paused_by_player = True
            self._clock.stop()
            self._save()
        return Change([])

    def resume(self) -> Change:
        if self._is_paused:
            self._paused_by_player = False
            self._clock.run()
            self._save()
        return Change([])

    def leave(self) -> None:
        """Nobody is looking any more, so the clock stops."""
        if self._clock.is_running:
            self._clock.stop()
            self._save()

    def arrive(self) -> None:
        """Somebody is looking, so the clock runs again unless the player paused it."""
        if not self._paused_by_player:
            self.resume()

    def rename(self, name: str) -> Change:
        self._player = self._saver.new_name = profile.checked_name(name)
        self._save()
        return Change([])

    def tick(self) -> None:
        """Save the clock, so that a crash gives back no more than a tick, and retry a save that failed."""
        self._saver.make_durable()
        if self._clock.is_running or self._saver.trouble:
            self._save()

    @property
    def _is_in_progress(self) -> bool:
        return self._clock.has_started and not self._recorder.game.is_over

    @property
    def _is_paused(self) -> bool:
        return self._is_in_progress and not self._clock.is_running

    @property
    def _awaits_go(self) -> bool:
        return self._recorder.rules.waits_for_go and not self._clock.has_started

    @property
    def _can_undo(self) -> bool:
        return self._recorder.can_undo and not self._is_paused and self._recorder.game.status != Status.WON

    @property
    def _unranked(self) -> tuple[str, ...]:
        reasons = {
            "undo": self._recorder.undo_count > 0,
            "computer": self._recorder.computer_moved,
            "known_board": self._recorder.start.known_board,
        }
        return tuple(reason for reason, holds in reasons.items() if holds)

    def _decision(self) -> Decision | None:
        return self._computer.decide(self._recorder.position, self._recorder.last_cell)

    def _begin(self, record: Record, clock_ms: int | None = None) -> None:
        self._recorder = Recorder(record)
        self._game_id = secrets.token_hex(8)
        self._clock = Clock(self._now_ns, clock_ms)
        self._paused_by_player = False
        self._ending = None
        self._computer = Computer()

    def _take_up(self, saved: SavedGame) -> bool:
        """Return to a saved game, unless it is over."""
        self.bookmark = saved.bookmark
        if saved.clock_ms is not None and not saved.in_progress:
            return False
        self._begin(saved.record, saved.clock_ms)
        self._game_id, self._paused_by_player = saved.game_id, saved.paused
        return True

    def _replace_game(self, record: Record) -> Change:
        if self._recorder.game.status is Status.PLAYING:
            self._end("abandoned", self._clock.ms)
        self._begin(record)
        self._save()
        return Change(None)

    def _move(self, kind: MoveKind, cell: int, by: Mover = Mover.PLAYER) -> Change:
        game = self._recorder.game
        move = Move(self._clock.ms, kind, checked_cell(game.board.grid, cell), by)
        if game.is_over or self._is_paused or self._awaits_go:
            return Change([])
        changed = self._recorder.play(move)
        if game.status is not Status.READY:
            self._clock.run()
        if game.is_over:
            self._clock.stop(at_ms=move.ms)
            self._ending = self._end(game.status.value, move.ms)
        self._save()
        return Change(None if game.is_over else changed, move)

    def _end(self, status: str, ms: int) -> Ending:
        recorder = self._recorder
        bbbv, solved = recorder.bbbv()
        facts = status, ms, bbbv, solved, recorder.clicks, not recorder.flag_placed, self._unranked
        fingerprint = f"{self._game_id}:{len(recorder.moves)}"
        ending = Ending(fingerprint, Entry(self._player, unix_ms(), *facts), recorder.record)
        self._saver.endings.append(ending)
        return ending

    def _saved_game(self) -> SavedGame:
        return SavedGame(
            game_id=self._game_id,
            start=self._recorder.start,
            moves=self._recorder.moves,
            clock_ms=self._clock.ms if self._clock.has_started else None,
            paused=self._paused_by_player,
            in_progress=self._is_in_progress,
            bookmark=self.bookmark,
        )

    def _save(self) -> None:
        self._saver.save(self._saved_game())
