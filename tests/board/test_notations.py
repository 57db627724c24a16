"""Any position in any notation is read right or refused."""

import random
from collections import Counter

import pytest

import demine
from demine import Board, Grid, Layout, Position

COVERED = [*"H?#.xX-_*U~■□█⬜🟦+", ""]
ZERO = [*"000..-_·oE□⬛", "", ""]
FLAG = [*"FFFP!🚩⚑"]
CAPTIONS = ["{}", "{}", "{}", "Stuck here\n{}", "Expert, 2024-12-25\n\n{}\n\nWhat now?", "```\n{}\n```"]


def played(rng, sides=(2, 12)):
    """A position from a real game, with some true flags."""
    while True:
        grid = Grid("square", rng.randint(*sides), rng.randint(2, sides[1]))
        mines = rng.sample(range(len(grid)), max(1, round(len(grid) * rng.uniform(0.08, 0.3))))
        game = demine.Game.from_layout(Layout(grid, mines))
        safe = [cell for cell in range(len(grid)) if cell not in mines]
        for cell in rng.sample(safe, min(len(safe), rng.randint(1, 6))):
            if game.status is not demine.Status.WON:
                game.open(cell)
        if game.status is not demine.Status.WON:
            flags = rng.sample(mines, rng.choice([0, rng.randint(0, len(mines))]))
            return Position(game.position.board, game.position.numbers, flags=flags)


def rows_in(position, covered, zero, flag):
    cells = [
        flag if cell in position.flags else {None: covered, 0: zero}.get(number, str(number))
        for cell, number in enumerate(position.numbers)
    ]
    width = position.board.grid.width
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def as_marks(rng, position):
    covered = rng.choice(COVERED)
    # `.mine` text has other meanings for these pairs, which they keep wherever the numbers fit.
    taken = "._o" if covered in [*"_*"] else "_o" if covered in [*"H?#.", ""] else ""
    zero = rng.choice([mark for mark in ZERO if mark not in (covered, *taken)])
    rows = rows_in(position, covered, zero, rng.choice(FLAG))
    style = rng.choice(["{}", "{}", "spaces", "spaces", "commas", "tabs", "table", "brackets", "emoji"])
    if style in ("commas", "tabs"):
        return [(",", "\t")[style == "tabs"].join(row) for row in rows]
    rows = [[mark or " " for mark in row] for row in rows]
    if style == "emoji":
        return ["".join(f"{mark}\ufe0f\u20e3" if mark.isdigit() else mark for mark in row) for row in rows]
    if style == "brackets":
        return ["".join(f"[{mark}]" for mark in row) for row in rows]
    if style == "table":
        rule = "+---" * len(rows[0]) + "+"
        return [rule, *(line for row in rows for line in (f"| {' | '.join(row)} |", rule))]
    return [(" " if style == "spaces" else "").join(row) for row in rows]


def as_labelled(rng, position):
    rows = rows_in(position, rng.choice("H?#x-"), rng.choice("00."), "F")
    first, edge = rng.choice([0, 1]), rng.choice([" ", " ", " | ", ": "])
    columns = rng.choice([[str(first + x) for x in range(len(rows[0]))], "ABCDEFGHIJKL"[: len(rows[0])]])
    has_top, has_side = rng.choice([(True, True), (True, True), (True, False), (False, True)])
    lines = [f"{first + y:2}{edge}" * has_side + "  ".join(row) for y, row in enumerate(rows)]
    return [" " * (2 + len(edge)) * has_side + " ".join(f"{each:2}" for each in columns)] * has_top + lines


def as_lists(rng, position):
    rows = rows_in(position, rng.choice(["-1", "10", "9", "null"]), "0", "'F'")
    style = rng.choice(["one line", "lines", "numpy"])
    if style == "numpy":
        return ["[" + "\n ".join("[" + " ".join(f"{mark:>2}" for mark in row) + "]" for row in rows) + "]"]
    between = ", " if style == "one line" else ",\n       "
    return ["array([" + between.join(f"[{', '.join(row)}]" for row in rows) + "])"]


def written(rng, position):
    """The text, and the total to give beside it."""
    text = "\n".join(rng.choice([as_marks, as_marks, as_marks, as_labelled, as_lists])(rng, position))
    board = position.board
    top = rng.choice(["", "", f"{board.mines}\n", f"{board}\n"])
    return rng.choice(CAPTIONS).format(top + text) + "\n", None if top else board.mines


def facts(position):
    """What a position says. Zeros to its right and below it may be invisible, and change no answer."""
    grid = position.board.grid
    return position.board.mines, {
        grid.coordinates(cell): "F" if cell in position.flags else number
        for cell, number in enumerate(position.numbers)
        if number != 0
    }


