"""A game of Minesweeper in progress, and the commands that every front end gives it."""

import asyncio
import secrets
from contextlib import ExitStack, suppress
from copy import copy
from dataclasses import replace
from datetime import date

from demine.app.classic.adviser import Adviser, News
from demine.app.classic.ending import Ending
from demine.app.classic.saving import Saver
from demine.app.classic.settings import Settings
from demine.app.classic.view import OddsReport, State, View, codes_of, view_of, with_change
from demine.app.limits import check_board
from demine.app.mouse_paths import MousePath, path_to_keep
from demine.app.player import Player
from demine.app.registry import Refusal, Reply, Request, command
from demine.app.session import MOVE_PATIENCE_SECONDS, NOTHING, Change, Receipts, Session, seed_of
from demine.board.board import Board
from demine.board.checks import plural
from demine.board.codes import FLAG, MAX_NUMBER, QUESTION
from demine.board.first_click import FirstClick
from demine.board.grid import checked_cell
from demine.coach.computer import Computer, moves_of, without_flags
from demine.coach.hints import Hint
from demine.coach.overlay import Overlay
from demine.dealing.bbbv_range import BbbvRange
from demine.dealing.ranged import RangedBoards
from demine.errors import DemineError, RefusedMoveError
from demine.game.daily import checked_day, daily_record
from demine.game.deals import DealResult, deal_here
from demine.game.game import Status
from demine.game.modes import Mode, difficulty_in, redraws
from demine.game.ranking import FORFEITED, entry_of, is_forfeited, why_unranked
from demine.game.record import Move, MoveKind, Mover, Record
from demine.game.recorder import Recorder
from demine.game.replay import plain_text
from demine.game.sharing import SharedBoard, board_in
from demine.game.usual import UsualSettings
from demine.players.automaton import Generation
from demine.storage.slots import RESTORED_MARK, SavedGame

# How long a later message waits for a step of the computer's, and a new game for the first click's deal.
STEP_PATIENCE_SECONDS = 0.15
DEAL_PATIENCE_SECONDS = 0.25
# By then a player is thinking, and does not feel a worker start.
WARM_UP_AFTER_MS = 1_000
NEW_GAME = Change(None, is_new_game=True)


