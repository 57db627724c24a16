"""A solved position, drawn in the terminal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial

from rich.console import Console
from rich.text import Text

from demine.board.checks import plural
from demine.board.codes import BLANK, COVERED, MAX_NUMBER
from demine.board.grid import Grid, label
from demine.board.position import Position
from demine.cli.reports.grid_lines import grid_lines
from demine.cli.reports.reasoning import print_steps, print_system
from demine.cli.reports.text import paragraph, plain_console
from demine.coach.overlay import UNSEEN
from demine.players.best_guess import RatedGuess
from demine.players.solution import Solution
from demine.solver.consistency import MOST_DIGITS_SHOWN, Consistency
from demine.solver.equations import System
from demine.solver.prior import Prior
from demine.solver.proofs.phrases import percent, whole_percent
from demine.solver.steps import Step

LARGEST_DRAWN = 10_000
MOST_LISTED = 24
NUMBER_STYLES = "bright_blue", "green", "red", "magenta", "yellow", "cyan"
SAFE, MINE, OUTSIDE = Text("ok ", "bold black on green"), Text(" * ", "bold red"), Text(" # ", "dim")
UNREAD = Text(" ? ", "dim")
"""A cell that a screenshot does not show clearly."""
PLACED_MINE = Text("(*)", "bold white on red")


def print_solution(
    name: str,
    solution: Solution,
    steps: Iterable[Step] | None,
    system: System | None,
    answer: Consistency | None,
    caveats: Iterable[str] = (),
) -> None:
    console = plain_console()
    console.print(Text(f"{name}: {solution.position.board}", "bold"))
    if len(solution.position.board.grid) <= LARGEST_DRAWN:
        for line in _drawing(solution, console.width):
            console.print(line)
    else:
        console.print(f"A board of more than {LARGEST_DRAWN:,} cells is not drawn; --json gives every cell.")
    for sentence in (*_summary(solution), *caveats):
        paragraph(console, "", sentence)
    if solution.guesses[1:]:
        console.print()
        for row in guess_table(solution.position.board.grid, solution.guesses, solution.analysis.exact):
            console.print(Text(row))
    if answer is not None:
        console.print()
        _print_answer(console, solution.position, answer)
    if steps is not None:
        print_steps(console, steps)
    if system is not None:
        print_system(console, solution.position, system)
    console.print()


def print_consistency(name: str, position: Position, answer: Consistency) -> None:
    console = plain_console()
    console.print(Text(f"{name}: {position.board}", "bold"))
    _print_answer(console, position, answer)
    console.print()


def _print_answer(console: Console, position: Position, answer: Consistency) -> None:
    console.print(str(answer), soft_wrap=not console.is_terminal)
    if answer.count is not None and answer.count >= 10**MOST_DIGITS_SHOWN:
        console.print("--json gives every digit.")
    if answer.layout is None:
        return
    grid, codes, mines = position.board.grid, position.codes, answer.layout.mines
    if len(grid) > LARGEST_DRAWN:
        console.print(f"A board of more than {LARGEST_DRAWN:,} cells is not drawn; --json gives a layout.")
        return

    def face(cell: int) -> Text:
        if cell in mines:
            return PLACED_MINE if codes[cell] >= COVERED else MINE
        return SAFE if codes[cell] >= COVERED else number_face(codes[cell])

    console.print("Here it is:" if answer.count == 1 else "Here is one:")
    for line in grid_lines(grid, face, console.width):
        console.print(line)
    console.print()
    known = (MINE, "known mine  ") if position.known_mines else ()
    console.print(Text.assemble(SAFE, " safe  ", PLACED_MINE, " mine  ", *known, (" . ", "dim"), "zero"))


def _drawing(solution: Solution, columns: int) -> Iterator[Text]:
    yield from grid_lines(solution.position.board.grid, chance_faces(solution), columns)
    yield Text()
    yield from legend(solution)


def legend(solution: Solution) -> Iterator[Text]:
    others = (OUTSIDE, "not proven  ") if solution.prior.no_guess else ("25% chance of a mine  ",)
    yield Text.assemble(SAFE, " safe  ", MINE, "mine  ", *others, (" . ", "dim"), "zero")
    outside = _outside_chance(solution)
    if outside is not None:
        yield Text.assemble(OUTSIDE, f"touches no number: {percent(outside)}")


def _is_outside(solution: Solution, cell: int) -> bool:
    codes = solution.position.codes
    around = solution.position.board.grid.neighbors[cell]
    return codes[cell] >= COVERED and all(codes[other] > MAX_NUMBER for other in around)


def _outside_chance(solution: Solution) -> float | None:
    """The last such cell's, since under `relocate` the first ones each have their own."""
    chances = solution.analysis.probabilities
    unsure = (cell for cell in reversed(range(len(chances))) if chances[cell] not in (None, 0, 1))
    return next((chances[cell] for cell in unsure if _is_outside(solution, cell)), None)


