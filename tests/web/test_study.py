"""Every request here goes to the test's own server; only its headers name other sites."""

import asyncio
import time

import httpx
import pytest
from brute_force import probabilities, win_chances
from app_support import COVERED, FLAG, SHOWN_MINE, get

import demine
from demine.errors import ServingError
from demine.table.worker import Worker
from demine.web import asking

BLANK = 251
TEXT = "4x3x4\n1F*H\n_HHH\nH2HH\n"
CELLS = [1, FLAG, SHOWN_MINE, COVERED, BLANK, *[COVERED] * 4, 2, COVERED, COVERED]
POSITION = {"board": "4x3/4", "cells": CELLS}
LESSON = {"lesson": "mines", "shape": "hex", "seed": 1}


@pytest.fixture(scope="module")
def post(server):
    with httpx.Client(base_url=f"{server.url}api/", trust_env=False, timeout=60) as client:
        yield lambda route, body=None, **options: client.post(route, json=body, **options)


def test_text_and_cells_are_read_and_written(post):
    assert post("analysis/read", {"text": TEXT}).json() == POSITION
    assert post("analysis/write", POSITION).json() == {"text": TEXT}
    assert post("analysis/board", {"board": "hex:2x1/?"}).json() == {
        "board": "hex:2x1/?",
        "cells": [COVERED] * 2,
    }


@pytest.mark.parametrize(
    ("text", "board", "cells"),
    [
        ("Help!\n```\n0, 1, ?\n```", "3x1/?", [0, 1, COVERED]),
        ("4x1:0,0,u2", "4x1/1", [0, 1, COVERED, COVERED]),
        ("https://example.org/?b=31&m=4", "3x1/1", [0, 1, FLAG]),
    ],
)
def test_rows_alone_and_layouts_can_be_pasted(post, text, board, cells):
    assert post("analysis/read", {"text": text}).json() == {"board": board, "cells": cells}


def test_odds_and_play_agree_with_brute_force(post):
    position = demine.Position.parse(TEXT)
    odds = post("analysis/odds", POSITION).json()["odds"]
    assert odds["exact"]
    assert odds["probabilities"] == pytest.approx([p and float(p) for p in probabilities(position)])
    play, chances = post("analysis/play", POSITION).json()["play"], win_chances(position)
    assert play["win_chance"] == pytest.approx(max(chances.values())) == chances[play["move"]]


def test_reasons_settle_the_certain_cells_and_a_long_list_says_that_it_is_cut(post):
    wall = {"board": "3x2/?", "cells": [1, 2, 1, *[COVERED] * 3]}
    reasons = post("analysis/reasons", wall).json()["reasons"]
    assert reasons["complete"]
    assert sorted(cell for step in reasons["steps"] for cell in step["mines"]) == [3, 5]
    row = {"board": "1200x1/?", "cells": [COVERED, 0, COVERED] * 400}
    reasons = post("analysis/reasons", row).json()["reasons"]
    assert (len(reasons["steps"]), reasons["complete"]) == (300, False)


@pytest.mark.parametrize("part", ["odds", "reasons", "play"])
def test_an_impossible_position_names_its_clues(post, part):
    conflict = post(f"analysis/{part}", {"board": "3x1/?", "cells": [0, COVERED, 1]}).json()["conflict"]
    assert (conflict["clues"], conflict["uses_mine_count"]) == ([0, 2], False)


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("analysis/read", {"text": "2x2x1\nHH\nHZ"}, "line 3"),
        ("analysis/read", {"text": "H" * 500_000}, "too long"),
        ("analysis/read", {"text": "201x200x1\n" + ("H" * 201 + "\n") * 200}, "too large"),
        ("analysis/read", None, "JSON"),
        ("analysis/board", {"board": "1000x1000/5"}, "too large"),
        ("analysis/odds", {"board": "2x2/1", "cells": [0]}, "4 cells"),
        ("analysis/odds", {"board": "2x1/1", "cells": [252, 0]}, "(0,0)"),
        ("analysis/odds", {"board": "2x1/2", "cells": [0, 0]}, "no room"),
        ("analysis/odds", {"board": "2x1/1", "cells": ["1", 0]}, "integer"),
        ("lesson", LESSON | {"lesson": "1-2-1"}, "unknown lesson"),
        ("lesson", LESSON | {"shape": "blob"}, "unknown shape"),
        ("lesson", LESSON | {"moves": [{"kind": "open", "cell": 900}]}, "off the board"),
    ],
)
def test_a_bad_request_is_told_the_cause(post, route, body, cause):
    response = post(route, body)
    assert response.status_code == 400
    assert cause in response.json()["message"]


def test_a_lesson_is_judged_move_by_move(post):
    start = post("lesson", LESSON).json()
    assert (start["found"], start["verdict"]) == (0, None)
    cell = start["reason"][0]["mines"][0]
    wrong = post("lesson", LESSON | {"moves": [{"kind": "open", "cell": cell}]}).json()
    assert (wrong["verdict"]["outcome"], wrong["cells"]) == ("wrong", start["cells"])
    right = post("lesson", LESSON | {"moves": [{"kind": "flag", "cell": cell}]}).json()
    assert (right["verdict"]["outcome"], right["found"], right["cells"][cell]) == ("right", 1, FLAG)


def test_other_sites_may_only_link_to_the_pages(server, post):
    for page in "analysis", "tutorial":
        assert get(server, page, **{"sec-fetch-site": "cross-site"}).status_code == 200
        assert get(server, page, host="other.example").status_code == 403
    for route in "analysis/odds", "analysis/read", "lesson":
        for header in (
            {"origin": "http://other.example"},
            {"host": "other.example"},
            {"sec-fetch-site": "cross-site"},
        ):
            assert post(route, POSITION, headers=header).status_code == 403


@pytest.mark.parametrize("page_leaves", [True, False])
def test_work_is_stopped_when_its_page_leaves_or_it_takes_too_long(monkeypatch, page_leaves):
    class Request:
        async def receive(self):
            await asyncio.sleep(0 if page_leaves else 3600)

    async def run():
        worker = Worker()
        with pytest.raises(ServingError, match="stopped"):
            await asking.answer(Request(), worker, time.sleep, 3600)
        answer = await asyncio.wait_for(worker.call(abs, -1), 60)
        await worker.close()
        return answer

    monkeypatch.setattr(asking, "LONGEST_WAIT_SECONDS", 3600 if page_leaves else 0.05)
    assert asyncio.run(run()) == 1
