"""The digests by which a board is known once it has been seen. They are stored, so they never change."""

from datetime import date
from hashlib import sha256

from demine.board.board import Board
from demine.board.codes import MINE
from demine.game.record import Record

_ONLY_MINES = bytes(code == MINE for code in range(256))


def names_of(record: Record) -> set[bytes]:
    """A digest of its layout and one of its day, as far as it has them."""
    names = set() if record.daily is None else {day_name(record.board, record.daily)}
    if record.layout is not None:
        names.add(_name(record.board, record.layout.codes.translate(_ONLY_MINES)))
    return names


def names_shown_by(record: Record) -> set[bytes]:
    """Those to note when a file or a code is looked into, which may be while its board is being played."""
    return names_of(record) | {shown_name(record)}


def shown_name(record: Record) -> bytes:
    assert record.layout is not None
    return _name(record.board, b"shown " + record.layout.codes.translate(_ONLY_MINES))


def day_name(board: Board, day: date) -> bytes:
    return _name(board, f"daily {day}".encode())


def _name(board: Board, what: bytes) -> bytes:
    return sha256(f"{board} ".encode() + what).digest()[:16]