def number_face(code: int) -> Text:
    if code in (0, BLANK):
        return Text(" . " if code == 0 else " _ ", "dim")
    return Text(f"{code:>2} ", f"bold {NUMBER_STYLES[(code - 1) % len(NUMBER_STYLES)]}")


def chance_faces(solution: Solution) -> Callable[[int], Text]:
    return partial(_chance_face, solution, _outside_chance(solution) or 0.0)


def _chance_face(solution: Solution, rest: float, cell: int) -> Text:
    code, chance = solution.position.codes[cell], solution.analysis.probabilities[cell]
    if chance is None:
        unknown = OUTSIDE if solution.prior.no_guess else UNREAD
        return unknown if code >= COVERED else number_face(code)
    if chance in (0, 1):
        return MINE if chance else SAFE
    if cell != solution.move and abs(chance - rest) < UNSEEN and _is_outside(solution, cell):
        return OUTSIDE
    # Rounding must never make a cell look certain.
    whole = min(whole_percent(chance), 99)
    return Text(f"{whole:>2}%" if whole else "<1%", "bold reverse" if cell == solution.move else "")


def listed(grid: Grid, cells: frozenset[int]) -> str:
    names = [label(grid, cell) for cell in sorted(cells)[:MOST_LISTED]]
    more = f" and {len(cells) - MOST_LISTED:,} more" if len(cells) > MOST_LISTED else ""
    return " ".join(names) + more if names else "none"


def why_estimates(prior: Prior) -> str:
    if prior.ranged:
        return "The chances are estimates: they also count layouts outside the game's 3BV range."
    return "The chances are estimates: they are those of a standard game, and this one is in a special mode."


def _summary(solution: Solution) -> Iterator[str]:
    grid, analysis, move = solution.position.board.grid, solution.analysis, solution.move
    if solution.prior.no_guess:
        yield "This is a no-guess game, so only what is proven is shown."
    elif solution.prior.makes_estimates:
        yield why_estimates(solution.prior)
    elif not analysis.exact:
        yield "Too tangled to count exactly: the chances are estimates, and more cells may be certain."
    if not solution.is_possible:
        yield "No layout that fits was found, so these cells are certain only if the position is possible."
    yield f"Safe: {listed(grid, analysis.safe)}"
    flagged = analysis.mines & solution.position.flags
    besides = f", besides the {len(flagged):,} flagged" if flagged else ""
    yield f"Mines: {listed(grid, analysis.mines - flagged)}{besides}"
    if wrong := analysis.safe & solution.position.flags:
        yield f"{plural(len(wrong), 'wrong flag')}: {listed(grid, wrong)}"
    if move is None:
        covered = {cell for cell, code in enumerate(solution.position.codes) if code >= COVERED}
        yield "Every safe cell is open." if covered <= analysis.mines else "No cell is proven safe."
        return
    risk = analysis.probabilities[move]
    about = "" if analysis.exact else "about "
    odds = f"with a risk of {about}{percent(risk)}" if risk else "which is safe"
    odds += "" if risk or solution.is_possible else " if the position is possible"
    yield f"Move: open {label(grid, move)}, {odds}"
    if solution.win_chance is not None:
        yield _prospects(solution.win_chance)


def guess_table(grid: Grid, guesses: Sequence[RatedGuess], has_exact_risks: bool) -> Iterator[str]:
    def figure(share: float | None, is_exact: bool) -> str:
        return "-" if share is None else ("" if is_exact else "about ") + percent(share)

    rows = [("Guess", "Risk", "Win chance")] + [
        (label(grid, each.cell), figure(each.risk, has_exact_risks), figure(each.win_chance, each.exact))
        for each in guesses
    ]
    names, risks, chances = (max(map(len, column)) for column in zip(*rows, strict=True))
    has_chances = any(each.win_chance is not None for each in guesses)
    for name, risk, chance in rows:
        yield f"{name:<{names}}  {risk:>{risks}}" + (f"  {chance:>{chances}}" if has_chances else "")


def _prospects(chance: Fraction) -> str:
    if chance == 1:
        return "Perfect play always wins."
    return f"Perfect play wins {percent(float(chance))} ({chance})"
