"""Each board format against real files, the formats' own examples and Tatham's program."""

import json
import random
import re

import pytest

import demine
from demine import Grid, Layout
from demine.board.bbbv import bbbv
from demine.formats import read_all
from demine.formats.conversion import layout_of
from demine.formats.playable import named_board, names_a_layout
from demine.formats.writing import encoded
from demine.game.sharing import SharedBoard

SMALL = Layout(Grid("square", 3, 2), [5])
MINEGAULER = '{"type": "regular", "x_size": 3, "y_size": 2, "mine_coords": [[2, 1]], "per_cell": 1}'
SAVE = (
    "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :5:Mines\n"
    "PARAMS  :6:9x9n10\nCPARAMS :6:3x2n10\nDESC    :7:0,0,u04\nNSTATES :1:2\nMOVE    :4:O0,0\n"
)


def parsed(text, name=""):
    [content] = read_all(text.encode() if isinstance(text, str) else text, name)
    return content


def test_real_files_give_their_figures_under_any_name(shared):
    folder = shared / "boards"
    entries = json.loads((folder / "expected.json").read_text())
    for name, entry in entries.items():
        data = (folder / name).read_bytes()
        for called in name, "", "wrong.mine", "wrong.mbf", "wrong.evf", "wrong.png":
            if entry["kind"] == "damaged":
                with pytest.raises(demine.DemineError, match=r"30x16 with 99 .* 98 distinct .* 1 extra byte"):
                    parsed(data, called)
                continue
            content = parsed(data, called)
            grid = content.board.grid
            found = {"kind": type(content).__name__.lower(), "width": grid.width, "height": grid.height}
            found |= {"mine_count": content.board.mines, "start": getattr(content, "start", None)}
            if "bbbv" in entry:
                found["bbbv"] = bbbv(layout_of(content))
            assert {key: entry[key] for key in found if key in entry}.items() <= found.items(), (name, called)


@pytest.mark.parametrize(
    "text",
    [
        b"\x03\x02\x00\x01\x02\x01",
        "03 02 00 01 02 01",
        "030200010201",
        "0x03, 0x02,\n0x00, 0x01,\n0x02, 0x01",
        "3x2:u04",
        MINEGAULER,
        SAVE,
        "...\n..*",
        "2 3\n...\n..*",
        "3x2\n. . .\n. . *",
        "3x2n1a:0,0,u04",
        "https://example.org/mines.html#3x2%3A0%2C0%2Cu04",
        "https://example.org/Calculator/?b=32&m=0g",
        "[a board](https://example.org/#/game/board-editor?c=9z&amp;m=0g&amp;b=32).",
        "Try <https://example.org/?b=0302&m=0G>!",
        "b=32&m=0\ng",
        "||:zero:|| ||:one:|| ||:one:||\n||:zero:|| ||:one:|| ||:bomb:||",
        "\U0001f4a3\U0001f4a3\U0001f4a3\nMines: ||1||\n"
        ":blue_square::one::one:\n||  ||||`1`||||\U0001f4a5||\n||good luck||",
        "||\U0001f33f||||1\ufe0f\u20e3||||1\u20e3||\n||\U0001f33f||||1\u20e3||||<:skull:12>||",
        "||:zero:||||:three:||||:one:||\n||:zero:||||:one:||:triangular_flag_on_post:",
        f"http://localhost:1/#code={SharedBoard(SMALL, 0)}",
        re.sub("(.{20})", "\\1\n", str(SharedBoard(SMALL, 0))),
    ],
)
def test_one_layout_in_every_spelling(text):
    assert parsed(text) == SMALL


@pytest.mark.parametrize(
    ("size", "grid"),
    [("1", "9x9"), ("2", "16x16"), ("3", "30x16"), ("93", "9x3"), ("912", "9x12"), ("4005", "40x5")],
)
def test_a_links_size(size, grid):
    length = (len(demine.Board.parse(f"{grid}/?").grid) + 4) // 5
    link = f"https://example.org/?b={size}&m={'0h'.ljust(length, '0')}"
    assert (str(parsed(link).grid), parsed(link).mines) == (grid, {5, 9})
    for end in range(link.index("b="), len(link)):
        with pytest.raises(demine.DemineError):
            parsed(link[:end])


