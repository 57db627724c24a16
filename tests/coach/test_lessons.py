"""Lessons are checked by trying every layout, not by the solver that made them."""

from itertools import combinations

import pytest
from brute_force import fitting_layouts
from support import COMMON_SHAPES

import demine
from demine.coach.exercises import Aim, Attempt
from demine.coach.lesson_positions import exercise_for
from demine.coach.lessons import LESSONS, course

CASES = [(shape, lesson) for shape in [*COMMON_SHAPES, "penrose", "block"] for lesson in course(shape)]
every_lesson = pytest.mark.parametrize(
    ("shape", "lesson"), CASES, ids=[f"{shape}-{lesson.name}" for shape, lesson in CASES]
)


def covered(position):
    return {cell for cell, n in enumerate(position.numbers) if n is None} - position.known_mines


def clues_of(position):
    neighbors, unknown = position.board.grid.neighbors, covered(position)
    return [c for c, n in enumerate(position.numbers) if n is not None and unknown.intersection(neighbors[c])]


def certain(position, clues, *, use_total=False):
    """Whether each cell that these numbers settle is a mine."""
    near = covered(position)
    if not use_total:
        near &= {cell for clue in clues for cell in position.board.grid.neighbors[clue]}
    narrowed = demine.Position(
        position.board, position.numbers, known_mines=position.known_mines, blank=covered(position) - near
    )
    layouts = fitting_layouts(narrowed, clues, use_total=use_total)
    return {cell: cell in layouts[0] for cell in near if len({cell in mines for mines in layouts}) == 1}


def all_certain(position):
    return certain(position, clues_of(position), use_total=position.board.mines is not None)


def easiest_technique(position):
    clues = clues_of(position)
    for count, technique in (1, "one-number"), (2, "two-numbers"), (len(clues), "several-numbers"):
        if any(certain(position, some) for some in combinations(clues, count)):
            return technique
    return "mine-total" if all_certain(position) else None


@every_lesson
def test_a_lesson_needs_its_technique_and_offers_no_easier_move(shape, lesson):
    for seed in range(2):
        exercise = exercise_for(lesson.name, shape, seed)
        position = exercise.position
        assert easiest_technique(position) == lesson.technique
        truth = all_certain(position)
        assert truth == {cell: cell in exercise.layout.mines for cell in truth}
        counting = [
            is_mine for is_mine in truth.values() if exercise.aim != (Aim.SAFE if is_mine else Aim.MINES)
        ]
        assert len(counting) >= exercise.wanted > 0


@pytest.mark.parametrize("pattern", ["1-2-1", "1-2-2-1"])
def test_a_wall_pattern_stands_in_a_row_with_its_mines_where_the_lesson_says(pattern):
    numbers = tuple(map(int, pattern.split("-")))
    mined = 1 if len(numbers) == 3 else 2
    for seed in range(3):
        position = exercise_for(pattern, "square", seed).position
        truth, width = all_certain(position), position.board.grid.width
        rows = [range(cell, cell + len(numbers)) for cell in range(len(position.numbers) - len(numbers))]
        assert any(
            all(
                position.numbers[c] == n and truth.get(c + width) == (n == mined)
                for c, n in zip(row, numbers, strict=True)
            )
            for row in rows
        )


def test_every_grid_has_every_technique_and_squares_have_every_lesson():
    assert course("square") == list(LESSONS)
    for shape in demine.shapes():
        assert {lesson.technique for lesson in course(shape)} == {lesson.technique for lesson in LESSONS}


def test_a_seed_names_a_position():
    fresh = exercise_for.__wrapped__
    assert fresh("1-2", "hex", 4) == fresh("1-2", "hex", 4) != fresh("1-2", "hex", 5)


@every_lesson
def test_every_first_move_gets_the_verdict_that_brute_force_gives(shape, lesson):
    exercise = exercise_for(lesson.name, shape, 0)
    position, truth = exercise.position, all_certain(exercise.position)
    neighbors = position.board.grid.neighbors
    for cell in sorted(covered(position))[:12]:
        for as_mine in True, False:
            attempt = Attempt(exercise)
            verdict = attempt.play(cell, as_mine=as_mine)
            assert (attempt.position != position) == (verdict.outcome == "right")
            if cell in truth:
                assert verdict.outcome == ("right" if truth[cell] == as_mine else "wrong")
                assert cell in verdict.steps[-1].safe + verdict.steps[-1].mines
                continue
            assert verdict.outcome == "unproven"
            assert (verdict.title == "A lucky guess") == ((cell in exercise.layout.mines) == as_mine)
            mines = position.known_mines.union(verdict.example)
            assert (cell in mines) != as_mine
            assert position.board.mines in (None, len(mines))
            assert all(
                n in (None, len(mines.intersection(neighbors[c]))) for c, n in enumerate(position.numbers)
            )


@every_lesson
def test_following_the_reasons_solves_a_lesson(shape, lesson):
    attempt = Attempt(exercise_for(lesson.name, shape, 1))
    assert attempt.reason()[0].technique == lesson.technique
    while attempt.found < attempt.exercise.wanted:
        (step,) = attempt.reason()
        assert step.mines or lesson.aim is not Aim.MINES
        assert attempt.play((step.mines + step.safe)[0], as_mine=bool(step.mines)).outcome == "right"
