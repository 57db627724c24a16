"""A category's figures over time, in few enough points to draw however many games there are."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Any

Row = tuple[Any, ...]

MOST_POINTS = 200
AVERAGED_GAMES = 20
# A game is won or not, so a rate needs more of them to be steady.
AVERAGED_FOR = {"win_rate": 50}


@dataclass(frozen=True)
class Point:
    """A game, or the mean of several that followed one another."""

    place: float
    """From 0, among all the chart's games."""
    games: int
    first: int
    last: int
    """When they ended, in Unix milliseconds."""
    value: float
    average: float
    """Of the chart's `averaged` games of this series that end here, or as many as there are."""
    id: int
    """Of the last game."""


@dataclass(frozen=True)
class Series:
    points: list[Point]
    games: int
    recent: float
    """The mean of the last AVERAGED_GAMES games."""
    before: float | None
    """The mean of as many before those, if there are as many."""


@dataclass(frozen=True)
class Chart:
    games: int
    averaged: int
    own: Series | None
    imported: Series | None


def charts(rows: list[Row], figures: Iterable[str]) -> dict[str, Chart]:
    """A row, oldest first, is a game's end, its id, whether it is imported, and each figure or None."""
    return {
        name: _chart([row for row in rows if row[column] is not None], column, AVERAGED_FOR.get(name))
        for column, name in enumerate(figures, 3)
    }


def _chart(rows: list[Row], column: int, least: int | None) -> Chart:
    size = max(1, -(-len(rows) // MOST_POINTS))
    averaged = max(least or AVERAGED_GAMES, 10 * size)
    own, imported = (
        _series(rows, [place for place, row in enumerate(rows) if row[2] == kind], column, size, averaged)
        for kind in (False, True)
    )
    return Chart(len(rows), averaged, own, imported)


def _series(rows: list[Row], places: list[int], column: int, size: int, averaged: int) -> Series | None:
    if not places:
        return None
    sums: list[float] = [0, *accumulate(rows[place][column] for place in places)]

    def mean(end: int, count: int) -> float:
        return (sums[end] - sums[max(end - count, 0)]) / min(end, count)

    points, end = [], 0
    for _, together in groupby(places, lambda place: place // size):
        group = list(together)
        end += len(group)
        (first, *_), (last, number, *_) = rows[group[0]], rows[group[-1]]
        middle, count = (group[0] + group[-1]) / 2, len(group)
        points.append(Point(middle, count, first, last, mean(end, count), mean(end, averaged), number))
    before = mean(end - AVERAGED_GAMES, AVERAGED_GAMES) if end >= 2 * AVERAGED_GAMES else None
    return Series(points, end, mean(end, AVERAGED_GAMES), before)
