import os

import pytest

import demine
from demine import Grid, Layout, Position
from demine.formats.conversion import position_to_solve
from demine.formats.writing import encoded
from demine.game.record import Move, MoveKind, Record

LAYOUT = Layout(Grid("square", 5, 1), [2, 4], start=0)
MOVES = Move(0, MoveKind.OPEN, 0), Move(500, MoveKind.OPEN, 2)
LOST = demine.Replay.of(Record(LAYOUT.board, "classic", demine.FirstClick.ANY, None, LAYOUT, moves=MOVES))


@pytest.mark.parametrize(
    ("content", "name", "wanted", "lost"),
    [
        (LOST, "a.MBF", LAYOUT, ["the moves", "the first click, at (0,0)"]),
        (
            LOST,
            "a.mine",
            Position.parse("5x1x2\n01HHH"),
            ["the moves", "hidden mines", "before the fatal click"],
        ),
        (LAYOUT, "a.mine", Position.parse("5x1x2\n01F2F"), ["the first click", "the solved board"]),
        (LAYOUT, "a.txt", LAYOUT, []),
        (Position.parse("5x1x2\n01H2H"), "a.abf", LAYOUT, ["which cells are open"]),
        (Position.parse("3x1x?\n*1H"), "a.txt", Position.parse("3x1x?\n*1H"), ["only demine reads"]),
    ],
)
def test_what_is_written_and_what_is_said_to_be_lost(tmp_path, content, name, wanted, lost):
    notes = demine.write(content, tmp_path / name)
    assert demine.read(tmp_path / name) == wanted
    assert [phrase in note for phrase, note in zip(lost, notes, strict=True)] == [True] * len(lost)


def test_the_record_keeps_a_layouts_first_click_on_any_grid(tmp_path):
    layout = Layout(Grid("hex", 4, 4), [1], start=15)
    assert demine.write(layout, tmp_path / "a.json") == []
    replay = demine.read(tmp_path / "a.json")
    assert (replay.layout, replay.record.marked_start, replay.record.moves) == (layout, 15, ())


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (LAYOUT, "a.evf", "a layout has no moves"),
        (LOST, "a.avf", "does not write it; choose one of .*evf"),
        (LAYOUT, "a", "no extension"),
        (Position.parse("5x1x2\n01HHH"), "a.mbf", "leaves 2 cells in doubt"),
        (Layout(Grid("hex", 3, 3), [1]), "a.mbf", "cannot hold hex:3x3, .* these can: .*svg"),
        (Layout(Grid("square", 256, 1), [1]), "a.mbf", "longest side is 255"),
        (Layout(Grid("square", 100, 1), [1]), "a.discord", "less than a row"),
        ("3x3", "a.mbf", "expected a Position"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, content, name, cause):
    (tmp_path / name).write_text("old")
    with pytest.raises(demine.DemineError, match=cause):
        demine.write(content, tmp_path / name)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "old")]


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_midway_leaves_the_old_file_and_no_other(tmp_path, monkeypatch, failure):
    def fail(descriptor):
        raise failure

    (tmp_path / "a.mbf").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((demine.DemineError, KeyboardInterrupt)):
        demine.write(LAYOUT, tmp_path / "a.mbf")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.mbf", "old")]


def test_places_that_cannot_be_read_or_written(tmp_path):
    (tmp_path / "folder.mbf").mkdir()
    (tmp_path / "two.txt").write_text("3x2:u04\n3x2:u80")
    for name, cause in (
        ("folder.mbf", "it is a folder"),
        ("none/a.mbf", "cannot be"),
        ("a\0.mbf", "cannot be"),
    ):
        for act in demine.read, lambda path: demine.write(LAYOUT, path):
            with pytest.raises(demine.DemineError, match=cause):
                act(tmp_path / name)
    with pytest.raises(demine.DemineError, match=r"two\.txt: it holds 2 games"):
        demine.read(tmp_path / "two.txt")
    assert [layout.mines for layout in demine.read_many(tmp_path / "two.txt")] == [{5}, {0}]


@pytest.mark.parametrize("no_guess", [False, True])
def test_a_dealt_layout_that_was_saved_as_a_record_is_still_that_layout(no_guess, tmp_path):
    deal = demine.generate(demine.Board.parse("hex:6x6/5"), seed=1, no_guess=no_guess)
    demine.write(deal.layout, tmp_path / "a.json")
    saved, game = demine.read(tmp_path / "a.json"), demine.Game.from_layout(deal.layout)
    game.open(deal.start)
    assert position_to_solve(saved)[0] == game.position
    for name in "a.mine", "a.svg":
        assert encoded(saved, name) == encoded(deal.layout, name)


@pytest.mark.parametrize("mode", demine.Mode)
def test_a_game_is_written_reviewed_and_measured_as_its_replay(mode, tmp_path):
    game, player = demine.Game(demine.Board.parse("7x7/10"), seed=2, mode=mode), demine.player("safest")
    game.flag(24)
    with pytest.raises(demine.DemineError, match="has not begun"):
        demine.write(game, tmp_path / "a.json")
    game.flag(24)
    opened = []
    while not game.is_over:
        opened.append(player(game.position))
        game.open(opened[-1])
        game.undo()
        game.open(opened[-1])
    for name in "a.evf", "a.json":
        assert "no clock" in demine.write(game, tmp_path / name)[-1]
        replay = demine.read(tmp_path / name)
        assert (replay.status, replay.layout) == (game.status, game.layout)
        assert replay.time == (len(opened) - 1) / 4
    assert [move.cell for move in demine.review(game).moves] == opened
    assert demine.review(game).accuracy == demine.review(replay).accuracy
    assert (demine.statistics(game).time, demine.statistics(game).bbbv) == (0, demine.statistics(replay).bbbv)
