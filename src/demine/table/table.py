"""The table that every front end drives."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import replace

from demine.board.board import Board
from demine.board.codes import FLAG, MAX_NUMBER, QUESTION
from demine.board.grid import checked_cell
from demine.board.position import Position
from demine.errors import RefusedMoveError
from demine.game.deals import Blunder, Dealer, Dealt, deal_here
from demine.game.game import Status
from demine.game.record import Move, MoveKind, Mover, Record
from demine.game.usual import Usual
from demine.game.visible import visible_codes
from demine.players.automaton import Generation
from demine.table.bot import Bot
from demine.table.computer import Thought, without_flags
from demine.table.database import OWNER, PATIENCE_SECONDS, Database
from demine.table.history import Category
from demine.table.profile import free_name, read_habits, read_name
from demine.table.saver import MOVE_PATIENCE_SECONDS, Ending, Saver
from demine.table.seats import latest_game, take_seat
from demine.table.settings import FIRST_BOARD, Settings
from demine.table.sitting import Sitting
from demine.table.view import Change, Setup, State
from demine.table.waves import next_wave


class Table:
    """The game in progress, with its clock. Every command is saved before it returns.

    It opens on a game in progress that fits `settings`, or else on a new one. A front end calls `arrive` and
    `leave` as its player comes and goes, `tick` every `TICK_SECONDS`, and `close` at the end. A command
    that has no meaning at the moment, such as a move while paused, changes nothing, and so does one that
    raises a DemineError. On an event loop, give commands through a `Host`.

    It opens the file of games, unless it is lent a `database` that other players' tables share.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        bot: Bot | None = None,
        database: Database | None = None,
        profile: int = OWNER,
        now_ns: Callable[[], int] = time.perf_counter_ns,
    ) -> None:
        settings = settings or Settings()
        self.bot = bot
        """Who moves in place of the computer. No command changes it."""
        self._now_ns = now_ns
        self._profile = profile
        self._overlay = False
        self.dealer: Dealer = deal_here
        """Does the slow work before a command. If it raises, nothing has changed."""
        with ExitStack() as on_failure:
            self._is_borrower = database is not None
            self.database = database or on_failure.enter_context(closing(Database()))
            seat, saved = take_seat(self.database, profile, settings.describe)
            on_failure.callback(seat.leave)
            self._saver = Saver(self.database, seat)
            self._player = read_name(self.database, profile)
            self._habits = read_habits(self.database, profile)
            if self._habits.usual is None and (latest := latest_game(self.database, profile)):
                self._habits = replace(self._habits, usual=self.usual.after(latest))
            suits = saved is not None and settings.describe(saved.start)
            self.bookmark = saved.bookmark if saved and suits else ""
            """A front end's note of the last command that it gave, saved together with that command."""
            if saved and suits and (saved.clock_ms is None or saved.in_progress):
                self._sitting = Sitting.resumed(saved, now_ns)
                # Odds that were switched on in another game must not unrank this one.
                is_untouched = self.status is Status.READY and not saved.start.is_public
                has_seen_odds = MoveKind.OVERLAY in self._sitting.recorder.kinds
                self._overlay = self._habits.odds and (is_untouched or has_seen_odds)
            else:
                self._begin(self._choose(settings))
            self._save()
            on_failure.pop_all()

    def close(self) -> None:
        """Raises StorageError if anything that was played could not be saved."""
        self._sitting.clock.stop()
        saved = self._sitting.saved(self.bookmark)
        if self._is_borrower:
            self._saver.close(saved, MOVE_PATIENCE_SECONDS)
        else:
            with closing(self.database):
                self._saver.close(saved, PATIENCE_SECONDS)

    @property
    def game_id(self) -> str:
        """Tells this game from every other, and says nothing about it."""
        return self._sitting.game_id

    @property
    def player(self) -> str:
        return self._player

    @property
    def board(self) -> Board:
        return self._sitting.recorder.game.board

    @property
    def setup(self) -> Setup:
        return Setup.of(self._sitting.recorder.start)

    @property
    def usual(self) -> Usual:
        return self._habits.usual or Usual(Board.parse(FIRST_BOARD))

    @property
    def category(self) -> Category:
        return Category.of(self._sitting.recorder.start)

    @property
    def position(self) -> Position:
        """The facts on the board, which leave out the player's flags."""
        return without_flags(self.flagged_position)

    @property
    def flagged_position(self) -> Position:
        return self._sitting.recorder.position

    @property
    def bot_seed(self) -> int | None:
        """For a bot's generator, and never for a front end."""
        return self._sitting.recorder.start.seed

    @property
    def last_cell(self) -> int:
        return self._sitting.recorder.last_cell

    @property
    def status(self) -> Status:
        return self._sitting.status

    @property
    def wants_odds(self) -> bool:
        return self._overlay and self.status is Status.PLAYING

    @property
    def trouble(self) -> str | None:
        return self._saver.trouble

    @property
    def state(self) -> State:
        return State.of(self._sitting, self._overlay, self._player, self.trouble)

    def codes(self, cells: list[int] | None = None) -> bytes:
        """What these cells show, or every cell."""
        codes = visible_codes(self._sitting.recorder.game)
        return codes if cells is None else bytes(codes[cell] for cell in cells)

    def new(self, settings: Settings | None = None) -> Change:
        """Start another game; NetLogo's SETUP. One that was under way goes into the history as abandoned."""
        settings, start = settings or Settings(), self._sitting.recorder.start
        # Following a link twice must not throw away the one try that is ranked.
        if settings.names_a_layout and settings.describe(start) and not self._sitting.is_over:
            return Change(None)
        with self.clock_held():
            record = self._choose(settings)
        return self._replace_game(record)

    def replay(self) -> Change:
        """Start again on the same mines, unranked."""
        return self._replace_game(self._sitting.start_again)

    def play_on(self, record: Record) -> Change:
        """Take up a game that is not over, unranked, with its clock where its last move left it."""
        return self._replace_game(
            replace(record, known_board=True, daily=None, shared=False, inherited_moves=len(record.moves))
        )

    def go(self) -> Change:
        """NetLogo's GO: start the clock and play."""
        if self._sitting.awaits_go:
            self._sitting.clock.run()
            self._save()
        return Change([])

    def open(self, cell: int) -> Change:
        return self._move(MoveKind.OPEN, cell)

    def flag(self, cell: int) -> Change:
        return self._move(MoveKind.FLAG, cell)

    def chord(self, cell: int) -> Change:
        return self._move(MoveKind.CHORD, cell)

    def open_or_chord(self, cell: int) -> Change:
        code = self._sitting.recorder.code(checked_cell(self.board.grid, cell))
        return self._move(MoveKind.CHORD if code <= MAX_NUMBER else MoveKind.OPEN, cell)

    def mark(self, cell: int) -> Change:
        """Take a cell one step round the cycle: flag, question mark, clear."""
        code = self._sitting.recorder.code(checked_cell(self.board.grid, cell))
        return self._move(MoveKind.QUESTION if code in (FLAG, QUESTION) else MoveKind.FLAG, cell)

    def undo(self) -> Change:
        """Take back a move, which unranks the game. A loss that is taken back stays in the history."""
        if not self._sitting.can_undo:
            return Change([])
        was_over = self._sitting.is_over
        move, changed = self._sitting.undo()
        self._note_overlay()
        self._save()
        # A list of the cells to cover again would be a list of the mines.
        return Change(None if was_over else changed, move)

    def position_to_solve(self) -> Position | None:
        """What `computer.think` must answer before the next step, if anything."""
        must_think = self._sitting.takes_moves and self._sitting.decision(self.bot is not None) is None
        return self.position if must_think and self._next_wave() is None else None

    def step(self, thought: Thought | None = None) -> Change:
        """Let the computer make one move, which unranks the game. It never solves anything itself."""
        if not self._sitting.takes_moves:
            return Change([])
        if wave := self._next_wave():
            return replace(self._after(*self._sitting.play_wave(wave)), wave=wave)
        position = self.position
        if thought and (thought.position, thought.position.first_click) == (position, position.first_click):
            self._sitting.computer.learn(thought)
        decision = self._sitting.decision(self.bot is not None)
        if decision is None:
            return Change([])
        self.go()
        return replace(self._move(decision.kind, decision.cell, Mover.COMPUTER), odds=decision.odds)

    def note_help(self, kind: MoveKind) -> Change:
        """Unrank the game for a hint or an analysis, unless there is no open cell to learn from."""
        if self._sitting.status is Status.PLAYING:
            self._sitting.note(kind)
            self._save()
        return Change([])

    def show_overlay(self, on: bool) -> Change:
        """Odds unrank every game in which they are on while a cell is open."""
        self._overlay = on
        self._habits = self._saver.new_habits = replace(self._habits, odds=on)
        self._note_overlay()
        self._save()
        return Change([])

    def share(self) -> Change:
        """The board's code. It gives the mines away, so before the end it unranks the game."""
        code = self._sitting.code()
        if not self._sitting.is_over:
            self._sitting.note(MoveKind.CODE)
            self._saver.note_seen(self._sitting.recorder.start)
            self._save()
        return Change([], code=code)

    def pause(self) -> Change:
        if self._sitting.is_in_progress:
            self._sitting.paused_by_player = True
            self._sitting.clock.stop()
            self._save()
        return Change([])

    def resume(self) -> Change:
        if self._sitting.is_paused:
            self._sitting.paused_by_player = False
            self._sitting.clock.run()
            self._save()
        return Change([])

    def leave(self) -> None:
        """Nobody is looking any more, so the clock stops."""
        if self._sitting.clock.is_running:
            self._sitting.clock.stop()
            self._save()

    def arrive(self) -> None:
        """Somebody is looking, so the clock runs again unless the player paused it."""
        if not self._sitting.paused_by_player:
            self.resume()

    def clock_held(self) -> AbstractContextManager[None]:
        """For time that the player spends waiting for the dealer."""
        return self._sitting.clock.held()

    def rename(self, name: str) -> Change:
        self._player = self._saver.new_name = free_name(self.database, self._profile, name)
        # A name is often set because of the result that is on show.
        if ending := self._sitting.ending:
            ending.entry = replace(ending.entry, player=self._player)
            self._saver.renamed.append(ending)
        self._save()
        return Change([])

    def tick(self) -> None:
        """Save the clock, so that a crash gives back no more than a tick, and retry a save that failed."""
        self._saver.make_durable()
        if self._sitting.clock.is_running or self._saver.trouble:
            self._save()

    def _choose(self, settings: Settings) -> Record:
        record = settings.after(self.usual, self.dealer)
        self._habits = self._saver.new_habits = replace(self._habits, usual=self.usual.after(record))
        return record

    def _begin(self, record: Record) -> None:
        # Odds left on from another game would spend the one try that is ranked.
        self._overlay = self._habits.odds and not record.is_public
        if record.is_public:
            record = replace(record, known_board=record.known_board or self._saver.has_seen(record))
        self._sitting = Sitting(record, self._now_ns)
        if self._sitting.status is Status.PLAYING:
            self._sitting.clock.start_at(record.moves[-1].ms)
            self._note_overlay()

    def _replace_game(self, record: Record) -> Change:
        if self._sitting.status is Status.PLAYING:
            self._end("abandoned", self._sitting.clock.ms)
        self._begin(record)
        self._save()
        return Change(None)

    def _next_wave(self) -> Generation | None:
        return next_wave(self.bot.name, self._sitting.recorder) if self.bot else None

    def _move(self, kind: MoveKind, cell: int, by: Mover = Mover.PLAYER) -> Change:
        sitting, recorder = self._sitting, self._sitting.recorder
        move = Move(sitting.clock.ms, kind, cell := checked_cell(self.board.grid, cell), by)
        if not sitting.takes_moves or sitting.awaits_go:
            return Change([])
        if kind is MoveKind.OPEN and sitting.marked_start not in (None, cell) and recorder.can_open(cell):
            raise RefusedMoveError("this board starts on its marked cell")
        dealt = Dealt(None)
        if deal := recorder.deal_for(kind, cell):
            with self.clock_held():
                dealt = self.dealer(deal)
        return self._after(move, recorder.play(move, dealt.layout), dealt.blunder)

    def _after(self, move: Move, changed: list[int], blunder: Blunder | None = None) -> Change:
        sitting = self._sitting
        if sitting.status is not Status.READY:
            if not sitting.clock.has_started:
                self._use_up_first_try()
            sitting.clock.run()
        if sitting.is_over:
            sitting.clock.stop(at_ms=move.ms)
            sitting.ending = self._end(sitting.status.value, move.ms, blunder)
        self._note_overlay()
        self._save()
        return Change(None if sitting.is_over else changed, move)

    def _use_up_first_try(self) -> None:
        recorder = self._sitting.recorder
        if recorder.start.is_public:
            # Another process may have played it since this game was set up.
            if self._saver.has_seen(recorder.start):
                recorder.note_known_board()
            self._saver.note_seen(recorder.start)

    def _note_overlay(self) -> None:
        if self.wants_odds and MoveKind.OVERLAY not in self._sitting.recorder.kinds:
            self._sitting.note(MoveKind.OVERLAY)

    def _end(self, status: str, ms: int, blunder: Blunder | None = None) -> Ending:
        ending = self._sitting.ended(self._player, status, ms, blunder)
        self._saver.endings.append(ending)
        self._saver.note_seen(self._sitting.recorder.start)
        return ending

    def _save(self) -> None:
        self._saver.save(self._sitting.saved(self.bookmark))
