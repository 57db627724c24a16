"""The fewest clicks for a layout, and a game's clicks beside them, written out in the terminal."""

from collections import Counter
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from demine.board.bbbv import bbbv
from demine.board.checks import plural
from demine.board.codes import MINE
from demine.board.grid import Grid, label
from demine.board.layout import Layout
from demine.cli.reports.grid_lines import grid_lines
from demine.cli.reports.solution import LARGEST_DRAWN, number_face
from demine.cli.reports.text import GLUE, heading, paragraph, plain_console
from demine.coach.efficiency import CAUSE_NAMES, KNOWS_THE_MINES, Efficiency
from demine.game.clicks import FewestClicks

MOST_WASTES_TOLD = 8
FLAGGED, UNFLAGGED = Text(" F ", "bold red"), Text(" * ", "dim")
OPENED, CHORDED, BOTH = "({})", "[{}]", "<{}>"


def print_fewest(name: str, layout: Layout, found: FewestClicks) -> None:
    console, grid = plain_console(), layout.grid
    console.print(Text(f"{name}: {layout.board}", "bold"))
    kinds, clicks, units = (
        Counter(kind for kind, _ in found.moves),
        plural(found.clicks, "click"),
        bbbv(layout),
    )
    if found.proven:
        paragraph(console, "", f"The minimum is {clicks}, which is proven. It knows where every mine is.")
    else:
        caveat = "That is not proven: fewer may do, and --effort searches longer."
        paragraph(console, "", f"The best found is {clicks}, knowing where every mine is. {caveat}")
    made = ", ".join(plural(kinds[kind], kind) for kind in ("open", "flag", "chord"))
    paragraph(console, "", f"{made}. The 3BV is {units:,}, so the efficiency is {units / found.clicks:.0%}.")
    if len(grid) > LARGEST_DRAWN:
        console.print(f"A board of more than {LARGEST_DRAWN:,} cells is not drawn; --json gives the moves.\n")
        return
    moves = set(found.moves)

    def face(cell: int) -> Text:
        if (code := layout.codes[cell]) == MINE:
            return FLAGGED if ("flag", cell) in moves else UNFLAGGED
        opens, chords = ("open", cell) in moves, ("chord", cell) in moves
        if not (opens or chords):
            return number_face(code)
        frame = BOTH if opens and chords else OPENED if opens else CHORDED
        return Text(frame.format(code)[:3], "bold reverse" if chords else "bold")

    for line in grid_lines(grid, face, console.width):
        console.print(line)
    console.print(
        f"\n{OPENED.format(1)} open  {CHORDED.format(1)} chord  {BOTH.format(1)} both  F flag  * other mine"
    )
    _print_moves(console, grid, found.moves)
    console.print()


def _print_moves(console: Console, grid: Grid, moves: Sequence[tuple[str, int]]) -> None:
    heading(console, "The moves, in order")
    paragraph(console, "", ", ".join(f"{kind}{GLUE}{label(grid, cell)}" for kind, cell in moves))


def print_efficiency(console: Console, grid: Grid, found: Efficiency, *, full: bool) -> None:
    heading(console, "Efficiency")
    paragraph(console, "", f"{found.text} {KNOWS_THE_MINES}")
    console.print()
    rows = [
        ("The minimum" if found.proven else "The best found", found.fewest),
        *((f"+ {CAUSE_NAMES[cause]}", clicks) for cause, clicks in found.totals.items() if clicks),
        ("= The game", found.clicks),
    ]
    for name, clicks in rows:
        console.print(f"  {name:<26}{clicks:>7,}")
    costliest = set(sorted(found.wastes, key=lambda waste: -waste.clicks)[:MOST_WASTES_TOLD])
    told = [waste for waste in found.wastes if full or waste in costliest]
    if told:
        heading(console, "Where the clicks went" if len(told) == len(found.wastes) else "The costliest")
    for waste in told:
        time = "" if waste.ms is None else f"{waste.ms / 1000:,.2f} s"
        paragraph(console, f"{time:>10}  +{waste.clicks:<3}", waste.parts.text)
    if not full:
        more = len(found.wastes) - len(told)
        console.print(f"  --full lists {f'{more:,} more, and ' if more else ''}the best moves.")
    elif found.moves:
        _print_moves(console, grid, found.moves)
