"""3BV: the fewest left clicks that clear a layout."""

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from demine.board.codes import MAX_NUMBER, MINE
from demine.board.layout import Layout


def bbbv(layout: Layout) -> int:
    """The openings, plus the safe cells that are no zero and touch none."""
    return solved_bbbv(layout, layout._codes)


def solved_bbbv(layout: Layout, shown: bytes) -> int:
    """The part of the 3BV that is done: openings whose zeros are all open, and open cells outside any."""
    steps = layout.grid.neighbors.steps
    contents = layout._codes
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