# From `sgt-mines --generate 2 '7x5n6#1'`: an odd number of digits and of bytes.
def test_tathams_own_ids_have_their_mines_and_an_opening_at_the_first_click():
    layouts = read_all(b"7x5:4,4,m43cceb010\n7x5:0,2,m920f\n9b8d2\n")
    assert [(len(each.mines), each.start) for each in layouts] == [(6, 32), (6, 14)]
    assert [each.codes[each.start] for each in layouts] == [0, 0]


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        (b"\x34\x1f\x01\x0e\x01\x03" + bytes(range(1, 9)) * 2, "a.avf", "AVF"),
        (b"\x09\x09\x00\x0a" + bytes(range(8)) * 2, "", "MBF"),
        (b"\x03\x02\x00", "a.mbf", "ends at byte 3"),
        (b"\x03\x02\x00\x02\x02\x01", "a.abf", "ends at byte 6, where 8 are needed"),
        (b"\x03\x02\x00\x01\x03\x01", "a.mbf", r"byte 4, \(3,1\), is off the board"),
        (b"\x03\x02\xff\xff\x02\x01", "a.mbf", "65,535 mines .* no safe cell"),
        (b"\x03\x02\x00\x01\x02\x01\r\n", "", "2 extra bytes from byte 6; its line ends"),
        ("Mine\n03 02 00 01\n02 0Z", "a.txt", "line 3: 'Z' is not a hex digit"),
        ("03 02 00 01\n02 1", "a.mbf", "line 2: a hex digit is missing"),
        ("\n9x9n10#12345", "", "line 2: this is a random seed"),
        ("9x9:r10,u,0123abc", "", "before the first click"),
        ("7x5:4,4,m43cceb01", "a.mine", "9 hex digits, but this one has 8"),
        ("7x5:4,4,m43cceb01x", "", "'x' in the Tatham game ID"),
        ("7x5:7,4,m43cceb010", "", r"\(7,4\) is off the board"),
        ("3x2:2,1,u04", "", "is on a mine"),
        ("99999x99999:u0", "", "too large"),
        ("?b=32&m=0z", "", "'z' cannot be among"),
        ("?b=32&m=0h", "", "beyond the 6 cells"),
        ("?b=7&m=0", "", "not a size"),
        ("?b=1&m=0g\n00a4", "", "go on in the next line"),
        ("?b=1&m=0g", "", "cut short: for 9x9 it has 17 characters after m=, but this one has 2"),
        pytest.param(f"?b=10001000&m={'0' * 200_000}\n" * 6, "", "line 6: too many boards", id="many links"),
        ("7x5:3,2,m43cceb010", "", "decodes to noise"),
        ("7x5n7:4,4,m43cceb010", "", "says 7 mines, but holds 6"),
        ("3 by 3\n||:one:||||:bomb:||||:one:||", "", "caption says 3 by 3, but its rows are 3 by 1"),
        ("**Mines:** 2\n||:one:||||:bomb:||||:one:||", "", "caption says 2 mines"),
        ("3 mines\n*..\n..*", "", "caption says 3 mines, but its rows have 2"),
        ("3x3\n*..\n..*", "", "promises 3 rows"),
        (MINEGAULER.replace('l": 1', 'l": 3'), "", "Minegauler board allows several mines a cell"),
        (MINEGAULER.replace("regular", "split_cell"), "", "of the type 'split_cell'"),
        (MINEGAULER.replace("[2, 1]", "[2, 1], [2, 1]"), "", "listed twice"),
        (MINEGAULER.replace("[2, 1]", "[3, 1]"), "", "off the board"),
        (MINEGAULER[:-9], "a.mgb", "JSON, line 1"),
        (SAVE.replace("5:Mines", "4:Solo"), "", "a save of Tatham's 'Solo'"),
        (SAVE.replace("0,0,u04", "r1,u,0123"), "", "before the first click"),
        (SAVE[: SAVE.index("DESC")], "", "needs whole CPARAMS and DESC lines"),
        (str(SharedBoard(SMALL, 0))[:-1], "", "line 1: this code is mistyped"),
        ("||:one:||||:one:||\n||:bomb:||", "", "line 2 has 1 cell, but line 1 has 2"),
        ("||:one:||||:one:||\n||:bomb:||||:on", "", "line 2: expected a Discord cell"),
        ("||:one:||||:bomb:||\nAnother:\n||:one:||||:bomb:||", "", "line 2: expected a Discord cell"),
        ("||:cat:||||:dog:||||:ox:||||:ant:||||:bee:||", "", "line 1: 'bee' could be a zero or a mine"),
        ("Dear diary", "a.txt", "line 1, 'Dear diary', starts no replay"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\0", "a.mine", "the picture is damaged"),
        (b"", "a.mbf", "empty"),
        pytest.param(b"0" * 16_000_001, "a.mine", "too large", id="oversized"),
    ],
)
def test_damage_is_refused_with_its_place_and_cause(text, name, cause):
    with pytest.raises(demine.DemineError, match=cause):
        parsed(text, name)


