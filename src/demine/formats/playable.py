"""Any layout that can be read, as a board to play."""

import os
from pathlib import Path

from demine.board.board import Board
from demine.board.layout import Layout
from demine.errors import InvalidBoardError, InvalidFileError
from demine.formats.conversion import layout_of
from demine.formats.format import Content
from demine.formats.reading import STANDARD_INPUT, is_spelled_out, read_many
from demine.game.sharing import SharedBoard, is_code


def playable(contents: list[Content]) -> SharedBoard:
    """It starts at the file's first click, or else in an opening, or else on the lowest number."""
    if len(contents) > 1:
        raise InvalidFileError(f"it holds {len(contents):,} boards, and only one can be played at a time")
    layout = layout_of(contents[0])
    codes = layout.codes
    start = codes.index(min(codes)) if layout.start is None else layout.start
    return SharedBoard(Layout(layout.grid, layout.mines), start)


def named_board(name: str) -> SharedBoard:
    """The board in a file, a link, a game ID or a code. A code also gives its mode."""
    if not os.path.lexists(name) and is_code(name):
        return SharedBoard.parse(name)
    return playable(read_many(name))


def names_a_layout(name: str) -> bool:
    """Whether it is for `named_board`, and not a board to deal such as `expert` or `hex:9x9/10`."""
    try:
        Board.parse(name)
    except InvalidBoardError:
        looks_like_a_file = (
            os.path.lexists(name) or name == STANDARD_INPUT or bool(Path(name).suffix[1:2].isalpha())
        )
        return looks_like_a_file or is_code(name) or is_spelled_out(name)
    return False
