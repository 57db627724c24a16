import pickle
from collections import Counter

import pytest
from brute_force import positions
from hypothesis import given, settings
from step_checks import check_chain, check_words, scattered, verdicts
from support import VARIED_SHAPES, partly_open, reference_positions

import demine
from demine import Position
from demine.solver.proofs import proof_of, refutation, total


def check(position, easiest_first=True):
    steps = demine.explain(position)
    reasoned = steps
    if position.known_mines:
        first, *reasoned = steps
        assert (first.technique, first.mines) == ("given", tuple(sorted(position.known_mines)))
    worlds = check_chain(position, reasoned, easiest_first=easiest_first)
    assert not worlds.proven(worlds.rules)
    check_complete(position, steps)
    return steps


def check_complete(position, steps):
    analysis = demine.analyze(position)
    assert sorted(cell for step in steps for cell in step.safe) == sorted(analysis.safe)
    assert sorted(cell for step in steps for cell in step.mines) == sorted(analysis.mines)


def explained(text):
    return check(Position.parse(text))


@given(positions() | positions(with_total=False))
def test_steps_hold_against_every_layout(position):
    check(position)


@pytest.mark.parametrize("shape", VARIED_SHAPES)
def test_the_harder_techniques_hold_too_and_take_the_fewest_clues(shape):
    seen = Counter()
    for seed in range(120):
        for step in check(scattered(shape, seed, (6, 4), 14, with_total=seed % 4 > 0)):
            seen.update([step.technique, step.text.split()[0]])
    assert min(seen[kind] for kind in ("two-numbers", "several-numbers", "mine-total", "Suppose")) >= 3


def test_with_too_many_clues_to_compare_none_is_spare(monkeypatch):
    monkeypatch.setattr(total, "MOST_CLUES_COMPARED", 0)
    steps = [step for seed in range(100) for step in check(scattered("hex", seed, (6, 4), 14), False)]
    assert sum(step.uses_mine_count and len(step.clues) > 1 for step in steps) > 10


@settings(max_examples=40)
@given(positions())
def test_the_proof_of_a_cell_stands_alone(position):
    analysis = demine.analyze(position)
    for cell in range(len(position.numbers)):
        steps = proof_of(position, cell)
        check_chain(position, steps)
        assert bool(steps) == (cell in (analysis.safe | analysis.mines) - position.known_mines)
        assert not steps or cell in verdicts(steps[-1])


def test_the_proof_of_a_cell_leaves_out_the_rest_of_the_board():
    steps = proof_of(Position.parse("9x1x?\n1H1H_H1H1"), 5)
    assert [(step.clues, verdicts(step)) for step in steps] == [((8,), {7: True}), ((6,), {5: False})]


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("4x2x?\nHHHH\n11__", "1-1"),
        ("4x2x?\nHHHH\n_12_", "1-2"),
        ("5x2x?\nHHHHH\n_121_", "1-2-1"),
        ("2x5x?\nH_\nH1\nH2\nH1\nH_", "1-2-1"),
        ("6x2x?\nHHHHHH\n_1221_", "1-2-2-1"),
        ("5x3x?\nHHHHH\n_232_\n__*__", "1-2-1"),
        ("4x2x?\nHHHH\n_13H", None),
        ("3x3x?\nHHH\n1H1\nH_H", None),
        ("5x2x?\nHHHHH\n_122_", "1-2"),
    ],
)
def test_patterns_are_named_where_they_occur(text, pattern):
    steps = [step for step in explained(text) if step.technique == "two-numbers"]
    assert (steps[0].pattern if steps else None) == pattern
    if pattern:
        assert steps[0].text.endswith(f"the {pattern} pattern.")
        assert ("still needed" in steps[0].text) == ("*" in text)


def test_a_cell_walled_in_by_mines_is_left_to_the_total():
    assert explained("3x3x3\nHH2\nHH2\n221")[-1].text == (
        "(0,0) is walled in by mines, so only the total can tell about it. "
        "The board has 3 mines and 3 are found, so none is left. So (0,0) is safe."
    )
    assert explained("3x3x4\nHH2\nHH2\n221")[-1].mines == (0,)


def test_a_case_split_is_written_out_or_said_to_be_cut_short(monkeypatch):
    texts = {seed: " ".join(s.text for s in demine.explain(scattered("torus", seed))) for seed in range(150)}
    seed = next(seed for seed, text in texts.items() if "Case 1:" in text)
    assert "Cases 1 and 2 both fail." in texts[seed]
    monkeypatch.setattr(refutation, "MOST_SPLITS", 0)
    steps = demine.explain(scattered("torus", seed))
    assert any("too many to write out" in step.text for step in steps)
    check_complete(scattered("torus", seed), steps)


def test_flags_change_nothing():
    assert explained("5x2x2\nFHFHF\n11211") == explained("5x2x2\nHHHHH\n11211")


def test_steps_pickle():
    steps = explained("3x3x2\n01H\n12H\nHHH")
    assert pickle.loads(pickle.dumps(steps)) == steps


def test_what_cannot_be_explained_is_refused():
    with pytest.raises(demine.ImpossiblePositionError, match="cannot both be right"):
        demine.explain(Position.parse("2x2x1\n12\nHH"))
    with pytest.raises(demine.DemineError, match="expected a Position"):
        demine.explain("2x2x1\n11\nHH")


@pytest.mark.parametrize("name", ["endgames", "expert", "large", "lattices"])
def test_reference_positions_are_explained_in_full(shared, name):
    for entry in reference_positions(shared, name)[::3]:
        steps = demine.explain(entry["position"])
        assert sorted(cell for step in steps for cell in step.safe) == entry["safe"]
        assert sorted(cell for step in steps for cell in step.mines) == entry["mines"]
        for step in steps:
            check_words(entry["position"], step)


def test_an_inexact_analysis_is_explained_as_far_as_it_goes(monkeypatch):
    for module in "analysis", "proofs.certainties":
        monkeypatch.setattr(f"demine.solver.{module}.ANALYSIS_STEPS", 400_000)
    _, position = partly_open("51x51/600", lambda x, y: x % 2 and y % 2)
    assert not demine.analyze(position).exact
    steps = demine.explain(position)
    check_complete(position, steps)
    assert any(step.technique == "several-numbers" for step in steps)
