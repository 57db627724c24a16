"""What each key and click does. The rules are the session's."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from rich.text import Text

from demine.app.classic.session import ClassicSession
from demine.app.classic.settings import Settings
from demine.app.session import NOTHING, Action, Change
from demine.app.words import game_name
from demine.board.grid import is_classic
from demine.coach.hints import HintStage
from demine.errors import DemineError
from demine.game.game import Status
from demine.game.ranking import Category
from demine.game.record import Mover
from demine.game.rules import rules_named
from demine.terminal import words
from demine.terminal.board_view import BoardView
from demine.terminal.chooser import Chooser, Options
from demine.terminal.dialogs import BestTimes, Code, Dialog, Help, Statistics
from demine.terminal.driver import Driver, another_game
from demine.terminal.faces import Odds
from demine.terminal.lattice import Lattice
from demine.terminal.marks import Marks, blamed, steps_of, told
from demine.terminal.mouse import Gesture, Mouse
from demine.terminal.palette import palette_for
from demine.terminal.plan import Plan
from demine.terminal.preferences import Preferences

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
    """Keeps the board's view in step with the session, and holds whatever else is on show."""

    def __init__(self, session: ClassicSession, board: BoardView, colors: int, app: Surroundings) -> None:
        self.session, self.board, self._colors, self._app = session, board, colors, app
        self.driver = Driver(session, self.follow, self.refuse, app.crash)
        self.mouse = Mouse(board, self.play)
        self.preferences = Preferences.read(session.player.host.store.folder)
        self.dialog: Dialog | None = None
        self.question: Question | None = None
        self.notice = self.commentary = self.name = ""
        self.hint: HintStage | None = None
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
                self.session.set_watched(True)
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
        self.follow(NOTHING)

    def play(self, gesture: Gesture, cell: int) -> None:
        session = self.session
        self.question, self.notice = None, "Press g for GO first." if session.state.awaiting_go else ""
        flag = session.mark if self.preferences.question_marks == "on" else session.flag
        moves = {Gesture.CHORD: session.chord, Gesture.FLAG: flag}
        self.driver.move(moves.get(gesture) or partial(session.open, or_chord=True), cell)

    def refuse(self, message: str) -> None:
        self.notice = words.sentence(message)
        self.follow(NOTHING)

    def follow(self, change: Change) -> None:
        session, board, state = self.session, self.board, self.session.state
        scene, overlay = board.scene, self.session.adviser.overlay
        scene.palette = palette_for(self._colors, self.preferences.theme)
        is_new = session.game_id != self._game_id
        if is_new or change.cells != []:
            scene.codes = session.codes()
        if is_new:
            self._set_out()
        scene.status, scene.start = state.status, state.start
        if overlay is not (scene.odds and scene.odds.overlay):
            scene.odds = Odds(overlay) if overlay else None
        board.curtain = "Paused" if state.paused else ""
        board.takes_moves = not (state.result or state.awaiting_go)
        wanted = self.preferences.neighbors
        is_wanted = wanted == "on" or (wanted == "auto" and not is_classic(session.board.grid))
        board.shows_neighbors = is_wanted and self.session.adviser.hint is None
        move = change.move
        if move and move.by is Mover.COMPUTER and move.cell is not None:
            self.commentary = words.commentary(change, scene.codes)
            if not change.wave:
                board.point_at(move.cell)
        elif change.move:
            self.commentary = ""
        if change.code:
            self._open(Code(change.code, self._app.copy_to_clipboard))
        self._tell()
        board.redraw(None if is_new else change.cells)
        self._app.update()

    def _set_out(self) -> None:
        session, board = self.session, self.board
        self._game_id, self.commentary, self.question = session.game_id, "", None
        self.name = game_name(Category.of(session.recorder.start))
        self.mouse.let_go()
        board.chords = rules_named(session.recorder.start.rules).chords
        if board.plan.lattice.grid != session.board.grid:
            board.plan = Plan(Lattice.of(session.board.grid), 2, 1)
            board.cursor = board.plan.lattice.middle()
        if (start := session.state.start) is not None:
            board.cursor = start
        elif session.status is Status.PLAYING:
            board.cursor = session.recorder.last_cell
        self._app.arrange()

    def _tell(self) -> None:
        """Put the hint, or what is said of a loss, into words and onto the board."""
        hint, state, scene = self.session.adviser.hint, self.session.state, self.board.scene
        self.step, self.hint = self.step if hint == self.hint else 0, hint
        if self._told == (subject := (hint, self.step, state.cause, scene.palette.name)):
            return
        self._told = subject
        if self.hint:
            self.telling, scene.marks = told(self.hint, self.step, scene.palette)
            if scene.marks.move is not None and not state.result:
                self.board.cursor = scene.marks.move
            self.board.bring_into_view(scene.marks.subject)
            return
        self.telling, scene.marks = blamed(state.cause, scene.palette) if state.cause else (Text(), Marks())
        self.board.bring_into_view(scene.marks.subject)

    def _commands(self) -> dict[str, Callable[[], object]]:
        session, driver, board = self.session, self.driver, self.board
        return {
            "space": self._open_cell,
            "f": lambda: self.play(Gesture.FLAG, board.cursor),
            "x": lambda: driver.move(session.mark, board.cursor),
            "0": lambda: board.point_at(board.plan.lattice.row_end(board.cursor, is_last=False)),
            "$": lambda: board.point_at(board.plan.lattice.row_end(board.cursor, is_last=True)),
            "u": self._undo,
            "p": self._pause,
            "g": lambda: driver.do(session.go) if session.state.awaiting_go else self._pause_model(),
            "n": partial(self._abandon_for, partial(another_game, session)),
            "f2": lambda: (
                self._abandon_for(partial(another_game, session))
                if self._is_one_try
                else driver.begin(partial(another_game, session))
            ),
            "N": partial(self._abandon_for, session.replay),
            "i": self._next_hint,
            "backspace": self._step_back,
            "escape": self._dismiss,
            "r": self._toggle_odds,
            "w": self._toggle_watching,
            "s": lambda: driver.step() if self._may_unrank("The computer's move") else None,
            "+": partial(driver.change_speed, 1),
            "-": partial(driver.change_speed, -1),
            "b": self._choose_game,
            "t": lambda: self._open(BestTimes(session)),
            "v": self._show_statistics,
            "c": lambda: self._may_unrank("A code gives the mines away, so it") and driver.do(session.share),
            "o": lambda: self._open(Options(session.state.player, self.preferences, self._save_options)),
            "?": lambda: self._open(Help()),
            "q": self._app.exit,
        }

    def _open(self, dialog: Dialog) -> None:
        self.dialog = dialog
        self.driver.stop_watching()
        self.mouse.let_go()
        self.session.set_watched(False)

    def _choose_game(self) -> None:
        chooser = Chooser(self.session, self._begin)
        if self.session.status is Status.PLAYING:
            cost = "ends your one ranked try" if self._is_one_try else "abandons this one"
            chooser.title = f"Another game {cost}"
        self._open(chooser)

    def _begin(self, settings: Settings) -> None:
        self.driver.begin(lambda: self.session.start(settings))

    def _open_cell(self) -> None:
        state = self.session.state
        if state.paused or state.awaiting_go:
            self.driver.do(self.session.resume if state.paused else self.session.go)
        else:
            self.play(Gesture.OPEN, self.board.cursor)

    def _undo(self) -> None:
        session, driver = self.session, self.driver
        if not (session.state.can_undo or driver.is_busy) or driver.is_beginning:
            return
        if not self._is_one_try or self._may_unrank("Undoing"):
            driver.move(lambda _: session.undo(), self.board.cursor)

    def _pause(self) -> None:
        session = self.session
        self.mouse.let_go()
        self.driver.do(lambda: session.resume() if session.state.paused else session.pause())

    def _pause_model(self) -> None:
        """NetLogo's GO is a switch."""
        if rules_named(self.session.recorder.start.rules).waits_for_go:
            self._pause()

    def _next_hint(self) -> None:
        adviser = self.session.adviser
        if self.session.state.paused or adviser.is_finding_hint:
            return
        if self.hint and self.step + 1 < len(steps_of(self.hint)):
            self.step += 1
        elif self.hint and self.hint["last"]:
            self._told = None  # Leads back to the move.
        elif self.hint or self._is_untouched or self._may_unrank("A hint"):
            self.driver.do(self.session.hint)

    def _step_back(self) -> None:
        self.step = max(self.step - 1, 0)

    def _dismiss(self) -> None:
        self.commentary = ""
        self.driver.stop_watching()
        self.driver.give_up_waiting()
        self.driver.do(self.session.dismiss)

    def _toggle_odds(self) -> None:
        session = self.session
        if session.state.overlay or self._may_unrank("Showing the odds"):
            self.driver.do(lambda: session.overlay(not session.state.overlay))

    def _toggle_watching(self) -> None:
        if self.driver.is_watching:
            self.driver.stop_watching()
        elif self._may_unrank("Watching the computer"):
            self.driver.watch()

    def _show_statistics(self) -> None:
        if self.session.state.result is None:
            self.refuse("the statistics come when the game is over")
        else:
            self.driver.review()
            self._open(Statistics(self.driver))

    def _abandon_for(self, command: Action) -> None:
        if self.session.status is not Status.PLAYING or self._agreed == self._key:
            self.driver.begin(command)
        else:
            self.question = Question(self._key, "This game is not over, and will count as abandoned.")

    @property
    def _is_untouched(self) -> bool:
        """Whether nothing is open, and no move that could change that is waiting."""
        return self.session.status is Status.READY and not self.driver.is_busy

    @property
    def _is_one_try(self) -> bool:
        """Whether this game is the only one on its board that can be ranked."""
        setup = self.session.recorder.start
        return bool(setup.daily or setup.shared) and not self.session.state.unranked

    def _may_unrank(self, what: str) -> bool:
        """Asks the first time for each cost, and whenever there is only one try at the board."""
        state, is_one_try = self.session.state, self._is_one_try
        if self.driver.is_beginning:
            return False  # The help would go to the coming game, which may have one try.
        told = replace(self.preferences, help_unranks="known")
        if not self._is_untouched:
            told = replace(told, help_forfeits="known")
        if self._agreed == self._key:
            with suppress(OSError):  # It would only ask once more.
                self._prefer(told)
            return True
        if state.result or state.unranked or (self.preferences == told and not is_one_try):
            return True
        cost = "It stays in your history." if self._is_untouched else "It will count as not won."
        remark = "Only your first try at this board is ranked." if is_one_try else cost
        self.question = Question(self._key, f"{what} will make this game unranked. {remark}")
        return False

    def _save_options(self, name: str, preferences: Preferences) -> None:
        if name != self.session.player.name:
            self.driver.do(lambda: self.session.player.rename(name))
        try:
            self._prefer(preferences)
        except OSError as error:
            self.notice = f"The options could not be saved: {error.strerror}."

    def _prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        preferences.write(self.session.player.host.store.folder)
