"""The example bots play. test_docs.py runs the lesson."""

import json
import runpy
import subprocess
import sys
from contextlib import chdir

import numpy as np
import pytest
from support import ROOT, run_demine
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


def test_the_network_trains_and_then_plays(tmp_path):
    path = ROOT / "examples" / "network.py"
    with chdir(tmp_path), pytest.raises(FileNotFoundError, match="run this file with Python to train it"):
        runpy.run_path(str(path))
    subprocess.run([sys.executable, path, "3"], cwd=tmp_path, check=True)
    options = "--player", f"{path}:choose", "--games", 20, "--workers", 1, "--json"
    assert json.loads(run_demine("bench", "beginner", *options, cwd=tmp_path).stdout)["forfeits"] == 0


def test_the_networks_gradients_are_the_slopes_of_its_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.savez("network.npz")
    network, rng = runpy.run_path(str(ROOT / "examples" / "network.py")), np.random.default_rng(0)
    weights = [rng.normal(size=shape) for shape in [(90, 4), 4, (36, 1), 1]]
    seen, error = rng.integers(-1, 9, (2, 3, 4)), rng.normal(size=(2, 3, 4))
    before, given = network["forward"](weights, seen)
    nudges = [1e-7 * rng.normal(size=each.shape) for each in weights]
    after, _ = network["forward"](list(map(np.add, weights, nudges)), seen)
    expected = sum(map(np.vdot, network["backward"](weights, given, error), nudges))
    assert np.vdot(after - before, error) == pytest.approx(expected, rel=1e-3)
