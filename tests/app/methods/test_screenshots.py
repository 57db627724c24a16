"""Reading a screenshot, and what the analysis board makes of the unknowns that it leaves."""

import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from app_support import COVERED
from brute_force import probabilities
from screenshot_support import desktop, framed, midgame, rows_of

import demine
from demine.app.unknowns import DOUBTFUL, OUT_OF_SIGHT
from demine.errors import InvalidFileError, InvalidPositionError

POSITION = midgame("9x9/10", rounds=1)
H, D, X = COVERED, DOUBTFUL, OUT_OF_SIGHT


def png(image):
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def study(host, position):
    parts = (
        host.call("analysis.study", part=part, position=position) for part in ("odds", "reasons", "play")
    )
    return {name: found for part in parts for name, found in part.items()}


def test_a_file_and_its_pixels_are_read_alike(host):
    image = framed(rows_of(POSITION))
    board = host.call("screenshots.read", data=png(image))["board"]
    assert (board["cells"], board["doubtful"], board["cut"]) == (list(POSITION.codes), [], [])
    assert (board["width"], board["height"], board["total"]) == (9, 9, 10)
    assert host.call("screenshots.read", data=image.tobytes(), decoded=image.size)["board"] == board
    given = host.call("screenshots.read", data=png(image), box=[72, 88, 284, 308], size=[9, 9])
    assert given["board"]["cells"] == board["cells"]


def test_no_board_is_an_answer_and_a_bad_file_is_refused(host):
    data = png(desktop((200, 150)))
    assert "no Minesweeper board" in host.call("screenshots.read", data=data)["refusal"]
    assert "outside" in host.call("screenshots.read", data=data, box=[0, 0, 900, 900], size=[9, 9])["refusal"]
    header = b"IHDR" + struct.pack(">II", 9000, 9000) + data[24:29]
    huge = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    for bad, more, reason in (
        (data[:-200], {}, "damaged"),
        (b"<svg/>", {}, "not a PNG"),
        (huge, {}, "9,000 by 9,000"),
        (bytes(10), {"decoded": [2, 2]}, "not the RGB"),
    ):
        with pytest.raises(InvalidFileError, match=reason):
            host.call("screenshots.read", data=bad, **more)


@pytest.mark.parametrize("seed", range(8))
def test_an_unknown_cell_is_never_offered_and_the_rest_agree_with_brute_force(host, seed):
    rng, game = Random(seed), demine.Game(demine.Board.parse("5x4/4"), seed=seed)
    for cell in [0, *rng.sample(range(20), 5)]:
        if cell == 0 or cell not in game.layout.mines:
            game.open(cell)
    is_cut = seed % 2
    hidden = {*rng.sample(range(20), 2), *(range(15, 20) if is_cut else ())}
    cells = [
        (X if is_cut and cell >= 15 else D) if cell in hidden else code
        for cell, code in enumerate(game.position.codes)
    ]
    found = study(host, {"board": "5x4/4", "cells": cells})
    numbers = [code if code <= 8 else None for code in cells]
    truth = probabilities(demine.Position(demine.Board.parse("5x4/?" if is_cut else "5x4/4"), numbers))
    covered = [cell for cell, code in enumerate(cells) if code == H]
    assert [found["odds"]["probabilities"][cell] for cell in covered] == pytest.approx(
        [float(truth[cell]) for cell in covered]
    )
    assert found["odds"]["safe"] == [cell for cell in covered if truth[cell] == 0]
    assert {found["odds"]["probabilities"][cell] for cell in hidden} == {None}
    steps = found["reasons"]["steps"]
    assert sorted(cell for step in steps for cell in step["safe"]) == found["odds"]["safe"]
    assert hidden.isdisjoint(
        [found["play"]["move"], *found["odds"]["mines"], *(c for s in steps for c in s["mines"])]
    )
    assert found["play"]["win_chance"] is None


def test_a_reason_that_settles_an_unknown_cell_warns_of_it(host):
    [step] = study(host, {"board": "3x1/?", "cells": [D, 0, H]})["reasons"]["steps"]
    assert step["safe"] == [2]
    assert step["parts"][-3].endswith("Do not play ")
    assert step["parts"][-2]["cell"] == 0


def test_cells_that_rest_on_an_assumed_total_are_named(host):
    position = {"board": "6x1/1", "cells": [H, 0, H, 1, H, H]}
    assert "assuming" not in study(host, position)
    found = study(host, position | {"is_total_assumed": True})
    assert (found["odds"]["safe"], found["assuming"]) == ([0, 2, 5], [5])


@pytest.mark.parametrize(
    "position",
    [
        {"board": "3x2/2", "cells": [1, D, H, D, H, H], "is_total_assumed": True},
        {"board": "3x2/2", "cells": [1, H, H, H, H, H], "is_total_assumed": True},
        {"board": "3x3/?", "cells": [X, X, X, 1, H, D, H, H, H]},
    ],
)
def test_text_keeps_the_unknowns_and_other_readers_get_no_assumed_total(host, position):
    text = host.call("analysis.write", position=position)
    for typed in text, text.replace("\n", "\r\n"), f"Help!\n```\n{text}```":
        assert host.call("analysis.read", text=typed) == position
    plain = demine.Position.parse(text)
    assert (plain.board.mines, list(plain.codes)) == (
        None,
        [code if code <= 8 else H for code in position["cells"]],
    )


def test_what_is_typed_into_the_text_outweighs_its_notes(host):
    notes = "// In doubt, not to be played: (1,0)\n// Assumed total: 1\n"
    assert host.call("analysis.read", text=f"3x1x2\nH2H\n{notes}") == {"board": "3x1/2", "cells": [H, 2, H]}
    with pytest.raises(InvalidPositionError, match="does not have"):
        host.call("analysis.read", text=f"1x2x1\n1\nH\n{notes}")
