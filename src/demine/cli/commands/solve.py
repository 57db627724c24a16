"""`demine solve`: what is certain in a position, the odds of the rest, and the best move."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from demine.board.position import Position
from demine.cli.inputs import MinesOption, effort_option, game_label, prompt_for
from demine.cli.reports.output import JsonFlag, print_json, report
from demine.cli.usage import UsageError
from demine.errors import ConversionError, DemineError, InvalidCodeError
from demine.formats import Content
from demine.formats.conversion import layout_of, position_to_solve
from demine.formats.reading import bytes_at, read_named
from demine.formats.screenshot import is_picture, reading_of
from demine.game.modes import Mode
from demine.game.replay import Replay
from demine.game.sharing import SharedBoard, is_code
from demine.screenshots.reading import Reading, problem_of
from demine.solver.prior import UNIFORM, Prior

if TYPE_CHECKING:
    from demine.players.solution import Solution
    from demine.solver.consistency import Consistency
    from demine.solver.equations import System
    from demine.solver.steps import Step

FILES_HELP = (
    "Positions or screenshots, or - for standard input. A board with known mines is solved after its first "
    "click, and a replay where it stopped or before its fatal click."
)


def solve(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help=FILES_HELP)],
    explain: Annotated[
        bool, typer.Option("--explain", help="Say why each safe cell and each mine is certain.")
    ] = False,
    mines: MinesOption = None,
    effort: Annotated[
        int | None, effort_option("Think N times as long about a guess, or about the fewest clicks.")
    ] = None,
    equations: Annotated[
        bool,
        typer.Option("--equations", help="Write the position as equations, and list the layouts if few fit."),
    ] = False,
    consistency: Annotated[
        bool,
        typer.Option("--consistency", help="Only count the layouts of mines that fit, and show one."),
    ] = False,
    clicks: Annotated[
        bool,
        typer.Option("--clicks", help="Find the fewest clicks that clear a board whose mines are known."),
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Find the safe cells, the mines, the odds and the best move in a position. Give it a screenshot of any
    Minesweeper on squares, or a text file with a line for each row and H for each covered cell.

    demine solve screenshot.png
    demine solve position.mine --explain
    demine solve game.evf                   # the moment before the fatal click
    """
    if consistency and (explain or equations):
        raise UsageError("--consistency does not go with --explain or --equations")
    if clicks and (explain or equations or consistency):
        raise UsageError("--clicks does not go with --explain, --equations or --consistency")
    if effort is not None and consistency:
        raise UsageError("--effort does not go with --consistency")
    refused = False
    for name, game, content in _each_content(files, mines):
        title = game_label(name, game)
        try:
            if isinstance(content, DemineError):
                raise content
            if clicks:
                _count_clicks(content, effort or 1, title, {"file": name, "game": game} if as_json else None)
                continue
            if isinstance(content, Reading):
                _solve_picture(content, name, as_json, consistency, explain, equations, effort or 1)
                continue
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
                    effort or 1,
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
        return Prior(no_guess=is_code(name) and SharedBoard.parse(name).checked().mode is Mode.NO_GUESS)
    return UNIFORM


def _count_clicks(
    content: Content | Reading, effort: int, heading: str, source: Mapping[str, object] | None
) -> None:
    from demine.cli.reports.clicks import print_fewest
    from demine.cli.reports.progress import showing_search
    from demine.game.clicks import STEPS, fewest_clicks

    if isinstance(content, Reading):
        raise ConversionError(
            "--clicks takes no screenshot; demine convert makes a layout of one that shows every mine"
        )
    layout = layout_of(content)
    with showing_search("the fewest clicks") as progress:
        found = fewest_clicks(layout, steps=effort * STEPS, progress=progress)
    if source is None:
        print_fewest(heading, layout, found)
    else:
        print_json({**source, "board": str(layout.board), **vars(found)})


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
    effort: int,
) -> None:
    from demine.cli.reports.progress import showing_search
    from demine.players.best_guess import SOLVE_STEPS
    from demine.players.solution import solution_of
    from demine.solver.consistency import quick_consistency
    from demine.solver.equations import system_of
    from demine.solver.proofs import steps_of

    was_played = not isinstance(content, Position)
    with showing_search("the best guess") as progress:
        solution = solution_of(
            position, prior, effort * SOLVE_STEPS, was_played=was_played, progress=progress
        )
    # A position with no total is a puzzle and not a game, so its layouts are what is asked for.
    answer = quick_consistency(position) if position.board.mines is None and solution.analysis.exact else None
    steps, system = steps_of(position) if explain else None, system_of(position) if equations else None
    _print(solution, heading, source, steps, system, answer)


def _solve_picture(
    reading: Reading, name: str, as_json: bool, consistency: bool, explain: bool, equations: bool, effort: int
) -> None:
    from demine.cli.reports.progress import showing_search
    from demine.cli.reports.screenshot import caveats, print_reading, reading_json
    from demine.players.best_guess import SOLVE_STEPS
    from demine.players.screenshot_solution import playable_solution, playable_steps, resting_on_total
    from demine.solver.equations import system_of

    problem, title = problem_of(reading), game_label(name, None)
    position = problem.position
    if not as_json:
        print_reading(title, reading, problem)
    with showing_search("the best guess") as progress:
        solution = None if consistency else playable_solution(problem, effort * SOLVE_STEPS, progress)
    resting = frozenset() if solution is None else resting_on_total(problem, solution)
    source = {
        "file": name,
        "game": None,
        "board": str(position.board),
        **reading_json(reading, problem, resting),
    }
    notes = list(caveats(reading, problem, resting))
    if solution is None:
        _decide(position, title, source if as_json else None)
        if not as_json:
            print(*notes, sep="\n")
        return
    steps, system = playable_steps(problem) if explain else None, system_of(position) if equations else None
    _print(solution, title, source if as_json else None, steps, system, None, notes)


def _print(
    solution: "Solution",
    heading: str,
    source: Mapping[str, object] | None,
    steps: Iterable["Step"] | None,
    system: "System | None",
    answer: "Consistency | None",
    caveats: Iterable[str] = (),
) -> None:
    from demine.solver.consistency import consistency_json
    from demine.solver.equations import system_json
    from demine.solver.steps import step_json

    if source is None:
        from demine.cli.reports.solution import print_solution

        print_solution(heading, solution, steps, system, answer, caveats)
        return
    analysis, chance = solution.analysis, solution.win_chance
    certain = {"safe": sorted(analysis.safe), "mines": sorted(analysis.mines)}
    guesses = [asdict(guess) for guess in solution.guesses]
    play = {
        "move": solution.move,
        "win_chance": None if chance is None else float(chance),
        "guesses": guesses,
    }
    odds = {"exact": analysis.exact, **certain, "probabilities": analysis.probabilities}
    reasons = {} if steps is None else {"steps": [step_json(step) for step in steps]}
    fits = {"consistent": solution.is_possible or None} if answer is None else consistency_json(answer)
    print_json({**source, **odds, **play, **fits, **reasons, **(system_json(system) if system else {})})


def _each_content(
    files: list[str], mines: int | None
) -> Iterator[tuple[str, int | None, Content | Reading | DemineError]]:
    """Each with its file's name, and its number if there are several. A refused file gives its error."""
    for name in files:
        try:
            prompt_for(name)
            data = bytes_at(name)
            contents = [reading_of(data, mines)] if is_picture(data) else read_named(data, name, mines=mines)
        except DemineError as error:
            yield name, None, error
            continue
        for number, content in enumerate(contents, 1):
            yield name, number if len(contents) > 1 else None, content
