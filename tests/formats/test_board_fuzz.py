"""Damaged boards are read or refused, in memory that their size bounds."""

import random
import tracemalloc
from collections import Counter

import pytest

import demine
from demine.formats import read_all
from demine.formats.writing import encoded
from demine.game.sharing import SharedBoard

LAYOUT = demine.Layout(demine.Grid("square", 6, 5), [3, 10, 13, 22, 29], start=0)
SEEDS = [encoded(LAYOUT, f"a.{extension}")[0] for extension in ("mbf", "hex", "mine", "discord")]
SEEDS += [
    b"7x5:4,4,m43cceb010",
    b"https://example.org/?b=1&m=0g4h",
    b"hex:3x2/1\n1 H H\nH F _",
    b"3 2 1\n1,H,H\nH,H,H",
]
SEEDS += [str(SharedBoard(LAYOUT, 0)).encode(), "3x1x1\r\n1HH".encode("utf-16")]
PIECES = [
    b"\0",
    b"\xff\xff",
    b"\n",
    b"||",
    b":",
    b"x",
    b",",
    b"0",
    b"-",
    b"9" * 9,
    b"9" * 5000,
    "٣²ſİ".encode(),
    b"?b=",
    b"#",
]
NAMES = ["", "a.txt", "a.mbf", "a.mine", "a.hex", "a.discord", "a.evf", "a.mvf"]


def damaged(rng):
    data = bytearray(rng.choice(SEEDS))
    for _ in range(rng.choice([1, 1, 2, 5])):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 0, 1, 1, 4, len(data)])
        data[start:end] = rng.choice([b"", rng.randbytes(1), rng.choice(PIECES), rng.choice(SEEDS)[start:]])
    return bytes(data)


def outcomes(seed, count):
    rng, found = random.Random(seed), Counter()
    for _ in range(count):
        try:
            contents = read_all(damaged(rng), rng.choice(NAMES), mines=rng.choice([None, None, 5]))
            found[type(contents[0]).__name__] += 1
        except demine.DemineError:
            found["refused"] += 1
    return found


def test_nothing_but_a_refusal_is_raised():
    found = outcomes(1, 4000)
    assert min(found["Layout"], found["Position"], found["refused"]) > 100


@pytest.mark.parametrize(
    "data",
    [
        b"\xff\xff\xfe\x00\0\0",
        b"ff ff fe 00 00 00",
        b"1000x1000x5\nHH",
        b"1000x1000:0,0,m00",
        b"?b=99999999999999",
    ],
)
def test_a_size_is_not_taken_at_its_word(data):
    tracemalloc.start()
    try:
        with pytest.raises(demine.DemineError):
            read_all(data)
        assert tracemalloc.get_traced_memory()[1] < 300_000
    finally:
        tracemalloc.stop()
