import json
import random
from dataclasses import asdict, fields
from math import sqrt
from statistics import fmean, stdev

import ms_toollib
import pytest
from hypothesis import given
from support import layouts, number_at

import demine
from demine.board.bbbv import bbbv
from demine.game.record import Move, MoveKind, Record
from demine.game.statistics import Statistics, bbbv_drawing, statistics_rows
from demine.game.statistics.figures import FIGURES

# 0 1 * 1 1 * 1: one opening, and the lone cells 3, 4 and 6 in two islands.
ROW = demine.Layout(demine.Grid("square", 7, 1), [2, 5])


def played(text, layout=ROW, time=10.0):
    words = [move.split() for move in text.split(",") if move]
    moves = tuple(Move(0, MoveKind(kind), *map(int, cell)) for kind, *cell in words)
    record = Record(layout.board, "classic", demine.FirstClick.ANY, None, layout, moves=moves)
    return demine.statistics(demine.Replay.of(record, time=time))


def uniform(board, count):
    board, rng = demine.Board.parse(board), random.Random(0)
    return [demine.Layout(board.grid, rng.sample(range(len(board.grid)), board.mines)) for _ in range(count)]


def test_a_won_game():
    found = played("open 0, open 0, open 3, flag 2, flag 2, flag 2, flag 6, flag 6, chord 3, chord 3, open 6")
    assert asdict(found) == {
        **{"bbbv": 4, "openings": 1, "islands": 2, "zini": 4, "human_zini": 4, "eight_way_zini": 4},
        **{"won": True, "time": 10, "estimated_time": 10, "solved_bbbv": 4, "bbbv_per_second": 0.4},
        **{"clicks": 11, "left": 4, "right": 5, "chord": 2, "effective_clicks": 5, "flagging": True},
        **{"efficiency": 4 / 11, "correctness": 5 / 11, "throughput": 0.8, "rqp": 27.5, "stnb": None},
    }


@pytest.mark.parametrize("moves", ["open 0", "open 0, open 2"])
def test_a_lost_or_unfinished_game_counts_what_was_solved(moves):
    found = played(moves)
    assert (found.won, found.solved_bbbv, found.effective_clicks, found.flagging) == (False, 1, 1, False)
    assert (found.bbbv_per_second, found.estimated_time) == (0.1, 40)


def test_an_undone_click_counts_but_is_no_longer_effective():
    found = played("open 0, open 3, hint, undo, flag 2, open 0, undo, open 5, undo, open 4")
    assert (found.clicks, found.effective_clicks, found.solved_bbbv, found.flagging) == (6, 2, 2, True)


@pytest.mark.parametrize(
    ("moves", "time", "undefined"),
    [
        ("open 0, open 3, open 4, open 6", 0, "bbbv_per_second rqp"),
        ("open 0", 0, "bbbv_per_second rqp estimated_time"),
        ("open 2", 0, "bbbv_per_second rqp estimated_time throughput"),
        ("open 1", 5, "rqp estimated_time"),
        ("", 0, "bbbv_per_second rqp estimated_time throughput efficiency correctness"),
    ],
)
def test_what_is_undefined_is_none(moves, time, undefined):
    found = played(moves, time=time)
    assert {key for key, value in asdict(found).items() if value is None} == {"stnb", *undefined.split()}
    assert {row["key"] for row in statistics_rows(found) if row["text"] == "-"} == {
        "stnb",
        *undefined.split(),
    }
    json.dumps(asdict(found), allow_nan=False)


@pytest.mark.parametrize(
    ("board", "constant"),
    [
        *[("8x8/10", 47.299), ("beginner", 47.299), ("intermediate", 153.73), ("expert", 435.001)],
        *[("16x30/99", 435.001), ("30x16/98", None), ("hex:expert", None)],
    ],
)
def test_stnb_is_for_the_standard_levels(board, constant):
    [layout] = uniform(board, 1)
    start = bbbv_drawing(layout)["openings"][0]["zeros"][0]
    expected = constant and pytest.approx(constant / 10**1.7 * sqrt(1 / bbbv(layout)))
    assert played(f"open {start}", layout).stnb == expected
    assert played(f"open {start}", layout, time=0).stnb is None


