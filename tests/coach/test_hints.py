import pickle

import msgspec
import pytest
from brute_force import positions, probabilities
from hypothesis import given
from step_checks import Worlds, check_chain, scattered
from support import VARIED_SHAPES

import demine
from demine import Position
from demine.coach import easiest
from demine.coach.hints import STAGES, hint
from demine.solver.proofs.prover import Prover


def stages(text, near=None):
    found = hint(Position.parse(text), near)
    return [found.stage(number) for number in range(1, STAGES + 1)]


@given(positions() | positions(with_total=False))
def test_a_hint_tells_the_truth_and_no_more_than_its_stage(position):
    found, chances = pickle.loads(pickle.dumps(hint(position))), probabilities(position)
    safe = {cell for cell, chance in enumerate(chances) if chance == 0}
    if all(chance in (None, 1) for chance in chances):
        assert (found.kind, found.move) == ("over", None)
        return
    assert found.kind == ("wrong-flag" if safe & position.flags else "safe" if safe else "guess")
    first, where, why, move = (
        msgspec.json.decode(msgspec.json.encode(found.stage(n))) for n in range(1, STAGES + 1)
    )
    assert move["risk"] == pytest.approx(float(chances[move["move"]]))
    assert all(chances[cell] == 0 for cell in why["safe"] + why["wrong_flags"])
    assert all(chances[cell] == 1 for cell in why["mines"])
    assert not safe or move["move"] in set(why["steps"][-1]["safe"]) & set(where["region"])
    assert not any(first[key] for key in ("region", "clues", "safe", "mines", "steps", "wrong_flags"))
    assert not any(where[key] for key in ("clues", "safe", "mines", "steps", "wrong_flags"))
    assert [stage["move"] for stage in (first, where, why)] == [None] * 3


@pytest.mark.parametrize("shape", VARIED_SHAPES)
def test_the_reason_is_a_whole_proof_by_the_easiest_technique(shape):
    for seed in range(60):
        position = scattered(shape, seed)
        found = hint(position)
        if found.kind == "safe" and not found.preface:
            check_chain(position, found.steps)
            order = list(demine.Technique).index
            steps = demine.explain(position)
            enough = steps[: next(place for place, step in enumerate(steps) if step.safe) + 1]
            assert max(order(s.technique) for s in found.steps) <= max(order(s.technique) for s in enough)
        else:
            worlds = Worlds(position)
            assert (False in worlds.proven(worlds.rules).values()) == (found.kind == "safe")


def test_among_equals_the_move_nearest_the_last_one_is_chosen():
    assert [stages("9x1x?\n1H1H_H1H1", near)[-1]["move"] for near in (0, 8)] == [3, 5]


def test_an_easier_proof_beats_a_nearer_one():
    assert stages("9x2x?\nHHHH___H_\n11_____0_", near=0)[-1]["move"] == 7


def test_a_right_flag_shortens_the_reason():
    plain, flagged = stages("4x1x?\n1H1H")[2], stages("4x1x?\n1F1H")[2]
    assert (len(plain["steps"]), plain["preface"].text) == (2, "")
    assert flagged["text"] == (
        "The numbers prove your flag at (1,0) right.\n"
        "The 1 at (2,0) already has its mine, at (1,0), so (3,0) is safe."
    )


def test_a_flag_that_might_be_wrong_proves_nothing():
    first, *_, last = stages("3x1x1\nF1H")
    assert (first["kind"], last["risk"]) == ("guess", 0.5)


def test_a_wrong_flag_comes_with_its_proof():
    first, _, why, move = stages("4x1x?\n1H1F")
    assert first["text"].startswith("One of your flags is wrong")
    assert (why["wrong_flags"], why["mines"], why["clues"]) == ([3], [1], [0, 2])
    assert move["text"] == "Take the flag off (3,0) and open it. It is safe."


def test_the_first_click_and_finished_games():
    game = demine.Game(demine.Board.parse("beginner"), seed=1)
    start = hint(game.position).stage(1)
    assert (start["kind"], start["last"], start["move"], start["risk"]) == ("start", True, 0, 0)
    assert hint(demine.Game(game.board, first_click="any").position).risk == pytest.approx(10 / 81)
    assert stages("2x1x1\n1H")[0]["kind"] == "over"
    assert hint(Position.parse("3x1x1\n*HH"), lost=True).move is None


def test_an_estimate_is_called_one(monkeypatch):
    monkeypatch.setattr("demine.solver.proofs.certainties.ANALYSIS_STEPS", 1)
    rows = ["H" * 41, "H3" * 20 + "H"] * 20 + ["H" * 41]
    first, *_, last = stages("41x41x?\n" + "\n".join(rows))
    assert "too tangled" in first["text"]
    assert (last["exact"], "estimate" in last["text"]) == (False, True)


def test_a_large_board_is_not_explained_whole(monkeypatch):
    made, make = [], Prover.make
    monkeypatch.setattr(Prover, "make", lambda self, each: (made.append(each), make(self, each)))
    position = Position.parse("200x200x?\n" + "\n".join(["1H1H_" * 40, "_" * 200] * 100))
    assert hint(position, 20_002).move == 20_003
    assert len(made) < 500


def test_mines_too_many_to_argue_for_are_counted(monkeypatch):
    monkeypatch.setattr(easiest, "MOST_MINES_ARGUED", 2)
    why = stages("3x3x3\nHH2\nHH2\n221")[2]
    assert (why["preface"].text, why["safe"]) == ("The numbers alone locate 3 mines.", [0])


@pytest.mark.parametrize("number", [0, 5, "1"])
def test_there_are_only_four_stages(number):
    with pytest.raises(demine.DemineError, match="stage"):
        hint(Position.parse("3x1x1\n1HH")).stage(number)
