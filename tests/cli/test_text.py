"""Reports fit a terminal, and keep whole lines for a pipe."""

import io

import pytest
from rich.console import Console
from support import run_demine

from demine.cli.reports.text import print_columns


def table(**options):
    console = Console(file=io.StringIO(), width=12, **options)
    print_columns(console, [["Name", "Games that it won"], ["雷雷雷", "12"], ["a", "3"]])
    return console.file.getvalue().splitlines()


def test_headings_are_stacked_only_in_a_terminal_that_is_too_narrow():
    assert table() == ["Name    Games that it won", "雷雷雷  12", "a       3"]
    assert table(force_terminal=True) == [
        *("        Games", "        that", "        it", "Name    won"),
        *("雷雷雷  12", "a       3"),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "bench beginner --against single-point --games 3",
        "bench beginner --player single-point,strong,safest --games 3",
        "sweep --size intermediate --player single-point --games 2",
        "classics --player single-point --games 1",
    ],
)
def test_the_labs_reports_fit_80_columns(line, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("COLUMNS", "80")
    done = run_demine(*line.split(), "--workers", 1)
    assert (done.returncode, "single-point" in done.stdout) == (0, True)
    assert [each for each in done.stdout.splitlines() if len(each) > 80] == []


def test_solve_lists_the_mines_that_are_not_flagged_yet():
    assert "\nMines: (4,0), besides the 1 flagged\n" in run_demine("solve", "-", stdin="5x1x2\nF101H").stdout
