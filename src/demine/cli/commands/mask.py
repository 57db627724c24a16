"""`demine mask`: the board that a drawing stands for, as every other command takes it."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from demine.board.board import Board, masked
from demine.cli.inputs import prompt_for, shown_name
from demine.cli.reports.output import JsonFlag, print_json
from demine.cli.usage import number_option
from demine.errors import InvalidBoardError
from demine.formats.decoding import decoded
from demine.formats.reading import STANDARD_INPUT

DEFAULT_MODEL = "intermediate"
LARGEST_DRAWING = 1_000_000


def mask(
    file: Annotated[
        str, typer.Argument(help="The drawing, with a line for each row, # for a cell and a dot for a gap.")
    ],
    board: Annotated[
        str, typer.Argument(help="A board whose shape and share of mines to copy, such as hex:expert.")
    ] = DEFAULT_MODEL,
    mines: Annotated[int | None, number_option("Use this many mines instead.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Turn an outline that you drew as text into a board. It prints one line, which play, bench and generate
    take as their BOARD.

    demine mask heart.txt
    demine mask heart.txt hex:expert --mines 8
    """
    drawn = drawn_board(file, board)
    if mines is not None:
        drawn = Board(drawn.grid, mines)
    if as_json:
        print_json({"board": str(drawn), "cell_count": len(drawn.grid), "mine_count": drawn.mines})
    else:
        print(drawn)


def drawn_board(name: str, board: str | None) -> Board:
    model = Board.parse(DEFAULT_MODEL if board is None else board)
    try:
        return masked(model, _text_of(name))
    except InvalidBoardError as error:
        raise InvalidBoardError(f"{shown_name(name)}: {error}") from None
    except OSError as error:
        raise InvalidBoardError(f"{shown_name(name)}: {error.strerror}") from None


def _text_of(name: str) -> str:
    if name == STANDARD_INPUT:
        prompt_for(name)
        data = sys.stdin.buffer.read(LARGEST_DRAWING + 1) if sys.stdin else b""
    else:
        with Path(name).open("rb") as file:
            data = file.read(LARGEST_DRAWING + 1)
    if len(data) > LARGEST_DRAWING:
        raise InvalidBoardError(f"this is too long for a mask: the limit is {LARGEST_DRAWING:,} bytes")
    return decoded(data)
