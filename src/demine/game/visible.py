"""A game's cells as they are drawn."""

from demine.board.codes import FLAG, MINE, cells_with
from demine.board.looks import SHOWN_MINE, WRONG_FLAG
from demine.game.recorder import Recorder


def visible_codes(recorder: Recorder) -> bytes:
    """One code a cell. After the end it shows the mines and picks out the wrong flags."""
    game, shown = recorder.game, recorder.codes()
    if not game.is_over or game.layout is None:
        return shown
    codes = bytearray(shown)
    for flag in cells_with(shown, FLAG):
        if flag not in game.layout.mines:
            codes[flag] = WRONG_FLAG
    kept = (MINE,) if recorder.rules.end_shows_every_mine else (MINE, FLAG)
    for mine in game.layout.mines:
        if codes[mine] not in kept:
            codes[mine] = SHOWN_MINE
    return bytes(codes)
