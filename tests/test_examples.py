"""The example bot plays. test_docs.py runs the lesson."""

import json

from support import ROOT
from typer.testing import CliRunner

import demine
from demine.cli import app


def test_the_ten_line_bot_is_nearly_as_good_as_safest():
    path = ROOT / "examples" / "ten_lines.py"
    assert len(path.read_text().splitlines()) == 10
    options = "--player", f"{path}:choose", "--games", "100", "--workers", "1", "--json"
    done = CliRunner().invoke(app, ["bench", "beginner", *options])
    found = json.loads(done.stdout)
    safest = demine.benchmark(demine.player("safest"), demine.Board.parse("beginner"), games=100)
    assert found["forfeits"] == 0
    assert abs(found["wins"] - safest.wins) <= 5
