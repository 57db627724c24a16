import json
from datetime import UTC, datetime

import pytest
from replay_files import EVENTS, MOVES, VARIANTS, avf, evf, evf_set, mvf, old_mvf, rawvf, rmv

import demine
from demine.formats import read_all
from demine.game.recorder import Recorder
from demine.game.statistics import bbbv_progress


def read(data, name=""):
    (replay,) = read_all(data, name)
    return replay


def moves(replay):
    return [(move.ms, move.kind, move.cell) for move in replay.record.moves]


def test_real_replays_give_the_figures_of_their_peers(shared):
    expected = json.loads((shared / "replays" / "expected.json").read_text())
    # The peers lack question marks, but the file is a high score.
    expected["arbiter-beginner-1.avf"] |= {"won": True, "solved_bbbv": 16}
    for name, figures in expected.items():
        replay = read((shared / "replays" / name).read_bytes())
        recorder, grid = Recorder(replay.record), replay.board.grid
        found = {"width": grid.width, "height": grid.height, "mine_count": replay.board.mines}
        found |= {"won": recorder.game.status == "won", "time": replay.time, **replay.clicks._asdict()}
        found["bbbv"], found["solved_bbbv"] = bbbv_progress(recorder)
        assert found == {key: figures.get(key, value) for key, value in found.items()}, name
        assert recorder.game.is_over, name
        assert not replay.caveat, name


@pytest.mark.parametrize("name", VARIANTS)
def test_every_variant_holds_the_same_game_whatever_its_extension(name):
    replay = read(VARIANTS[name], name)
    assert (str(replay.board), replay.layout.mines) == ("5x3/2", {0, 4})
    assert (moves(replay), replay.status, replay.time) == (MOVES, "won", 1.3)
    assert replay.player == ("" if name == "old-13.mvf" else "Ada")
    assert (200, "mv", 1.25, 17 / 16) in replay.mouse
    assert read(VARIANTS[name]) == read(VARIANTS[name], "wrong.mine") == replay


@pytest.mark.parametrize(
    ("data", "date"),
    [
        (avf(), datetime(2025, 9, 3, 17, 0, 8, 660_000)),
        (VARIANTS["old.avf"], None),
        (rmv(1), datetime(2023, 11, 14, 22, 13, 20, tzinfo=UTC)),
        (evf(3), datetime(2023, 11, 14, 22, 13, 20, tzinfo=UTC)),
        (evf(4), datetime(2023, 11, 14, 22, 13, 20, tzinfo=UTC)),
        (mvf(b"7"), datetime(2011, 8, 2, 22, 48, 4)),
        (mvf(b"7", day=0), None),
        (rawvf(header="Timestamp: 17.4.2018.19:45:57:5503\n"), datetime(2018, 4, 17, 19, 45, 57, 503_000)),
        (rawvf(header="Timestamp: 1700000000\n"), datetime(2023, 11, 14, 22, 13, 20, tzinfo=UTC)),
        (rawvf(header="Timestamp: 01/02/2024\n"), None),
    ],
    ids=lambda value: "file" if isinstance(value, bytes) else str(value),
)
def test_dates(data, date):
    assert read(data).date == date


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *[(name, "gbk") for name in ("扫雷", "张三丰", "Wang Wei(王伟)")],
        *[(name, "cp1252") for name in ("Jürgen", "José Muñoz", "Søren Åberg")],
        *[(name, "cp1250") for name in ("Jan Przykładziński", "Jiří Dvořák")],
        ("Иван Петров", "cp1251"),
        ("Zoë 雷", "utf-8"),
    ],
)
def test_names_in_code_pages(name, encoding):
    raw = name.encode(encoding)
    assert read(avf(tail=raw + b"\rArbiter")).player == name
    assert read(rawvf().replace(b"Ada", raw)).player == name


@pytest.mark.parametrize("declared", [b"shift-jis", b"cp932"])
def test_a_transcoded_evf_names_its_encoding(declared):
    data = evf(4, converted=True).replace(b"gbk", declared)
    for encoding in "shift-jis", "utf-8":
        assert read(data.replace(b"Ada", "やまだ".encode(encoding))).player == "やまだ"
    assert read(data.replace(declared, b"no such thing").replace(b"Ada", b"J\xfcrgen")).player == "Jürgen"