class ClassicSession(Session):
    KEPT_SECONDS = 600
    """A game that has ended is not shown again once it is closed, so this outlasts a look at its review."""

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.adviser = Adviser(player, self._hear)
        self.bot_name = player.host.bot.name if player.host.bot and not player.is_guest else None
        self._warming: asyncio.Task[None] | None = None
        self._overlay = False
        self._ending: Ending | None = None

    async def load(self, settings: Settings | None = None) -> None:
        """Return to a game in progress that fits the settings, or else begin one."""
        settings = settings or Settings()
        slot, saved = self.player.store.take_slot(settings.match)
        with ExitStack() as on_failure:
            on_failure.callback(slot.release)
            self._saver = Saver(self.player, slot)
            suits = saved is not None and settings.match(saved.start)
            if self._saver.habits.usual is None:
                self._saver.habits = replace(self._saver.habits, usual=self.player.store.profile.usual())
                # A board that 1.0.0 set up for somebody who never played has the old first click.
                suits &= not self.usual.opens_by_default
            if saved and suits and (saved.clock_ms is None or saved.in_progress):
                self._take_up(saved.record, saved.game_id, saved.clock_ms, saved.paused)
                # Odds that were switched on in another game must not unrank this one.
                is_untouched = self.status is Status.READY and not saved.start.is_public
                self._overlay = self._saver.habits.odds and (
                    is_untouched or MoveKind.OVERLAY in self.recorder.kinds
                )
            else:
                self._begin(await self._choose(settings))
            self.receipts, self.is_loaded = Receipts(saved.receipts if saved and suits else ""), True
            on_failure.pop_all()

    def close(self, patience: float = MOVE_PATIENCE_SECONDS) -> None:
        self.adviser.close()
        if self._warming:
            self._warming.cancel()
        try:
            super().close(patience)
        finally:
            if self.is_loaded:
                self._saver.slot.release()

    def tick(self) -> None:
        super().tick()
        if self.is_loaded and self._is_timed and self.clock.ms >= WARM_UP_AFTER_MS:
            self.adviser.warm_up()

    @property
    def board(self) -> Board:
        return self.recorder.game.board

    @property
    def status(self) -> Status:
        return self.recorder.game.status

    @property
    def usual(self) -> UsualSettings:
        return self._saver.habits.usual or self.player.store.profile.usual()

    @property
    def wants_odds(self) -> bool:
        return self._overlay and self.status is Status.PLAYING

    @property
    def state(self) -> State:
        recorder = self.recorder
        return State(
            game=self.game_id,
            status=self.status,
            mines_left=recorder.game.mines_left,
            flags=recorder.flag_count,
            clicks=recorder.clicks,
            clock_ms=self.clock.ms,
            running=self.clock.is_running,
            paused=self.is_paused,
            awaiting_go=self._awaits_go,
            can_undo=self._can_undo,
            start=self.recorder.marked_start,
            prior=recorder.prior,
            overlay=self._overlay,
            unranked=self._unranked,
            player=self.player.name,
            trouble=self.trouble,
            result=self._ending.result() if self._ending else None,
            hint=self.adviser.hint,
            thinking=self.adviser.is_finding_hint,
            cause=self.adviser.cause if self.status is Status.LOST else None,
            bot=self.bot_name and plain_text(self.bot_name),
        )

    def codes(self) -> bytes:
        return codes_of(self.recorder, self.adviser)

    def update(self, change: Change) -> State:
        state = with_change(self.state, change, self.recorder, self.adviser)
        return self._view(state) if change.is_new_game else state

    def greeting(self) -> list[Reply]:
        odds = self.adviser.overlay
        return [*super().greeting(), *([OddsReport(self.game_id, odds)] if odds else [])]

    def next_greeting(self) -> View:
        """What a page would be told first if the application started again now, with its clock standing."""
        session: ClassicSession = copy(self)
        if self._is_over:
            session._take_up(Settings().after(self.usual), "next", None)
        state = session.state
        state.cells, state.paused, state.running = session.codes(), session._is_paused_by_player, False
        state.hint, state.thinking, state.trouble = None, False, None
        return session._view(state)

    def patience(self, running: Request, waiting: Request | None) -> float | None:
        doing, wanted = running.command.name, waiting and waiting.command.name
        if doing == "step":
            return None if wanted == "step" else STEP_PATIENCE_SECONDS
        # A game that has not begun is not missed, so its first click need not hold up the next game.
        is_first_click = doing == "open" and self.status is Status.READY
        return DEAL_PATIENCE_SECONDS if is_first_click and wanted in ("new", "replay") else None

    @command("player")
    async def new(
        self,
        board: str | None = None,
        rules: str | None = None,
        first_click: str | None = None,
        seed: str | None = None,
        mode: str | None = None,
        difficulty: str | None = None,
        daily: bool = False,
        day: date | None = None,
        code: str | None = None,
        bbbv_range: str | None = None,
    ) -> Change:
        """`daily` asks for today's board, and `day` for that of another day."""
        is_guest, today = self.player.is_guest, self.player.host.clock.today()
        if code is not None and (named := board_in(code)):
            check_board(named, is_guest)
        wanted = None if board is None else check_board(Board.parse(board), is_guest)
        rule = None if first_click is None else FirstClick(first_click)
        settings = Settings(
            wanted,
            rules,
            self.usual.chosen_in_form(rule, wanted) if rule and wanted else rule,
            seed_of(seed),
            None if mode is None else Mode(mode),
            difficulty_in(Mode.NO_GUESS, difficulty),
            checked_day(day, today) if day else today if daily else None,
            None if code is None else SharedBoard.parse(code),
            None if bbbv_range is None else BbbvRange.parse(bbbv_range),
        )
        return await self.start(settings)

    async def start(self, settings: Settings | None = None) -> Change:
        """Begin another game; NetLogo's SETUP. One that was under way goes into the history as abandoned."""
        settings = settings or Settings()
        # Following a link twice must not throw away the one try that is ranked.
        is_one_try = settings.daily or settings.shared
        if is_one_try and settings.match(self.recorder.start) and not self._is_over:
            return NEW_GAME
        return self._replace_game(await self._choose(settings))

    @command("player")
    def replay(self) -> Change:
        """Start again on the same mines, unranked."""
        start = self.recorder.start
        is_known = start.known_board or (
            self.clock.has_started if start.is_public else start.layout is not None
        )
        return self._replace_game(replace(start, known_board=is_known, earlier_layouts=(), inherited_moves=0))

    def play_on(self, record: Record) -> Change:
        """Take up a game that is not over, unranked, with its clock where its last move left it."""
        inherited = len(record.moves)
        return self._replace_game(
            replace(record, known_board=True, daily=None, shared=False, inherited_moves=inherited)
        )

    @command()
    def go(self) -> None:
        """NetLogo's GO: start the clock and play."""
        if self._awaits_go:
            self.clock.run()

    @command()
    async def open(self, cell: int, or_chord: bool = False, path: MousePath = "") -> Change:
        """With `or_chord`, chord instead if the cell is a number by now, which a fast page may not know."""
        is_chord = or_chord and self._code(cell) <= MAX_NUMBER
        return await self._move(MoveKind.CHORD if is_chord else MoveKind.OPEN, cell, path=path)

    @command()
    async def flag(self, cell: int, path: MousePath = "") -> Change:
        return await self._move(MoveKind.FLAG, cell, path=path)

    @command()
    async def chord(self, cell: int, path: MousePath = "") -> Change:
        return await self._move(MoveKind.CHORD, cell, path=path)

    @command()
    async def mark(self, cell: int, path: MousePath = "") -> Change:
        """Take a cell one step round the cycle: flag, question mark, clear."""
        is_marked = self._code(cell) in (FLAG, QUESTION)
        return await self._move(MoveKind.QUESTION if is_marked else MoveKind.FLAG, cell, path=path)

    @command()
    def undo(self) -> Change:
        """Take back a move, which unranks the game. A loss that is taken back stays in the history."""
        if not self._can_undo:
            return NOTHING
        was_over = self._is_over
        changed = self.recorder.play(move := Move(self.clock.ms, MoveKind.UNDO))
        # The computer must forget what the undone move showed.
        self._ending, self._computer = None, Computer(self.bot_name)
        # A list of the cells to cover again would be a list of the mines.
        return Change(None if was_over else changed, move)

    @command()
    def hint(self) -> Change:
        """Ask for a hint, or for its next stage. After a loss, that is the reason for it."""
        if self.status is Status.LOST:
            self.adviser.explain_loss()
            return Change(None)
        if self._takes_moves:
            self.adviser.next_hint()
        return NOTHING

    @command()
    def dismiss(self) -> Change:
        self.adviser.drop("hint")
        return Change(None) if self.status is Status.LOST else NOTHING

    @command("player")
    def cancel(self) -> Change:
        self.adviser.drop("thought")
        return NOTHING

    @command()
    def analyse(self) -> None:
        self._note_help(MoveKind.ANALYSIS)

    @command("player")
    def overlay(self, on: bool) -> None:
        """Odds unrank every game in which they are on while a cell is open."""
        self._overlay = on
        self._saver.habits = replace(self._saver.habits, odds=on)

    @command()
    def share(self) -> Change:
        """The board's code. It gives the mines away, so before the end it unranks the game."""
        if redraws(self.recorder.game.mode) and not self._is_over:
            raise RefusedMoveError("the mines can still move in this mode; share the board once it is over")
        if (shared := self.recorder.shared_board) is None:
            raise RefusedMoveError("the mines are laid at the first click, so open a cell before sharing")
        if not self._is_over:
            self.recorder.play(Move(self.clock.ms, MoveKind.CODE))
            self._saver.note_seen(self.recorder.start)
        return Change([], code=str(shared))

    async def prepare(self, request: Request) -> bool:
        return request.command.name != "step" or await self.think()

    async def think(self) -> bool:
        """Let the computer work out its next step. False if another command changes the position first."""
        if self._takes_moves and self._computer.decide(self.recorder) is None:
            computer, thought = self._computer, await self.adviser.thought()
            if not thought or thought.position != without_flags(self.recorder.position):
                return False
            computer.learn(thought)
        return True

    @command()
    async def step(self) -> Change:
        """Let the computer make one move, if it has thought of one, which unranks the game."""
        decision = self._computer.decide(self.recorder) if self._takes_moves else None
        if decision is None:
            return NOTHING
        if isinstance(decision, Generation):
            # These moves are proven, so no mode deals again for them.
            ms, changed = self.clock.ms, set[int]()
            for kind, cell in moves_of(decision, self.recorder):
                changed.update(self.recorder.play(move := Move(ms, kind, cell, Mover.COMPUTER)))
            return replace(self._after(move, sorted(changed)), wave=decision)
        self.go()
        return replace(await self._move(decision.kind, decision.cell, Mover.COMPUTER), odds=decision.odds)

    @property
    def _is_over(self) -> bool:
        return self.recorder.game.is_over

    @property
    def _is_timed(self) -> bool:
        return self.clock.has_started and not self._is_over

    @property
    def _takes_moves(self) -> bool:
        return not (self._is_over or self.is_paused)

    @property
    def _awaits_go(self) -> bool:
        return self.recorder.rules.waits_for_go and not self.clock.has_started

    @property
    def _can_undo(self) -> bool:
        return self.recorder.can_undo and not self.is_paused and self.status is not Status.WON

    @property
    def _is_past_day(self) -> bool:
        day = self.recorder.start.daily
        return day is not None and day < self.player.host.clock.today()

    @property
    def _unranked(self) -> tuple[str, ...]:
        """A daily board is ranked only if it is begun on its own day. Later it counts as a known one."""
        reasons = why_unranked(self.recorder)
        if self._is_past_day and (self.recorder.start.known_board or not self.clock.has_started):
            return "past_day", *(reason for reason in reasons if reason != "known_board")
        return reasons

    @property
    def _unsaved(self) -> str:
        count = len(self._saver.endings)
        return super()._unsaved + (f" and {plural(count, 'finished game')}" if count else "")

    def _code(self, cell: int) -> int:
        return self.recorder.code(checked_cell(self.board.grid, cell))

    def _view(self, state: State) -> View:
        return view_of(state, self.recorder.start, self.usual)

    async def _choose(self, settings: Settings) -> Record:
        """The start of the new game. Only a daily board has to be dealt before the first click."""
        run = self.player.run
        with self.clock.held():
            if settings.daily:
                record = await run("deal", daily_record, settings.board or self.usual.board, settings.daily)
            elif settings.shared and settings.shared.mode is Mode.NO_GUESS:
                record = (await run("deal", SharedBoard.checked, settings.shared)).record()
            else:
                record = settings.after(self.usual)
            if settings.bbbv_range:
                await run("deal", RangedBoards.check, record.ranged_boards)
        self._saver.habits = replace(self._saver.habits, usual=self.usual.after(record))
        return record

    def _take_up(self, record: Record, game_id: str, clock_ms: int | None, is_paused: bool = False) -> None:
        self.recorder, self._computer = Recorder(record), Computer(self.bot_name)
        self._ending = None
        self._reset(game_id, clock_ms, is_paused)
        if (record.mode is not Mode.PLAIN or record.bbbv_range) and self._warming is None:
            self._warming = asyncio.create_task(self._warm_up())

    async def _warm_up(self) -> None:
        """Start the dealer while the player is still reaching for the first cell."""
        with suppress(DemineError):  # The first real deal reports any failure.
            await self.player.run("deal", DealResult, None)

    def _begin(self, record: Record) -> None:
        if record.is_public:
            record = replace(record, known_board=record.known_board or self._saver.has_seen(record))
        self._take_up(record, secrets.token_hex(8), None)
        # Odds left on from another game would spend the one try that is ranked.
        self._overlay = self._saver.habits.odds and not record.is_public
        if self.status is Status.PLAYING:
            self.clock.stop_at(record.moves[-1].ms)

    def _replace_game(self, record: Record) -> Change:
        # Undoing every move does not take back a game that has to count.
        if self.status is Status.PLAYING or (self.status is Status.READY and is_forfeited(self.recorder)):
            self._end(self.clock.ms)
        self._begin(record)
        return NEW_GAME

    async def _move(self, kind: MoveKind, cell: int, by: Mover = Mover.PLAYER, path: str = "") -> Change:
        start = self.recorder.start
        if start.is_public and not self._unranked and self._saver.was_shown(start):
            self._note_help(MoveKind.ANALYSIS)
        move = Move(
            self.clock.ms,
            kind,
            cell := checked_cell(self.board.grid, cell),
            by,
            path_to_keep(self.recorder, path),
        )
        if not self._takes_moves or self._awaits_go:
            return NOTHING
        if (
            kind is MoveKind.OPEN
            and self.recorder.marked_start not in (None, cell)
            and self.recorder.can_open(cell)
        ):
            raise RefusedMoveError("this board starts on its marked cell")
        dealt = DealResult(None)
        if deal := self.recorder.deal_for(kind, cell):
            try:
                with self.clock.held():
                    dealt = await self.player.run("deal", deal_here, deal)
            except asyncio.CancelledError:
                # In mid-game a wait suggests a mine, so a click that is taken back has been a hint.
                self._note_help(MoveKind.HINT)
                raise
        return self._after(move, self.recorder.play(move, dealt.layout))

    def _after(self, move: Move, changed: list[int]) -> Change:
        recorder = self.recorder
        if self.status is not Status.READY and not self.clock.has_started:
            self.clock.run()
            if recorder.start.is_public:
                # Another process may have played it since this game was set up.
                if self._is_past_day or self._saver.has_seen(recorder.start):
                    recorder.note_known_board()
                self._saver.note_seen(recorder.start)
        self._note_odds(move.ms)
        if self._is_over:
            self.clock.stop_at(move.ms)
            self._ending = self._end(move.ms)
        return Change(None if self._is_over else changed, move)

    def _end(self, ms: int) -> Ending:
        recorder = self.recorder
        entry = entry_of(recorder, self.player.name, self.player.host.clock.unix_ms(), ms)
        entry = replace(entry, unranked=(*self._unranked, *[FORFEITED] * is_forfeited(recorder)))
        ending = Ending(f"{self.game_id}:{len(recorder.moves)}", entry, recorder.record)
        self._saver.endings.append(ending)
        self._saver.note_seen(recorder.start)
        self._needs_sync = True
        return ending

    def _note_help(self, kind: MoveKind) -> None:
        """Unrank the game, unless there is no open cell to learn from."""
        if self.status is Status.PLAYING:
            self.recorder.play(Move(self.clock.ms, kind))

    def _note_odds(self, ms: int) -> None:
        if self.wants_odds and MoveKind.OVERLAY not in self.recorder.kinds:
            self.recorder.play(Move(ms, MoveKind.OVERLAY))

    def _hear(self, news: News) -> None:
        if isinstance(news, Hint):
            self._note_help(MoveKind.HINT)
            self._save()
        self.tell(OddsReport(self.game_id, news) if isinstance(news, Overlay) else self.update(NOTHING))
        if isinstance(news, DemineError):
            self.tell(Refusal(self.player.explain(news)))

    def _settle(self) -> None:
        self._note_odds(self.clock.ms)
        super()._settle()
        self.adviser.follow(self.game_id, self.recorder, self.wants_odds)

    def _take_up_restored(self) -> bool:
        usual = self.usual
        self._saver.reload_habits()
        if self._is_timed:
            return False
        slot, saved = self.player.store.take_slot(lambda record: True)
        if saved and saved.in_progress and RESTORED_MARK in saved.game_id:
            self._saver.slot.release()
            self._saver.slot, self._overlay = slot, False
            self._take_up(saved.record, saved.game_id, saved.clock_ms, saved.paused)
            return True
        slot.release()
        is_outdated = self.usual != usual and self.recorder.start.layout is None and not self.recorder.moves
        if is_outdated:
            self._begin(Settings().after(self.usual))
        return is_outdated

    def _sign_result(self) -> None:
        if ending := self._ending:
            ending.entry = replace(ending.entry, player=self.player.name)
            self._saver.renamed.append(ending)

    def _write(self, patience: float) -> None:
        clock = self.clock.ms if self.clock.has_started else None, self._is_paused_by_player, self._is_timed
        game = SavedGame(self.game_id, self.recorder.start, self.recorder.moves, *clock, str(self.receipts))
        self._saver.write(game, patience)
