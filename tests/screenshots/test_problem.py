from random import Random

import pytest
from screenshot_support import midgame

import demine
from demine.board.codes import COVERED, FLAG, SHOWN_MINE
from demine.players.screenshot_solution import playable_solution, playable_steps, resting_on_total
from demine.screenshots.reading import Reading, Side, problem_of

H = COVERED


def reading(width, cells, **more):
    return Reading((0, 0, 1, 1), width, len(cells) // width, bytes(cells), **more)


@pytest.mark.parametrize("seed", range(10))
def test_misread_doubtful_cells_prove_nothing_and_are_never_offered(seed):
    rng, truth = Random(seed), midgame("9x9/12", seed, rounds=0)
    doubtful = frozenset(rng.sample(range(81), 6))
    cells = [
        rng.choice([0, 1, 2, 5, H]) if cell in doubtful else code for cell, code in enumerate(truth.codes)
    ]
    problem = problem_of(reading(9, cells, doubtful=doubtful, total=12))
    solution, proven = playable_solution(problem), demine.analyze(truth)
    assert solution.analysis.safe <= proven.safe - doubtful
    assert solution.analysis.mines <= proven.mines - doubtful
    assert solution.move not in doubtful
    assert {cell for step in playable_steps(problem) for cell in step.safe} == solution.analysis.safe


def test_a_number_on_a_cut_side_has_neighbours_out_of_sight():
    cells = [H, H, H, H, H, 1]
    problem = problem_of(reading(3, cells, cut=frozenset({Side.LEFT, Side.RIGHT}), total=1))
    assert problem.position == demine.Position.parse("4x2x?\nHHHH\nHH1H")
    assert (problem.outside, problem.offset, problem.is_partial) == ({3, 7}, (0, 0), True)
    assert playable_solution(problem).move not in problem.outside


def test_cells_that_rest_on_an_assumed_total_are_named():
    assumed = reading(3, [1, H, H, H, H, H], total=1, is_total_assumed=True)
    problem = problem_of(assumed)
    assert resting_on_total(problem, playable_solution(problem)) == {2, 5}
    assert not problem_of(assumed.with_total(1)).is_total_assumed


def test_a_mine_on_show_is_no_fact():
    assert problem_of(reading(2, [1, SHOWN_MINE, H, H])).position.codes == bytes([1, FLAG, H, H])


def test_one_correction_settles_cells_that_look_alike():
    read = reading(2, [7, 7, H, H], doubtful=frozenset({0, 1, 2}), groups=((0, 1), (2, 3)))
    corrected = read.corrected(read.alike(1), 1)
    assert (corrected.cells, corrected.doubtful) == (bytes([1, 1, H, H]), {2})
    for cells, code in ([4], 1), ([0], 9):
        with pytest.raises(demine.DemineError):
            read.corrected(cells, code)
