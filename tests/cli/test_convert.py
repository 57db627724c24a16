import json

from support import run_demine
from typer.testing import CliRunner

from demine.cli import app


def test_a_game_id_becomes_a_file_and_the_loss_is_told(tmp_path):
    done = run_demine("convert", "3x2:0,0,u04", "a.mbf", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "Wrote a.mbf from a layout of 3x2/1.\n")
    assert done.stderr == "demine: MBF cannot hold the first click, at (0,0)\n"
    assert (tmp_path / "a.mbf").read_bytes() == bytes([3, 2, 0, 1, 2, 1])


def test_rows_pass_from_standard_input_to_standard_output():
    done = run_demine("convert", "-", "-", "--to", "mine", "--mines", "2", stdin="0,1,?\n1,2,?\n?,?,?")
    assert (done.stdout, done.stderr) == ("3x3x2\n01H\n12H\nHHH\n", "")


def test_one_of_several_games_must_be_chosen(tmp_path):
    ids = "3x2:u04\n3x2:u80\n"
    done = run_demine("convert", "-", "a.hex", stdin=ids, cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "standard input: it holds 2 games: choose one with --game" in done.stderr
    done = run_demine("convert", "-", "a.hex", "--game", "2", "--json", stdin=ids, cwd=tmp_path)
    assert json.loads(done.stdout) == {
        "file": "-",
        "game": 2,
        "kind": "layout",
        "output": "a.hex",
        "notes": [],
    }
    assert (tmp_path / "a.hex").read_text() == "03 02 00 01 00 00\n"


def test_solve_takes_rows_layouts_and_replays(tmp_path):
    clicks = [
        f"{t}.000 {event} {x} 1 ({16 * x - 8} 8)" for t, x in ((0, 1), (1, 3)) for event in ("lc", "lr")
    ]
    (tmp_path / "lost").write_text(
        "\n".join(["Width: 5\nHeight: 1\nMines: 2\nBoard:\n00*0*\nEvents:", *clicks])
    )
    names = "-", "5x1:0,0,u28", "5x1:u28", "lost"
    done = run_demine("solve", "--json", "--mines", "2", *names, stdin="01HHH", cwd=tmp_path)
    found = [json.loads(line) for line in done.stdout.splitlines()]
    assert [each["probabilities"] for each in found] == [[None, None, 1, 0.5, 0.5]] * 3
    assert [each["position"] for each in found] == ["5x1x2\n01HHH\n"] * 3
    assert (done.returncode, "5x1:u28: this is a layout with no first click" in done.stderr) == (1, True)


def test_a_file_is_never_replaced_by_its_own_conversion(tmp_path):
    (tmp_path / "a.mine").write_text("My note\n3x1x1\n1HH\n")
    done = run_demine("convert", "a.mine", tmp_path / "a.mine", cwd=tmp_path)
    assert (done.returncode, "give OUT another name" in done.stderr) == (1, True)
    assert (tmp_path / "a.mine").read_text().startswith("My note")


def test_an_out_that_exists_is_replaced_only_by_force(tmp_path):
    first, second = tmp_path / "a.mine", tmp_path / "b.mine"
    first.write_text("3x1x1\n1HH\n")
    second.write_text(mine := "My note\n3x1x1\nHH1\n")
    for source in first, "-":
        done = CliRunner().invoke(app, ["convert", str(source), str(second)], input=mine)
        assert "b.mine exists; give OUT another name, or replace it with --force" in str(done.exception)
        assert second.read_text() == mine
    assert CliRunner().invoke(app, ["convert", str(first), str(second), "--force"]).exit_code == 0
    assert second.read_text() == first.read_text()
