import json
import os
from contextlib import closing
from urllib.request import ProxyHandler, build_opener

import pytest
from support import Server, run_demine
from websockets.sync.client import connect

from demine.relatives.catalog import CATALOG
from demine.relatives.cube import Options, Scaffold
from demine.relatives.relative import Score
from demine.storage.relatives import SavedRelative
from demine.storage.store import Store


def test_play_opens_a_related_game_with_its_seed():
    with Server("play", "Mined-Out", "--seed", 7, env=os.environ | {"BROWSER": "true"}) as server:
        assert server.url.endswith("/games/mined-out#seed=7")
        opener = build_opener(ProxyHandler({}))
        for name in CATALOG:
            for path in (
                f"games/{name}",
                *(f"page/relatives/{name}/{file}" for file in ("game.js", "cover.svg")),
            ):
                assert opener.open(f"http://127.0.0.1:{server.port}/{path}").read()


@pytest.mark.parametrize(
    "arguments", [("play", "flip", "--terminal"), ("scores", "cube", "--mode", "strict")]
)
def test_the_classic_games_flags_are_refused(arguments):
    done = run_demine(*arguments)
    assert done.returncode == 2
    assert f"{arguments[2]} is for Minesweeper itself" in done.stderr


def test_scores_lists_a_related_games_best_with_names_as_text():
    assert "no scores in cube yet" in run_demine("scores", "cube").stderr
    with closing(Store()) as store:
        for purse in 600, 900:
            score = Score("Purse", (-purse, 1), f"${purse}")
            game = Scaffold.start(Options(), 1)
            store.of().relatives.save("cube", SavedRelative(game, "1", False, 0, score, "[b]\x1bA"))
    listed = json.loads(run_demine("scores", "cube", "--json").stdout)
    assert [entry["score"] for entry in listed["best"]] == ["$900", "$600"]
    assert "[b]?A" in run_demine("scores", "cube").stdout


def test_scores_lists_the_shared_fields_best_while_it_is_served():
    with (
        Server() as server,
        connect(f"ws://127.0.0.1:{server.port}/ws?room=vines&client=a", proxy=None) as socket,
    ):
        # A dug seed costs points, but that all eight are seeds has a chance of one in ten million.
        for seq in range(1, 9):
            socket.send(json.dumps({"seq": seq, "type": "work", "tool": "dig", "x": 100 * seq, "y": 0}))
        while json.loads(socket.recv()).get("ack") != 8:
            pass
        (best,) = json.loads(run_demine("scores", "vines", "--json").stdout)["best"]
    assert best["player"] == "Player"
    assert 1 <= int(best["score"]) <= 8
