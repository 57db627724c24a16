import json
import os

import pytest
from brute_grader import grade
from support import run_demine, run_demine_process

import demine
from demine.board.bbbv import bbbv


def dealt(*arguments):
    result = run_demine("generate", *arguments, "--json")
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_line_is_a_fair_layout_that_its_own_seed_repeats():
    lines = dealt("hex:9x9/10", "--difficulty", "medium", "--count", 5, "--seed", 3, "--start", "2,1")
    assert len({tuple(line["mines"]) for line in lines}) == 5
    assert lines[0]["seed"] == 3
    board = demine.Board.parse("hex:9x9/10")
    for line in lines:
        layout = demine.generate(board, seed=line["seed"], start=11, difficulty="medium").layout
        assert grade(layout, 11) == "medium"
        found = {"board": "hex:9x9/10", "mines": sorted(layout.mines), "start": 11, "bbbv": bbbv(layout)}
        assert line == found | {"seed": line["seed"], "difficulty": "medium", "uniform": True}


def test_plain_layouts_have_a_safe_start_and_no_difficulty():
    lines = dealt("3x3/8", "--count", 20, "--seed", 0)
    assert all(sorted([line["start"], *line["mines"]]) == list(range(9)) for line in lines)
    assert {line["difficulty"] for line in lines} == {None}


def test_a_layout_is_drawn_with_its_start():
    result = run_demine("generate", "3x2/2", "--no-guess", "--seed", 1, "--start", "0,0")
    assert result.stdout.split("\n") == [
        "3x2/2, seed 1",
        "Start at (0,0); 3BV 1; no guess needed, easy, drawn uniformly",
        "",
        "    0   1   2",
        "0  [0]  2   * ",
        "1   .   2   * ",
        "",
        "demine play dmcizxqmrpgiaasabrheqzw",
        "",
        "",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["3x3/1", "--difficulty", "evil"], "has no evil layout"),
        (["beginner", "--start", "4"], "write X,Y"),
        (["beginner", "--start", "9,0"], "off the board"),
        (["beginner", "--count", 0], "at least 1"),
    ],
)
def test_a_refusal_names_its_cause(arguments, cause):
    result = run_demine("generate", *arguments)
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("board", ["beginner", "4x4x4/5", "hex:5x3~fc7c/2"])
def test_what_is_dealt_can_be_read_again(board, tmp_path):
    lines, path = dealt(board, "--count", 3, "--seed", 1), tmp_path / "dealt.json"
    drawn = run_demine("generate", board, "--count", 3, "--seed", 1).stdout
    for text in drawn, "\n".join(map(json.dumps, lines)), f"```\n{json.dumps(lines, indent=2)}\n```":
        path.write_text(text, "utf-16")
        found = [(str(each.board), sorted(each.mines), each.start) for each in demine.read_many(path)]
        assert found == [(line["board"], line["mines"], line["start"]) for line in lines]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ('{"board":"3x3/2","mines":[1]}', "line 2: the board is 3x3/2, but it lists 1 mine"),
        ('{"board":"3x3/1","mines":[9]}', "line 2: .*off the board"),
        ('{"board":"3x3/1","mines":[[1]]}', "line 2: "),
        ('{"board":"3x3/1","mines":[1],"start":1}', "line 2: .*on a mine"),
        ('{"board":"3x3/1","mines":[1],"start":"a"}', "line 2: .*not a cell"),
        ('{"board":"3x3/1"}', "line 2: a layout needs"),
        ('{"board":"3x3/1","mines":[1', "line 2, column 28"),
        ('{"board":"1000x1000/0","mines":[]}' * 5, "too many boards"),
    ],
)
def test_a_damaged_deal_is_refused_by_its_line(second, cause, tmp_path):
    (tmp_path / "a").write_text('{"board":"3x3/1","mines":[1]}\n' + second)
    with pytest.raises(demine.DemineError, match=cause):
        demine.read_many(tmp_path / "a")


@pytest.mark.skipif(os.name == "nt", reason="closes a descriptor between fork and exec")
@pytest.mark.parametrize("descriptor", [1, 2])
def test_a_closed_stream_does_no_harm(descriptor):
    result = run_demine_process("generate", "beginner", preexec_fn=lambda: os.close(descriptor))
    assert (result.returncode, result.stderr) == (0, "")
