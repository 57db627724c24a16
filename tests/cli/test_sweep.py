import csv
import io
import json
import sys
from pathlib import Path

import pytest
from support import run_demine, run_demine_process
from typer.testing import CliRunner

import demine
from demine.cli import app
from demine.cli.game_options import players_in
from demine.cli.targets import check_replaceable
from demine.lab.published import PUBLISHED
from demine.lab.sweep import Sweep
from demine.players import PLAYERS


def here(line):
    return CliRunner().invoke(app, [*line.split(), "--workers", "1"])


def rows_of(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_each_row_is_what_the_library_measures_alone(tmp_path):
    (tmp_path / "=bot.py").write_text("def choose(position):\n    return -1\n")
    line = "sweep --size 6x5 --mines 3,6,30 --shape hex --first-click any,opening --games 30 --seed 4"
    players = "--player", "equation", "--player", "safest,=bot.py:choose"
    done = run_demine_process(
        *line.split(), *players, "--workers", 2, "--csv", "out.csv", "--json", cwd=tmp_path
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("no room for 30 mines") == 1
    assert "=bot.py:choose forfeited 30 games" in done.stderr
    rows, saved = [*map(json.loads, done.stdout.splitlines())], rows_of(tmp_path / "out.csv")
    assert len(rows) == 12
    for row, written in zip(rows, saved, strict=True):
        assert (written["wins"], written["guess_free"]) == (str(row["wins"]), str(row["guess_free"]))
        if row["player"] not in PLAYERS:
            assert (written["player"], row["wins"], row["forfeits"]) == ("'=bot.py:choose", 0, 30)
            continue
        player, board = demine.player(row["player"]), demine.Board.parse(row["board"])
        alone = demine.benchmark(player, board, games=30, seed=4, first_click=row["first_click"])
        assert (row["wins"], row["win_rate_low"], row["win_rate_high"]) == (alone.wins, *alone.interval)


def test_commas_part_players_unless_they_are_in_a_file_s_name(tmp_path):
    for name in "a.py", "b.py", "Smith, Ann.py":
        (tmp_path / name).touch()
    options = ["a.py:f, b.py:g,deep", "Smith, Ann.py:f", "deep,module:f"]
    assert players_in(options) == ["a.py:f", "b.py:g", "deep", "Smith, Ann.py:f", "module:f"]
    assert players_in(["deep, exec:a 1,2,exec:b", "exec:c,d"]) == ["deep", "exec:a 1,2", "exec:b", "exec:c,d"]


def test_ctrl_c_keeps_what_was_played(tmp_path, monkeypatch):
    def stopped(sweep, executor, run=Sweep.run):
        for step in run(sweep, executor):
            yield step
            if len(sweep.begun) == 2:
                raise KeyboardInterrupt

    monkeypatch.setattr(Sweep, "run", stopped)
    done = here("sweep --size 5x5 --mines 2..4 --games 50 --csv out.csv")
    assert done.exit_code == 130
    assert "stopped with 2 of 3 rows" in done.stderr
    assert [(row["games"], row["boards"]) for row in rows_of(tmp_path / "out.csv")] == [
        ("50", "50"),
        ("8", "50"),
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--shape hexagonal", "unknown shape"),
        ("--size 9by9", "is not a size"),
        ("--size 9x9", "needs --mines or --density"),
        ("--size 3x3 --mines 9", "none of these"),
        ("--first-click lucky", "unknown first-click rule"),
        ("--player best", "unknown player"),
        ("--games 0", "at least 1"),
        ("--csv bot.py", "ends in .csv"),
        ("--csv absent/out.csv", "no folder"),
        ("--chart out.gif", "ends in .png"),
        ("--chart out.png", "-m pip install matplotlib"),
    ],
)
def test_what_cannot_work_is_refused_before_any_game(options, cause, monkeypatch):
    monkeypatch.setitem(sys.modules, "demine.lab.sweep.chart", None)
    monkeypatch.delattr(Sweep, "run")
    error = here(f"sweep {options}").exception
    assert isinstance(error, demine.DemineError)
    assert cause in str(error)


def test_a_slip_costs_no_board_picture_or_backup(tmp_path, monkeypatch):
    monkeypatch.delattr(Sweep, "run")
    for name in "shot.png", "board.svg":
        demine.write(demine.Position.parse("3x1x1\n1HH"), tmp_path / name)
    (tmp_path / "games.csv").write_bytes(b"demine backup 2\n" + bytes(17_000_000))
    (tmp_path / "typo.csv").write_text("3x2x1\n1,H,H\nH,H")
    for option, name, held in (
        ("--chart", "shot.png", "a picture"),
        ("--chart", "board.svg", "a picture"),
        ("--csv", "games.csv", "a backup"),
        ("--csv", "typo.csv", "a board"),
    ):
        assert f"would replace {name}, which holds {held}" in str(here(f"sweep {option} {name}").exception)


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_a_chart_may_replace_an_earlier_one(kind, tmp_path):
    from matplotlib.figure import Figure

    Figure((1, 1)).savefig(path := tmp_path / f"old.{kind}")
    assert check_replaceable("--chart", path) is None


def test_the_chart_draws_each_rate_with_its_interval(tmp_path):
    from demine.lab.sweep.chart import figure_of

    done = here("sweep --size 5x4 --density 20,10 --shape square,hex --games 20 --chart out.svg --json")
    assert b"<svg" in (tmp_path / "out.svg").read_bytes()
    rows = [*map(json.loads, done.stdout.splitlines())]
    figure = figure_of(rows, "density")
    assert [text.get_text() for text in figure.legends[0].texts] == ["square", "hex"]
    for axes, rate in zip(figure.axes, ["win_rate", "guess_free_rate"], strict=True):
        line, _, (bars,) = axes.containers[1]
        assert line.get_xydata().tolist() == [[10, 100 * rows[3][rate]], [20, 100 * rows[2][rate]]]
        ends = [100 * rows[2][f"{rate}_{end}"] for end in ("low", "high")]
        assert bars.get_segments()[1][:, 1].tolist() == pytest.approx(ends)
    assert [bar.get_width() for bar in figure_of(rows[::2], None).axes[0].patches] == [
        100 * row["win_rate"] for row in rows[::2]
    ]
    league = figure_of([rows[0], rows[0] | {"player": "bot.py:choose"}], None)
    assert [axes.get_title("left") for axes in league.axes] == ["Games won (%)"]


def test_a_density_that_looks_like_a_fraction_is_remarked_on_and_a_path_that_is_no_folder_is_named():
    line = "sweep --size 30x30 --games 1 --workers 1 --density"
    assert "0.2 means 0.2% of the cells" in run_demine(*line.split(), "0.2").stderr
    assert "in percent" not in run_demine(*line.split(), "0.5,2").stderr
    assert run_demine("sweep", "--player", "bots/").stderr == "demine: there is no folder bots/\n"
    Path("mybot").touch()
    assert "write exec:./mybot" in run_demine("sweep", "--player", "./mybot").stderr


def test_classics_reproduces_the_published_table():
    assert set(PUBLISHED) == set(PLAYERS)
    done = here("classics --player single-point,equation --games 500 --json")
    rows = [*map(json.loads, done.stdout.splitlines())]
    assert [row["published"] for row in rows[3:]] == [0.71, 0.36, 0.26]
    for row in rows:
        three_deviations = 3 * (row["published"] * (1 - row["published"]) / 500) ** 0.5
        assert row["win_rate"] == pytest.approx(row["published"], abs=three_deviations)
        assert row["all_games_rate"] == pytest.approx(row["published_all_games"], abs=three_deviations)
    table = here("classics --player equation,automaton --games 3").stdout
    assert "71% / 60%\n" in table
    assert table.endswith("Sources: PGMS for equation\n")


def test_a_bot_that_cannot_be_loaded_costs_only_its_own_rows(tmp_path):
    (tmp_path / "typo.py").write_text("def choose(position)\n")
    line = "sweep --size 4x4 --mines 2,3 --games 20 --csv out.csv --player typo.py:choose,gone.py:choose"
    done = here(f"{line},safest")
    assert done.exit_code == 1
    assert done.stderr.count("cannot load typo.py: SyntaxError") == 1
    assert done.stderr.count("cannot load gone.py") == 1
    assert [(row["player"], row["games"]) for row in rows_of(tmp_path / "out.csv")] == [("safest", "20")] * 2
    assert "cannot load gone.py" in str(here(line).exception)
