"""The daily board, which follows from its date and its size alone, and is the same in every version."""

from datetime import date
from hashlib import sha256

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.rng import Rng
from demine.dealing.no_guess import marked_start
from demine.dealing.plain import check_room
from demine.game.deals import NoGuessDeal
from demine.game.modes import Mode
from demine.game.record import Record
from demine.game.rules import CLASSIC


def daily_record(board: Board, day: date) -> Record:
    check_room(board, FirstClick.OPENING)
    seed = int.from_bytes(sha256(f"daily {day} {board}".encode()).digest()[:16])
    start = marked_start(board, Rng(-seed))
    layout = NoGuessDeal(board, start, seed, None).run().layout
    return Record(
        board,
        CLASSIC.name,
        FirstClick.OPENING,
        None,
        layout,
        mode=Mode.NO_GUESS,
        marked_start=start,
        daily=day,
    )
