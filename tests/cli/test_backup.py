import json

from app_support import LocalHost
from backup_support import backup_of
from support import run_demine

import demine
from demine.game.sharing import SharedBoard


def win():
    with LocalHost() as host, host.page() as page:
        page.ask("new", code=str(SharedBoard(demine.Layout(demine.Grid("square", 3, 1), [1]), 0)))
        page.ask("open", 0)
        page.ask("open", 2)
        return backup_of(host)


def test_a_history_moves_to_another_folder_once(tmp_path, monkeypatch):
    file, from_page = tmp_path / "games.demine", win()
    assert run_demine("backup", file).stdout == f"Wrote {file}: 1 game in {len(from_page)} bytes.\n"
    assert file.read_bytes() == from_page
    scores = run_demine("scores", "--json").stdout
    monkeypatch.setenv("DEMINE_HOME", str(tmp_path / "other"))
    assert run_demine("restore", file).stdout == "Added: 1 game.\n"
    again = json.loads(run_demine("restore", file, "--json").stdout)
    assert again["games"] == {"added": 0, "already": 1, "updated": 0}
    assert run_demine("scores", "--json").stdout == scores != ""


def test_no_file_is_replaced_unasked_and_the_store_never(tmp_path, home):
    win()
    (file := tmp_path / "notes").write_text("mine")
    done = run_demine("backup", file)
    assert (done.returncode, "--force" in done.stderr, file.read_text()) == (1, True, "mine")
    assert json.loads(run_demine("backup", file, "--force", "--json").stdout)["bytes"] == file.stat().st_size
    assert "where demine keeps" in run_demine("backup", home / "games.sqlite3", "--force").stderr
    assert "there is no folder" in run_demine("backup", tmp_path / "a" / "b").stderr


def test_a_wrong_file_or_command_is_named(tmp_path):
    (whole := tmp_path / "whole.demine").write_bytes(data := win())
    (cut := tmp_path / "cut.demine").write_bytes(data[:-1])
    done = run_demine("restore", cut)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"demine: {cut}: the backup is damaged")
    assert "cannot be read" in run_demine("restore", tmp_path / "absent").stderr
    assert "demine restore" in run_demine("import", whole).stderr
