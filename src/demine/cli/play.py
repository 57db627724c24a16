"""`demine play`, and plain `demine`: the game, in the browser."""

from typing import Annotated

import typer

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.cli.serve import run_server
from demine.game.rules import CLASSIC, NETLOGO


def play(
    board: Annotated[
        str | None,
        typer.Argument(help="Such as expert, 30x16/99, hex:beginner or netlogo. By default, as last time."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Deal a known board, which is not ranked.")] = None,
    first_click: Annotated[
        str | None, typer.Option(metavar="RULE", help=f"What protects it: {', '.join(FirstClick)}.")
    ] = None,
) -> None:
    """Play in the browser, returning to a game in progress if one fits."""
    from demine.table.settings import Settings
    from demine.web.address import LOOPBACK

    rules = None
    if board is not None:
        rules = (NETLOGO if board.lower().rpartition(":")[2].strip() == NETLOGO.name else CLASSIC).name
    settings = Settings(
        None if board is None else Board.parse(board),
        rules,
        None if first_click is None else FirstClick(first_click),
        seed,
    )
    run_server(LOOPBACK, None, settings, browse=True)
