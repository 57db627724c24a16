"""A bot's mistake costs it one game."""

import json
import os
import shlex
import signal
import subprocess
import sys

import pytest
from support import STUCK_IN_C, run_demine_process
from typer.testing import CliRunner

import demine
from demine.cli import app
from demine.lab.checkpoint import Checkpoint
from demine.lab.executor import executor_for
from demine.lab.losses import LossFolder
from demine.lab.match import Loss, Match, game_seed
from demine.lab.result import MOST_FAULTS
from demine.players.loading import load_player
from demine.processes import bot
from demine.shell import typed

BOARD = demine.Board.parse("4x4/2")

# What it does in each of a run's first games, which it tells apart by their generators.
UNRULY = """\
import os, random, sys
import demine
print("loading")
GAMES = {random.Random(f"player {(3 << 40) + game}").getstate(): game for game in range(12)}
def choose(position, rng):
    game = GAMES[rng.getstate()]
    os.write(1, b"noise")
    if set(position.numbers) == {None}: return 0
    if game in (1, 8): return {}[game]
    if game == 2: os._exit(3)
    if game == 3: sys.exit()
    if game == 4: STUCK
    if game == 5: os.abort()
    if game == 6: input()
    return demine.player("safest")(position)
""".replace("STUCK", STUCK_IN_C)


def test_the_run_goes_on_whatever_a_bot_does(tmp_path, monkeypatch):
    (tmp_path / "my böt.py").write_text(UNRULY)
    options = "--games", 12, "--seed", 3, "--time-limit", 3, "--workers", 1, "--save-losses", "lost"
    done = run_demine_process(
        "bench", "beginner", "--player", "my böt.py:choose", *options, "--json", cwd=tmp_path
    )
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    faults = {fault["game"]: fault for fault in found["faults"]}
    assert {game: fault["count"] for game, fault in faults.items()} == {1: 2, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1}
    expected = {
        1: "raised KeyError: 1 (my böt.py, line 9, in choose: if game in (1, 8): return {}[game])",
        2: "ended its process, with status 3",
        3: "raised SystemExit (my böt.py, line 11,",
        4: "did not return within the time limit of 3 s (my böt.py, line 12,",
        5: "(my böt.py, line 13,",
        6: "raised EOFError",
    }
    for game, words in expected.items():
        assert words in faults[game]["message"]
        assert faults[game]["seed"] == game_seed(3, game)
    match = Match("safest", demine.Board.parse("beginner"), 3, demine.FirstClick.SAFE)
    wins = sum(match.play(range(game, game + 1)).wins for game in (0, 7, 9, 10, 11))
    assert (found["games"], found["forfeits"], found["wins"]) == (12, 7, wins)

    saved = {replay.record.seed: replay for replay in (demine.read(tmp_path / n) for n in found["saved"])}
    assert len(saved) == 12 - wins
    crashed = saved[game_seed(3, 5)]
    assert ([move.cell for move in crashed.record.moves], crashed.status) == ([0], "playing")
    assert "crashed its process" in crashed.caveat

    assert "forfeited 2 games, starting with game 1 " in done.stderr
    command = done.stderr.partition("To repeat it: demine ")[2].splitlines()[0]
    monkeypatch.chdir(tmp_path)
    again = CliRunner().invoke(app, shlex.split(command))
    assert "won 0 of 1:" in again.stdout
    assert 'my böt.py", line 9, in choose' in again.stderr


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (lambda position: 1 / 0, r"ZeroDivisionError: division by zero \(test_forfeits.py, line"),
        (lambda position: json.loads("{"), r"JSONDecodeError: .* \(test_forfeits.py, line"),
        (lambda position: sys.exit(2), "raised SystemExit: 2"),
        (lambda position: 81, "cell 81 is off the board"),
        (lambda position: -1, "cell -1 is off the board"),
        (lambda position: None, "returned None, but a cell is a whole number; .* end in a return"),
        (lambda position: {1, 2}, "return just one of them"),
        (lambda position: True, "returned True"),
        (lambda position: 1.0, "returned 1.0"),
        (lambda position: (1, 2), r"grid.cell\(x, y\) gives one"),
        (lambda position: 0, r"chose cell 0, at \(0,0\), which is already open"),
    ],
)
def test_the_library_counts_forfeits_and_warns_once(player, cause):
    with pytest.warns(RuntimeWarning, match=f"5 games forfeited: .*{cause}") as warned:
        result = demine.benchmark(player, demine.Board.parse("9x9/30"), games=5)
    assert (result.games, result.wins, result.forfeits, len(warned)) == (5, 0, 5, 1)
    assert [(fault.game, fault.count) for fault in result.faults] == [(0, 5)]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("from random import shuffle\ndef pick(position): ...", "no function named 'choose'; it has pick$"),
        ("def choose(): ...", r"takes \(\), but a bot takes \(position\)"),
        ("def choose(position, dice): ...", r"takes \(position, dice\)"),
        ("def choose(rng, position): ...", r"takes \(rng, position\)"),
    ],
)
def test_a_bot_that_could_never_move_is_refused(tmp_path, monkeypatch, code, cause):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "bot.py").write_text(code)
    with pytest.raises(demine.DemineError, match=cause):
        load_player(f"{tmp_path / 'bot.py'}:choose")


