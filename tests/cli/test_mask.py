import json
from unittest.mock import patch

import pytest
from typer.testing import CliRunner

import demine
from demine.cli import app

RING = "########\n###..###\n###..###\n########\n"


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin)


def test_it_prints_a_board_as_dense_as_the_level():
    assert run("mask", "-", stdin=RING).stdout == "8x4~ffe7e7ff/4\n"
    assert run("mask", "-", "torus+knight:10x10/50", stdin=RING).stdout == "torus+knight:8x4~ffe7e7ff/14\n"
    found = json.loads(run("mask", "-", "--mines", 9, "--json", stdin=RING.encode("utf-16")).stdout)
    assert found == {"board": "8x4~ffe7e7ff/9", "cell_count": 28, "mine_count": 9}


def test_play_takes_a_drawing(tmp_path):
    (tmp_path / "ring.txt").write_text(RING)
    with patch("demine.cli.commands.play.run_server") as serve:
        run("play", "--mask", tmp_path / "ring.txt", "hex:10x10/25")
    assert serve.call_args.args[2].board == demine.Board.parse("hex:8x4~ffe7e7ff/7")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "missing.txt: No such file"),
        (["-", "block:beginner"], "block has an outline of its own"),
        (["-", "--mines", 28], "no room for 28 mines"),
    ],
)
def test_a_refusal_names_its_cause(arguments, cause):
    error = run("mask", *arguments, stdin=RING).exception
    assert isinstance(error, demine.DemineError)
    assert cause in str(error)


def drawing(board):
    return run("generate", f"{board}/0", "--start", "1,1,1" if board.count("x") > 1 else "1,1").stdout


def test_gaps_layers_and_irregular_tilings_are_drawn():
    assert "0     / . \\\n1 / . \\[0]/ . \\\n" in drawing("pyramid:2x2")
    assert "1   .  [0]\n2   .       .\n" in drawing("3x3~fa8").replace(" \n", "\n")
    assert "1   .   .   1   .  [0]" in drawing("2x2x2")
    assert "not as they touch" in drawing("cairo:4x4")
    assert "not as they touch" not in drawing("honeycomb:3x3")
    assert "write X,Y,Z" in str(run("generate", "3x3x3/1", "--start", "1,1").exception)
