"""The forms for a new game and for the options."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from demine.app.classic.session import ClassicSession
from demine.app.classic.settings import Settings
from demine.app.host import Clock
from demine.app.words import DIFFICULTY_NOTES, FIRST_CLICK_NAMES, MODE_NAMES, MODE_NOTES, NEIGHBORHOOD_NAMES
from demine.board.board import NAMED_BOARDS, Board, level_of
from demine.board.first_click import FirstClick
from demine.board.levels import LEVELS, levels_of
from demine.board.shapes import SHAPES
from demine.dealing.bbbv_range import ANY_BBBV, BbbvRange
from demine.dealing.difficulty import Difficulty
from demine.formats.playable import named_board, names_a_layout
from demine.game.modes import Mode, first_click_in, first_clicks_of, redraws
from demine.game.player_names import checked_name
from demine.game.rules import CLASSIC, NETLOGO
from demine.game.sharing import SharedBoard
from demine.terminal.driver import drawable_usual
from demine.terminal.forms import Field, Form
from demine.terminal.lattice import Lattice
from demine.terminal.preferences import CHOICES, Preferences

USUAL, CUSTOM, ANY, DAILY = "usual", "custom", "any", "daily"
GAMES = {CLASSIC.name: "Random", DAILY: "Daily board", NETLOGO.name: "NetLogo model"}


def _titled(names: Iterable[str]) -> dict[str, str]:
    return {str(name): name.capitalize() for name in names}


@cache
def drawable_shapes() -> list[str]:
    return [name for name in SHAPES if Lattice.find(Board.parse(f"{name}:{LEVELS[0]}").grid)]


class Chooser(Form):
    title = "New game"
    action = "play"

    def __init__(self, session: ClassicSession, begin: Callable[[Settings], None]) -> None:
        self._begin = begin
        self._usual = setup = drawable_usual(session)
        board = setup.board
        shapes = {name: SHAPES[name].title for name in (*drawable_shapes(), board.grid.shape)}
        self._shape = Field("Shape", board.grid.shape, shapes, "The browser has more shapes.")
        self._neighbors = Field(
            "Neighbours", board.grid.neighborhood or USUAL, None, "Which cells a number counts."
        )
        self._level = Field("Level", level_of(board) or CUSTOM, _titled((*LEVELS, CUSTOM)))
        self._size = Field(
            "Size",
            str(board).rpartition(":")[2],
            None,
            "Width, height and mines, as in 20x10/30. Ctrl+U clears the line.",
        )
        self._game = Field(
            "Game", setup.rules, GAMES, "The daily board is the same for everyone, and needs no guess."
        )
        self._mode = Field("Mode", setup.mode, {mode: MODE_NAMES[mode] for mode in Mode})
        self._difficulty = Field(
            "Difficulty",
            setup.difficulty or ANY,
            _titled((ANY, *Difficulty)),
        )
        self._first_click = Field("First click", setup.classic_first_click)
        self._usual_range = str(setup.bbbv_range)
        self._bbbv = Field(
            "3BV", self._usual_range, None, "The clicks a board needs, such as 30-40 or 30+. Empty means any."
        )
        self._code = Field("Or a code", "", None, "Paste a friend's code or link.")
        self._settings = (
            *(self._shape, self._neighbors, self._level, self._size),
            *(self._game, self._mode, self._difficulty, self._first_click, self._bbbv),
        )
        super().__init__(*self._settings, self._code)
        self.changed(self._code)

    @property
    def _kind(self) -> str:
        return self._shape.value + ("" if self._neighbors.value == USUAL else f"+{self._neighbors.value}")

    def changed(self, field: Field) -> None:
        shape, level, game = SHAPES[self._shape.value], self._level, self._game.value
        self._neighbors.offer(
            {name or USUAL: NEIGHBORHOOD_NAMES[name] for name in ("", *shape.neighborhoods)}
        )
        if field is self._size:
            level.value = CUSTOM
        elif field is self._shape and level.value == CUSTOM:
            level.value = LEVELS[0]
        elif field is self._game and game == NETLOGO.name:
            level.value, self._size.value = CUSTOM, NAMED_BOARDS[NETLOGO.name]
        if (
            field in (self._shape, self._neighbors, level, self._size)
            and self._bbbv.value == self._usual_range
        ):
            # A range suits only the board that it was chosen for.
            self._bbbv.value = ""
        if level.value != CUSTOM:
            self._size.value = levels_of(self._kind)[level.value]
        mode = Mode(self._mode.value)
        self._mode.note = MODE_NOTES[mode]
        self._difficulty.note = DIFFICULTY_NOTES[
            "" if self._difficulty.value == ANY else self._difficulty.value
        ]
        if field is self._mode:
            self._first_click.value = first_click_in(mode, None, self._usual.classic_first_click)
        self._first_click.offer(
            {rule: title for rule, title in FIRST_CLICK_NAMES.items() if rule in first_clicks_of(mode)}
        )
        for each in self._settings:
            each.applies = not self._code.value.strip()
        for each in self._mode, self._difficulty, self._first_click, self._bbbv:
            each.applies &= game == CLASSIC.name
        self._difficulty.applies &= mode is Mode.NO_GUESS
        self._bbbv.applies &= not redraws(mode)

    def submit(self) -> None:
        if code := self._code.value.strip():
            shared = named_board(code) if names_a_layout(code) else SharedBoard.parse(code)
            board, settings = shared.layout.board, Settings(shared=shared)
        else:
            size = self._size.value
            board = Board.parse(size if ":" in size else f"{self._kind}:{size}")
            settings = self._settings_for(board)
        Lattice.of(board.grid)
        if settings.daily is None:
            # Refuses what cannot be dealt, while it can still be corrected.
            settings.after(self._usual)
        self._begin(settings)

    def _settings_for(self, board: Board) -> Settings:
        if self._game.value == DAILY:
            return Settings(board, daily=Clock().today())
        if self._game.value == NETLOGO.name:
            return Settings(board, NETLOGO.name, NETLOGO.first_click, mode=Mode.PLAIN, bbbv_range=ANY_BBBV)
        wanted = self._difficulty.value if self._difficulty.applies else ANY
        return Settings(
            board,
            CLASSIC.name,
            self._usual.chosen_in_form(FirstClick(self._first_click.value), board),
            mode=Mode(self._mode.value),
            difficulty=None if wanted == ANY else Difficulty(wanted),
            bbbv_range=BbbvRange.parse(self._bbbv.value) if self._bbbv.applies else ANY_BBBV,
        )


class Options(Form):
    title = "Options"

    def __init__(self, name: str, preferences: Preferences, save: Callable[[str, Preferences], None]) -> None:
        self._preferences, self._save = preferences, save
        self._name = Field("Name", name, None, "It goes with your best times, here and in the browser.")
        about = {
            "theme": ("Theme", "A theme needs a terminal with 256 colours."),
            "question_marks": (
                "Question marks",
                "Flagging a cell again turns its flag into a question mark.",
            ),
            "neighbors": (
                "Neighbours",
                "Highlight the cells around the cursor. Auto does on unusual shapes.",
            ),
        }
        self._choices = {
            key: Field(label, getattr(preferences, key), _titled(CHOICES[key]), note)
            for key, (label, note) in about.items()
        }
        super().__init__(*self._choices.values(), self._name)

    def submit(self) -> None:
        chosen = {key: field.value for key, field in self._choices.items()}
        self._save(checked_name(self._name.value), replace(self._preferences, **chosen))
