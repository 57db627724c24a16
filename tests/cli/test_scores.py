import json

from app_support import add_games
from support import run_demine, run_demine_process

from demine import Mode


def test_before_any_game_it_says_so_and_makes_no_file(home):
    done = run_demine("scores", "--json")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "demine: no games yet.\n")
    assert not home.exists()


def test_json_gives_a_line_for_each_board():
    add_games([("won", 9000), ("won", 8000), ("lost", 1), ("abandoned", 1), ("won", 1, "undo")])
    add_games([("won", 1, "computer")], board="hex:9x9/11")
    beginner, hexagons = map(json.loads, run_demine("scores", "--json").stdout.splitlines())
    time = {"player": "Ada", "bbbv": 20, "flagging": True, "date": "2023-11-14T22:13:20+00:00"}
    assert beginner == {
        "board": "9x9/10",
        "rules": "classic",
        "first_click": "safe",
        "mode": "plain",
        "bbbv_range": None,
        "games": 4,
        "unranked": 1,
        "wins": 2,
        "win_rate": 0.5,
        "streak": 0,
        "best_streak": 2,
        "best": [time | {"time": 8}, time | {"time": 9}],
    }
    assert (hexagons["win_rate"], hexagons["best"]) == (None, [])
    assert json.loads(run_demine("scores", "hex:beginner", "--json").stdout) == hexagons


def test_the_table_keeps_names_as_text(monkeypatch):
    add_games([("won", 12_345), ("lost", 1)], player="[red]:smile:\x1b[2J雷")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    text = run_demine_process("scores", "beginner").stdout
    assert "9x9/10 (beginner), classic rules, first click safe\nWon 1 of 2 (50.0%), streak 0 (best 1)" in text
    row = text.splitlines()[-1].split()
    assert [*row[:4], row[-1]] == ["1", "12.345", "20", "1.62", "[red]:smile:?[2J?"]


def test_each_mode_has_its_own_times():
    add_games([("won", 9000)])
    add_games([("won", 7000)], mode=Mode.STRICT)
    lines = map(json.loads, run_demine("scores", "--json").stdout.splitlines())
    assert {line["mode"]: line["best"][0]["time"] for line in lines} == {"plain": 9, "strict": 7}
    text = run_demine("scores", "--mode", "strict").stdout
    assert "9x9/10 (beginner), strict, classic rules" in text
    assert "9.000" not in text
    assert "unknown mode 'kind'" in run_demine("scores", "--mode", "kind").stderr


def test_a_bad_board_is_refused():
    done = run_demine("scores", "nine")
    assert done.returncode == 1
    assert "not a board" in done.stderr


def test_a_data_folder_that_cannot_be_found_is_named(monkeypatch):
    monkeypatch.setenv("DEMINE_HOME", "~nobody-at-all/games")
    monkeypatch.delenv("USERPROFILE", raising=False)
    done = run_demine("scores")
    assert done.returncode == 1
    assert done.stderr.startswith("demine: no home folder is known for ~nobody-at-all/games")
