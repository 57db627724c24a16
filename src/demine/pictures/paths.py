"""Outlines as SVG path data: made from convex polygons, and flattened for drawing in pixels."""

import re
from collections.abc import Callable
from functools import lru_cache
from math import dist, hypot

from demine.board.shapes.shape import Point, Polygon

_COMMAND = re.compile(r"([MLHVCSZ])([^A-Z]*)")
_NUMBER = re.compile(r"-?(?:\d*\.\d+|\d+)")
_CURVE_STEPS = 10
# How far a cubic curve's handles reach towards the corner that it rounds.
_HANDLE = 0.6


def number(value: float) -> str:
    return f"{value + 0:.3f}".rstrip("0").rstrip(".")


def sides(polygon: Polygon) -> list[tuple[float, float, float]]:
    """Each side's outward normal and its distance from the origin."""
    found = []
    for (x, y), (next_x, next_y) in zip(polygon, (*polygon[1:], polygon[0]), strict=True):
        length = hypot(next_x - x, next_y - y)
        normal_x, normal_y = (next_y - y) / length, (x - next_x) / length
        found.append((normal_x, normal_y, normal_x * x + normal_y * y))
    return found


def inradius(polygon: Polygon) -> float:
    return min(distance for _, _, distance in sides(polygon))


def inset(polygon: Polygon, depth: Callable[[float], float]) -> Polygon:
    """Each side moved inwards by a depth that depends on how far it faces down, from -1 to 1."""
    moved = [(x, y, distance - depth(y)) for x, y, distance in sides(polygon)]
    corners = []
    for (x1, y1, d1), (x2, y2, d2) in zip((moved[-1], *moved), moved, strict=False):
        # A corner in the middle of a straight side is no corner.
        if abs(turn := x1 * y2 - x2 * y1) > 1e-3:
            corners.append(((d1 * y2 - d2 * y1) / turn, (x1 * d2 - x2 * d1) / turn))
    return tuple(corners)


def rounded(polygon: Polygon, reach: float) -> str:
    """The outline, with each corner cut off from `reach` before it to `reach` after it."""

    def towards(corner: Point, other: Point, share: float) -> str:
        step = share * min(0.5, reach / dist(corner, other))
        return " ".join(number(a + (b - a) * step) for a, b in zip(corner, other, strict=True))

    path = ""
    for place, corner in enumerate(polygon):
        before, after = polygon[place - 1], polygon[(place + 1) % len(polygon)]
        handles = f"{towards(corner, before, 1 - _HANDLE)} {towards(corner, after, 1 - _HANDLE)}"
        path += f"{'L' if path else 'M'}{towards(corner, before, 1)}C{handles} {towards(corner, after, 1)}"
    return path + "Z"


@lru_cache(maxsize=256)
def flattened(path: str) -> list[list[Point]]:
    """Each subpath as straight pieces. It knows the absolute commands M, L, H, V, C, S and Z."""
    lines: list[list[complex]] = []
    handle = 0j
    for command, arguments in _COMMAND.findall(path):
        values = [float(value) for value in _NUMBER.findall(arguments)]
        points = [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=False)]
        if command == "M":
            lines.append([])
        line = lines[-1]
        if command in "ML":
            line += points
        elif command in "HV":
            line.append(
                complex(values[0], line[-1].imag) if command == "H" else complex(line[-1].real, values[0])
            )
        elif command == "Z":
            line.append(line[0])
        else:
            count = 3 if command == "C" else 2
            for start in range(0, len(points), count):
                first, handle, end = [2 * line[-1] - handle, *points[start : start + count]][-3:]
                line += _curve(line[-1], first, handle, end)
    return [[(point.real, point.imag) for point in line] for line in lines]


def _curve(a: complex, b: complex, c: complex, d: complex) -> list[complex]:
    times = (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1))
    return [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in times]
