"""The fewest clicks that clear a layout whose mines are known. `chart` explains what is minimised."""

from dataclasses import dataclass, field
from typing import SupportsIndex

from demine.board.checks import short_repr, whole_number
from demine.board.layout import Layout
from demine.errors import InvalidBoardError
from demine.game.clicks.chart import Chart
from demine.game.clicks.search import Progress, Search

STEPS = 1_000_000_000
MOST_STEPS = 1_000_000_000_000


@dataclass(frozen=True)
class FewestClicks:
    clicks: int
    proven: bool
    """False if the steps ran out first, so that fewer clicks may do."""
    moves: tuple[tuple[str, int], ...] = field(repr=False)
    """Each is `open`, `flag` or `chord`, with its cell."""


def fewest_clicks(
    layout: Layout, *, steps: SupportsIndex = STEPS, progress: Progress | None = None
) -> FewestClicks:
    """The fewest opens, flags and chords that clear a layout, from any first click.

    `progress` is called now and then with the share of the steps that is spent.
    """
    if not isinstance(layout, Layout):
        raise InvalidBoardError(f"expected a Layout, not {short_repr(layout)}")
    steps = whole_number(steps, "the number of steps")
    if not 1 <= steps <= MOST_STEPS:
        raise InvalidBoardError(f"the number of steps must be from 1 to {MOST_STEPS:,}, not {steps:,}")
    search = Search(Chart(layout.grid, layout.codes), steps, progress)
    search.run()
    moves = tuple(search.chart.moves(search.chords))
    return FewestClicks(len(moves), search.proven, moves)
