"""Boxes, and an order of taking them that keeps few clues in play."""

from typing import Final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr


@mypyc_attr(acyclic=True)
class Box:
    """Unknown cells that touch the same clues, and so are interchangeable."""

    def __init__(self, cell: i64, clues: vec[i64]) -> None:
        self.cells = vec[i64]([cell], capacity=4)
        self.clues: Final = clues

    def touches_exactly(self, clues: vec[i64]) -> bool:
        if len(clues) != len(self.clues):
            return False
        for place in range(len(clues)):  # noqa: SIM110 - a generator is slow when compiled
            if clues[place] != self.clues[place]:
                return False
        return True


def boxes_by_clue(boxes: vec[Box], clue_count: i64) -> vec[vec[i64]]:
    found = vec[vec[i64]]([vec[i64](capacity=6) for _ in range(clue_count)])
    for place in range(len(boxes)):
        for clue in boxes[place].clues:
            found[clue] = append(found[clue], place)
    return found


def narrow_order(boxes: vec[Box], clue_count: i64, start: i64, widest: i64) -> vec[Box]:
    """From one clue on, always finish the clue in play that has the fewest boxes left.

    Gives up, returning the boxes as they were, when more than `widest` clues are in play.
    """
    boxes_of = boxes_by_clue(boxes, clue_count)
    left = vec[i64]([len(places) for places in boxes_of])
    taken = vec[bool]([False] * len(boxes))
    order = vec[Box](capacity=len(boxes))
    in_play = vec[i64]([start], capacity=8)
    while len(in_play):
        if len(in_play) > widest:
            return boxes
        best: i64 = 0
        for place in range(1, len(in_play)):
            if left[in_play[place]] < left[in_play[best]]:
                best = place
        in_play, finished = pop(in_play, best)
        for place in boxes_of[finished]:
            if not taken[place]:
                taken[place] = True
                order = append(order, boxes[place])
                for clue in boxes[place].clues:
                    if left[clue] == len(boxes_of[clue]) and clue != finished:
                        in_play = append(in_play, clue)
                    left[clue] -= 1
    return order
