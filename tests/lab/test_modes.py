"""Players are measured in every mode."""

import json

import pytest
from support import run_demine

import demine
from demine.lab.match import Match
from demine.players.referee import rng_for

BOARD = demine.Board.parse("6x6/7")


@pytest.mark.parametrize("name", ["safest", "single-point"])
@pytest.mark.parametrize("mode", ["no-guess", "merciful", "strict"])
def test_the_wins_are_those_of_the_modes_games(name, mode):
    player, wins = demine.player(name), 0
    for seed in range(25):
        game, rng = demine.Game(BOARD, seed=seed, mode=mode), [rng_for(seed)] * (name != "safest")
        if mode == "no-guess":
            game.open(BOARD.grid.cell(2, 2))
        while not game.is_over:
            game.open(player(game.position, *rng))
        wins += game.status == "won"
    assert demine.benchmark(player, BOARD, games=25, mode=mode).wins == wins
    assert (wins == 25) == (name == "safest")


def test_a_sweep_of_difficulties_shows_what_each_technique_reaches():
    line = "sweep --size beginner --mode plain,no-guess --difficulty easy,medium --player single-point,strong"
    done = run_demine(*line.split(), "--games", 15, "--workers", 1, "--json")
    rows = [*map(json.loads, done.stdout.splitlines())]
    assert [(row["mode"], row["first_click"]) for row in rows[1:3]] == [
        ("plain", "safe"),
        ("no-guess", "opening"),
    ]
    assert [(row["difficulty"], row["guess_free"]) for row in rows[3::2]] == [("easy", 15), ("medium", 15)]
    assert [row["wins"] == 15 for row in rows[2:]] == [True, True, False, True]


def test_a_bots_losses_keep_their_mode_and_the_command_to_repeat_one_names_it(tmp_path):
    (tmp_path / "bot.py").write_text("def choose(position): return None\n")
    line = (
        "bench beginner --player bot.py:choose --difficulty medium --games 2 --workers 1 --save-losses lost"
    )
    done = run_demine(*line.split(), "--json", cwd=tmp_path)
    found = json.loads(done.stdout)
    assert (found["mode"], found["difficulty"], found["forfeits"]) == ("no-guess", "medium", 2)
    assert "--mode no-guess --difficulty medium" in done.stderr
    game = demine.Game(demine.Board.parse("beginner"), seed=0, mode="no-guess", difficulty="medium")
    game.open(game.board.grid.cell(2, 2))
    assert demine.read(tmp_path / found["saved"][0]).layout.mines == game.layout.mines


def test_a_board_that_cannot_be_dealt_is_no_forfeit(tmp_path):
    (tmp_path / "bot.py").write_text("def choose(position): return 0\n")
    options = "--difficulty", "hard", "--games", 2, "--workers", 1
    done = run_demine("bench", "3x3/1", "--player", "bot.py:choose", *options, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "has no hard layout" in done.stderr
    done = run_demine("sweep", "--size", "2x2,6x6", "--density", 17, *options)
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 3)
    assert done.stderr.count("skipped") == 1


def test_every_kind_of_player_is_given_the_same_no_guess_boards():
    def first_seen(pick, is_batched):
        seen = []

        def bot(position):
            seen.append(position)
            return pick(cell for cell, number in enumerate(position.numbers) if number is None)

        player = demine.batched(lambda positions: [*map(bot, positions)]) if is_batched else bot
        demine.benchmark(player, BOARD, games=1, seed=3, mode="no-guess")
        return seen[0]

    game = demine.Game(BOARD, seed=3 << 40, mode="no-guess")
    game.open(start := BOARD.grid.cell(2, 2))
    assert first_seen(min, False) == first_seen(max, False) == first_seen(max, True) == game.position
    match = Match("single-point", BOARD, 0, demine.FirstClick.OPENING, mode=demine.Mode.NO_GUESS)
    assert {loss.cells[0] for loss in match.play_keeping(range(25), 25)[1]} == {start}
