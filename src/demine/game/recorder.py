"""A game that writes its own record as it is played."""

from dataclasses import replace

from demine.board.first_click import FirstClick
from demine.board.position import Position
from demine.game.bbbv import bbbv, solved_bbbv
from demine.game.game import Game
from demine.game.record import Move, MoveKind, Mover, Record
from demine.game.rules import rules_named


class Recorder:
    """Plays a record's moves and takes further ones. The layers above reach a game's cells through it."""

    def __init__(self, record: Record) -> None:
        self._start = replace(record, moves=())
        self.rules = rules_named(record.rules)
        self.game = Game(record.board, seed=record.seed, first_click=record.first_click, rules=record.rules)
        self.game._seed = record.seed
        if record.layout is not None:
            self.game._lay(record.layout)
        self.moves: list[Move] = []
        self.undo_count = 0
        self.flag_placed = False
        self.computer_moved = False
        for move in record.moves:
            self.play(move)

    def play(self, move: Move) -> list[int]:
        """Make a move and return the cells that it changed. A move that is refused is not recorded."""
        if move.kind is MoveKind.UNDO:
            changed = self.game.undo()
            self.undo_count += 1
        else:
            changed = getattr(self.game, move.kind)(move.cell)
        if move.kind is MoveKind.FLAG and changed:
            self.flag_placed = True
        self.computer_moved |= move.by is Mover.COMPUTER
        self.moves.append(move)
        return changed

    @property
    def start(self) -> Record:
        """The record without its moves."""
        if self._start.layout is not self.game.layout:
            self._start = replace(self._start, layout=self.game.layout)
        return self._start

    @property
    def record(self) -> Record:
        return replace(self.start, moves=tuple(self.moves))

    @property
    def position(self) -> Position:
        """As the game's, but once the mines are laid nothing protects a first click."""
        position = self.game.position
        if self.game.layout is None:
            return position
        return Position._from_codes(position.board, position._codes, FirstClick.ANY)

    @property
    def last_cell(self) -> int:
        return next((move.cell for move in reversed(self.moves) if move.cell is not None), 0)

    @property
    def clicks(self) -> int:
        return len(self.moves) - self.undo_count

    @property
    def can_undo(self) -> bool:
        return bool(self.game._moments)

    @property
    def flag_count(self) -> int:
        return self.game._field.flag_count

    def code(self, cell: int) -> int:
        """What a cell shows, as one of `board.codes`."""
        return self.game._field.code(cell)

    def codes(self) -> bytes:
        return self.game._field.codes(questions=True)

    def bbbv(self) -> tuple[int, int]:
        """The layout's 3BV and the part of it that is done; zeros before the mines are laid."""
        layout = self.game.layout
        return (0, 0) if layout is None else (bbbv(layout), solved_bbbv(layout, self.codes()))
