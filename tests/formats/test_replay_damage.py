import json
import random
import re
import tracemalloc

import pytest
from replay_files import EVENTS, VARIANTS, avf, evf, evf_set, mvf, rawvf, rmv

import demine
from demine.errors import DemineError
from demine.formats import avf as avf_format
from demine.formats import json_record, read_all, replay_reading
from demine.formats.format import Source
from demine.formats.registry import format_named_by

RECORD = str(read_all(rawvf())[0]).encode()


def changed(data, place, value):
    return data[:place] + bytes([value]) + data[place + 1 :]


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(data) + 1)
        other = rng.choice([rng.randbytes(rng.randint(0, 3)), b"\xff\xff", b"\0", b"-", b"9" * 12, b"\n"])
        data[place : place + rng.choice([0, len(other), len(other)])] = other
    return bytes(data)


def read_or_refuse(data, name):
    """What is read must be good for every later use."""
    try:
        replays = format_named_by(name).read(Source(data))
    except DemineError as error:
        return str(error)
    for replay in replays:
        assert demine.Replay.parse(str(replay)) == replay
        assert replay.status
    return None


@pytest.mark.parametrize("name", [*VARIANTS, "record.json"])
def test_damage_is_read_or_refused_with_its_place(name):
    data, rng = VARIANTS.get(name, RECORD), random.Random(name)
    for broken in [data[:size] for size in range(1, len(data))] + [damaged(data, rng) for _ in range(150)]:
        message = read_or_refuse(broken, name)
        assert message is None or re.search(r"(byte|line) \d+|^not a game record: ", message), broken


@pytest.mark.parametrize("name", [name for name in VARIANTS if not name.endswith("rawvf")])
def test_a_cut_file_is_never_silently_another_game(name):
    data = VARIANTS[name]
    (whole,) = read_all(data, name)
    for size in range(len(data)):
        try:
            replays = format_named_by(name).read(Source(data[:size]))
        except DemineError:
            continue
        assert all(
            (each.record, each.time) == (whole.record, whole.time) or each.caveat for each in replays
        ), size


def test_every_value_of_a_record_can_be_wrong():
    data = json.loads(RECORD)
    holders = data, data["replay"], data["moves"][0], data["replay"]["mouse"][0], data["replay"]["missed"]
    refused = 0
    for holder in holders:
        for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
            right = holder[key]
            for holder[key] in None, -1, 10**400, float("nan"), "x", "\ud800", [], [[]], {}, True:
                refused += read_or_refuse(json.dumps(data).encode(), "a.json") is not None
            holder[key] = right
    assert refused > 250


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.avf", changed(avf(), 5, 9), "AVF, byte 5: the level is 9"),
        ("a.avf", changed(avf(), 10, 9), r"byte 10: a mine at \(0,8\) is off the 5x3 board"),
        ("a.avf", changed(avf(), 13, 1), "byte 12: a mine is listed twice"),
        ("a.avf", avf()[:100], "byte 100: the file ends before the end of the events"),
        ("a.rmv", changed(rmv(2), 5, 3), "RMV, byte 4: the version is 3"),
        ("a.rmv", rmv(1, before=b"\x1c"), r"byte \d+: 28 is not the code of an event"),
        ("a.evf", changed(evf(4), 0, 5), "EVF, byte 0: the version is 5"),
        ("a.evf", changed(evf(4), 6, 3), "promises 3 mines, but the board has 2"),
        ("a.evf", changed(evf(4), 7, 0), "byte 7: the size of a cell is 0"),
        ("a.rawvf", rawvf().replace(b"Width: 5", b"Width: five"), "line 3: Width must be a whole number"),
        ("a.rawvf", rawvf(board="*000*\n0000\n00000\n"), "line 8: the row has 4 cells"),
        ("a.rawvf", rawvf(board="*000*\n00000\n"), "line 9: expected row 3 of 3"),
        ("a.rawvf", rawvf(board="*000*\n" + "00000\n" * 3), "line 10: .* this is one more"),
        ("a.rawvf", rawvf(board="*0000\n00000\n00000\n"), "line 6: the header promises 2 mines"),
        ("a.rawvf", rawvf().replace(b"rr (8", b"rr (?"), "line 15: expected an event"),
        ("a.rawvf", rawvf().replace(b"0.600 rr", b"O.600 rr"), "line 15: expected an event"),
        ("a.rawvf", rawvf().replace(b"rr", b"1r"), "line 15: expected an event"),
        ("a.rawvf", b"Board:\n*000*\n00000\n", "line 4: the text ends within the board"),
        (
            "a.rawvf",
            rawvf().replace(b"Events:", b"number1 1 1"),
            "line 10: column 1, row 1 is not a safe cell",
        ),
        ("a.json", RECORD[:50], "line 1, column"),
        ("a.json", RECORD * 2, "a second one follows"),
        ("a.json", RECORD.replace(b'"version":1', b'"version":2'), "its version is 2"),
    ],
    ids=lambda value: "file" if isinstance(value, bytes) else value,
)
def test_messages(name, data, message):
    with pytest.raises(DemineError, match=message):
        read_all(data, name)


def test_a_length_field_takes_no_memory():
    clone = mvf(b"5")
    count = clone.index(b"Ada") + 5
    boasts = {
        "a.rmv": rmv(2)[:24] + b"\xff" * 4 + rmv(2)[28:],
        "a.evfs": evf_set([evf(4)])[:12] + b"\xff" * 4 + evf(4),
        "a.mvf": clone[:count] + b"\xff" * 3 + clone[count + 3 :],
        "a.rawvf": rawvf().replace(b": 5", b": 1000").replace(b": 3", b": 1000"),
    }
    tracemalloc.start()
    messages = [read_or_refuse(data, name) for name, data in boasts.items()]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert all(messages)
    assert peak < 500_000


def test_limits(monkeypatch):
    monkeypatch.setattr(avf_format, "MOST_EVENTS", len(EVENTS) - 1)
    monkeypatch.setattr(replay_reading, "MOST_IN_A_SET", 300)
    monkeypatch.setattr(json_record, "MOST_CELLS_CHANGED", 100)
    assert "too long" in read_or_refuse(avf(), "a.avf")
    assert "game 3: the file is too large" in read_or_refuse(evf_set([evf(4)] * 3), "a.evfs")
    data = json.loads(RECORD) | {"moves": [[0, "open", 12, "player"], [0, "undo", None, "player"]] * 10}
    assert "too long" in read_or_refuse(json.dumps(data).encode(), "a.json")
