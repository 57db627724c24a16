"""`demine play`, and plain `demine`: the game, in the browser or the terminal."""

from typing import Annotated

import typer

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.cli.commands.mask import drawn_board
from demine.cli.commands.serve import run_server
from demine.cli.lab_options import TimeLimit, Watched, watched_bot
from demine.dealing.bbbv_range import BbbvRange
from demine.dealing.difficulty import Difficulty
from demine.game.modes import Mode, difficulty_in
from demine.game.rules import CLASSIC, NETLOGO
from demine.players.referee import TIME_LIMIT
from demine.relatives.catalog import CATALOG


def play(
    board: Annotated[
        str | None,
        typer.Argument(
            help="Such as expert, 30x16/99, hex:beginner or netlogo, a layout's file, link or code, or a "
            f"related game: {', '.join(CATALOG)}. By default, as last time."
        ),
    ] = None,
    mask: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Play the board drawn there, with BOARD's shape and density."),
    ] = None,
    mode: Annotated[
        str | None,
        typer.Option("--mode", metavar="MODE", help=f"{', '.join(Mode)}. By default, as last time."),
    ] = None,
    difficulty: Annotated[
        str | None,
        typer.Option(metavar="LEVEL", help=f"A no-guess board that is {', '.join(Difficulty)}."),
    ] = None,
    bbbv: Annotated[
        str | None,
        typer.Option(
            "--3bv",
            metavar="RANGE",
            help="Only boards with such a 3BV, ranked apart: 30-40, 30+, 1-40 or any.",
        ),
    ] = None,
    daily: Annotated[
        bool, typer.Option("--daily", help="Today's no-guess board, the same for everyone.")
    ] = False,
    seed: Annotated[int | None, typer.Option(help="Deal a known board, which is not ranked.")] = None,
    first_click: Annotated[
        str | None, typer.Option(metavar="RULE", help=f"What protects it: {', '.join(FirstClick)}.")
    ] = None,
    terminal: Annotated[bool, typer.Option("--terminal", help="Play here, not in the browser.")] = False,
    player: Watched = None,
    time_limit: TimeLimit = TIME_LIMIT,
) -> None:
    """Play in the browser or the terminal, returning to a game in progress if one fits."""
    from demine.app.classic.settings import Settings
    from demine.app.host import Clock
    from demine.formats.playable import named_board, names_a_layout
    from demine.server.address import LOOPBACK

    if board is not None and (name := board.strip().lower()) in CATALOG:
        given = {"mask": mask, "mode": mode, "difficulty": difficulty, "daily": daily, "player": player}
        for flag, value in (given | {"3bv": bbbv, "first-click": first_click, "terminal": terminal}).items():
            if value:
                raise typer.BadParameter(f"--{flag} is for Minesweeper itself, and {name} takes only --seed")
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
