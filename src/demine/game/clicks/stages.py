"""The order in which a sweep decides the candidates, and the bits that stand for what is in play meanwhile.

A mine or lone cell is in play from the first candidate that touches it to the last, and has a bit among the
*marks*. A hub is in play likewise, and a candidate from its first link to its own turn. These have bits
among the *ports*, by which the parts made so far can be joined to later chords.
"""

from itertools import permutations
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from demine.board.grid import Grid, spot_of
from demine.game.clicks.candidates import Candidate

BITS: Final = 61


class Stage:
    """The turn of one candidate."""

    def __init__(self, cell: int) -> None:
        self.cell: Final = cell
        # The marks that chording it sets.
        self.mines: i64 = 0
        self.lone: i64 = 0
        # The ports by which a part touches it, and those that it would add to that part.
        self.joined_by: i64 = 0
        self.reaches: i64 = 0
        self.new_hubs: Final[list[int]] = []
        # Each hub with the ports that touch it, where one of them is new.
        self.hub_ports: Final[list[tuple[int, int]]] = []
        self.closing_lone: i64 = 0
        self.kept_marks: i64 = 0
        self.kept_ports: i64 = 0
        # The rest describes what is in play afterwards.
        self.mines_in_play: i64 = 0
        # Sets of marks that the same candidates are still to touch, so that only their counts matter.
        self.alike = vec[i64]()
        # By a port's bit: the marks that its candidate would set, and the ports that it joins.
        self.marks_of: Final = vec[i64]([0] * BITS)
        self.joins_of: Final = vec[i64]([0] * BITS)


class _Bits:
    """Gives each cell in play a bit of its own."""

    def __init__(self) -> None:
        self.of: Final[dict[int, int]] = {}
        self.used = 0

    def take(self, cells: set[int]) -> int:
        for cell in sorted(cells):
            if cell not in self.of:
                self.of[cell] = ~self.used & (self.used + 1)
                self.used |= self.of[cell]
        return self.mask(cells)

    def mask(self, cells: set[int]) -> int:
        mask = 0
        for cell in cells:
            mask |= self.of.get(cell, 0)
        return mask

    def release(self, cell: int) -> None:
        self.used &= ~self.of.pop(cell, 0)


class Stages:
    """Makes the stages one at a time, so that a long board needs no more memory than a short one."""

    def __init__(self, order: list[Candidate]) -> None:
        self.waiting: Final = {candidate.cell: candidate for candidate in order}
        self.marks: Final = _Bits()
        self.ports: Final = _Bits()
        self.mines: i64 = 0
        # For each mine, lone cell and hub, the candidates that are still to touch it.
        self.touchers: Final[dict[int, list[int]]] = {}
        for candidate in reversed(order):
            for cell in candidate.mines | candidate.lone | candidate.hubs:
                self.touchers.setdefault(cell, []).append(candidate.cell)

    def next(self, candidate: Candidate) -> Stage | None:
        """None if too much is in play."""
        marks, ports, stage = self.marks, self.ports, Stage(candidate.cell)
        del self.waiting[candidate.cell]
        earlier = ports.used
        mines, lone = marks.take(candidate.mines), marks.take(candidate.lone)
        hubs = ports.take(candidate.hubs)
        links = ports.take({link for link in candidate.links if link in self.waiting})
        if (marks.used | ports.used) >> BITS:
            return None
        stage.mines, stage.lone, stage.reaches = mines, lone, hubs | links
        stage.joined_by = hubs | ports.of.get(candidate.cell, 0)
        stage.new_hubs.extend(
            [ports.of[hub] for hub in sorted(candidate.hubs) if not ports.of[hub] & earlier]
        )
        bordering: dict[int, int] = {}
        for cell, bit in ports.of.items():
            if cell in self.waiting:
                for hub in self.waiting[cell].hubs:
                    bordering[hub] = bordering.get(hub, 0) | bit
        for hub, border in bordering.items():
            if hub in ports.of and (ports.of[hub] | border) & ~earlier:
                stage.hub_ports.append((ports.of[hub], border))
        ports.release(candidate.cell)
        for cell in candidate.mines | candidate.lone | candidate.hubs:
            self.touchers[cell].pop()
            if not self.touchers[cell]:
                (ports if cell in candidate.hubs else marks).release(cell)
        stage.kept_marks, stage.kept_ports = marks.used, ports.used
        stage.closing_lone = lone & ~marks.used
        stage.mines_in_play = self.mines = (self.mines | stage.mines) & stage.kept_marks
        self._describe(stage, bordering)
        return stage

    def _describe(self, stage: Stage, bordering: dict[int, int]) -> None:
        alike: dict[tuple[int, ...], int] = {}
        for cell, bit in self.marks.of.items():
            touchers = tuple(self.touchers[cell])
            alike[touchers] = alike.get(touchers, 0) | bit
        stage.alike = vec[i64]([mask for mask in alike.values() if mask & (mask - 1)])
        for cell, bit in self.ports.of.items():
            later = self.waiting.get(cell)
            if later is not None:
                joins = self.ports.mask(later.links)
                for hub in later.hubs:
                    joins |= bordering[hub]
                stage.joins_of[bit.bit_length() - 1] = joins & ~bit
                stage.marks_of[bit.bit_length() - 1] = self.marks.mask(later.mines) | self.marks.mask(
                    later.lone
                )


def narrow_order(grid: Grid, candidates: dict[int, Candidate]) -> list[Candidate]:
    """One piece after another, each along the axes and in the directions that keep least in play."""
    axes = range(3 if grid.depth > 1 else 2)
    order: list[Candidate] = []
    for piece in _pieces(candidates):
        spots = [spot_of(grid, candidate.cell) for candidate in piece]
        best, least = piece, -1
        for turn in permutations(axes):
            for outer, inner in (1, 1), (1, -1), (-1, 1), (-1, -1):
                keys = [(outer * spot[turn[0]], inner * spot[turn[1]], spot[turn[-1]]) for spot in spots]
                tried = [piece[place] for place in sorted(range(len(piece)), key=keys.__getitem__)]
                work = _work(tried)
                if least < 0 or work < least:
                    best, least = tried, work
        order += best
    return order


def _pieces(candidates: dict[int, Candidate]) -> list[list[Candidate]]:
    """The groups that share nothing but hubs."""
    sharing: dict[int, list[int]] = {}
    for candidate in candidates.values():
        for cell in candidate.mines | candidate.lone:
            sharing.setdefault(cell, []).append(candidate.cell)
    unmet, pieces = dict(candidates), []
    for start in sorted(candidates):
        if start in unmet:
            piece = [unmet.pop(start)]
            for member in piece:
                near = list(member.links)
                for cell in member.mines | member.lone:
                    near += sharing.pop(cell, [])
                piece += [unmet.pop(cell) for cell in near if cell in unmet]
            pieces.append(piece)
    return pieces


def _work(order: list[Candidate]) -> int:
    """A guess at the states of a sweep, which double with about every five things in play."""
    places = {candidate.cell: place for place, candidate in enumerate(order)}
    changes = [0] * (len(order) + 1)
    last: dict[int, int] = {}
    for place, candidate in enumerate(order):
        for cells in candidate.mines, candidate.lone, candidate.hubs:
            for cell in cells:
                changes[last.get(cell, place)] += 1
                changes[place] -= 1
                last[cell] = place
        first = place
        for link in candidate.links:
            first = min(first, places[link])
        changes[first] += 1
        changes[place] -= 1
    work = in_play = 0
    for change in changes:
        in_play += change
        work += (5 + in_play % 5) << min(in_play // 5, 40)
    return work
