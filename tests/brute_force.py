"""Answers found by trying every layout. Nothing here shares code with the solver."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

from hypothesis import strategies as st
from support import layouts, number_at

import demine


def fitting_layouts(position, clues=None, *, use_total=True):
    """Every set of mines that fits the numbers (or just those of `clues`) and the total."""
    numbers, neighbors, known = position.numbers, position.board.grid.neighbors, position.known_mines
    shown = [cell for cell, number in enumerate(numbers) if number is not None]
    unknown = sorted(set(range(len(numbers))) - set(shown) - known - position.blank)
    total = position.board.mines if use_total else None
    counts = [count for count in range(len(unknown) + 1) if total in (None, count + len(known))]
    checks = [(neighbors[cell], numbers[cell]) for cell in (shown if clues is None else clues)]
    candidates = (known.union(mines) for count in counts for mines in combinations(unknown, count))
    return [
        mines for mines in candidates if all(len(mines.intersection(around)) == n for around, n in checks)
    ]


def relocated_layouts(position, start):
    """The layouts that fit, once for each deal that gives them when a mine under `start` moves away."""
    cells, fitting = set(range(len(position.numbers))), set(fitting_layouts(position))
    deals = map(frozenset, combinations(cells, position.board.mines))
    moved = (deal ^ {start, min(cells - deal)} if start in deal else deal for deal in deals)
    return [mines for mines in moved if mines in fitting]


def probabilities(position, fitting=None):
    fitting = fitting or fitting_layouts(position)
    chances = [
        Fraction(sum(cell in mines for mines in fitting), len(fitting))
        for cell in range(len(position.numbers))
    ]
    is_open = [number is not None or cell in position.blank for cell, number in enumerate(position.numbers)]
    return [None if opened else chance for opened, chance in zip(is_open, chances, strict=True)]


def win_chances(position, fitting=None):
    """For each covered cell, the chance of winning by opening it and then playing perfectly."""
    neighbors = position.board.grid.neighbors
    weights = Counter(fitting or fitting_layouts(position))
    fitting = frozenset(weights)
    covered = [cell for cell, n in enumerate(position.numbers) if n is None and cell not in position.blank]

    def parts(remaining, cell):
        by_number = {}
        for mines in remaining:
            if cell not in mines:
                by_number.setdefault(len(mines.intersection(neighbors[cell])), set()).add(mines)
        return [frozenset(part) for part in by_number.values()]

    @cache
    def wins(remaining):
        splits = [split for cell in covered if (split := parts(remaining, cell)) != [remaining]]
        return (
            weights[min(remaining)] if len(remaining) == 1 else max(sum(map(wins, split)) for split in splits)
        )

    return {cell: Fraction(sum(map(wins, parts(fitting, cell))), weights.total()) for cell in covered}


@st.composite
def positions(draw, most_unknown=11, *, with_total=True):
    """A possible position on any shape, with flags (right or wrong), known mines and blanks."""
    layout = draw(layouts())
    cells = draw(st.permutations(range(len(layout.grid))))
    unknown_count = draw(st.integers(min(len(cells), most_unknown // 2), min(len(cells), most_unknown)))
    unknown, rest = cells[:unknown_count], set(cells[unknown_count:])
    known = rest & layout.mines
    blank = {cell for cell in sorted(rest - known) if draw(st.integers(0, 5)) == 5}
    shown = rest - known - blank
    return demine.Position(
        layout.board if with_total else demine.Board(layout.grid, None),
        [number_at(layout, cell) if cell in shown else None for cell in range(len(cells))],
        flags=unknown[: draw(st.integers(0, 2))],
        known_mines=known,
        blank=blank,
    )
