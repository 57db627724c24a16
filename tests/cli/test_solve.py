import json
import os
import subprocess
import sys

from support import run_demine, run_demine_process

TEXTBOOK = "3x3x2\n01H\n12H\nHHH\n"


def test_json_has_the_whole_answer():
    assert json.loads(run_demine("solve", "--json", "-", stdin=TEXTBOOK).stdout) == {
        "file": "-",
        "game": None,
        "board": "3x3/2",
        "position": "3x3x2\n01H\n12H\nHHH\n",
        "exact": True,
        "safe": [8],
        "mines": [],
        "probabilities": [None, None, 0.5, None, None, 0.5, 0.5, 0.5, 0.0],
        "move": 8,
        "win_chance": 0.75,
        "guesses": [],
        "consistent": True,
    }


def test_the_board_is_drawn_with_its_labels():
    lines = run_demine("solve", "-", stdin=TEXTBOOK).stdout.splitlines()
    drawn = [line.split() for line in lines[2:6]]
    assert drawn == [
        ["0", "1", "2"],
        ["0", ".", "1", "50%"],
        ["1", "1", "2", "50%"],
        ["2", "50%", "50%", "ok"],
    ]
    assert "Move: open (2,2), which is safe" in lines


def test_a_wide_board_fits_the_terminal_and_triangles_show_which_way_they_point(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text = "triangle:40x2/9\n" + "1" + "H" * 39 + "\n" + "H" * 40
    lines = run_demine("solve", "-", stdin=text).stdout.splitlines()
    rows = [line for line in lines if line.startswith(("0 ", "1 "))]
    assert len(rows) == 6
    assert max(map(len, rows)) <= 80
    assert (rows[0][:7], rows[1][:3]) == ("0 / 1 \\", "1 \\")


def test_a_bad_file_is_named_and_does_not_stop_the_others(tmp_path):
    (tmp_path / "impossible.mine").write_text("2x2x1\n12\nHH")
    (tmp_path / "binary.mine").write_bytes(bytes(range(256)))
    (tmp_path / "good.mine").write_text(TEXTBOOK, encoding="utf-16")
    names = "impossible.mine", "missing.mine", "binary.mine", ".", "good.mine"
    done = run_demine("solve", "--json", *names, cwd=tmp_path)
    assert (done.returncode, json.loads(done.stdout)["file"]) == (1, "good.mine")
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == list(names[:-1])
    assert "the 1 at (0,0) and the 2 at (1,0) cannot both be right" in done.stderr


def test_a_finished_board_has_no_move(shared):
    found = json.loads(run_demine("solve", "--json", shared / "boards" / "position-expert-1.mine").stdout)
    assert (found["move"], found["win_chance"], len(found["mines"])) == (None, 1, 99)


def test_wrong_usage_exits_with_2():
    assert run_demine("solve").returncode == 2


def test_a_name_can_neither_drive_the_terminal_nor_upset_its_encoding(tmp_path):
    (tmp_path / "é\u202e[red].mine").write_text(TEXTBOOK)
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = run_demine_process("solve", "é\u202e[red].mine", "\x1b[2J", cwd=tmp_path, env=environment)
    assert done.stdout.startswith("?\\u202e[red].mine: 3x3/2\n")
    assert done.stderr.startswith("demine: \\x1b[2J: cannot be read")


def test_standard_input_is_read_once():
    done = run_demine("solve", "--json", "-", "-", stdin=TEXTBOOK)
    assert (done.returncode, json.loads(done.stdout)["move"]) == (1, 8)
    assert done.stderr == "demine: standard input: it is closed, or has been read already\n"


def test_output_that_cannot_be_written_is_no_traceback(tmp_path):
    path = tmp_path / "textbook.mine"
    path.write_text(TEXTBOOK)
    with path.open() as read_only:
        command = [sys.executable, "-m", "demine", "solve", path]
        done = subprocess.run(command, stdout=read_only, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr[:8], done.stderr.count("\n")) == (1, "demine: ", 1)


def test_only_a_certainty_is_worded_as_one():
    assert "Perfect play always wins." in run_demine("solve", "-", stdin="3x1x1\n1HH").stdout
    assert "Perfect play wins 75% (3/4)" in run_demine("solve", "-", stdin=TEXTBOOK).stdout
    crowded = run_demine("solve", "-", stdin="70x70x4899\n" + ("H" * 70 + "\n") * 70).stdout
    assert "with a risk of over 99.9%" in crowded


def test_explain_and_equations_add_their_keys():
    found = json.loads(run_demine("solve", "--json", "--explain", "--equations", "-", stdin=TEXTBOOK).stdout)
    [step] = found["steps"]
    assert (step["safe"], step["mines"], step["clues"]) == ([8], [], [1, 3, 4])
    assert (step["technique"], step["uses_mine_count"]) == ("several-numbers", False)
    assert found["equations"][0] == {"clue": 1, "cells": [2, 5], "mines": 1}
    assert found["equations"][-1] == {"clue": None, "cells": [2, 5, 6, 7, 8], "mines": 2}
    assert found["layouts"] == [[2, 6], [2, 7], [5, 6], [5, 7]]


def test_steps_and_equations_are_written_out():
    text = "9x3x5\n1H1_HHHHH\n111_HHHHH\n000_HHHHH"
    lines = run_demine("solve", "--explain", "--equations", "-", stdin=text).stdout.splitlines()
    assert "  1. The 1 at (0,0) needs 1 mine and has only 1 covered neighbour, so (1,0) is a mine." in lines
    assert "       total:  m(1,0) + r = 5" in lines
    assert "r is the sum over the 15 covered cells that touch no number." in lines
    assert "Layouts are listed only when at most 100 are known to fit." in lines


def test_a_no_guess_boards_code_is_solved_without_a_percentage():
    code = run_demine("generate", "beginner", "--no-guess", "--seed", "3").stdout.split()[-1]
    text = run_demine("solve", code).stdout
    assert "only what is proven" in text
    assert "%" not in text
