import os
import signal
import subprocess
import sys

import pytest
import typer

import demine
from demine.cli import batch as batch_module
from demine.cli.batch import Batch
from demine.game.record import Move, MoveKind, Record

POSITION = "3x1x1\n1HH\n"


def filled(folder, count):
    for number in range(count):
        (folder / f"{number:04}.mine").write_text(f"{number % 50 + 2}x1x1\n{'H' * (number % 50 + 2)}\n")
    return folder


def results(names, job=str, **options):
    """The items, and the exit status."""
    items = []
    try:
        with Batch(list(map(str, names)), job, **options) as batch:
            items.extend(batch)
    except typer.Exit as stop:
        return items, stop.exit_code
    return items, 0


@pytest.fixture
def pools(monkeypatch):
    """How many workers each pool had, on a machine of two cores."""
    sizes, real = [], batch_module.Pool
    monkeypatch.setattr(batch_module, "core_count", lambda: 2)
    monkeypatch.setattr(batch_module, "Pool", lambda workers: sizes.append(workers) or real(workers))
    return sizes


@pytest.mark.parametrize(("count", "sizes"), [(5, []), (70, [2])])
def test_results_keep_their_order_and_only_many_files_start_a_pool(tmp_path, pools, capsys, count, sizes):
    paths = sorted(filled(tmp_path, count).iterdir(), reverse=True)
    paths[1].write_text("3x1x1\nH")
    items, status = results(paths)
    del paths[1]
    assert [(item.name, item.result) for item in items] == [(str(path), path.read_text()) for path in paths]
    assert (status, pools) == (1, sizes)
    assert f"{count - 1} read, 1 refused" in capsys.readouterr().err


def test_a_folder_is_searched_for_minesweeper_files_alone(tmp_path, capsys):
    (tmp_path / "a" / ".hidden").mkdir(parents=True)
    for name in "z.mine", "a/b.txt", "a/no-extension", "a/._b.mine", "a/.hidden/c.mine":
        (tmp_path / name).write_text(POSITION)
    for name, data in {
        "notes.txt": b"2024",
        "a.json": b'{"a": 1}',
        "b.jpg": b"\xff\xd8\xff" * 99,
        "c": b"",
    }.items():
        (tmp_path / name).write_bytes(data)
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe.mine")
    items, status = results([tmp_path])
    assert [item.name for item in items] == [
        str(tmp_path / n) for n in ("z.mine", "a/b.txt", "a/no-extension")
    ]
    assert status == 0
    assert "skipped 4 files" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["cut.avf", "cut.txt"])
def test_damage_in_a_folder_is_reported_by_extension_or_by_signature(tmp_path, capsys, name):
    (filled(tmp_path, 1) / name).write_text("3x3x1\n1HH\n" if name.endswith("txt") else "")
    items, status = results([tmp_path])
    assert (len(items), status) == (1, 1)
    assert f"{name}: " in capsys.readouterr().err


def test_finding_nothing_is_a_refusal(tmp_path, capsys):
    assert results([tmp_path]) == ([], 1)
    assert "found no replay, layout or position" in capsys.readouterr().err


def test_where_games_are_wanted_a_board_is_refused_if_named_and_skipped_if_found(tmp_path, capsys):
    layout = demine.Layout(demine.Grid("square", 3, 1), [1])
    record = Record(
        layout.board, "classic", demine.FirstClick.ANY, 0, layout, moves=(Move(0, MoveKind.OPEN, 0),)
    )
    (filled(tmp_path, 1) / "game.json").write_text(str(demine.Replay.of(record)))
    items, status = results([tmp_path], type, replays_only=True)
    assert ([item.result for item in items], status) == ([demine.Replay], 0)
    assert results([tmp_path / "0000.mine"], replays_only=True) == ([], 1)
    assert "holds a position, not a game" in capsys.readouterr().err


def test_the_games_of_one_large_set_are_numbered_and_shared_out(monkeypatch, pools):
    monkeypatch.setattr(batch_module, "bytes_at", lambda name: b"a set")
    monkeypatch.setattr(batch_module, "read_all", lambda *_, mines: [demine.Position.parse(POSITION)] * 20)
    items, _ = results(["set.evfs"])
    assert ([item.label for item in items], pools) == ([f"set.evfs, game {n}" for n in range(1, 21)], [2])


def test_a_fault_of_ours_costs_one_file(tmp_path, capsys):
    items, status = results([filled(tmp_path, 3)], lambda position: 6 // (len(position.board.grid) - 3))
    assert ([item.result for item in items], status) == ([-6, 6], 1)
    assert "0001.mine: demine failed on it" in capsys.readouterr().err


def test_progress_is_told_without_a_terminal(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(batch_module, "SECONDS_BETWEEN_LINES", -1)
    results([filled(tmp_path, 3)])
    assert capsys.readouterr().err == "demine: 1 of 3 done\ndemine: 2 of 3 done\n"


@pytest.mark.parametrize("ending", ["closed pipe", *(["Ctrl-C"] if hasattr(os, "killpg") else [])])
def test_it_stops_cleanly(tmp_path, ending):
    # More output than a pipe holds, so the command cannot finish first.
    command = [sys.executable, "-m", "demine", "inspect", "--json", str(filled(tmp_path, 600))]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as process:
        assert process.stdout.readline()
        if ending == "Ctrl-C":
            os.killpg(process.pid, signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        # Workers hold the pipe too, so its end shows that they are gone.
        errors = [line for line in process.stderr if not line.endswith(" done\n")]
    if ending == "Ctrl-C":
        assert (process.returncode, [line[:21] for line in errors]) == (130, ["demine: stopped after"])
    else:
        assert errors == []
