import json
from contextlib import closing
from dataclasses import replace

import pytest
from review_support import played, random_game
from typer.testing import CliRunner

import demine
from demine.cli import app
from demine.storage.entries import IMPORTED, Entry, StoredGame
from demine.storage.store import Store

WALL = ".*.*.", ".....", "....."


def review(*arguments, columns=100):
    return CliRunner().invoke(app, ["review", *map(str, arguments)], env={"COLUMNS": str(columns)})


def saved(replay, path):
    demine.write(replay, path)
    return path


def test_a_report_draws_the_fatal_position_and_obeys_no_name(tmp_path):
    replay = replace(played(WALL, "o0,2 f0,0@1 c0,1@3"), player="[red]x\x1b[2J:smile:")
    text = review(saved(replay, tmp_path / "[bold]game.json")).stdout
    assert "[bold]game.json: 5x3/2, 3.00 s, [red]x [2J:smile:" in text
    assert "A mistake: the chord on (0,1) was certain to open a mine" in text
    assert ["0", "F", "X", "ok", "*", "ok"] in [line.split() for line in text.splitlines()]
    assert "so (1,0) is a mine" in text
    assert "Flagging             1.00 s  33%" in text


def test_a_large_board_is_drawn_around_the_move(tmp_path):
    mines = [*["." * 90] * 70, "." * 80 + "*" + "." * 9, "." * 80 + "*.*" + "." * 7]
    text = review(saved(played(mines, "o0,0 o80,70"), tmp_path / "a.json")).stdout
    rows = [line.split() for line in text.splitlines()]
    assert any(row[:1] == ["70"] and "X" in row for row in rows)
    assert len(rows) < 50


def test_every_shape_has_a_report(tmp_path):
    for seed, shape in enumerate(demine.shapes()):
        replay = random_game(shape, seed, cells=36, density=0.2)
        result = review("--full", saved(replay, tmp_path / f"{seed}.json"), columns=40)
        found = demine.review(replay)
        assert found.verdict in result.stdout
        assert (" X " in result.stdout) == (found.decisive is not None)


def test_a_bad_file_does_not_stop_a_folder(tmp_path):
    saved(played(WALL, "o0,2 o0,0 o2,0 o4,0"), tmp_path / "a.json")
    (tmp_path / "b.avf").write_bytes(b"\1\2")
    saved(played(WALL, "o0,2 o1,0"), tmp_path / "c.json")
    result = review("--json", tmp_path)
    games = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(game["outcome"], len(game["moves"])) for game in games] == [("won", 4), ("mistake", 2)]
    assert (result.exit_code, "b.avf" in result.stderr) == (1, True)
    assert "2 games: 1 won and 1 lost to a mistake" in review(tmp_path).stdout


def test_with_no_file_it_takes_the_last_game_finished_here(home):
    assert "finished no game yet" in str(review().exception)
    assert not home.exists()
    games = [
        ("won", (), "o0,2 o0,0 o2,0 o4,0"),
        ("lost", ("hint",), "o0,2 o1,0"),
        ("abandoned", (), "o0,2"),
        ("won", (IMPORTED,), "o0,2 o0,0 o2,0 o4,0"),
    ]
    with closing(Store()) as store, store.transaction():
        for number, (status, unranked, script) in enumerate(games):
            entry = Entry("Ada", 10**12, status, 1500, 4, 4, 4, True, unranked)
            store.of().history.add(str(number), StoredGame.of(entry, played(WALL, script).record))
    assert review().stdout.startswith("Your last game: 5x3/2, 1.50 s, Ada\n\nA mistake")
    assert json.loads(review("--json").stdout)["outcome"] == "mistake"


@pytest.mark.parametrize(
    ("name", "outcome", "grade"),
    [("arbiter-expert-3.avf", "mistake", "mine"), ("raw-intermediate-1.rawvf", "mistake", "needless-guess")],
)
def test_real_losses_agree_with_a_fresh_analysis(shared, name, outcome, grade):
    game = json.loads(review("--json", shared / "replays" / name).stdout)
    fatal = game["moves"][game["decisive"]]
    assert (game["outcome"], fatal["grade"]) == (outcome, grade)
    risks = demine.analyze(demine.Position.parse(game["position"])).probabilities
    assert fatal["risk"] == pytest.approx(max(risks[cell] for cell in fatal["opened"]))


def test_a_no_guess_game_is_reviewed_and_solved_without_a_percentage(tmp_path):
    game = demine.Game(demine.Board.parse("beginner"), seed=3, mode="no-guess")
    game.open(40)
    proven = demine.analyze(game.position)
    game.open(min(game.layout.mines - proven.mines))
    path = saved(game, tmp_path / "a.json")
    report = review(path).stdout.partition("Where the time went")[0]
    assert "no-guess" in report
    assert "A mistake" in report
    assert [line for line in report.splitlines() if "%" in line] == ["Accuracy  0%: 0 right of 1 move"]
    assert "%" not in CliRunner().invoke(app, ["solve", str(path)]).stdout
    solved = json.loads(CliRunner().invoke(app, ["solve", "--json", str(path)]).stdout)
    assert (set(solved["probabilities"]), solved["win_chance"]) == ({None, 0, 1}, None)
    assert solved["safe"] == sorted(proven.safe)


def test_a_relocated_game_is_drawn_and_solved_with_its_true_odds(tmp_path):
    """Two of the nine deals put the mine in the first corner."""
    replay = played(["*..", "...", "..."], "o1,1 o0,0", first_click=demine.FirstClick.RELOCATE)
    path = saved(replay, tmp_path / "a.json")
    assert "risk of 22.2%" in review(path).stdout
    assert ["1", "11%", "1", "11%"] in [line.split() for line in review(path).stdout.splitlines()]
    solved = json.loads(CliRunner().invoke(app, ["solve", "--json", str(path)]).stdout)
    assert solved["probabilities"][:2] == pytest.approx([2 / 9, 1 / 9])
