"""The browser tests use the charts, the imports and the drills in earnest."""

import pytest
from app_support import add_games
from review_support import played

from demine import DemineError
from demine.app import uploads

BEGINNER = {"board": "9x9/10", "rules": "classic", "first_click": "safe", "mode": "plain"}
GAME = str(played(["....", "....", "*.*.", "...*"], "o0,0 f0,2@1 o1,2@2 o2,2@5")).encode()


def test_scores(host):
    name = "<b>'); DROP TABLE history;--"
    add_games([("won", 900), ("lost", 5), ("won", 800), ("won", 1, "undo")], player=name)
    add_games([("abandoned", 1)], board="hex:9x9/10")
    scores = host.call("history.scores", category=BEGINNER)
    assert [(entry["player"], entry["ms"]) for entry in scores["best"]] == [(name, 800), (name, 900)]
    assert scores["tally"] == {"games": 4, "played": 3, "won": 2, "streak": 1, "best_streak": 1}
    assert [entry["unranked"] for entry in scores["history"]] == [["undo"], [], [], []]
    assert [other["board"] for other in scores["categories"]] == ["9x9/10", "hex:9x9/10"]
    older = host.call("history.scores", category=BEGINNER, before=scores["history"][1]["id"])
    assert [entry["ms"] for entry in older["history"]] == [5, 900]
    for other in {"first_click": "any"}, {"board": "9x9/10'--"}, {"rules": "x"}, {"mode": "odd"}:
        unplayed = host.call("history.scores", category=BEGINNER | other)
        assert (unplayed["best"], unplayed["history"], unplayed["tally"]["games"]) == ([], [], 0)


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("history.scores", {}, "'category' is missing"),
        ("history.scores", {"category": BEGINNER, "before": 2**63}, "before"),
        ("history.statistics", {"game": 7}, "the history has no game 7"),
        ("history.statistics", {"game": "x"}, "'game' must be a whole number"),
        ("history.progress", {"category": BEGINNER, "latest": 0}, "'latest' must be at least 1"),
        ("history.rewrite", {}, "no method 'history.rewrite'"),
        ("review.upload", {"name": "a.avf"}, "empty"),
        ("drills.play", {"id": "a"}, "there is no drill 'a'"),
        ("drills.note", {"id": "a", "clean": True}, "there is no drill 'a'"),
    ],
)
def test_a_refusal_names_its_cause(host, method, arguments, cause):
    with pytest.raises(DemineError, match=cause):
        host.call(method, **arguments)


def test_only_a_game_that_was_played_is_added(host):
    file = host.call("review.upload", name="a.mine", data=b"2x1/1\n1H\n")["file"]
    with pytest.raises(DemineError, match="it holds a position, not a game that was played"):
        host.call("history.add", file=file)
    with pytest.raises(DemineError, match="it has no game 2"):
        host.call("history.add", file=file, pick=2)


def test_a_dropped_file_is_its_player_s_own_and_is_kept_for_ten_minutes(host):
    file = host.call("review.upload", name="a", data=GAME)["file"]
    with pytest.raises(uploads.FileIsGoneError):
        host.call("history.add", file=file, profile=host.guest())
    host.wait(599)
    assert [host.call("history.add", file=file)["games"][0]["added"] for _ in range(2)] == [True, False]
    host.wait(2)
    with pytest.raises(uploads.FileIsGoneError):
        host.call("history.add", file=file)
