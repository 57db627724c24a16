"""One game of Minesweeper, on any grid."""

from enum import StrEnum
from functools import partial
from typing import SupportsIndex

from demine.board.board import Board, checked_board
from demine.board.checks import short_repr, whole_number
from demine.board.codes import COVERED, FLAG, MINE, QUESTION, SHOWN_MINE, WRONG_FLAG, cells_with
from demine.board.drawable import Drawable
from demine.board.first_click import FirstClick
from demine.board.grid import checked_cell
from demine.board.layout import Layout
from demine.board.position import Position
from demine.board.rng import Rng, fresh_seed
from demine.dealing.difficulty import Difficulty
from demine.dealing.plain import check_room, deal
from demine.errors import InvalidBoardError
from demine.game.deals import DealJob, NoGuessDeal, Redraw, is_plainly_safe
from demine.game.field import Field
from demine.game.modes import Mode, checked_mode, difficulty_in, first_click_in, redraws
from demine.game.rules import rules_named

Made = tuple[str, int]
"""A move, as the name of its method and its cell."""


class Status(StrEnum):
    READY = "ready"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Game(Drawable):
    """A game whose mines are laid at the first click, from its seed and that cell.

    Every move returns the cells whose look it changed. A move that the rules give no effect, such as any
    move after the end, returns an empty list. One for which no board can be dealt raises a DemineError
    and changes nothing.

    What docs/api.md does not show, such as `field`, `history` and `lay`, is for demine's own layers.
    """

    def __init__(
        self,
        board: Board,
        *,
        seed: SupportsIndex | None = None,
        first_click: FirstClick | str | None = None,
        rules: str = "classic",
        mode: Mode | str = Mode.PLAIN,
        difficulty: Difficulty | str | None = None,
    ) -> None:
        self._board = checked_board(board)
        self.rules = rules_named(rules)
        self._mode = checked_mode(mode)
        self._difficulty = difficulty_in(self._mode, difficulty)
        self._first_click = first_click_in(self._mode, first_click, self.rules.first_click)
        self._mine_count = check_room(board, self._first_click)
        self._safe_count = len(board.grid) - self._mine_count
        self._seed: int | None = fresh_seed() if seed is None else whole_number(seed, "a seed")
        self._layout: Layout | None = None
        self.field = Field(board.grid.neighbors, self.rules.flags_protect)
        self._moments: list[int] = []
        self.history: list[Made] = []
        """The moves that changed something and were not undone."""

    @classmethod
    def from_layout(cls, layout: Layout, *, rules: str = "classic", mode: Mode | str = Mode.PLAIN) -> "Game":
        """A game on mines that are already laid, so only the mode can protect the first click."""
        if not isinstance(layout, Layout):
            raise InvalidBoardError(f"expected a Layout, not {short_repr(layout)}")
        if checked_mode(mode) is Mode.NO_GUESS:
            raise InvalidBoardError(f"the {Mode.NO_GUESS} mode deals its own layout")
        game = cls(layout.board, rules=rules, mode=mode)
        game._first_click = FirstClick.ANY
        game._seed = None
        game.lay(layout)
        return game

    @property
    def board(self) -> Board:
        return self._board

    @property
    def seed(self) -> int | None:
        """None when the layout was given."""
        return self._seed

    @property
    def first_click(self) -> FirstClick:
        return self._first_click

    @property
    def mode(self) -> Mode:
        return self._mode

    @property
    def difficulty(self) -> Difficulty | None:
        """None unless one was asked for."""
        return self._difficulty

    @property
    def layout(self) -> Layout | None:
        """None until the first click has laid the mines. In the merciful and strict modes they can move."""
        return self._layout

    @property
    def status(self) -> Status:
        if self.field.exploded_count:
            return Status.LOST
        if self.field.open_count == self._safe_count:
            return Status.WON
        return Status.PLAYING if self.field.open_count else Status.READY

    @property
    def is_over(self) -> bool:
        return self.field.exploded_count > 0 or self.field.open_count == self._safe_count

    @property
    def mines_left(self) -> int:
        """The mine total less the flags; negative when there are too many."""
        return self._mine_count - self.field.flag_count

    @property
    def position(self) -> Position:
        """What the player sees now. A mine that was opened is among its `known_mines`."""
        return Position.from_codes(self._board, self.field.codes(questions=False), self._first_click)

    def open(self, cell: SupportsIndex) -> list[int]:
        """Open a cell and, if it is a zero, everything around it."""
        return self._move("open", cell)

    def flag(self, cell: SupportsIndex) -> list[int]:
        """Put a flag on a covered cell, or take it off."""
        return self._move("flag", cell)

    def question(self, cell: SupportsIndex) -> list[int]:
        """Put a question mark on a covered or flagged cell, or take it off. It protects nothing."""
        return self._move("question", cell)

    def chord(self, cell: SupportsIndex) -> list[int]:
        """Open the unflagged neighbours of a number whose flags are all placed."""
        return self._move("chord", cell)

    def undo(self) -> list[int]:
        """Take back the last move that changed anything, even a fatal one. The mines stay where they are."""
        if not self._moments:
            return []
        moment = self._moments.pop()
        self.history.pop()
        changed = self.field.changed_since(moment)
        self.field.return_to(moment)
        return changed

    def deal_for(self, name: str, cell: int) -> DealJob | None:
        """The solver's work that has to come before a move, if any."""
        if self._mode is Mode.PLAIN or not (cells := self.cells_opened_by(name, cell)):
            return None
        seed, layout, strict = self._seed or 0, self._layout, self._mode is Mode.STRICT
        if layout is None:
            is_slow = self._mode is Mode.NO_GUESS
            return NoGuessDeal(self._board, cell, seed, self._difficulty) if is_slow else None
        if not redraws(self._mode) or (not strict and layout.mines.isdisjoint(cells)):
            return None
        if strict and all(is_plainly_safe(self.field, layout, other) for other in cells):
            return None
        # No generator's state is kept, so a copied or resumed game redraws as the original would.
        return Redraw(self.position, layout, cells, strict, seed << 64 | self.field.open_count << 32 | cell)

    def cells_opened_by(self, name: str, cell: int) -> tuple[int, ...]:
        field = self.field
        if self.is_over:
            return ()
        if name == "chord" and self.rules.chords:
            around = self._board.grid.neighbors[cell]
            if field.code(cell) == sum(field.code(other) == FLAG for other in around):
                return tuple(other for other in around if field.code(other) in (COVERED, QUESTION))
        return (cell,) if name == "open" and field.can_open(cell) else ()

    def move_as_laid(self, name: str, cell: int) -> list[int]:
        """A move on the mines as they lie."""
        if self.is_over:
            return []
        moment = self.field.moment()
        if name == "open":
            self._open(cell)
        elif name != "chord":
            self._toggle(cell, FLAG if name == "flag" else QUESTION)
        elif self.rules.chords:
            self.field.chord(cell)
        if self.rules.win_flags_mines and self.status is Status.WON:
            self.field.flag_the_rest()
        changed = self.field.changed_since(moment)
        if changed:
            self._moments.append(moment)
            self.history.append((name, cell))
        return changed

    def lay(self, layout: Layout | None) -> None:
        """Put the mines there, and leave what is on show as it is. None changes nothing."""
        if layout is not None:
            self._layout = layout
            self.field.lay(layout.codes)

    def visible_codes(self) -> bytes:
        """Each cell as it is drawn. After the end it shows the mines and picks out the wrong flags."""
        shown = self.field.codes(questions=True)
        if not self.is_over or self._layout is None:
            return shown
        codes = bytearray(shown)
        for flag in cells_with(shown, FLAG):
            if flag not in self._layout.mines:
                codes[flag] = WRONG_FLAG
        kept = (MINE,) if self.rules.end_shows_every_mine else (MINE, FLAG)
        for mine in self._layout.mines:
            if codes[mine] not in kept:
                codes[mine] = SHOWN_MINE
        return bytes(codes)

    def _move(self, name: str, target: SupportsIndex) -> list[int]:
        cell = checked_cell(self._board.grid, target)
        if self._mode is not Mode.PLAIN and (work := self.deal_for(name, cell)):
            self.lay(work.run().layout)
        return self.move_as_laid(name, cell)

    def _open(self, cell: int) -> None:
        if self._layout is None and self._seed is not None and self.field.can_open(cell):
            self.lay(Layout(self._board.grid, deal(self._board, self._first_click, cell, Rng(self._seed))))
        self.field.open(cell)

    def _toggle(self, cell: int, mark: int) -> None:
        code = self.field.code(cell)
        if code >= COVERED:
            self.field.show(cell, COVERED if code == mark else mark)

    def __reduce__(self) -> tuple[object, ...]:
        # The compiled field cannot be pickled or copied, so a copy plays the moves again.
        start = partial(Game, rules=self.rules.name, mode=self._mode, difficulty=self._difficulty)
        return start, (self._board,), (self._seed, self._first_click, self._layout, tuple(self.history))

    def __setstate__(self, state: tuple[int | None, FirstClick, Layout | None, tuple[Made, ...]]) -> None:
        self._seed, self._first_click, layout, history = state
        self.lay(layout)
        for name, cell in history:
            self.move_as_laid(name, cell)

    def __repr__(self) -> str:
        return f"<Game {self._board}, {self.status}>"