def test_an_old_rmv_is_utf8_only_if_it_says_so():
    assert read(rmv(1, name=b"\xc2\xa1")).player == "隆"
    assert read(rmv(1, name=b"\xc2\xa1", properties=bytes([0, 0, 0, 3, 1]))).player == "¡"


def test_a_name_cannot_drive_a_terminal():
    assert read(rmv(2, name=b"A\x1b[2J\nB")).player == "A [2J B"


def test_avf_shift_click_and_long_games():
    replay = read(avf([*EVENTS[:5], (300_000, "sc", 24, 24), (300_010, "lr", 24, 24)]))
    assert (moves(replay)[-1], replay.time) == ((300_010, "chord", 6), 300.01)


def test_rmv_pre_flags_short_moves_and_endings():
    events = [EVENTS[1], (10, "mv", -3, 5), b"\x1c\x05\x78", b"\x1c\x05\xf1"]
    replay = read(rmv(2, events, flags=[(0, 0), (1, 0)], end=17, more=[(b"clone_name", b"Twin")]))
    assert moves(replay) == [(0, "flag", 0), (0, "flag", 1), (0, "open", 6)]
    assert [(ms, x * 16, y * 16) for ms, _, x, y in replay.mouse[-2:]] == [(15, 4, -3), (20, 3, -2)]
    assert (replay.status, replay.time, replay.program, replay.caveat) == (
        "playing",
        1.3,
        "Twin Vienna 4.0",
        "",
    )
    assert read(rmv(1, [EVENTS[1], (9, "lc", 8, 8), (9, "lr", 8, 8)], end=15)).status == "lost"


@pytest.mark.parametrize("version", [3, 4])
def test_evf_codes_that_depend_on_the_buttons(version):
    codes = [(0, 8, 8, 8), (50, 10, 24, 24), (100, 10, 24, 24), (200, 12, 40, 40), (210, 12, 40, 40)]
    codes += [(300, 11, 24, 24), (310, 9, 24, 24), (320, 11, 24, 24)]
    replay = read(evf(version, codes))
    assert moves(replay) == [(0, "flag", 0), (0, "open", 6), (110, "chord", 12), (220, "chord", 6)]
    assert replay.mouse[0].ms == -100


def test_evf_events_that_only_take_time():
    others = [b"\x64\x01\x01\x01", b"\xc8\x02\x27\x10" + bytes(8), b"\xc9\x03\x27\x11text\0", b"\x51\x04"]
    replay = read(evf(4, [*EVENTS[:2], *others, *EVENTS[2:], b"\x52\x00"]))
    assert moves(replay) == [(0, "open", 6), (510, "flag", 0), (1310, "chord", 6)]


def test_a_set_holds_lost_and_restarted_games():
    lost = evf(3, [(0, "lc", 8, 8), (0, "lr", 8, 8)], won=False)
    games = read_all(evf_set([evf(4), lost, evf(4, EVENTS[:2], won=False), evf(4, [], won=False)]), "a.evs")
    assert [game.status for game in games] == ["won", "lost", "playing", "ready"]


def test_modes():
    assert read(evf(4, mode=10)).variant == "weak guessable"
    assert not read(evf(4, mode=10)).record.known_board
    for data in (
        evf(4, mode=1),
        mvf(b"5", mode=3),
        *(rawvf(header=f"Mode: {m}\n") for m in ("UPK", "Cheat (hinted)")),
    ):
        assert read(data).record.known_board
    assert [read(evf(4, mode=code)).record.mode for code in (7, 8, 10)] == ["strict", "merciful", "plain"]
    # Its first click shows a 1, so it cannot have been a no-guess board.
    assert read(evf(4, mode=5)).record.mode == "plain"
    opening = [(0, "lc", 40, 40), (0, "lr", 40, 40)]
    assert read(rawvf(opening, "Mode: Classic NG\n")).record.mode == "no-guess"
    assert "recursive" in read(evf(4, mode=11)).caveat


CYCLE = [*EVENTS[:2], *[(9, name, 40, 40) for name in ("rc", "rr") * 3], *EVENTS[2:]]


