"""The mouse's path in demine's own games: kept with each click, and written for other programs."""

import base64
import json
import subprocess
import sys

import pytest
from app_support import LocalHost, plant, query
from backup_support import backup_of, restore
from race_support import gather, lay

import demine
from demine.app import mouse_paths
from demine.errors import InvalidRecordError
from demine.game.record import Record
from demine.storage.entries import inflate

# Written out by the source map's rules: A is 0, C is 1, D is -1, and gB is 16. A cell has 16 pixels.
CLICKS = [
    (0, "open", 0, "AGK", [(0, 3, 5)]),
    (500, "flag", 1, "AGKoGQAoGQD", [(300, 3, 5), (400, 11, 5), (500, 19, 4)]),
    (250, "open", 2, "AmBIkDgBC", [(700, 19, 4), (750, 35, 5)]),
    (250, "open", 4, "AmCKkDsCF", [(950, 35, 5), (1000, 73, 3)]),
]
POINTS = [point for *_, points in CLICKS for point in points]
# ms-toollib reads no RAWVF, so its engine is given that file's lines. A file that it dislikes can crash it.
PEER = r"""
import json, re, sys, ms_toollib
video = ms_toollib.EvfVideo(sys.argv[1])
video.parse()
video.analyse()
video.current_time = 1e9
mouse = [(round(1000 * each.time), each.event.unwrap_mouse()) for each in video.events]
evf = [(ms, at.mouse, at.x, at.y) for ms, at in mouse]
lines = re.findall(r"^([\d.]+) (\w\w) (\d+) (\d+) \((\d+) (\d+)\)$", open(sys.argv[2]).read(), re.M)
engine = ms_toollib.MinesweeperBoard([[1, -1, 2, -1, 1]])
for _, kind, column, row, *_ in lines:
    if kind != "mv":
        engine.step(kind, (int(row) - 1, int(column) - 1))
rawvf = [(round(1000 * float(time)), kind, int(x), int(y)) for time, kind, _, _, x, y in lines]
print(json.dumps([video.is_completed, video.rtime, evf, engine.game_board, rawvf]))
"""


def play(host, clicks):
    page = host.page()
    for wait, kind, cell, path, _ in clicks:
        host.wait(wait / 1000)
        reply = page.ask(kind, cell, path=path)
    return reply


def download(host, extension):
    return base64.b64decode(host.call("review.download", source={"game": 1}, format=extension)["data"])


def points_in(host):
    mouse = iter(host.call("review.show", source={"game": 1})["mouse"])
    return [(ms, round(16 * x), round(16 * y)) for ms, x, y in zip(mouse, mouse, mouse, strict=True)]


def test_the_path_outlasts_a_restart_and_a_backup(tmp_path):
    plant()
    with LocalHost() as host:
        assert play(host, CLICKS[:2])["clicks"] == 2
    with LocalHost() as host, LocalHost(folder=tmp_path / "other") as other:
        assert play(host, CLICKS[2:])["status"] == "won"
        restore(other, backup_of(host))
        assert points_in(host) == points_in(other) == POINTS
        written = json.loads(download(host, "json"))
    assert [(ms, x, y) for ms, _, x, y in written["replay"]["mouse"]] == POINTS
    assert ("paths" in written, written["moves"][1]) == (False, [500, "flag", 1, "player"])


def test_another_program_reads_the_path_and_finds_the_clicks_on_it(host, tmp_path):
    plant()
    play(host, CLICKS)
    files = tmp_path / "game.evf", tmp_path / "game.rawvf"
    for file in files:
        file.write_bytes(download(host, file.suffix[1:]))
    done = subprocess.run([sys.executable, "-c", PEER, *files], stdout=subprocess.PIPE, check=True)
    is_won, time, events, rawvf_board, rawvf_events = json.loads(done.stdout)
    assert (is_won, time) == (True, 1)
    assert [(ms, x, y) for ms, kind, x, y in events if kind == "mv"] == POINTS
    presses = [(ms, x, y) for ms, kind, x, y in events if kind in ("lc", "rc")]
    assert presses == [points[-1] for *_, points in CLICKS]
    assert (rawvf_board[0][::2], rawvf_events) == ([1, 2, 1], events)
    for file in files:
        assert [[ms, kind, 16 * x, 16 * y] for ms, kind, x, y in demine.read(file).mouse] == events


def test_a_game_without_a_path_is_stored_as_it_always_was(host):
    plant()
    play(host, [(wait, kind, cell, "", []) for wait, kind, cell, *_ in CLICKS])
    assert "paths" not in json.loads(inflate(query("SELECT data FROM records")[0][0]))
    assert points_in(host) == []


@pytest.mark.parametrize("path", ["AG", "AGg", "A G K", "AGK\n", "AAgggggB", "AAA" * 10_001, 3])
def test_a_damaged_path_is_refused(host, path):
    plant()
    page = host.page()
    assert "'path'" in page.ask("open", 0, path=path)["message"]
    page.ask("open", 0)
    data = host.application.room(host.player(), "classic").session.recorder.record.to_data()
    with pytest.raises(InvalidRecordError, match="mouse path"):
        Record.parse(json.dumps(data | {"paths": [path]}))


def test_a_long_game_goes_on_without_more_of_its_path(host, monkeypatch):
    monkeypatch.setattr(mouse_paths, "LONGEST_IN_A_GAME", 15)
    plant()
    assert play(host, CLICKS)["status"] == "won"
    assert points_in(host) == POINTS[:4]


def test_a_race_keeps_the_path_too(host, monkeypatch):
    lay(monkeypatch)
    code, ada, bo = gather(host)
    ada.start()
    ada.ask("open", 4, path="AoEK")
    for page in ada, bo:
        page.clear()
    source = {"race": {"code": code, "round": 1, "racer": ada.you}}
    assert host.call("review.show", source=source, profile=bo.profile)["mouse"][1:] == [4.25, 0.31]
