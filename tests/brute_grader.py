"""A layout's difficulty, found by trying fillings of the covered cells. It shares no code with the solver."""

from itertools import combinations


def grade(layout, start):
    """The hardest technique needed to open every safe cell, or None when that takes a guess."""
    around = [set(cells) for cells in layout.grid.neighbors]
    unknown, opened = set(range(len(around))) - {start}, {start}
    techniques = {"easy": _by_one, "medium": _by_two, "hard": _by_several, "evil": _by_total}
    needed = {"easy"}
    while unknown - layout.mines:
        opened = {cell for cell in opened if not around[cell].isdisjoint(unknown)}
        groups = {frozenset(around[cell] & unknown) for cell in opened}
        for name, technique in techniques.items():
            if settled := technique(groups, unknown, layout.mines):
                needed.add(name)
                break
        else:
            return None
        unknown -= settled
        opened |= settled - layout.mines
    return max(needed, key=list(techniques).index)


def _by_one(groups, unknown, mines):
    return {cell for group in groups if len(group & mines) in (0, len(group)) for cell in group}


def _by_two(groups, unknown, mines):
    pairs = (pair for pair in combinations(groups, 2) if not pair[0].isdisjoint(pair[1]))
    return {cell for pair in pairs for cell in _forced(pair, mines)}


def _by_several(groups, unknown, mines):
    return {cell for linked in _linked(groups) for cell in _forced(linked, mines)}


def _by_total(groups, unknown, mines):
    """A cell is settled when no fillings that change it add up, with the cells outside, to the total."""
    parts = [list(_fillings(linked, mines)) for linked in _linked(groups)]
    outside = unknown.difference(*groups)
    total, changeable = len(unknown & mines), set()

    def sums(parts):
        found = {0}
        for part in parts:
            found = {count + more for count in found for more in {len(filling) for filling in part}}
        return found

    for linked, part in zip(_linked(groups), parts, strict=True):
        others, truth = sums(other for other in parts if other is not part), mines & set().union(*linked)
        for filling in part:
            if any(0 <= total - len(filling) - count <= len(outside) for count in others):
                changeable |= filling ^ truth
    left_over = {total - count for count in sums(parts)} & set(range(len(outside) + 1))
    if left_over not in ({0}, {len(outside)}):
        changeable |= outside
    return unknown - changeable


def _linked(groups):
    """The groups, in lists that share no cell. Each group touches one before it."""
    left = sorted(groups, key=sorted)
    while left:
        linked = [left.pop()]
        for group in linked:
            linked += [other for other in left if other & group]
            left = [other for other in left if not other & group]
        yield linked


def _forced(groups, mines):
    cells = set().union(*groups)
    truth = cells & mines
    for filling in _fillings(groups, mines):
        cells -= filling ^ truth
        if not cells:
            break
    return cells


def _fillings(groups, mines, chosen=frozenset(), decided=frozenset()):
    """Every set of mines that gives each group as many as it really holds."""
    if not groups:
        yield chosen
        return
    group, *rest = groups
    missing = len(group & mines) - len(group & chosen)
    if missing >= 0:
        for more in combinations(group - decided, missing):
            yield from _fillings(rest, mines, chosen.union(more), decided | group)
