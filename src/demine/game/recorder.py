"""A game that writes its own record as it is played."""

from dataclasses import replace

from demine.board.first_click import FirstClick
from demine.board.grid import checked_cell
from demine.board.layout import Layout
from demine.board.position import Position
from demine.game.deals import DealJob, PlainDeal, RangedDeal
from demine.game.game import Game, Status
from demine.game.modes import Mode, redraws
from demine.game.record import CLICKS, Move, MoveKind, Mover, Record
from demine.game.rules import rules_named
from demine.game.sharing import SharedBoard
from demine.solver.prior import Prior


class Recorder:
    """Plays a record's moves and takes further ones. The layers above reach a game's cells through it.

    It redraws nothing itself, so a record replays without the solver. Before a new move, run what
    `deal_for` gives and pass the layout to `play`.
    """

    def __init__(self, record: Record) -> None:
        self._start = replace(record, moves=())
        self.rules = rules_named(record.rules)
        self.game = Game(
            record.board,
            seed=record.seed or 0,
            first_click=record.first_click,
            rules=record.rules,
            mode=record.mode,
            difficulty=record.difficulty,
        )
        self.moves: list[Move] = []
        self.kinds: set[MoveKind] = set()
        """Every kind of move that has been made."""
        self.clicks = 0
        self.path_length = 0
        """Of the mouse paths of all the moves."""
        self.flag_placed = False
        self.computer_moved = False
        self.loss_undone = False
        self._undone_on_layout = False
        for count, layout in (*record.earlier_layouts, (len(record.moves), record.layout)):
            self.game.lay(layout)
            self._undone_on_layout = False
            for move in record.moves[len(self.moves) : count]:
                self.play(move)

    def deal_for(self, kind: MoveKind, cell: int) -> DealJob | None:
        awaits_range = self._start.bbbv_range and self.game.layout is None
        if kind is MoveKind.OPEN and self.can_open(cell) and (awaits_range or self._deals_again):
            return self._first_deal(cell)
        return self.game.deal_for(kind, cell)

    def _first_deal(self, cell: int) -> PlainDeal | RangedDeal:
        if self._start.bbbv_range:
            return RangedDeal(self._start.ranged_boards, cell, self._start.seed or 0)
        return PlainDeal(self._start.board, self._start.first_click, cell, self._start.seed or 0)

    @property
    def _deals_again(self) -> bool:
        """Whether the click that laid the mines was undone, so that the next one needs its protection."""
        start = self._start
        if self.game.status is not Status.READY or start.seed is None or start.marked_start is not None:
            return False
        if MoveKind.UNDO not in self.kinds or start.layout is None or start.first_click is FirstClick.ANY:
            return False
        if not start.known_board or start.earlier_layouts or redraws(start.mode):
            return True
        # A chosen seed laid these mines for one of the clicks. Another try at them had no protection.
        opened = {move.cell for move in self.moves if move.kind is MoveKind.OPEN and move.cell is not None}
        return any(self._first_deal(cell).run().layout == start.layout for cell in opened)

    def play(self, move: Move, layout: Layout | None = None) -> list[int]:
        """Make a move, on a new layout if one is given, and return the cells that it changed."""
        if move.kind in CLICKS:
            checked_cell(self.game.board.grid, move.cell)
        was_dealt = self.game.layout is not None
        if layout is not None:
            self._redraw(layout)
        changed = []
        if move.cell is not None:
            changed = self.game.move_as_laid(move.kind, move.cell)
            self.clicks += 1
        elif move.kind is MoveKind.UNDO:
            self.loss_undone |= self.game.is_over
            changed = self.game.undo()
            self._undone_on_layout = True
        if self.game.layout is not None and (layout is not None or not was_dealt):
            # Only from that cell is the board sure to need no guess.
            marked = move.cell if self._start.mode is Mode.NO_GUESS else None
            self._start = replace(self._start, layout=self.game.layout, marked_start=marked)
        self.flag_placed |= move.kind is MoveKind.FLAG and bool(changed)
        self.computer_moved |= move.by is Mover.COMPUTER
        self.kinds.add(move.kind)
        self.path_length += len(move.path)
        self.moves.append(move)
        return changed

    def _redraw(self, layout: Layout) -> None:
        # A new layout fits all that is on show, but perhaps not what an undo has covered again.
        if self._undone_on_layout and self.game.layout is not None:
            earlier = (*self._start.earlier_layouts, (len(self.moves), self.game.layout))
            self._start = replace(self._start, earlier_layouts=earlier)
        self._undone_on_layout = False
        self.game.lay(layout)

    def note_known_board(self) -> None:
        self._start = replace(self._start, known_board=True)

    @property
    def start(self) -> Record:
        """The record without its moves. It is the same object until anything in it changes."""
        return self._start

    @property
    def record(self) -> Record:
        return replace(self._start, moves=tuple(self.moves))

    @property
    def shared_board(self) -> SharedBoard | None:
        """The layout, to be started where this game was. None before the mines are laid."""
        record, layout = self._start, self.game.layout
        if layout is None:
            return None
        if record.marked_start is not None:
            return SharedBoard(layout, record.marked_start, record.mode, record.difficulty)
        opened = [cell for name, cell in self.game.history if name == MoveKind.OPEN]
        starts = (*opened, *range(len(layout.mines) + 1))
        return SharedBoard(layout, next(cell for cell in starts if cell not in layout.mines))

    @property
    def position(self) -> Position:
        """As the game's, but once the mines are laid nothing protects a first click."""
        position = self.game.position
        if self.game.layout is None or self._deals_again:
            return position
        return Position.from_codes(position.board, position.codes, FirstClick.ANY)

    @property
    def marked_start(self) -> int | None:
        """The cell that must be opened first, while nothing is open."""
        return self.start.marked_start if self.game.status is Status.READY else None

    @property
    def prior(self) -> Prior:
        """What the player knows of how the mines were laid. A first click that was undone does not count."""
        start, first = self._start, None
        if start.first_click is FirstClick.RELOCATE:
            first = next((cell for kind, cell in self.game.history if kind == MoveKind.OPEN), None)
        return Prior(first, start.mode is Mode.NO_GUESS, bool(start.bbbv_range))

    @property
    def last_cell(self) -> int:
        return next((move.cell for move in reversed(self.moves) if move.cell is not None), 0)

    @property
    def can_undo(self) -> bool:
        return bool(self.game.history)

    @property
    def flag_count(self) -> int:
        return self.game.field.flag_count

    def can_open(self, cell: int) -> bool:
        return self.game.field.can_open(cell)

    def code(self, cell: int) -> int:
        """What a cell shows, as one of `board.codes`."""
        return self.game.field.code(cell)

    def codes(self) -> bytes:
        return self.game.field.codes(questions=True)
