import re

import pytest
from app_support import COVERED, FLAG, SHOWN_MINE
from brute_force import probabilities, win_chances

import demine

BLANK = 251
TEXT = "4x3x4\n1F*H\n_HHH\nH2HH\n"
CELLS = [1, FLAG, SHOWN_MINE, COVERED, BLANK, *[COVERED] * 4, 2, COVERED, COVERED]
POSITION = {"board": "4x3/4", "cells": CELLS}
LESSON = {"lesson": "mines", "shape": "hex", "seed": 1}


def study(host, part, position):
    return host.call("analysis.study", part=part, position=position)


def test_text_and_cells_are_read_and_written(host):
    assert host.call("analysis.read", text=TEXT) == POSITION
    assert host.call("analysis.write", position=POSITION) == TEXT
    assert host.call("analysis.empty", board="hex:2x1/?") == {"board": "hex:2x1/?", "cells": [COVERED] * 2}


@pytest.mark.parametrize(
    ("text", "board", "cells"),
    [
        ("Help!\n```\n0, 1, ?\n```", "3x1/?", [0, 1, COVERED]),
        ("4x1:0,0,u2", "4x1/1", [0, 1, COVERED, COVERED]),
        ("https://example.org/?b=31&m=4", "3x1/1", [0, 1, FLAG]),
    ],
)
def test_rows_alone_and_layouts_can_be_pasted(host, text, board, cells):
    assert host.call("analysis.read", text=text) == {"board": board, "cells": cells}


def test_odds_and_play_agree_with_brute_force(host):
    position = demine.Position.parse(TEXT)
    odds = study(host, "odds", POSITION)["odds"]
    assert odds["exact"]
    assert odds["probabilities"] == pytest.approx([p and float(p) for p in probabilities(position)])
    play, chances = study(host, "play", POSITION)["play"], win_chances(position)
    assert play["win_chance"] == pytest.approx(max(chances.values())) == chances[play["move"]]


def test_thinking_turns_estimates_into_exact_chances(host):
    position = {"board": "4x4/4", "cells": [COVERED] * 16}
    first = study(host, "play", position)["play"]
    assert (first["win_chance"], first["is_final"], first["guesses"][0]["exact"]) == (None, False, False)
    last = host.call("analysis.think", position=position, level=4, played=[5])
    # The figures of chowchunfu/MSbfdata.
    assert (last["win_chance"], last["is_final"]) == (961 / 1820, True)
    assert last["guesses"][-1] == {"cell": 5, "risk": 0.25, "win_chance": 914 / 1820, "exact": True}


def test_reasons_settle_the_certain_cells_and_a_long_list_says_that_it_is_cut(host):
    wall = {"board": "3x2/?", "cells": [1, 2, 1, *[COVERED] * 3]}
    reasons = study(host, "reasons", wall)["reasons"]
    assert reasons["complete"]
    assert sorted(cell for step in reasons["steps"] for cell in step["mines"]) == [3, 5]
    row = {"board": "1200x1/?", "cells": [COVERED, 0, COVERED] * 400}
    reasons = study(host, "reasons", row)["reasons"]
    assert (len(reasons["steps"]), reasons["complete"]) == (300, False)


@pytest.mark.parametrize("part", ["odds", "reasons", "play"])
def test_an_impossible_position_names_its_clues(host, part):
    conflict = study(host, part, {"board": "3x1/?", "cells": [0, COVERED, 1]})["conflict"]
    assert (conflict["clues"], conflict["uses_mine_count"]) == ([0, 2], False)


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("analysis.read", {"text": "2x2x1\nHH\nHZ"}, "line 3"),
        ("analysis.think", {"position": POSITION, "level": 0, "played": [12]}, "off the board"),
        ("analysis.read", {"text": "201x200x1\n" + ("H" * 201 + "\n") * 200}, "too large"),
        ("analysis.read", {}, "'text' is missing"),
        ("analysis.empty", {"board": "1000x1000/5"}, "too large"),
        ("lessons.play", LESSON | {"lesson": "1-2-1"}, "unknown lesson"),
        ("lessons.play", LESSON | {"shape": "blob"}, "unknown shape"),
        ("lessons.play", LESSON | {"moves": [{"kind": "open", "cell": 900}]}, "off the board"),
    ],
)
def test_a_bad_request_is_told_the_cause(host, method, arguments, cause):
    with pytest.raises(demine.DemineError, match=cause):
        host.call(method, **arguments)


@pytest.mark.parametrize(
    ("board", "cells", "cause"),
    [
        ("2x2/1", [0], "4 cells"),
        ("2x1/1", [252, 0], "(0,0)"),
        ("2x1/2", [0, 0], "no room"),
        ("2x1/1", ["1", 0], "an item of 'cells' must be a whole number"),
    ],
)
def test_a_bad_position_is_told_the_cause(host, board, cells, cause):
    with pytest.raises(demine.DemineError, match=re.escape(cause)):
        study(host, "odds", {"board": board, "cells": cells})


def test_a_lesson_is_judged_move_by_move(host):
    start = host.call("lessons.play", **LESSON)
    assert (start["found"], start["verdict"]) == (0, None)
    cell = start["reason"][0]["mines"][0]
    wrong = host.call("lessons.play", **LESSON, moves=[{"kind": "open", "cell": cell}])
    assert (wrong["verdict"]["outcome"], wrong["position"]) == ("wrong", start["position"])
    right = host.call("lessons.play", **LESSON, moves=[{"kind": "flag", "cell": cell}])
    assert (right["verdict"]["outcome"], right["found"]) == ("right", 1)
    assert right["position"]["cells"][cell] == FLAG
