"""Text as people save or type it, in every text format of a board."""

import pytest

import demine
from demine import Grid, Layout, Position
from demine.formats import read_all
from demine.formats.writing import encoded
from demine.game.sharing import SharedBoard

ROWS = ["01HH", "12HH", "HHFH"]
POSITION = Position(demine.Board.parse("4x3/3"), [0, 1, None, None, 1, 2, *[None] * 6], flags=[10])
LAYOUT = Layout(Grid("square", 4, 3), [2, 7, 11])
CLEAN = {
    "mine": ("\n".join(["4x3x3", *ROWS]), POSITION),
    "rows": ("\n".join(ROWS), POSITION),
    "hex": ("04 03 00 03 02 00\n03 01 03 02", LAYOUT),
    "tatham": ("4x3:0,0,u211", LAYOUT),
    "link": ("https://example.org/?b=43&m=448", LAYOUT),
    "code": (str(SharedBoard(LAYOUT, 0)), LAYOUT),
    "discord": (encoded(LAYOUT, "a.discord")[0].decode(), LAYOUT),
}


def each_line(pattern):
    return lambda text: "".join(pattern.format(line) for line in text.splitlines()).encode()


CHANGES = {
    **{
        name: lambda text, name=name: text.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32")
    },
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "crlf": each_line("{}\r\n"),
    "cr": each_line("{}\r"),
    "indented": each_line(" \t {}\n"),
    "trailing spaces": each_line("{} \xa0\n"),
    "empty cells": each_line("{};;;\n;;;\n"),
    "quoted cells": each_line('"{}",,\n'),
    "blank lines": each_line("\n{}\n\n"),
    "reply": each_line("> {}\n"),
    "title": lambda text: f"Expert\nMy café game, 2024-12-25\n\n{text}\nWhat now?".encode("cp1252"),
    "fence": lambda text: f"# Stuck\n```text\n{text}\n```\n".encode(),
    "tight fence": lambda text: f"```{text.strip()}```".encode(),
    "upper": lambda text: text.upper().encode(),
    "lower": lambda text: text.lower().encode(),
}


@pytest.mark.parametrize("kind", CLEAN)
def test_however_it_is_saved_or_named_it_reads_the_same(kind):
    text, wanted = CLEAN[kind]
    for how, change in CHANGES.items():
        for name in "", "a.txt", "a.MINE", "a.mbf", "a.avf", "a.csv":
            assert read_all(change(text), name, mines=3) == [wanted], (how, name)


@pytest.mark.parametrize(
    "header",
    [
        "4×3×3",
        "4 X 3 X 3",
        "4 3 3",
        "4,3,3,",
        "4\t3\t3",
        "4 x 3 / 3",
        "Square: 4×3/3",
        "4x3, 3 mines",
        "4x3x3\nMy game",
    ],
)
@pytest.mark.parametrize("separator", ["", " ", "\t", ",", "; "])
def test_headers_and_separators(header, separator):
    for covered in "H.?#":
        rows = [separator.join(row).replace("H", covered) for row in ROWS]
        assert Position.parse("\n".join([header, *rows])) == POSITION


@pytest.mark.parametrize("header", ["", "4x3", "4x3x?", "4x3x3", "Beginner"])
def test_mines_supplies_the_total(header):
    assert Position.parse("\n".join([header, *ROWS]), mines=3) == POSITION


def test_three_numbers_are_a_header_only_where_they_cannot_be_a_row():
    assert str(Position.parse("1 2 1\nH H H", mines=2).board) == "3x2/2"
    assert str(Position.parse("3 1 1\n1 H H", mines=1).board) == "3x1/1"
    assert str(Position.parse("Expert\n2x1x1\n1H").board) == "2x1/1"


@pytest.mark.parametrize(
    ("text", "mines", "cause"),
    [
        ("Title\n\nHHH\nHHH", None, "line 1: expected a header .* --mines"),
        ("3x2\n01H\n12H", None, "line 1 gives no mine total"),
        ("3x2x1\n01H\n12H", 2, "line 1 gives 1 mine, but --mines gives 2"),
        ("01H\n12H", 6, "no room for 6 mines"),
        ("0ZH\n12H\nHHH", 2, "line 1: 'Z' is not a cell"),
        ("01H\n12H\nHHZ", 2, "line 3: 'Z' is not a cell"),
        ("01H\n12H\nHHH <- stuck here", 2, "line 3 has"),
        ("01H\r\n\r\n12\r\nHHH", 2, "line 3 has 2 cells, but line 1 has 3"),
        ("01H\nand\n12H", 2, "line 2: 'a' is not a cell"),
        ("..1-\n..1-", 1, "line 1: '.' could be a zero or a covered cell, and both fit"),
        ("1H\nHH\n2x1x1\n1H", None, "line 3 starts a second position"),
        ("2x1x1\n1H\nNext:\n2x1x1\nH1", None, "line 4 starts a second position"),
    ],
)
def test_doubt_is_refused_with_its_line(text, mines, cause):
    for name in "", "a.mine":
        with pytest.raises(demine.DemineError, match=cause):
            read_all(text.encode(), name, mines=mines)


def test_a_replay_under_the_wrong_name_is_not_taken_for_its_rows():
    text = (
        "Width: 3\nHeight: 2\nMines: 1\nBoard:\n000\n00*\nEvents:\n0.000 lc 1 1 (8 8)\n0.000 lr 1 1 (8 8)\n"
    )
    [content] = read_all(text.encode(), "a.mine", mines=1)
    assert isinstance(content, demine.Replay)