def test_a_wrong_digit_in_a_masked_id_is_noticed(shared):
    text = (shared / "boards" / "tatham-2.txt").read_text().strip()
    for place in range(20, 70, 9):
        with pytest.raises(demine.DemineError, match="decodes to noise"):
            parsed(text[:place] + ("1" if text[place] == "0" else "0") + text[place + 1 :])


def test_a_discord_board_that_lacks_a_message_is_refused_with_or_without_its_caption():
    layout = demine.generate(demine.Board.parse("expert"), seed=2).layout
    caption, body = encoded(layout, "a.discord")[0].decode().split("\n", 1)
    messages = body.split("\n\n")
    assert parsed(body) == layout
    for missing in range(len(messages)):
        rest = "\n\n".join(messages[:missing] + messages[missing + 1 :])
        for text in rest, f"{caption}\n{rest}":
            with pytest.raises(demine.DemineError, match="is a message missing"):
                parsed(text)


def test_a_layout_with_no_first_click_is_played_from_an_opening_or_its_lowest_number(tmp_path):
    for rows, start in ("*...\n....", 2), ("*.*\n...", 3):
        (tmp_path / "board").write_text(rows)
        assert names_a_layout(str(tmp_path / "board"))
        assert named_board(str(tmp_path / "board")).start == start
    assert not any(map(names_a_layout, ["expert", "hex:9x9/10", "9x9/81", "experts"]))


def test_a_link_needs_no_address_before_it():
    assert demine.read("b=32&m=0g") == SMALL


def test_whatever_is_written_reads_back_with_no_name():
    rng = random.Random(5)
    for _ in range(150):
        grid = Grid("square", rng.choice([1, 2, 3, 4, 9, 17, 42]), rng.choice([1, 2, 3, 10, 13, 77]))
        start, *mines = rng.sample(range(len(grid)), 1 + rng.randrange(min(len(grid), 60)))
        layout = Layout(grid, mines, start=rng.choice([start, None]))
        for extension in "mbf", "hex", "discord", "json":
            assert layout_of(parsed(encoded(layout, f"a.{extension}")[0])) == layout, extension
        assert parsed(encoded(layout, "a.mine")[0]).flags == layout.mines


def test_mbf_is_exactly_its_bytes():
    assert encoded(SMALL, "a.mbf") == (b"\x03\x02\x00\x01\x02\x01", [])


def test_discord_keeps_the_opening_and_each_message_within_its_limits():
    deal = demine.generate(demine.Board.parse("expert"), seed=1, no_guess=True)
    layout = Layout(deal.layout.grid, deal.layout.mines, start=deal.start)
    data, [note] = encoded(layout, "a.txt")
    messages = data.decode().split("\n\n")
    assert f"{len(messages)} messages" in note
    assert all(len(text) <= 2000 and text.count("||") <= 2 * 99 for text in messages)
    opened = [set(demine.Game.from_layout(layout).open(each.start)) for each in (layout, parsed(data))]
    assert opened[0] == opened[1]
    assert data.count(b"||") == 2 * (480 - len(opened[0]))
