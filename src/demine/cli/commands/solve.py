"""`demine solve`: what is certain in a position, the odds of the rest, and the best move."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Annotated

import typer

from demine.board.position import Position
from demine.cli.inputs import MinesOption, game_label, read_input
from demine.cli.reports.output import JsonFlag, print_json, report
from demine.errors import DemineError, InvalidCodeError
from demine.formats import Content
from demine.formats.conversion import position_to_solve
from demine.game.modes import Mode
from demine.game.replay import Replay
from demine.game.sharing import SharedBoard, is_code
from demine.solver.prior import UNIFORM, Prior

FILES_HELP = (
    "Positions; - is standard input. A layout is solved after its first click, "
    "and a replay where it stopped or before its fatal click."
)


def solve(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help=FILES_HELP)],
    explain: Annotated[
        bool, typer.Option("--explain", help="Give the reason for each certain cell.")
    ] = False,
    equations: Annotated[
        bool,
        typer.Option("--equations", help="Write the position as equations, with its layouts if few fit."),
    ] = False,
    consistency: Annotated[
        bool,
        typer.Option("--consistency", help="Only say whether a layout fits, count them and show one."),
    ] = False,
    mines: MinesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Find a position's safe cells, mines, odds and best move."""
    if consistency and (explain or equations):
        raise typer.BadParameter("it goes with neither --explain nor --equations", param_hint="--consistency")
    refused = False
    for name, game, content in _each_content(files, mines):
        title = game_label(name, game)
        try:
            if isinstance(content, DemineError):
                raise content
            position, moment = position_to_solve(content)
            heading = f"{title}, {moment}" if moment else title
            source = {"file": name, "game": game, "board": str(position.board), "position": str(position)}
            if consistency:
                _decide(position, heading, source if as_json else None)
            else:
                _solve(
                    position,
                    content,
                    _prior(name, content),
                    heading,
                    source if as_json else None,
                    explain,
                    equations,
                )
        except DemineError as error:
            report(f"{title}: {error}")
            refused = True
    if refused:
        raise typer.Exit(1)


def _prior(name: str, content: Content) -> Prior:
    if isinstance(content, Replay):
        return content.prior()
    # A board's code names its mode, which the layout that is read from it does not keep.
    with suppress(InvalidCodeError):
        return Prior(no_guess=is_code(name) and SharedBoard.parse(name).mode is Mode.NO_GUESS)
    return UNIFORM


def _decide(position: Position, heading: str, source: Mapping[str, object] | None) -> None:
    """`source` starts the JSON object, and is None for text."""
    from demine.solver.consistency import consistency, consistency_json

    answer = consistency(position)
    if source is not None:
        print_json({**source, **consistency_json(answer)})
    else:
        from demine.cli.reports.solution import print_consistency

        print_consistency(heading, position, answer)


def _solve(
    position: Position,
    content: Content,
    prior: Prior,
    heading: str,
    source: Mapping[str, object] | None,
    explain: bool,
    equations: bool,
) -> None:
    from demine.players.solution import solution_of
    from demine.solver.consistency import consistency_json, quick_consistency
    from demine.solver.equations import system_json, system_of
    from demine.solver.proofs import steps_of
    from demine.solver.steps import step_json

    solution = solution_of(position, prior, was_played=not isinstance(content, Position))
    analysis, chance = solution.analysis, solution.win_chance
    steps = steps_of(position) if explain else None
    system = system_of(position) if equations else None
    # A position with no total is a puzzle and not a game, so its layouts are what is asked for.
    answer = quick_consistency(position) if position.board.mines is None and analysis.exact else None
    if source is None:
        from demine.cli.reports.solution import print_solution

        print_solution(heading, solution, steps, system, answer)
        return
    certain = {"safe": sorted(analysis.safe), "mines": sorted(analysis.mines)}
    play = {"move": solution.move, "win_chance": None if chance is None else float(chance)}
    odds = {"exact": analysis.exact, **certain, "probabilities": analysis.probabilities}
    reasons = {} if steps is None else {"steps": [step_json(step) for step in steps]}
    fits = {"consistent": solution.is_possible or None} if answer is None else consistency_json(answer)
    print_json({**source, **odds, **play, **fits, **reasons, **(system_json(system) if system else {})})


def _each_content(
    files: list[str], mines: int | None
) -> Iterator[tuple[str, int | None, Content | DemineError]]:
    """Each with its file's name, and its number if there are several. A refused file gives its error."""
    for name in files:
        try:
            contents = read_input(name, mines)
        except DemineError as error:
            yield name, None, error
            continue
        for number, content in enumerate(contents, 1):
            yield name, number if len(contents) > 1 else None, content
