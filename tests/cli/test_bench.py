import json
import os
import signal
import subprocess
import sys

import pytest
from support import run_demine, run_demine_process, wait_until

import demine

BOT = "def choose(position):\n    return position.numbers.index(None)\n"


def bench(*arguments, run=run_demine, **options):
    done = run("bench", *arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_it_reports_what_the_library_measures():
    expected = demine.benchmark(
        demine.player("safest"), demine.Board.parse("hex:beginner"), games=500, seed=3
    )
    found = bench("hex:beginner", "--player", "safest", "--games", 500, "--seed", 3)
    assert (found["games"], found["wins"], found["win_rate"]) == (500, expected.wins, expected.win_rate)
    assert found["interval"] == list(expected.interval)
    assert found["cpu_ms_per_game"] > 0
    text = run_demine("bench", "beginner", "--games", 20, "--workers", 1, "--first-click", "opening").stdout
    assert "9x9/10, first click opening, seed 0" in text
    assert "95% interval" in text


@pytest.mark.parametrize("name", ["bot.py:choose", "bot:choose"])
def test_a_bot_plays_the_same_boards_as_its_rival(tmp_path, name):
    (tmp_path / "bot.py").write_text(BOT)
    common = "4x4/2", "--games", 300, "--workers", 2
    paired = bench(*common, "--player", "safest", "--against", name, cwd=tmp_path, run=run_demine_process)
    alone = bench(*common, "--player", name, cwd=tmp_path)
    assert paired["against"]["wins"] == alone["wins"]
    assert paired["difference"] == (paired["wins"] - alone["wins"]) / 300
    assert 0 < paired["difference_interval"][0] < paired["difference"] < paired["difference_interval"][1]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM] if os.name == "posix" else [signal.SIGTERM])
def test_a_stopped_run_resumes_to_the_same_wins(tmp_path, home, stop):
    """While the file `slow` exists the bot dawdles, so the run cannot end before it is stopped."""
    dawdle = "    import os, time\n    time.sleep(0.01 * os.path.exists('slow'))\n    return"
    (tmp_path / "bot.py").write_text(BOT.replace("    return", dawdle))
    (tmp_path / "slow").touch()
    arguments = ["3x3/1", "--player", "bot.py:choose", "--games", "2000", "--workers", "2"]
    command = [sys.executable, "-m", "demine", "bench", *arguments]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: list(home.glob("runs/*.json")))
        process.send_signal(stop)
        # The pipe closes only once the workers, which share it, have ended too.
        assert "Traceback" not in process.communicate(timeout=60)[1]
    (tmp_path / "slow").unlink()
    resumed = run_demine("bench", *arguments, "--resume", "--json", cwd=tmp_path)
    assert "resuming after" in resumed.stderr
    assert json.loads(resumed.stdout)["wins"] == bench(*arguments, cwd=tmp_path)["wins"]
    assert not list(home.glob("runs/*.json"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["3x3/9"], "no room for 9 mines"),
        (["3x3/7", "--first-click", "opening"], "no room for an opening"),
        (["expert", "--player", "nobody"], "unknown player"),
        (["expert", "--player", "missing.py:choose"], "cannot load missing.py"),
        (["expert", "--player", "bots/mine:choose"], "must end in .py"),
        (["expert", "--player", "json:choose"], "json has no function named 'choose'"),
        (["expert", "--time-limit", "0"], "a time limit is above 0"),
        (["expert", "--games", "0"], "at least 1"),
    ],
)
def test_refusals_name_their_cause(arguments, cause):
    done = run_demine("bench", *arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_the_review_of_a_lost_game_does_not_suspect_the_bot_of_knowing_the_board(tmp_path):
    run_demine("bench", "4x4/8", "--games", 3, "--workers", 1, "--save-losses", tmp_path)
    verdicts = [demine.review(demine.read(path)).verdict for path in tmp_path.iterdir()]
    assert verdicts
    assert not any("known the board" in verdict for verdict in verdicts)
