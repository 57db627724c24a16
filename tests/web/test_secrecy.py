"""Two games that differ only in what is hidden must send the same bytes, but for the time."""

import re

import pytest
from app_support import COVERED, Client, get, plant, saved_start, start_of
from support import Server

from demine import Mode
from demine.game.sharing import SharedBoard

#   . * . . . . . . .      The first four columns are the same in both games,
#   . . . . ? ? ? ? ?      and only cells in the first three are opened.
SIZE, SHARED_MINE = "9x2", 1
GAMES = ({"mines": [1, 5, 6], "seed": 8_111_111_111}, {"mines": [1, 8, 16], "seed": 8_222_222_222})
TIMES = re.compile(r'"(clock_ms|ms|ended|bbbv_per_second)":[^,}]+')


def transcript(rules, **game):
    """Everything sent while the game is not over, and apart from that, the reply that ends it."""
    plant(SIZE, rules=rules, **game)
    routes = "api/options", f"api/grid?grid={SIZE}", f"api/scores?board={SIZE}/3&rules={rules}"
    with Server() as server, Client(server) as client:
        client.ask("go")
        for kind, cell in ("flag", 5), ("open", 0), ("mark", 8), ("mark", 8), ("chord", 0), ("open", 9):
            client.ask(kind, cell)
        for kind in "undo", "pause", "resume":
            client.ask(kind)
        client.ask("open", 99)
        client.ask("hint")
        client.until(lambda reply: reply["hint"])
        for kind in "hint", "hint", "hint", "dismiss", "analyse":
            client.ask(kind)
        client.ask("overlay", on=True)
        client.until(lambda reply: reply["type"] == "odds")
        client.ask("name", name="Ada")
        sent = client.received + [get(server, route).text for route in routes]
        server.kill()
    with Server() as server, Client(server) as client:
        client.ask("open", SHARED_MINE)
        end = client.received.pop()
        client.ask("undo")
        client.ask("open", 10)
        sent += client.received
        scores = get(server, routes[2]).text
        server.kill()
    with Server() as server, Client(server) as client:
        client.ask("replay")
        sent += [text.replace(client.state["game"], "replayed") for text in client.received]
    # The history gives the 3BV of the game that ended, as its result did.
    sent.append(re.sub(r'"bbbv":\d+', "", scores))
    return [TIMES.sub("", text) for text in sent], end


@pytest.mark.parametrize("rules", ["classic", "netlogo"])
def test_nothing_sent_depends_on_the_mines_or_the_seed(rules, monkeypatch, tmp_path):
    runs = []
    for game in GAMES:
        monkeypatch.setenv("DEMINE_HOME", str(tmp_path / str(game["seed"])))
        sent, end = transcript(rules, **game)
        assert f'"seed":"{game["seed"]}"' in end
        assert len(sent) == 31
        runs.append(sent)
    assert runs[0] == runs[1]


@pytest.mark.parametrize("mode", Mode)
def test_a_dealt_game_shows_only_what_was_opened(server, mode, monkeypatch):
    monkeypatch.setenv("DEMINE_HOME", str(server.home))
    with Client(server, mode) as client:
        client.received.clear()
        client.ask("new", board="expert", first_click="opening", mode=mode)
        client.ask("open", 200)
        start = saved_start(client.state["game"])
        scores = get(server, f"api/scores?board=expert&first_click=opening&mode={mode}").text
    assert all(client.cells[mine] == COVERED for mine in start.layout.mines)
    for text in [*client.received, scores]:
        assert str(start.seed) not in text
        assert f"{start.seed:x}" not in text
        assert '"code"' not in text


def test_a_shared_board_shows_its_start_and_nothing_else(server):
    runs = []
    with Client(server, "friend") as client:
        for game in GAMES:
            client.received.clear()
            client.ask("new", code=str(SharedBoard(start_of(SIZE, game["mines"]).layout, 0)))
            for cell in 5, 0, 9:
                client.ask("open", cell)
            texts = (text.replace(client.state["game"], "") for text in client.received)
            runs.append([re.sub(r'"ack":\d+', "", TIMES.sub("", text)) for text in texts])
    assert runs[0] == runs[1]


def test_a_code_is_sent_early_only_to_a_game_that_it_unranks(server):
    with Client(server, "sharer") as client:
        client.ask("new", board="intermediate", daily=True)
        client.ask("open", client.state["start"])
        assert not any('"code"' in text for text in client.received)
        reply = client.ask("share")
        assert (reply["code"][:2], reply["unranked"]) == ("dm", ["code"])
        assert client.ask("new", code=reply["code"])["unranked"] == ["known_board"]
