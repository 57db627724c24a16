"""Lessons are checked by trying every layout, not by the solver that made them."""

from collections import Counter
from itertools import combinations

import pytest
from brute_force import fitting_layouts
from support import COMMON_SHAPES

import demine
from demine.coach.exercises import Aim, Attempt, Exercise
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


@pytest.mark.parametrize(("pattern", "mined"), [("1-2-1", 1), ("1-2-2-1", 2)])
def test_wherever_a_wall_shows_the_pattern_its_mines_are_where_the_lesson_says(pattern, mined):
    numbers = tuple(map(int, pattern.split("-")))
    (idea,) = (lesson.idea for lesson in LESSONS if lesson.name == pattern)
    # The rest of the wall has 1s and 2s of which this is false, so the words must point at the pattern's.
    assert f"that read {pattern.replace('-', ', ')}." in idea
    assert f"face those two {mined}s are mines" in idea
    for seed in 0, 1, 2, 339376:
        position = exercise_for(pattern, "square", seed).position
        truth, width = all_certain(position), position.board.grid.width
        starts = [
            cell
            for cell in range(width, 2 * width)
            if position.numbers[cell : cell + len(numbers)] == numbers
        ]
        assert starts
        for start in starts:
            facing = [truth.get(start + width + place) for place in range(len(numbers))]
            assert facing == [number == mined for number in numbers]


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


def test_a_cell_that_two_numbers_prove_gets_that_one_step():
    exercise = exercise_for("1-2-1", "square", 706136)
    assert exercise.position.numbers[7:14] == (1, 2, 1, 2, 1, 2, 1)
    verdict = Attempt(exercise).play(14, as_mine=True)
    assert [(step.mines, set(step.clues), step.pattern) for step in verdict.steps] == [
        ((14,), {8, 9}, "1-2-1")
    ]
    assert verdict.text == ""


@every_lesson
def test_a_reason_begins_with_the_cell_played_or_says_why_not(shape, lesson):
    exercise = exercise_for(lesson.name, shape, 1)
    position = exercise.position
    by_one = {cell for clue in clues_of(position) for cell in certain(position, [clue])}
    by_two = {cell for pair in combinations(clues_of(position), 2) for cell in certain(position, pair)}
    for cell, is_mine in all_certain(position).items():
        verdict = Attempt(exercise).play(cell, as_mine=is_mine)
        if cell in by_one or (cell in by_two and not by_one):
            assert len(verdict.steps) == 1
        assert verdict.text.endswith("other cells must be settled first.") == (len(verdict.steps) > 1)


@pytest.mark.parametrize("as_mine", [True, False])
def test_the_example_against_a_guess_is_spread_over_the_board(as_mine):
    game = demine.Game(demine.Board.parse("expert"), seed=1)
    game.open(0)
    cell = len(game.board.grid) // 2
    example = Attempt(Exercise(game.position, game.layout, Aim.SAFE, 1)).play(cell, as_mine=as_mine).example
    assert len(example) == 99
    assert (cell in example) != as_mine
    quarters = Counter(mine * 4 // len(game.board.grid) for mine in example)
    assert all(12 <= quarters[quarter] <= 38 for quarter in range(4))