def test_question_marks_follow_the_setting():
    on = [avf(CYCLE, marks=True), mvf(b"6", CYCLE, marks=1), rawvf(CYCLE, "QuestionMarks: on\n")]
    on += [rmv(1, CYCLE, properties=bytes([1, 0, 0, 3])), rawvf([(0, "mt", 0, 0), *CYCLE], "Marks: Off\n")]
    for data in on:
        assert [kind for _, kind, _ in moves(read(data))[1:4]] == ["flag", "question", "question"]
        assert read(data).status == "won"
    assert read(avf(CYCLE)).status == "playing"


def test_a_win_that_needs_other_habits_is_found_and_one_that_none_gives_is_doubted():
    assert read(evf(4, CYCLE)).status == "won"
    rilian = [(0, name, 24, 24) for name in ("lc", "lr", "lc", "rc", "rr")] + [(5, "lr", 40, 40)]
    assert read(evf(4, rilian)).status == "won"
    assert read(evf(4, rilian, won=False)).status == "playing"
    assert "do not win" in read(evf(4, EVENTS[:2])).caveat


def test_old_mvf_without_its_last_release_and_with_junk_after_it():
    events = [*EVENTS[:2], (1300, "lc", 40, 40)]
    for junk in b"", bytes(8), bytes([9, 0, 4, 0, 0, 0, 0, 0]), b"odd":
        assert moves(read(old_mvf(125, events, junk=junk))) == [(0, "open", 6), (1300, "open", 12)]


def test_old_mvf_outlasts_its_one_byte_of_seconds():
    events = [*EVENTS[:2], (250_000, "lc", 40, 40), (260_000, "lr", 40, 40)]
    assert moves(read(old_mvf(125, events, time=260_000)))[-1] == (260_000, "open", 12)


@pytest.mark.parametrize("key", [0, 1, 999, 65535])
def test_mvf_keys(key):
    assert moves(read(mvf(b"5", key=key))) == moves(read(mvf(b"6", key=key))) == MOVES


def test_rawvf_lines_of_every_kind():
    events = "start\n-0.04 lc 2 2 (24 24) (l)\n0.00 lr 9 9 (24 24) ()\nnumber1 2 2\n0.57 mv (-3 -9)\n"
    events += "0.56 rc 1 1\nflag 1 1\n0.6 rr (8 8)\n1.13 lc (24 24)\n1.15 lr (24 24)\n1.15 won\n9.00 mv (1 1)"
    replay = read(rawvf([], "SuperClick: On\nOdd: key\n").replace(b"Events:\n", events.encode()))
    assert moves(replay) == [(0, "open", 6), (570, "flag", 0), (1150, "chord", 6)]
    assert (replay.time, replay.status, replay.mouse[0].ms) == (1.15, "won", -40)
    assert moves(read(rawvf([(0, "lc", 24, 24), (0, "lr", 24, 24)], "SquareSize: 32\n"))) == [(0, "open", 0)]


def test_rawvf_with_several_games_and_a_board_that_changes():
    game = rawvf().partition(b"\n")[2]
    moved = rawvf(EVENTS[:2], board="0*00*\n00000\n00000\n") + b"Board:\n*000*\n00000\n00000\n"
    moved += rawvf(EVENTS[2:]).partition(b"Events:\n")[2]
    games = read_all(moved + b"Description: two\n" + game + b"Description:\n" + game)
    assert games == [read(rawvf())] * 3


def test_rawvf_that_stops_midway():
    assert (read(rawvf(EVENTS[:4])).status, read(rawvf(EVENTS[:4])).time) == ("playing", 0.5)
    replay = read(rawvf()[:-4])
    assert (replay.status, replay.caveat) == ("playing", "The file stops in the middle of line 18.")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", " \r\r\n\t ").encode(),
        lambda text: text.replace("\n", ",,\n").encode(),
        lambda text: text.replace(" ", "\t").rstrip().encode(),
        lambda text: text.upper().replace("ZOË", "Zoë").encode(),
        lambda text: f"My game: look!\n\n```rawvf\n{text}```\nWas it luck?\n".encode(),
    ],
)
def test_rawvf_as_people_save_it(save):
    text = rawvf().decode().replace("Ada", "Zoë")
    assert read(save(text), "game.txt") == read(text.encode())


def test_the_public_way_in(tmp_path):
    (tmp_path / "game.avf").write_bytes(avf())
    assert repr(demine.read(tmp_path / "game.avf")) == "<Replay 5x3/2, won, 1.3 s>"
