"""A game's cells as they are drawn."""

from demine.board.codes import FLAG, MINE, cells_with
from demine.board.looks import SHOWN_MINE, WRONG_FLAG
from demine.board.picture.scene import Mood, Scene
from demine.game.game import Game, Status

_MOODS: dict[Status, Mood] = {Status.WON: "won", Status.LOST: "lost"}


def game_scene(game: Game) -> Scene:
    return Scene(game.board, visible_codes(game), _MOODS.get(game.status, "playing"))


def visible_codes(game: Game) -> bytes:
    """One code a cell. After the end it shows the mines and picks out the wrong flags."""
    shown = game._field.codes(questions=True)
    if not game.is_over or game.layout is None:
        return shown
    codes = bytearray(shown)
    for flag in cells_with(shown, FLAG):
        if flag not in game.layout.mines:
            codes[flag] = WRONG_FLAG
    kept = (MINE,) if game._rules.end_shows_every_mine else (MINE, FLAG)
    for mine in game.layout.mines:
        if codes[mine] not in kept:
            codes[mine] = SHOWN_MINE
    return bytes(codes)