def outcome(position, text, total):
    try:
        found = Position.parse(text, mines=total)
        if found == position:
            return "right"
        demine.analyze(found)
    except demine.DemineError:
        return "refused"
    if facts(found) == facts(position) and len(found.board.grid) < len(position.board.grid):
        return "cropped"
    # As `.mine` text, which keeps its meaning where it fits, `_` is a safe cell.
    return "standard" if str(found).replace("_", "H") == str(position) else "wrong"


def test_any_position_in_any_notation_is_read_right_or_refused():
    rng, found = random.Random(1), Counter()
    for _ in range(1500):
        position = played(rng)
        text, total = written(rng, position)
        found[result := outcome(position, text, total)] += 1
        assert result != "wrong", text
    assert found["right"] > 1400


@pytest.mark.parametrize("between", ["", " ", ",", "\t", " | ", "lists"])
def test_an_end_row_with_a_word_for_a_cell_is_refused_and_never_taken_for_a_caption(between):
    rng = random.Random(3)
    for _ in range(100):
        position = played(rng, sides=(4, 9))
        zero = rng.choice(["0", ""]) if between in (",", "\t") else "0"
        rows = rows_in(position, "-1" if between == "lists" else rng.choice("H?#x■"), zero, "F")
        if len(rows) < 3:
            continue
        row = rng.choice([rows[0], rows[-1]])
        row[rng.randrange(len(row))] = rng.choice(["NaN", "n/a", "Infinity", "#N/A", "1.5"])
        text = str(rows) if between == "lists" else "\n".join(map(between.join, rows))
        with pytest.raises(demine.DemineError):
            Position.parse(rng.choice(CAPTIONS).format(text), mines=position.board.mines)


def test_no_notation_loses_an_end_row_that_has_a_word_for_a_cell(monkeypatch):
    rng, clean_rows_in = random.Random(3), rows_in

    def spoilt_rows_in(*arguments):
        rows = clean_rows_in(*arguments)
        row = rng.choice([rows[0], rows[-1]])
        row[rng.randrange(len(row))] = rng.choice(
            ["NaN", "n/a", "Infinity", "1.5", "-100", "#REF!", "??", "ok"]
        )
        return rows

    monkeypatch.setitem(globals(), "rows_in", spoilt_rows_in)
    for _ in range(800):
        text, total = written(rng, played(rng, sides=(3, 9)))
        with pytest.raises(demine.DemineError):
            print(text, Position.parse(text, mines=total))


@pytest.mark.parametrize(
    "caption", ["Help", "Game 3", "Any ideas?", "Help!", "Minesweeper", "No. 7", "Game #12", "Mines left?!"]
)
@pytest.mark.parametrize("rows", ["01HHH\n01HHH", "0 1 H H H\n0 1 H H H", ".1xxx\n.1xxx"])
def test_a_short_caption_is_no_row(caption, rows):
    for text in f"{caption}\n{rows}", f"{rows}\n\n{caption}":
        assert str(Position.parse(text, mines=2)).split()[1:] == ["01HHH"] * 2


def test_what_release_1_0_0_documented_keeps_its_reading():
    rng = random.Random(2)
    for _ in range(600):
        position = played(rng, sides=(1, 9))
        grid, mines = position.board.grid, position.board.mines
        rows = rows_in(position, rng.choice("H?#.h"), "0", rng.choice("FFOM"))
        sizes = [f"{grid.width}x{grid.height}x{mines}", str(position.board), str(grid)]
        header = rng.choice(sizes + [""] * 2 * ("F" in str(rows) or not position.flags))
        between, margin = rng.choice(["", "", " ", "\t", ",", "; "]), rng.choice(["", "", "    ", "> "])
        lines = "\n".join(margin + line for line in [header, *map(between.join, rows)])
        text = rng.choice(
            [*CAPTIONS, "Help\n==============\n{}", "~~~\n{}\n~~~", "{}\nSaved at 12:30"]
        ).format(lines)
        assert Position.parse(text, mines=mines) == position, text


