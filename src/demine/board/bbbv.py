"""3BV: the fewest left clicks that clear a layout, and the openings and lone cells that it is made of."""

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from demine.board.codes import MAX_NUMBER, MINE
from demine.board.layout import Layout


def bbbv(layout: Layout) -> int:
    """The openings, plus the safe cells that are no zero and touch none."""
    return solved_bbbv(layout, layout.codes)


def solved_bbbv(layout: Layout, shown: bytes) -> int:
    """The part of the 3BV that is done: openings whose zeros are all open, and open cells outside any."""
    steps = layout.grid.neighbors.steps
    contents = layout.codes
    in_opening = vec[bool]([False] * len(contents))
    solved: i64 = 0
    for start in range(len(steps)):
        is_new_opening = contents[start] == 0 and not in_opening[start]
        if is_new_opening and _trace_opening(start, steps, contents, shown, in_opening):
            solved += 1
    for cell in range(len(steps)):
        if not in_opening[cell] and contents[cell] != MINE and shown[cell] <= MAX_NUMBER:
            solved += 1
    return solved


def _trace_opening(
    start: i64, steps: vec[vec[i64]], contents: bytes, shown: bytes, in_opening: vec[bool]
) -> bool:
    """Mark an opening and its border, and say whether all its zeros are open."""
    all_open = True
    in_opening[start] = True
    zeros = vec[i64]([start])
    while len(zeros):
        zeros, cell = pop(zeros)
        all_open = all_open and shown[cell] == 0
        for step in steps[cell]:
            if not in_opening[cell + step]:
                in_opening[cell + step] = True
                if contents[cell + step] == 0:
                    zeros = append(zeros, cell + step)
    return all_open


def openings(layout: Layout) -> list[list[int]]:
    """The zeros of each opening."""
    return _groups(layout.grid.neighbors.steps, vec[bool]([code == 0 for code in layout.codes]))


def islands(layout: Layout) -> list[list[int]]:
    """The lone cells, which are safe, no zero and touch none, in groups that touch."""
    steps = layout.grid.neighbors.steps
    contents = layout.codes
    is_lone = vec[bool]([code != MINE and code != 0 for code in contents])
    for cell in range(len(steps)):
        if contents[cell] == 0:
            for step in steps[cell]:
                is_lone[cell + step] = False
    return _groups(steps, is_lone)


def _groups(steps: vec[vec[i64]], left: vec[bool]) -> list[list[int]]:
    """Take the cells that are marked in `left` out of it, a connected group at a time."""
    groups = []
    for start in range(len(steps)):
        if not left[start]:
            continue
        left[start] = False
        group = vec[i64]([start])
        place: i64 = 0
        while place < len(group):
            cell = group[place]
            place += 1
            for step in steps[cell]:
                if left[cell + step]:
                    left[cell + step] = False
                    group = append(group, cell + step)
        groups.append([int(member) for member in group])
    return groups
