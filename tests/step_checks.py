"""Checks of steps by trying every layout. Nothing here shares code with the solver."""

import random
import re
from itertools import combinations

from support import grid_within, number_at

import demine
from demine.reason import CellName, GroupName

TOTAL = "total"


def scattered(shape, seed, size=(5, 4), most_covered=12, *, with_total=True):
    """A position whose numbers lie apart and say little alone, so that the harder techniques come up."""
    rng, grid = random.Random(seed), grid_within(shape, *size)
    most_covered = min(most_covered, 2 * len(grid) // 3)
    covered = rng.sample(range(len(grid)), most_covered)
    layout = demine.Layout(grid, rng.sample(covered, rng.randint(most_covered // 5, most_covered * 3 // 5)))
    shown = {cell for cell in range(len(grid)) if cell not in covered}
    blank = {
        cell
        for cell in shown
        if number_at(layout, cell) in (0, len(set(covered) & set(grid.neighbors[cell]))) or rng.random() < 0.1
    }
    numbers = [number_at(layout, cell) if cell in shown - blank else None for cell in range(len(grid))]
    board = layout.board if with_total else demine.Board(grid, None)
    return demine.Position(board, numbers, blank=blank)


class Worlds:
    """Every way to fill the covered cells, as one bit each; a set of ways is an integer."""

    def __init__(self, position):
        numbers, known = position.numbers, position.known_mines
        self.open = [c for c, n in enumerate(numbers) if n is None and c not in known | position.blank]
        self.left = (1 << (1 << len(self.open))) - 1
        self.mined = {
            cell: self.left // ((1 << (1 << place)) + 1) << (1 << place)
            for place, cell in enumerate(self.open)
        }
        neighbors = position.board.grid.neighbors
        self.rules = {
            clue: self.holding(neighbors[clue], n - len(known.intersection(neighbors[clue])))
            for clue, n in enumerate(numbers)
            if n is not None and self.mined.keys() & set(neighbors[clue])
        }
        self.clues = list(self.rules)
        if position.board.mines is not None:
            self.rules[TOTAL] = self.holding(self.open, position.board.mines - len(known))

    def holding(self, cells, mines):
        by_count = [self.left]
        for mined in (self.mined[cell] for cell in cells if cell in self.mined):
            by_count = [a & ~mined | b & mined for a, b in zip([*by_count, 0], [0, *by_count], strict=True)]
        return by_count[mines] if mines < len(by_count) else 0

    def fitting(self, rules):
        ways = self.left
        for rule in rules:
            ways &= self.rules[rule]
        return ways

    def proven(self, rules):
        """Whether each unsettled cell that these rules decide is a mine."""
        ways = self.fitting(rules)
        return {c: bool(ways & self.mined[c]) for c in self.open if ways & self.mined[c] in (0, ways)}

    def settle(self, cells):
        for cell, is_mine in cells.items():
            self.open.remove(cell)
            self.left &= self.mined[cell] if is_mine else ~self.mined[cell]


def verdicts(step):
    return dict.fromkeys(step.safe, False) | dict.fromkeys(step.mines, True)


def check_chain(position, steps, *, easiest_first=False):
    """Each step follows, needs all that it claims, and says what is true. Returns what is left."""
    worlds = Worlds(position)
    for step in steps:
        rules, claimed = [*step.clues, *[TOTAL] * step.uses_mine_count], verdicts(step).items()
        assert claimed
        assert claimed <= worlds.proven(rules).items()
        for rule in rules:
            assert not claimed <= worlds.proven(set(rules) - {rule}).items()
        by_count = {1: "one-number", 2: "two-numbers"}.get(len(step.clues), "several-numbers")
        assert step.technique == ("mine-total" if step.uses_mine_count else by_count)
        for group in step.groups:
            counts = range(group.fewest, group.most + 1)
            assert not worlds.fitting(rules) & ~sum(worlds.holding(group.cells, n) for n in counts)
        if easiest_first:
            assert not (step.uses_mine_count and worlds.proven(worlds.clues))
            for fewer in combinations(worlds.clues, len(step.clues) - 1) if step.clues else ():
                assert not worlds.proven([*fewer, *[TOTAL] * step.uses_mine_count])
        check_words(position, step)
        worlds.settle(dict(claimed))
    return worlds


def check_references(grid, text, parts):
    """The parts are the text, and no cell or group is named outside a reference to it."""
    assert parts.text == text
    for part in parts:
        if isinstance(part, CellName):
            assert grid.cell(*map(int, part.text[1:-1].split(","))) == part.cell
        elif not isinstance(part, GroupName):
            assert not re.search(r"\(\d+,\d|(st|nd|rd|th) groups?\b", part), text


def check_words(position, step):
    """The text names its clues as the board shows them, and its subtractions and sums are right."""
    check_references(position.board.grid, step.text, step.parts)
    for part in step.parts:
        if isinstance(part, GroupName) and step.groups:
            group = step.groups[part.place]
            assert (group.name, group.cells) == (part.text.removesuffix(" group"), part.cells)
    grid = position.board.grid

    def cells_in(text):
        return [grid.cell(*map(int, spot.split(","))) for spot in re.findall(r"\((\d+(?:,\d+)+)\)", text)]

    named = [(*cells_in(place), int(n)) for n, place in re.findall(r"he (\d+) at (\([\d,]+\))", step.text)]
    assert set(named) == {(clue, position.numbers[clue]) for clue in step.clues}
    for n, place, found, more in re.findall(
        r"he (\d+) at (\S+) has (?:a mine|mines) at ([^.]+?) and needs (\d+) more", step.text
    ):
        assert int(n) == len(cells_in(found)) + int(more)
        assert set(cells_in(found)) <= set(grid.neighbors[cells_in(place)[0]])
    for terms, result in re.findall(r"([\d +]+) = (\d+)", step.text):
        assert sum(map(int, terms.split("+"))) == int(result)
    if len(verdicts(step)) <= 12:
        assert set(verdicts(step)) <= set(cells_in(step.text))
    assert "too many to write" not in step.text