@pytest.mark.parametrize(
    ("text", "total", "rows"),
    [
        *(
            (f"{mark * 5}\n" * 3 + "11211\n.....\n.....", 4, "HHHHH " * 3 + "11211 00000 00000")
            for mark in "x■"
        ),
        ("-----\n-----\n11211\n00000", 4, "HHHHH HHHHH 11211 00000"),
        ("```xxxxx\n11211\n00000```", 2, "HHHHH 11211 00000"),
        (" 1###\n 1121\n     \n 1221\n 1###", 4, "01HHH 01121 00000 01221 01HHH"),
        ("5x5x4\n 1###\n 1121\n\n 1221\n 1###", None, "01HHH 01121 00000 01221 01HHH"),
        (" 1##\n 1##\n12##\n####", 3, "01HH 01HH 12HH HHHH"),
        (",1,x,x\n,1,x,x\n1,2,x,x\nx,x,x,x", 3, "01HH 01HH 12HH HHHH"),
        ("    .1x\n    .1x", 1, "01H 01H"),
        ("111 111\nxx1 1xx", 2, "1110111 HH101HH"),
        ("01**\n01**\n12**\n****", 3, "01HH 01HH 12HH HHHH"),
        ("01__\n01__\n12__\n____", 3, "01HH 01HH 12HH HHHH"),
        ("  0123\n0 01??\n1 01??\n2 12??\n3 ????", 3, "01HH 01HH 12HH HHHH"),
        ("| |A|B|C|\n|---|---|---|---|\n|1|0|1|?|\n|2|0|1|?|", 1, "01H 01H"),
        ("[[0., 1.,\n 10.],\n [0., 1.,\n 10.]]", 1, "01H 01H"),
        (":zero::one::white_large_square:\n:zero::one::triangular_flag_on_post:", 1, "01H 01F"),
        ("xxxxx\n2x3x2\nxxxxx", 4, "HHHHH 2H3H2 HHHHH"),
        ("hex:3x2/1\n1 x x\nx x x", None, "1HH HHH"),
        # These fit as `.mine` text.
        ("    1##\n    1##", 1, "1HH 1HH"),
        ("1..\n...", 1, "1HH HHH"),
        ("_1#\n_1#", 1, "_1H _1H"),
        ("O1#\nO1#", 1, "F1H F1H"),
        ("3*\n**", 3, "3* **"),
        ("*..\n...", 1, "*HH HHH"),
        ("1 H H\n2 H H\n3 H H\nH H H", 4, "1HH 2HH 3HH HHH"),
    ],
)
def test_examples(text, total, rows):
    assert str(Position.parse(text, mines=total)).split()[1:] == rows.split()


@pytest.mark.parametrize(
    ("text", "total"),
    [("01H\n12H", None), ("2\n01H\n12H", 2), ("Mines: 2\n01H\n12H", 2), ("01H\n12H\nIt has 2 mines.", 2)],
)
def test_the_total_may_come_first_or_in_words_or_not_at_all(text, total):
    assert Position.parse(text).board == Board(Grid("square", 3, 2), total)


@pytest.mark.parametrize(
    ("text", "total", "cause"),
    [
        (
            "-----\n-----\n11211\n.....\n.....",
            4,
            "line 1: '-' could be a zero or a covered cell, and both fit",
        ),
        (" 1###\n 1121\n\n 1221\n 1###", 4, "could be 4x4/4 or 5x5/4, because its spaces or empty lines"),
        ("xxxx\n11211\n.....", 2, "line 1 has 4 cells"),
        ("xxxxx\n11211\nHHHHH", 2, "'x' could be a zero or a covered cell, but neither fits"),
        ("3x1x1\n1xx\nxxx", None, "line 3 is one more"),
        ("3x2x1\n  1  \n     ", None, "line 2 has 1 cell"),
        ("3\n01xx\n01xx", 2, "line 1 gives 3 mines, but --mines gives 2"),
        ("Mines: 1\n01F\n12H", None, "the total or those that are left"),
        ("[[[1, -1]], [[-1, -1]]]", 1, "several layers or positions"),
        ("[[1, -1], [-2, -1]]", 1, "'-2' is not a cell"),
        ("    0  1  2 \n 0: 1  x  x\n 1: F  Infinity  x", 1, "line 2 could be a caption, or a row"),
        ("~~~~Infinity\n~~~~~\n~2~~~\n~~1~~", 4, "line 1"),
        ("2\n.,2,.\n.,.,1\n2,2,1\n,,\n,1.5,", None, "line 6: '1.5' is not a cell"),
        ("1\n  1##\n  1##", None, "line 2: the space before each row"),
        (",,\n1,2,1\nx,x,x", 2, "line 2: the empty line above it"),
        ("  1xx\n  1xx", 1, "line 1: the space before each row could be indentation or zeros"),
        ("1\n\t\t1\tx\tx\n\t\t1\tx\tx", None, "line 2: the space before each row"),
        ("Help\n\n111 111\nxx1 1xx", 2, "line 3: the empty line above it could be a row of zeros"),
        ("   ??   \n  1  1 \n", 1, "line 1: the rows do not line up"),
        ("   1.1\n    \n 111\n 1__\n", 2, "line 1: the rows do not line up"),
        ("EEEEEE\nEEEEEE\n221111\nUUNaN1UU", 3, "line 4 could be a caption, or a row"),
        ("███1 Infinity\n███111\n██████\n1█████", 4, "line 1"),
        ("7\nxxxxx1⚑x⚑\nxxxx1113⚑\n⚑x⚑#REF!1EE1x", None, "line 4 could be a caption, or a row"),
    ],
)
def test_doubt_is_named(text, total, cause):
    with pytest.raises(demine.DemineError, match=cause):
        Position.parse(text, mines=total)


def test_an_impossible_position_is_left_for_the_solver_to_explain():
    for text in "3x1x?\n*1*\n", "2x2x1\n1_\n__\n":
        assert str(Position.parse(text)) == text
    assert Position.parse("03x\n01x", mines=1) == Position.parse("3x2x1\n03H\n01H")
