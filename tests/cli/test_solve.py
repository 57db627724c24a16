import json
import os

from support import run_demine

TEXTBOOK = "3x3x2\n01H\n12H\nHHH\n"


def test_json_has_the_whole_answer():
    assert json.loads(run_demine("solve", "--json", "-", stdin=TEXTBOOK).stdout) == {
        "file": "-",
        "exact": True,
        "safe": [8],
        "mines": [],
        "probabilities": [None, None, 0.5, None, None, 0.5, 0.5, 0.5, 0.0],
        "move": 8,
        "win_chance": 0.75,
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


def test_a_wide_board_fits_the_terminal_and_triangles_show_which_way_they_point():
    text = "triangle:40x2/9\n" + "1" + "H" * 39 + "\n" + "H" * 40
    lines = run_demine("solve", "-", stdin=text, env=os.environ | {"COLUMNS": "80"}).stdout.splitlines()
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
