import json

import pytest
from support import run_demine

from demine.cli.commands.generate import generate
from demine.dealing.difficulty import Difficulty
from demine.errors import DemineError
from demine.relatives.tentaizu.options import Options


def printed(capsys, board, **flags):
    generate(board, **flags)
    return capsys.readouterr().out.splitlines()


def test_solve_settles_every_puzzle_that_generate_gives(tmp_path, capsys):
    result = run_demine("generate", "tentaizu", "--count", 3, "--seed", 4, "--json")
    assert (result.returncode, result.stderr) == (0, "")
    lines = result.stdout.splitlines() + printed(capsys, "tentaizu:checkerboard", seed=1, as_json=True)
    puzzles = list(map(json.loads, lines))
    assert [puzzle["position"].split()[0] for puzzle in puzzles] == ["7x7x10"] * 3 + ["8x7x?"]
    assert len({puzzle["position"] for puzzle in puzzles}) == 4
    files = [tmp_path / f"{place}.mine" for place in range(4)]
    for file, puzzle in zip(files, puzzles, strict=True):
        file.write_text(puzzle["position"])
    answers = map(json.loads, run_demine("solve", "--json", *files).stdout.splitlines())
    for puzzle, answer in zip(puzzles, answers, strict=True):
        assert answer["mines"] == puzzle["mines"]
        assert len(answer["safe"]) + len(answer["mines"]) == puzzle["position"].count("H")


@pytest.mark.parametrize(
    ("board", "difficulty", "options"),
    [
        ("tentaizu", None, Options()),
        (
            "tentaizu:9x8/16",
            Difficulty.EASY,
            Options(difficulty=Difficulty.EASY, width=9, height=8, stars=16),
        ),
        ("Tentaizu:hex:7x7", None, Options(shape="hex")),
        ("tentaizu:checkerboard:6x5", None, Options("checkerboard", columns=6, rows=5)),
    ],
)
def test_a_seed_gives_the_same_puzzle_as_in_the_page(capsys, board, difficulty, options):
    for line in map(json.loads, printed(capsys, board, difficulty=difficulty, count=2, seed=7, as_json=True)):
        assert line["position"] == options.puzzle(line["seed"]).text


def test_a_puzzle_is_drawn_without_its_stars(capsys):
    title, task, _, _, *rows, _ = printed(capsys, "tentaizu", seed=1)
    assert (title, task[:13]) == ("tentaizu:7x7/10, medium, seed 1", "Find 10 stars")
    assert ["".join(row.split()[1:]) for row in rows] == Options().puzzle(1).text.replace("H", ".").split()[
        1:
    ]


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ({"start": "1,1"}, "--start does not"),
        ({"no_guess": True}, "--no-guess does not"),
        ({"count": 0}, "puzzles"),
    ],
)
def test_flags_that_do_not_apply_are_refused(flags, reason):
    with pytest.raises(DemineError, match=reason):
        generate("tentaizu", **flags)
