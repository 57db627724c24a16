import json

import pytest
from support import run_demine

import demine
from demine.cli.commands.generate import generate


def printed(capsys, **flags):
    generate("puzzle", **flags)
    return capsys.readouterr().out


def test_a_seed_gives_the_same_puzzles_at_their_rating(capsys):
    result = run_demine("generate", "puzzle", "--rating", 2000, "--count", 3, "--seed", 4, "--json")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == printed(capsys, rating=2000, count=3, seed=4, as_json=True)
    puzzles = list(map(json.loads, result.stdout.splitlines()))
    assert len({puzzle["position"] for puzzle in puzzles}) == 3
    for puzzle in puzzles:
        assert puzzle["safe"] == sorted(demine.analyze(demine.Position.parse(puzzle["position"])).safe)
        assert abs(puzzle["rating"] - 2000) <= 150
    assert f"/puzzles#puzzle={puzzles[2]['code']}" in printed(capsys, rating=2000, seed=puzzles[2]["seed"])


def test_without_a_rating_they_vary(capsys):
    ratings = [
        json.loads(line)["rating"] for line in printed(capsys, count=6, seed=1, as_json=True).splitlines()
    ]
    assert max(ratings) - min(ratings) > 600


@pytest.mark.parametrize(
    ("board", "flags", "complaint"),
    [
        ("puzzle", {"rating": 599}, "from 600 to 2400"),
        ("puzzle", {"rating": 2401}, "from 600 to 2400"),
        ("puzzle", {"no_guess": True}, "--no-guess does not apply"),
        ("puzzle", {"start": "0,0"}, "--start does not apply"),
        ("expert", {"rating": 1000}, "applies only to"),
    ],
)
def test_what_makes_no_sense_is_refused(board, flags, complaint):
    with pytest.raises(demine.DemineError, match=complaint):
        generate(board, **flags)
