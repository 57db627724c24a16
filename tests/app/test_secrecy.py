"""Two games that differ only in what is hidden must send the same bytes."""

import json
import re

import pytest
from app_support import COVERED, LocalHost, plant, saved_start, start_of

from demine import Mode
from demine.game.sharing import SharedBoard

#   . * . . . . . . .      The first four columns are the same in both games,
#   . . . . ? ? ? ? ?      and only cells in the first three are opened.
SIZE, SHARED_MINE = "9x2", 1
GAMES = ({"mines": [1, 5, 6], "seed": 8_111_111_111}, {"mines": [1, 8, 16], "seed": 8_222_222_222})


def scores(host, page):
    return json.dumps(host.call("history.scores", category=page.state["category"]))


def transcript(rules, **game):
    """Everything sent while the game is not over, and apart from that, the reply that ends it."""
    plant(SIZE, rules=rules, **game)
    with LocalHost() as host, host.page() as page:
        page.ask("go")
        for kind, cell in ("flag", 5), ("open", 0), ("mark", 8), ("mark", 8), ("chord", 0), ("open", 9):
            page.ask(kind, cell)
        for kind in "undo", "pause", "resume":
            page.ask(kind)
        page.ask("open", 99)
        for kind in "hint", "hint", "hint", "hint", "dismiss", "analyse":
            page.ask(kind)
        page.ask("overlay", on=True)
        host.call("profile.rename", name="Ada")
        others = host.call("boards.offer"), host.call("boards.geometry", grid=SIZE), scores(host, page)
        sent = [*page.received, *others]
    with LocalHost() as host, host.page() as page:
        count = len(page.received)
        end = json.dumps(page.ask("open", SHARED_MINE))
        del page.received[count:]
        page.ask("undo")
        page.ask("open", 10)
        # The history gives the 3BV of the game that ended, as its result did.
        sent += [*page.received, re.sub(r'"bbbv": \d+', "", scores(host, page))]
    with LocalHost() as host, host.page() as page:
        page.ask("replay")
        sent += [text.replace(page.state["game"], "replayed") for text in page.received]
    return sent, end


@pytest.mark.parametrize("rules", ["classic", "netlogo"])
def test_nothing_sent_depends_on_the_mines_or_the_seed(rules, monkeypatch, tmp_path):
    runs = []
    for game in GAMES:
        monkeypatch.setenv("DEMINE_HOME", str(tmp_path / str(game["seed"])))
        sent, end = transcript(rules, **game)
        assert f'"seed": "{game["seed"]}"' in end
        assert len(sent) > 30
        runs.append(sent)
    assert runs[0] == runs[1]


@pytest.mark.parametrize("mode", Mode)
def test_a_dealt_game_shows_only_what_was_opened(host, mode):
    page = host.page()
    page.ask("new", board="expert", first_click="opening", mode=mode)
    page.ask("open", 200)
    start = saved_start(page.state["game"])
    assert all(page.cells[mine] == COVERED for mine in start.layout.mines)
    for text in [*page.received, scores(host, page)]:
        assert str(start.seed) not in text
        assert f"{start.seed:x}" not in text
        assert '"code"' not in text


def test_a_shared_board_shows_its_start_and_nothing_else(host):
    page, runs = host.page(), []
    for game in GAMES:
        page.received.clear()
        page.ask("new", code=str(SharedBoard(start_of(SIZE, game["mines"]).layout, 0)))
        for cell in 5, 0, 9:
            page.ask("open", cell)
        runs.append([re.sub(rf'"ack":\d+|{page.state["game"]}', "", text) for text in page.received])
    assert runs[0] == runs[1]


def test_a_code_is_sent_early_only_to_a_game_that_it_unranks(host):
    page = host.page()
    page.ask("new", board="intermediate", daily=True)
    page.ask("open", page.state["start"])
    assert not any('"code"' in text for text in page.received)
    reply = page.ask("share")
    assert (reply["code"][:2], reply["unranked"]) == ("dm", ["code"])
    assert page.ask("new", code=reply["code"])["unranked"] == ["known_board"]
