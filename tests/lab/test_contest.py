"""Several players in one table."""

import json
import random
from math import comb

import pytest
from support import run_demine

import demine
from demine.cli import contest
from demine.cli.reports.contest import _beaten
from demine.lab.contest import holm, ranking, sign_test
from demine.lab.result import Standing


def standing(results):
    return Standing(len(results), results.count("1"), results=results)


@pytest.mark.parametrize(("ahead", "behind"), [(0, 0), (6, 0), (3, 9), (5, 5), (1100, 1000), (0, 3000)])
def test_the_sign_test_is_the_binomial_tail(ahead, behind):
    tail = sum(comb(ahead + behind, count) for count in range(min(ahead, behind) + 1))
    assert sign_test(ahead, behind) == pytest.approx(min(1, 2 * tail / 2 ** (ahead + behind)))


def test_holms_correction():
    assert holm([0.01, 0.04, 0.03, 0.005, 0.9]) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.9])


def test_a_class_of_equals_seldom_shows_any_real_difference():
    rng, false_alarms = random.Random(0), 0
    for _ in range(100):
        entries = ranking({str(pupil): standing(f"{rng.getrandbits(400):0400b}") for pupil in range(10)})
        false_alarms += any(entry.better_than for entry in entries)
    assert false_alarms <= 8


def test_pairing_finds_a_small_lead_and_the_table_never_claims_more():
    results = {
        "best": "1" * 60 + "0" * 40,
        "like it": "1" * 50 + "0" * 50,
        "unlike it": "0" * 50 + "1" * 50,
        "poor": "1" + "0" * 99,
        "worst": "0" * 100,
    }
    entries = ranking({name: standing(each) for name, each in results.items()})
    ranks = {entry.player: entry.rank for entry in entries}
    assert list(ranks.values()) == [1, 2, 2, 4, 5]
    assert [_beaten(entry, ranks) for entry in entries] == ["#4 to #5, like it", *["#4 to #5"] * 2, "-", "-"]


def test_a_folder_is_one_table_whatever_is_broken(tmp_path, monkeypatch):
    monkeypatch.setattr(contest, "PATIENCE", 1.5)
    files = {
        "first.py": "from _shared import choose",
        "_shared.py": "def choose(position): return position.numbers.index(None)",
        "pupil/bot.py": "def choose(position): return 1 / 0",
        "typo.py": "def choose(position:",
        "stuck.py": "import time\ndef choose(position): time.sleep(60)",
        "notes.txt": "",
    }
    for name, text in files.items():
        (tmp_path / "bots" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "bots" / name).write_text(text)
    line = "bench 4x4/2 --player bots --player safest,gone.py:f --games 60 --time-limit 2 --workers 1 --json"
    done = run_demine(*line.split(), "--save-losses", "lost", "--most-losses", 1, cwd=tmp_path)
    best, middle, last = map(json.loads, done.stdout.splitlines())
    assert (
        best["wins"] == demine.benchmark(demine.player("safest"), demine.Board.parse("4x4/2"), games=60).wins
    )
    assert best["better_than"] == [middle["player"], last["player"]]
    assert (middle["rank"], last["forfeits"], len(best["saved"]), done.returncode) == (2, 60, 1, 1)
    line = "bench 4x4/2 --player safest --against bots/first.py:choose --games 60 --workers 1 --json"
    pair = json.loads(run_demine(*line.split(), cwd=tmp_path).stdout)
    assert best["comparisons"][0]["difference_interval"] == pair["difference_interval"]
    for words in "SyntaxError", "after winning 0 of 1 game: its hangs", "left out gone.py:f", "notes.txt":
        assert words in done.stderr


def test_a_stopped_contest_resumes_to_the_same_table(monkeypatch):
    def table(*more):
        line = "bench 5x5/4 --player safest --player single-point --games 200 --workers 1"
        done = run_demine(*line.split(), *more)
        return done, [row.split()[:7] for row in done.stdout.splitlines()]

    def stop_late(self, message):
        if int(message.split()[0]) > 200:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(contest.ProgressLines, "tell", stop_late)
        assert "add --resume" in table()[0].stderr
    resumed, rows = table("--resume")
    assert "resuming after 201 games" in resumed.stderr
    assert rows == table()[1]
    assert [row[:2] for row in rows[2:4]] == [["1", "safest"], ["2", "single-point"]]
