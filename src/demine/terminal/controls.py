"""What each key and click does. The rules are the table's."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Protocol

from rich.text import Text

from demine.board.grid import is_classic
from demine.errors import DemineError
from demine.game.game import Status
from demine.game.record import Mover
from demine.game.rules import rules_named
from demine.table.settings import Settings
from demine.table.table import Table
from demine.table.view import Change
from demine.terminal import words
from demine.terminal.board_view import BoardView
from demine.terminal.chooser import Chooser, another_game, Options
from demine.terminal.dialogs import BestTimes, Code, Dialog, Help, Statistics
from demine.terminal.faces import Odds
from demine.terminal.lattice import Lattice
from demine.terminal.marks import Marks, steps_of, told
from demine.terminal.mouse import Gesture, Mouse
from demine.terminal.palette import palette_for
from demine.terminal.plan import Plan
from demine.terminal.preferences import Preferences
from demine.terminal.session import Session

FAR = 10
STEPS = {
    **dict.fromkeys(("left", "h"), (-1, 0, 0)),
    **dict.fromkeys(("right", "l"), (1, 0, 0)),
    **dict.fromkeys(("up", "k"), (0, -1, 0)),
    **dict.fromkeys(("down", "j"), (0, 1, 0)),
    **dict.fromkeys(("<", "["), (0, 0, -1)),
    **dict.fromkeys((">", "]"), (0, 0, 1)),
    **dict.fromkeys(("shift+up", "pageup", "ctrl+u"), (0, -FAR, 0)),
    **dict.fromkeys(("shift+down", "pagedown", "ctrl+d"), (0, FAR, 0)),
    "shift+left": (-FAR, 0, 0),
    "shift+right": (FAR, 0, 0),
}
SAME_AS = {"enter": "space", "m": "f", "H": "i", "f1": "?", "f3": "N", "home": "0", "end": "$", "=": "+"}
MOST_COUNT_DIGITS = 4


class Surroundings(Protocol):
    def arrange(self) -> None: ...
    def update(self) -> None: ...
    def crash(self, error: BaseException) -> None: ...
    def copy_to_clipboard(self, text: str) -> None: ...
    def exit(self) -> None: ...


class Question(NamedTuple):
    """Pressing the key again says yes."""

    key: str
    text: str


class Controls:
    """Keeps the board's view in step with the table, and holds whatever else is on show."""

    def __init__(self, table: Table, board: BoardView, colors: int, app: Surroundings) -> None:
        self.table, self.board, self._colors, self._app = table, board, colors, app
        self.session = Session(table, self.follow, self.refuse, app.crash)
        self.mouse = Mouse(board, self.play)
        self.preferences = Preferences.read(table.database.path.parent)
        self.dialog: Dialog | None = None
        self.question: Question | None = None
        self.notice = self.commentary = self.name = ""
        self.hint: dict[str, Any] | None = None
        self.step = 0
        self.telling = Text()
        """The hint or the verdict, with letters for its cells."""
        self._told: object = None
        self._game_id = self._count = self._key = ""
        self._agreed: str | None = None

    def press(self, key: str) -> None:
        if self.dialog:
            dialog = self.dialog
            dialog.press(key)
            if dialog.is_done:
                self.dialog = None
                self.table.arrive()
        elif key.isascii() and key.isdigit() and (self._count or key != "0"):
            self._count = (self._count + key)[:MOST_COUNT_DIGITS]
        else:
            self._key, count, self._count = SAME_AS.get(key, key), int(self._count or 1), ""
            self._agreed = self.question.key if self.question else None
            self.question, self.notice = None, ""
            if key in STEPS:
                board = self.board
                board.point_at(board.plan.lattice.moved(board.cursor, *(count * step for step in STEPS[key])))
            elif command := self._commands().get(self._key):
                try:
                    command()
                except DemineError as error:
                    self.refuse(str(error))
        self.follow(Change([]))

    def play(self, gesture: Gesture, cell: int) -> None:
        table = self.table
        self.question, self.notice = None, "Press g for GO first." if table.state.awaiting_go else ""
        flag = table.mark if self.preferences.question_marks == "on" else table.flag
        moves = {Gesture.OPEN: table.open_or_chord, Gesture.CHORD: table.chord, Gesture.FLAG: flag}
        self.session.move(moves[gesture], cell)

    def refuse(self, message: str) -> None:
        self.notice = words.sentence(message)
        self.follow(Change([]))

    def follow(self, change: Change) -> None:
        if self.dialog:
            self.table.leave()  # A move that was waiting for the dealer may have started the clock.
        table, board, state = self.table, self.board, self.table.state
        scene, overlay = board.scene, self.session.adviser.overlay
        scene.palette = palette_for(self._colors, self.preferences.theme)
        is_new = table.game_id != self._game_id
        if is_new or change.cells != []:
            scene.codes = table.codes()
        if is_new:
            self._set_out()
        scene.status, scene.start = state.status, state.start
        if overlay is not (scene.odds and scene.odds.overlay):
            scene.odds = Odds(overlay) if overlay else None
        board.curtain = "Paused" if state.paused else ""
        board.takes_moves = not (state.result or state.awaiting_go)
        wanted = self.preferences.neighbors
        is_wanted = wanted == "on" or (wanted == "auto" and not is_classic(table.board.grid))
        board.shows_neighbors = is_wanted and self.session.adviser.hint is None
        if change.move and change.move.by is Mover.COMPUTER and change.move.cell is not None:
            self.commentary = words.commentary(change, scene.codes)
            if not change.wave:
                board.point_at(change.move.cell)
        elif change.move:
            self.commentary = ""
        if change.code:
            self._open(Code(change.code, self._app.copy_to_clipboard))
        self._tell()
        board.redraw(None if is_new else change.cells)
        self._app.update()

    def _set_out(self) -> None:
        table, board = self.table, self.board
        self._game_id, self.commentary, self.question = table.game_id, "", None
        self.name = words.category_name(table.category)
        self.mouse.let_go()
        board.chords = rules_named(table.setup.rules).chords
        if board.plan.lattice.grid != table.board.grid:
            board.plan = Plan(Lattice.of(table.board.grid), 2, 1)
            board.cursor = board.plan.lattice.middle()
        if (start := table.state.start) is not None:
            board.cursor = start
        elif table.status is Status.PLAYING:
            board.cursor = table.last_cell
        self._app.arrange()

    def _tell(self) -> None:
        """Put the hint, or what is said of a loss, into words and onto the board."""
        hint, state, scene = self.session.adviser.hint, self.table.state, self.board.scene
        self.step, self.hint = self.step if hint == self.hint else 0, hint
        debrief = self.session.debrief if state.status is Status.LOST else None
        blunder = state.result.blunder if state.result else None
        if self._told == (subject := (hint, self.step, debrief, blunder, scene.palette.name)):
            return
        self._told, grid = subject, self.table.board.grid
        if self.hint:
            self.telling, scene.marks = told(self.hint, self.step, grid, scene.palette)
            if scene.marks.move is not None:
                self.board.cursor = scene.marks.move
            self.board.bring_into_view(scene.marks.subject)
            return
        scene.marks = Marks(safe=set(blunder.safe if blunder else ()))
        verdict = debrief if isinstance(debrief, str) else debrief.verdict if debrief else ""
        self.telling = scene.marks.lettered(verdict or (blunder.text if blunder else ""), grid, scene.palette)
        self.board.bring_into_view(scene.marks.subject)

    def _commands(self) -> dict[str, Callable[[], object]]:
        table, session, board = self.table, self.session, self.board
        return {
            "space": self._open_cell,
            "f": lambda: self.play(Gesture.FLAG, board.cursor),
            "x": lambda: session.move(table.mark, board.cursor),
            "0": lambda: board.point_at(board.plan.lattice.row_end(board.cursor, is_last=False)),
            "$": lambda: board.point_at(board.plan.lattice.row_end(board.cursor, is_last=True)),
            "u": self._undo,
            "p": self._pause,
            "g": lambda: session.do(table.go) if table.state.awaiting_go else self._pause_model(),
            "n": partial(self._abandon_for, partial(another_game, table)),
            "f2": lambda: (
                self._abandon_for(table.new)
                if self._is_one_try
                else session.begin(partial(another_game, table))
            ),
            "N": partial(self._abandon_for, table.replay),
            "i": self._next_hint,
            "backspace": self._step_back,
            "escape": self._put_away,
            "r": self._toggle_odds,
            "w": self._toggle_watching,
            "s": lambda: session.step() if self._may_unrank("The computer's move") else None,
            "+": partial(session.change_speed, 1),
            "-": partial(session.change_speed, -1),
            "b": self._choose_game,
            "t": lambda: self._open(BestTimes(table)),
            "v": self._show_statistics,
            "c": lambda: self._may_unrank("A code gives the mines away, so it") and session.do(table.share),
            "o": lambda: self._open(Options(table.state.player, self.preferences, self._save_options)),
            "?": lambda: self._open(Help()),
            "q": self._app.exit,
        }

    def _open(self, dialog: Dialog) -> None:
        self.dialog = dialog
        self.session.stop_watching()
        self.mouse.let_go()
        self.table.leave()

    def _choose_game(self) -> None:
        chooser = Chooser(self.table, self._begin)
        if self._is_one_try and self.table.status is Status.PLAYING:
            chooser.title = "Another game ends your one ranked try"
        self._open(chooser)

    def _begin(self, settings: Settings) -> None:
        self.session.begin(lambda: self.table.new(settings))

    def _open_cell(self) -> None:
        state = self.table.state
        if state.paused or state.awaiting_go:
            self.session.do(self.table.resume if state.paused else self.table.go)
        else:
            self.play(Gesture.OPEN, self.board.cursor)

    def _undo(self) -> None:
        table, session = self.table, self.session
        if not (table.state.can_undo or session.is_busy) or session.is_beginning:
            return
        if not self._is_one_try or self._may_unrank("Undoing"):
            session.move(lambda _: table.undo(), self.board.cursor)

    def _pause(self) -> None:
        table = self.table
        self.mouse.let_go()
        self.session.do(lambda: table.resume() if table.state.paused else table.pause())

    def _pause_model(self) -> None:
        """NetLogo's GO is a switch."""
        if rules_named(self.table.setup.rules).waits_for_go:
            self._pause()

    def _next_hint(self) -> None:
        adviser = self.session.adviser
        if self.table.state.paused or adviser.is_finding_hint:
            return
        if self.hint and self.step + 1 < len(steps_of(self.hint)):
            self.step += 1
        elif self.hint and self.hint["last"]:
            self._told = None  # Leads back to the move.
        elif self.hint or self._is_untouched or self._may_unrank("A hint"):
            self.session.do(adviser.next_hint)

    def _step_back(self) -> None:
        self.step = max(self.step - 1, 0)

    def _put_away(self) -> None:
        self.commentary = ""
        self.session.stop_watching()
        self.session.give_up_waiting()
        self.session.do(self.session.adviser.dismiss_hint)

    def _toggle_odds(self) -> None:
        table = self.table
        if table.state.overlay or self._may_unrank("Showing the odds"):
            self.session.do(lambda: table.show_overlay(not table.state.overlay))

    def _toggle_watching(self) -> None:
        if self.session.is_watching:
            self.session.stop_watching()
        elif self._may_unrank("Watching the computer"):
            self.session.watch()

    def _show_statistics(self) -> None:
        if self.table.state.result is None:
            self.refuse("the statistics come when the game is over")
        else:
            self.session.review()
            self._open(Statistics(self.session))

    def _abandon_for(self, command: Callable[[], Change]) -> None:
        if self.table.status is not Status.PLAYING or self._agreed == self._key:
            self.session.begin(command)
        else:
            self.question = Question(self._key, "This game is not over, and will count as abandoned.")

    @property
    def _is_untouched(self) -> bool:
        """Whether nothing is open, and no move that could change that is waiting."""
        return self.table.status is Status.READY and not self.session.is_busy

    @property
    def _is_one_try(self) -> bool:
        """Whether this game is the only one on its board that can be ranked."""
        setup = self.table.setup
        return bool(setup.daily or setup.shared) and not self.table.state.unranked

    def _may_unrank(self, what: str) -> bool:
        """Asks the first time, and whenever there is only one try at the board."""
        state, is_one_try = self.table.state, self._is_one_try
        if self.session.is_beginning:
            return False  # The help would go to the coming game, which may have one try.
        if self._agreed == self._key:
            with suppress(OSError):  # It would only ask once more.
                self._prefer(replace(self.preferences, help_unranks="known"))
            return True
        if state.result or state.unranked or (self.preferences.help_unranks == "known" and not is_one_try):
            return True
        remark = "Only your first try at this board is ranked." if is_one_try else "It stays in your history."
        self.question = Question(self._key, f"{what} will make this game unranked. {remark}")
        return False

    def _save_options(self, name: str, preferences: Preferences) -> None:
        self.session.do(lambda: self.table.rename(name))
        try:
            self._prefer(preferences)
        except OSError as error:
            self.notice = f"The options could not be saved: {error.strerror}."

    def _prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        preferences.write(self.table.database.path.parent)
