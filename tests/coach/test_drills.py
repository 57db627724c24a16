from review_support import played, random_game

import demine
from demine.coach.drills import drills_of
from demine.coach.exercises import Attempt

ROWS = ".*.*.", ".....", "....."


def test_every_drill_can_be_finished_and_needs_its_technique():
    seen = set()
    for seed in range(15):
        replay = random_game(demine.shapes()[seed % 3], seed, cells=49, density=0.22, care=0.8)
        for drill in drills_of(replay):
            attempt, as_mine = Attempt(drill.exercise), drill.exercise.aim == "mines"
            assert attempt.reason()[0].technique == drill.technique
            assert attempt.play(drill.near, as_mine=as_mine).outcome == "right"
            while attempt.found < drill.exercise.wanted:
                cell = min(demine.analyze(attempt.position).mines - attempt.position.known_mines)
                assert attempt.play(cell, as_mine=True).outcome == "right"
            seen |= {drill.reason, drill.technique}
    assert {"mine", "needless-guess", "one-number", "two-numbers"} <= seen


def test_identity_is_the_position_whatever_the_flags_and_times():
    (first,), (second,) = (drills_of(played(ROWS, moves)) for moves in ("o0,2 o1,0", "o0,2 f4,0@4 o1,0@9"))
    assert first.id == second.id == "50503630782c6186"


def test_a_long_think_is_drilled_and_a_quick_right_move_is_not():
    assert drills_of(played(ROWS, "o0,2 o2,0@1")) == []
    (drill,) = drills_of(played(ROWS, "o0,2 o2,0@7"))
    assert (drill.reason, drill.text) == ("long-think", "Here you thought for 7.0 s.")
