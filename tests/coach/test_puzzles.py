"""Puzzles against brute force, which shares no code with the solver."""

import zlib
from functools import cache
from itertools import combinations, pairwise
from statistics import fmean

import pytest

import demine
from demine.coach.puzzles.puzzle import puzzle_named
from demine.coach.puzzles.scores import PuzzleScores, rating_after
from demine.coach.puzzles.search import search
from demine.coach.puzzles.wishes import PATTERNS, wish_in, wish_near
from demine.solver.proofs import pairs

RATINGS = range(600, 2401, 300)


@cache
def sample(rating):
    return [search(wish_near(rating), seed) for seed in range(5)]


def clues_of(position):
    """Each number with its covered neighbours. Flags are ignored."""
    numbers, around = position.numbers, position.board.grid.neighbors
    shown = [(cell, number) for cell, number in enumerate(numbers) if number is not None]
    clues = [(frozenset(other for other in around[cell] if numbers[other] is None), n) for cell, n in shown]
    return list(dict.fromkeys(clue for clue in clues if clue[0]))


def fillings(clues, mines=frozenset(), decided=frozenset()):
    if not clues:
        yield mines
        return
    (cells, number), *rest = sorted(clues, key=lambda clue: len(clue[0] - decided))
    if (missing := number - len(cells & mines)) >= 0:
        for more in combinations(cells - decided, missing):
            yield from fillings(rest, mines.union(more), decided | cells)


def certain_cells(position):
    """The safe cells and the mines, over every layout that has the total."""
    clues, total = clues_of(position), position.board.mines
    covered = {cell for cell, number in enumerate(position.numbers) if number is None}
    outside = covered.difference(*(cells for cells, _ in clues))
    safe, mines = set(covered), set(covered)
    for filling in fillings(clues):
        if 0 <= (left := total - len(filling)) <= len(outside):
            safe -= filling | (outside if left else set())
            mines &= filling | (outside if left == len(outside) else set())
    return safe, mines


def safe_by(position, at_once):
    """What repeated steps prove safe, if each reads at most this many numbers."""
    clues, safe, mines = clues_of(position), set(), set()
    while True:
        left = list(
            {(cells - safe - mines, n - len(cells & mines)) for cells, n in clues if cells - safe - mines}
        )
        before = len(safe | mines)
        for chosen in combinations(left, min(at_once, len(left))):
            found, cells = list(fillings(chosen)), set().union(*(cells for cells, _ in chosen))
            safe |= cells.difference(*found)
            mines |= cells.intersection(*found)
        if len(safe | mines) == before:
            return safe


def code_for(body):
    return f"{body}-{zlib.crc32(body.encode()):08x}"


@pytest.mark.parametrize("rating", RATINGS)
def test_a_puzzle_has_its_rating_and_every_safe_cell(rating):
    for puzzle in sample(rating):
        position = demine.Position.parse(str(puzzle.position))
        safe, mines = certain_cells(position)
        assert puzzle.safe == safe != set()
        assert position.flags <= mines
        assert position.numbers.count(None) - len(position.flags | safe) >= 2
        assert abs(puzzle.rating - rating) <= 75
        assert {cell for step in puzzle.steps() for cell in step.safe} == safe
        assert puzzle_named(puzzle.code) == puzzle
        if rating >= 1000:
            assert not safe_by(position, 1)
        if rating >= 1750:
            assert not safe_by(position, 2)


def test_a_higher_rating_needs_more_numbers_at_once():
    def at_once(puzzle):
        return next((count for count in (1, 2, 3) if safe_by(puzzle.position, count) == puzzle.safe), 4)

    needed = [fmean(map(at_once, sample(rating))) for rating in (600, 1200, 1800, 2400)]
    assert needed[:2] == [1, 2]
    assert all(lower < higher for lower, higher in pairwise(needed))


def test_a_position_with_an_easy_cell_is_rated_under_2000_however_hard_the_rest_is():
    hard = next(puzzle for puzzle in sample(2400) if 0 in puzzle.position.numbers)
    size, cells, _ = hard.code.split("-")
    covered = (
        code_for(f"{size}-{cells[:cell]}h{cells[cell + 1 :]}") for cell in range(64) if cells[cell] == "0"
    )
    puzzle = puzzle_named(next(covered))
    assert safe_by(puzzle.position, 1)
    assert puzzle.safe > hard.safe
    assert puzzle.rating == 1999


@pytest.mark.parametrize("pattern", PATTERNS)
def test_practice_needs_its_pattern_at_any_rating(pattern):
    assert {*pairs.PATTERNS} - {None} <= PATTERNS.keys()
    for rating in 400, 3000:
        puzzle = search(wish_in(pattern, PuzzleScores(rating)), 1, games=2000)
        assert pattern in {step.pattern or step.technique for step in puzzle.steps()}


def test_a_released_link_keeps_its_puzzle():
    cells = "hhff101fh3f31022h322001fh2f10011h2110000h1011211h333f4f2hfff3ff2"
    puzzle = puzzle_named(f"8x8x16-{cells}-fea1ec16")
    assert str(puzzle.position).split()[:3] == ["8x8x16", "HHFF101F", "H3F31022"]
    assert puzzle.safe == certain_cells(puzzle.position)[0]


def test_a_damaged_or_made_up_link_is_refused():
    code = sample(600)[0].code
    changed = [code[:place] + "01"[code[place] == "0"] + code[place + 1 :] for place in range(len(code))]
    for damaged in *changed, *(code[:length] for length in range(len(code))), code + "0", code * 1000:
        with pytest.raises(demine.DemineError, match="damaged or cut short"):
            puzzle_named(damaged)
    assert puzzle_named(code_for("4x1x1-1hhh")).safe == {2, 3}
    # No safe cell, a wrong flag, a flag that is only a guess, and numbers that no mines fit.
    for body in "3x1x1-h1h", "4x1x1-1hhf", "4x1x1-f1hh", "4x1x1-2hhh", "4x1x3-0hhh":
        with pytest.raises(demine.DemineError, match="holds no puzzle"):
            puzzle_named(code_for(body))
    for body in "4x1x1-1hh", "4x1x4-hhhh":
        with pytest.raises(demine.DemineError, match="do not fit its size"):
            puzzle_named(code_for(body))


def test_a_player_s_rating_follows_elo():
    # At 400 points apart the odds are 10 to 1.
    assert [rating_after(1500, 50, 1500, is_solved) for is_solved in (True, False)] == [1520, 1480]
    assert [rating_after(1500, 50, 1900, is_solved) for is_solved in (True, False)] == [1536, 1496]
    assert rating_after(1000, 0, 1000, True) == 1175
    assert rating_after(410, 0, 600, False) == 400