def test_every_figure_has_a_name():
    assert {field.name for field in fields(Statistics)} - FIGURES.keys() == {"won"}


def test_only_replays_and_layouts_have_statistics():
    with pytest.raises(demine.DemineError, match="expected a Replay, a Game or a Layout"):
        demine.statistics("game.avf")


@given(layouts(largest=8).map(lambda layout: demine.Layout(layout.grid, sorted(layout.mines)[::2])))
def test_the_drawing_shows_what_each_click_of_the_bbbv_opens(layout):
    drawing, found = bbbv_drawing(layout), demine.statistics(layout)
    covered = set(range(len(layout.grid))) - layout.mines
    for opening in drawing["openings"]:
        game = demine.Game.from_layout(layout)
        shown = set(game.open(opening["zeros"][0])) - layout.mines
        assert opening["zeros"] == sorted(cell for cell in shown if not number_at(layout, cell))
        assert opening["border"] == sorted(cell for cell in shown if number_at(layout, cell))
        covered -= shown
    assert drawing["lone"] == sorted(covered)
    assert found.bbbv == bbbv(layout) == found.openings + len(covered)


@pytest.mark.parametrize("board", ["5x4/3", "8x8/10", "10x10/45", "20x20/25", "intermediate", "expert"])
def test_layouts_agree_with_ms_toollib(board):
    for layout in uniform(board, 25):
        numbers = [
            -1 if cell in layout.mines else number_at(layout, cell) for cell in range(len(layout.grid))
        ]
        width, ours = layout.grid.width, demine.statistics(layout)
        peer = ms_toollib.Board([numbers[start : start + width] for start in range(0, len(numbers), width)])
        assert (ours.bbbv, ours.openings, ours.islands) == (peer.bbbv, peer.op, peer.isl)
        assert (ours.zini, ours.human_zini) == (peer.zini, peer.hzini)


@pytest.mark.parametrize(
    ("board", "mean", "deviation"),
    [("8x8/10", 17.20, 5.48), ("9x9/10", 15.60, 5.13), ("16x16/40", 64.92, 11.70), ("expert", 173.55, 19.44)],
)
def test_mean_bbbv_of_uniform_boards(board, mean, deviation):
    values = [bbbv(layout) for layout in uniform(board, 3000)]
    within = 3.5 * deviation / sqrt(len(values))
    assert (fmean(values), stdev(values)) == pytest.approx((mean, deviation), abs=within)


def test_real_games_agree_with_ms_toollib(shared):
    readers = {".avf": ms_toollib.AvfVideo, ".evf": ms_toollib.EvfVideo, ".rmv": ms_toollib.RmvVideo}
    # It does not play the question marks of the one, and divides by the other's time of zero.
    left_out = "arbiter-beginner-1", "meta-beginner-2"
    paths = [p for p in (shared / "replays").iterdir() if p.suffix in readers and p.stem not in left_out]
    assert paths
    for path in paths:
        ours, peer = demine.statistics(demine.read(path)), readers[path.suffix](str(path))
        peer.parse()
        peer.analyse()
        peer.current_time = 1e8
        assert (ours.clicks, ours.effective_clicks) == (peer.cl, peer.ce), path.name
        found = ours.bbbv_per_second, ours.estimated_time, ours.efficiency, ours.correctness, ours.throughput
        assert found == pytest.approx((peer.bbbv_s, peer.etime, peer.ioe, peer.corr, peer.thrp)), path.name
        if "expert" in path.name:
            assert ours.stnb == pytest.approx(peer.stnb, rel=1e-5), path.name