def test_bots_whose_files_share_a_name_keep_their_own_losses(tmp_path):
    for pupil in "first", "second":
        match = Match(f"{pupil}/bot.py:choose", BOARD, 0, demine.FirstClick.SAFE)
        LossFolder(tmp_path / "lost", match, 1).save([Loss(0, (0,), "")])
    assert len(list((tmp_path / "lost").iterdir())) == 2


def test_a_bot_that_uses_the_random_module_repeats_its_games_alone_and_when_watched(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    choice = "random.choice([cell for cell, n in enumerate(position.numbers) if n is None])"
    (tmp_path / "bot.py").write_text(f"import random\ndef choose(position): return {choice}")
    name, board = f"{tmp_path / 'bot.py'}:choose", demine.Board.parse("expert")
    match = Match(name, board, 0, demine.FirstClick.SAFE)
    with executor_for(1):
        losses = match.play_keeping(range(3), 3)[1]
        assert match.play_keeping(range(2, 3), 1)[1] == losses[2:]
    assert len({loss.cells for loss in losses}) == 3
    game = demine.Game(board, seed=2)
    for cell in losses[2].cells:
        assert bot._move(name, game.position, "a game", 2) == cell
        game.open(cell)


def test_a_command_to_copy_is_quoted_for_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert typed("demine", r"a\b.py:f", "lost games") == r'demine a\b.py:f "lost games"'


def test_ctrl_c_is_no_forfeit():
    def interrupted(position):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        demine.benchmark(interrupted, BOARD)


def test_the_kinds_of_fault_are_bounded_and_survive_a_checkpoint(tmp_path):
    def inventive(position, rng):
        raise type(f"Error{rng.random()}", (Exception,), {})

    match = Match(inventive, BOARD, 0, demine.FirstClick.SAFE)
    standing = match.play(range(30)) + match.play(range(30, 60))
    assert (standing.forfeits, len(standing.faults)) == (60, MOST_FAULTS)
    checkpoint = Checkpoint(tmp_path, match, 100)
    checkpoint.save(standing)
    assert checkpoint.load() == standing


SCRIPT = """\
import os, demine
def choose(position):
    os._exit(7)
if {guard}:
    print(demine.benchmark(choose, demine.Board.parse("4x4/2"), games=1, time_limit=30).faults[0])
"""


@pytest.mark.parametrize(
    ("guard", "words"),
    [("__name__ == '__main__'", "ended its process, with status 7"), ("True", "another process cannot load")],
)
def test_a_time_limit_moves_a_script_s_function_to_a_process_of_its_own(tmp_path, guard, words):
    (tmp_path / "script.py").write_text(SCRIPT.format(guard=guard))
    done = subprocess.run(
        [sys.executable, tmp_path / "script.py"], capture_output=True, text=True, timeout=120
    )
    assert words in done.stdout + done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL] if os.name == "posix" else [signal.SIGTERM])
def test_a_bot_that_is_stuck_in_c_ends_with_the_run(tmp_path, stop):
    stuck = f"def choose(position):\n    print('stuck')\n    {STUCK_IN_C}\n"
    (tmp_path / "bot.py").write_text(stuck)
    options = "--player", "bot.py:choose", "--workers", "1", "--time-limit", "100"
    command = [sys.executable, "-m", "demine", "bench", "4x4/2", *options]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        assert "stuck\n" in process.stderr
        process.send_signal(stop)
        # The pipe closes only once the bot, which shares it, has ended too.
        assert "Traceback" not in process.communicate(timeout=60)[1]


@pytest.mark.parametrize("name", ["strong", "single-point"])
def test_the_saved_games_are_the_first_that_were_lost(tmp_path, name):
    board = demine.Board.parse("hex:6x6/9")
    options = "--games", 40, "--workers", 1, "--save-losses", tmp_path / "lost", "--most-losses", 3
    found = json.loads(
        CliRunner().invoke(app, [*map(str, ("bench", board, "--player", name, *options, "--json"))]).stdout
    )
    match = Match(name, board, 0, demine.FirstClick.SAFE)
    lost = [game for game in range(40) if not match.play(range(game, game + 1)).wins]
    assert found["wins"] == 40 - len(lost) < 37
    assert len(list((tmp_path / "lost").iterdir())) == 3
    for seed, replay in zip(lost[:3], map(demine.read, found["saved"]), strict=True):
        game = demine.Game(board, seed=seed)
        for move in replay.record.moves:
            assert game.open(move.cell)
        assert (game.status, game.layout, replay.player) == ("lost", replay.layout, name)
        assert "no clock" in replay.caveat
        assert demine.review(replay).moves[-1].cell in replay.layout.mines
