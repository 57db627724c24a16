"""`demine play`, and plain `demine`: the game, in the browser or the terminal."""

from typing import Annotated

import typer

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.cli.commands.mask import drawn_board
from demine.cli.commands.serve import run_server
from demine.cli.game_options import (
    DIFFICULTY_HELP,
    FIRST_CLICK_HELP,
    MODE_HELP,
    TimeLimit,
    Watched,
    watched_bot,
)
from demine.cli.usage import UsageError, number_option
from demine.dealing.bbbv_range import BbbvRange
from demine.game.modes import Mode, difficulty_in
from demine.game.rules import CLASSIC, NETLOGO
from demine.players.referee import TIME_LIMIT
from demine.relatives.catalog import CATALOG


def play(
    board: Annotated[
        str | None,
        typer.Argument(
            help="A level or a size, such as expert, 30x16/99, hex:beginner or netlogo; a board's file, "
            f"link or code; or a related game ({', '.join(CATALOG)})."
        ),
    ] = None,
    terminal: Annotated[bool, typer.Option("--terminal", help="Play here, not in the browser.")] = False,
    mode: Annotated[str | None, typer.Option(help=MODE_HELP)] = None,
    difficulty: Annotated[str | None, typer.Option(metavar="LEVEL", help=DIFFICULTY_HELP)] = None,
    daily: Annotated[
        bool, typer.Option("--daily", help="Play today's no-guess board, the same for everyone.")
    ] = False,
    first_click: Annotated[str | None, typer.Option(metavar="RULE", help=FIRST_CLICK_HELP)] = None,
    bbbv: Annotated[
        str | None,
        typer.Option(
            "--3bv",
            metavar="RANGE",
            help="Deal only boards with this 3BV, such as 30-40, 30+ or any. Each range is ranked apart.",
        ),
    ] = None,
    seed: Annotated[
        int | None, number_option("The same seed gives the same board, so it is unranked.")
    ] = None,
    mask: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Play on the outline drawn in this file; see demine mask --help."),
    ] = None,
    player: Watched = None,
    time_limit: TimeLimit = TIME_LIMIT,
) -> None:
    """Play Minesweeper in the browser or the terminal. What you do not choose stays as it was last time, and
    a game that you left unfinished goes on.

    demine play expert
    demine play hex:beginner --mode no-guess    # on hexagons, by logic alone
    demine play 20x10/30 --terminal             # 20 by 10 cells with 30 mines
    """
    from demine.app.classic.settings import Settings
    from demine.app.host import Clock
    from demine.formats.playable import named_board, names_a_layout
    from demine.server.address import LOOPBACK

    if board is not None and (name := board.strip().lower()) in CATALOG:
        given = {"mask": mask, "mode": mode, "difficulty": difficulty, "daily": daily, "player": player}
        for flag, value in (given | {"3bv": bbbv, "first-click": first_click, "terminal": terminal}).items():
            if value:
                raise UsageError(f"--{flag} is for Minesweeper itself, and {name} takes only --seed")
        page = f"games/{name}" + ("" if seed is None else f"#seed={seed}")
        run_server(LOOPBACK, None, browse=True, page=page)
        return
    rules = shared = None
    if mask is not None:
        board = str(drawn_board(mask, board))
    if board is not None and names_a_layout(board):
        shared, board = named_board(board), None
    if board is not None and not daily:
        rules = (NETLOGO if board.lower().rpartition(":")[2].strip() == NETLOGO.name else CLASSIC).name
    settings = Settings(
        None if board is None else Board.parse(board),
        rules,
        None if first_click is None else FirstClick(first_click),
        seed,
        None if mode is None else Mode(mode),
        difficulty_in(Mode.NO_GUESS, difficulty),
        Clock().today() if daily else None,
        shared,
        None if bbbv is None else BbbvRange.parse(bbbv),
    )
    bot = watched_bot(player, time_limit, may_print=not terminal)
    if terminal:
        from demine.terminal.launch import run

        raise typer.Exit(run(settings, bot))
    run_server(LOOPBACK, None, settings, browse=True, bot=bot)
