import csv
import io
import json
import os

import pytest
from support import run_demine
from typer.testing import CliRunner

import demine
from demine.cli import app
from demine.cli.reports.inspect import COLUMNS
from demine.formats.spreadsheet import as_text
from demine.game.record import Move, MoveKind, Record


def inspect(*arguments, stdin=None):
    return CliRunner().invoke(app, ["inspect", *map(str, arguments)], input=stdin)


def saved_game(path, player=""):
    layout = demine.Layout(demine.Grid("hex", 7, 1), [2, 5])
    moves = Move(0, MoveKind.OPEN, 0), Move(2000, MoveKind.OPEN, 3)
    record = Record(layout.board, "classic", demine.FirstClick.SAFE, None, layout, moves=moves)
    path.write_text(str(demine.Replay.of(record, player=player)), "utf-8")
    return path


def table(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("folder", ["replays", "boards"])
def test_every_expected_figure_of_the_real_files(shared, folder):
    expected = json.loads((shared / folder / "expected.json").read_text())
    damaged = [name for name, figures in expected.items() if figures.get("kind") == "damaged"]
    done = run_demine("inspect", "--json", shared / folder)
    found = {os.path.split(row["file"])[1]: row for row in map(json.loads, done.stdout.splitlines())}
    assert list(found) == sorted(expected.keys() - damaged)
    for name, row in found.items():
        wanted = {"kind": "replay"} | expected[name]
        assert {key: row[key] for key in wanted} == wanted, name
        assert row.keys() <= set(COLUMNS)
    assert done.returncode == bool(damaged)
    assert all(name in done.stderr for name in damaged)
    assert "skipped 2 files" in done.stderr


def test_one_file_shows_every_figure_and_several_a_line_each(tmp_path):
    game = saved_game(tmp_path / "game.json", "Zoë")
    lines = [line.split() for line in inspect(game).stdout.splitlines()]
    assert lines[0][1:] == ["a", "replay", "on", "hex:7x1/2,", "unfinished"]
    starts = [line[:2] for line in lines]
    assert all(start in starts for start in (["Player", "Zoë"], ["3BV", "4"], ["STNB", "-"]))
    heading, *rows = inspect(game, game).stdout.splitlines()
    assert heading.split() == ["Board", "Result", "Time", "3BV", "3BV/s", "Efficiency", "ZiNi", "File"]
    assert [row.split()[1:8] for row in rows] == [
        ["unfinished", "2.000", "s", "4", "1.000", "100.0%", "4"]
    ] * 2


def test_a_position_from_standard_input_takes_its_total_from_mines():
    row = json.loads(inspect("-", "--mines", 2, "--json", stdin="01H\n12H\nHFH\n").stdout)
    wanted = {"kind": "position", "mine_count": 2, "open": 4, "flagged": 1, "covered": 4, "bbbv": None}
    assert {key: row[key] for key in wanted} == wanted


def test_control_characters_never_reach_the_terminal(tmp_path):
    name = "game.json" if os.name == "nt" else "\x1b[2J\n.json"
    game = saved_game(tmp_path / name, "a\x1b]0;b\x07\x9b\u202e")
    for arguments in [game], [game, game], [game, "--json"], [game, "--csv", "-"], [f"{game}.gone"]:
        output = inspect(*arguments).output.removeprefix("\ufeff")
        assert output
        assert all(line.isprintable() for line in output.replace("\r\n", "\n").split("\n"))


@pytest.mark.parametrize(
    "name",
    [
        *(
            "=1+1",
            "+a",
            "-a",
            "@SUM(A1)",
            " =a",
            "\uff1da",
            "#N/A",
            "'a",
            "TRUE",
            "007",
            "1e5",
            "12345678901234567",
        ),
        *("1-2", "3/4", "12:30 PM", "May 5", "SEPT2", "1,5", "50%", "$5", "(1)", "2020年1月", "\uff11\uff12"),
    ],
)
def test_names_that_a_spreadsheet_would_change_get_an_apostrophe(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize(
    "name", ["", "May", "Mario64", "地雷", "a=b", "30x16/99", "./1.avf", "3819-Time.rmv"]
)
def test_other_names_stay_as_they_are(name):
    assert as_text(name) == name


def test_no_formula_hides_behind_a_separator():
    assert [as_text(name) for name in ("a;=b", "\t=b", "a\r=b")] == ["a;'=b", r"\t=b", r"a\r=b"]


def test_csv_holds_the_good_files_even_when_one_is_refused(tmp_path):
    names = ["=1+1", '地雷, "x"']
    games = [saved_game(tmp_path / f"{number}.json", name) for number, name in enumerate(names)]
    done = inspect(*games, tmp_path / "gone.avf", "--csv", tmp_path / "out.csv")
    rows = table((tmp_path / "out.csv").read_bytes())
    assert (done.exit_code, done.stdout) == (1, "")
    assert [row["player"] for row in rows] == ["'=1+1", names[1]]
    assert [rows[0][key] for key in ("bbbv", "time", "won", "stnb")] == ["4", "2.0", "false", ""]
    assert table(inspect(*games, "--csv", "-").stdout_bytes) == rows


def test_csv_costs_no_file(tmp_path, monkeypatch):
    first, second, old = (
        saved_game(tmp_path / "1.json"),
        saved_game(tmp_path / "2.json"),
        tmp_path / "old.csv",
    )
    old.write_text("3x1x1\n1HH")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for target, source, cause in (
        (first, second, "no .csv file"),
        (old, old, "one of the files to read"),
        (old, first, "holds a board"),
        (old, "-", "holds a board"),
        (old, tmp_path, "holds a board"),
        (tmp_path, first, "is a folder"),
        (tmp_path / "none" / "out.csv", first, "no folder"),
    ):
        assert cause in str(inspect("--csv", target, source).exception)
    assert old.read_bytes() == before[old]
    old.write_text("0,1,H\n1,2,H\nH,H,H\n")
    assert "holds a board" in str(inspect("--csv", old, first).exception)
    old.unlink()
    assert [inspect("--csv", old, game).exit_code for game in (first, second)] == [0, 0]
    before[old] = old.read_bytes()
    assert inspect("--csv", old, tmp_path / "gone.avf").exit_code == 1

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space" in str(inspect("--csv", old, first).exception)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    "name", ["山田\u3000太郎", "\u0646\u06cc\u200c\u0645", "Anne\xa0Marie", "👩\u200d🚀"]
)
def test_ordinary_names_reach_the_csv_unchanged(name, tmp_path):
    (row,) = table(inspect(saved_game(tmp_path / "a.json", name), "--csv", "-").stdout_bytes)
    assert row["player"] == name


def test_invisible_characters_hide_no_formula_and_reorder_nothing():
    assert [as_text(f"{space}=1")[0] for space in "\u3000\xa0\u200b\u200c"] == ["'"] * 4
    assert as_text("a\u202eb") == "a\\u202eb"
