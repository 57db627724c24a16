import pytest
from hypothesis import given
from hypothesis import strategies as st

import demine

ARCH = "#####\n#...#\n####."


def test_the_one_line_form_has_a_bit_a_spot():
    grid = demine.Grid.from_mask(ARCH)
    # 11111 10001 11110, and one to fill the last digit.
    assert (str(grid), len(grid)) == ("5x3~fc7c", 11)
    assert [grid.coordinates(cell) for cell in grid.neighbors[grid.cell(4, 1)]] == [(3, 0), (4, 0), (3, 2)]


@given(st.lists(st.text("#.", min_size=4, max_size=4), min_size=1).filter(lambda rows: "#" in "".join(rows)))
def test_the_cells_are_where_they_were_drawn(rows):
    grid = demine.Board.parse(f"{demine.Grid.from_mask(chr(10).join(rows), 'hex')}/0").grid
    drawn = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    assert [grid.coordinates(cell) for cell in range(len(grid))] == drawn


@pytest.mark.parametrize(
    "drawing",
    [
        "\ufeff\r\n  #####\r\n  #   #  \r\n  ####\r\n\r\n",
        "```text\nXXXXX\nx…x\nXXXX\n```",
        "# # # # #\n# . . . #\n# # # # .",
        "1,1,1,1,1\n1,0,0,0,1\n1,1,1,1,0",
        '"x";"x";"x";"x";"x"\n"x";;;;"x"\n"x";"x";"x";"x";',
        "\tx\tx\tx\tx\tx\n\tx\t\t\t\tx\n\tx\tx\tx\tx",
        "\t█████\n\t█   █\n\t████",
    ],
)
def test_other_ways_to_draw_it(drawing):
    assert demine.Grid.from_mask(drawing) == demine.Grid.from_mask(ARCH)


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        (" \n...\n", "has no cells"),
        ("###\n#q#", "line 2 of the mask has 'q'"),
        ("##" + " " * 200 + "#" + "\n" * 100 + "#", "the limit is 10,000"),
        ("#" * 20_000, "the limit is 10,000"),
        (b"##", "drawn as text"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_drawing_is_refused_with_its_cause(drawing, cause):
    with pytest.raises(demine.DemineError, match=cause):
        demine.Grid.from_mask(drawing)


def test_a_position_leaves_room_for_gaps_and_parts_its_layers():
    for text in "5x3~fc7c/2\n0001H\n0   H\n00HH\n", "2x2x3/1\n1 H\nH H\n\nH H\nH H\n\n0 H\nH H\n":
        assert str(demine.Position.parse(text)) == text
    assert demine.Position.parse("5x3~fc7c/2\n0,0,0,1,H\n0,,,,H\n0,0,H,H,").numbers[5:7] == (0, None)
    with pytest.raises(demine.DemineError, match="line 3 has 3 cells, but that row of the board has 2"):
        demine.Position.parse("5x3~fc7c/2\n0001H\n0 H H\n00HH")
