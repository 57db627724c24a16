"""Boards within a 3BV range: how they are dealt, refused, remembered and ranked."""

import json
from collections import Counter
from itertools import combinations

import pytest
from app_support import LocalHost, settings
from backup_support import backup_of, restore
from support import run_demine

import demine
from demine import Board, Layout, Mode
from demine.board.bbbv import bbbv
from demine.dealing.bbbv_range import BbbvRange
from demine.errors import InvalidBoardError
from demine.game.ranking import Category
from demine.game.record import Record

BEGINNER = Board.parse("beginner")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        *((typed, "30-40") for typed in ("30-40", " 30 \N{EN DASH} 40 ", "30..40", "30 to 40")),
        *((typed, "30+") for typed in ("30+", "30-")),
        *((typed, "1-40") for typed in ("-40", "0-40")),
        *((typed, "") for typed in ("Any", "", "-", "1+")),
        ("35-35", "35"),
    ],
)
def test_a_range_has_one_spelling(typed, written):
    assert str(BbbvRange.parse(typed)) == written


@pytest.mark.parametrize("typed", ["40-30", "0", "many", "1.5-3", "1-2-3", "9" * 5000, 30])
def test_what_is_no_range_is_refused(typed):
    with pytest.raises(InvalidBoardError, match="3BV"):
        demine.generate(BEGINNER, bbbv=typed)


def test_every_layout_in_the_range_is_as_likely():
    board = Board.parse("4x3/2")
    wanted = {mines for mines in combinations(range(1, 12), 2) if 3 <= bbbv(Layout(board.grid, mines)) <= 4}
    deals = (demine.generate(board, seed=seed, start=0, bbbv="3-4") for seed in range(100 * len(wanted)))
    counts = Counter(tuple(sorted(deal.layout.mines)) for deal in deals)
    assert counts.keys() == wanted
    assert 60 < min(counts.values()) <= max(counts.values()) < 140


def test_a_no_guess_board_in_a_range_needs_no_guess():
    for seed in range(5):
        deal = demine.generate(BEGINNER, seed=seed, difficulty="medium", bbbv="22+")
        assert (bbbv(deal.layout) >= 22, deal.difficulty) == (True, "medium")
        game = demine.Game.from_layout(deal.layout)
        game.open(deal.start)
        while not game.is_over and (safe := demine.analyze(game.position).safe):
            for cell in safe:
                game.open(cell)
        assert game.status == "won"


@pytest.mark.parametrize("wanted", ["1-20", "500+", "1-95"])
def test_a_range_that_is_too_rare_is_refused_with_the_usual_one(wanted):
    # Expert's mean is 174 and its deviation 19.6, so nine in ten lie within about 32 of that.
    with pytest.raises(InvalidBoardError, match=r"too rare .* 30x16/99: .* about 1[34]\d to (19|2[01])\d$"):
        demine.generate(Board.parse("expert"), bbbv=wanted)


def win(session):
    session.open(40)
    layout = session.recorder.game.layout
    for cell in set(range(81)) - layout.mines:
        session.open(cell)
    return layout


def test_games_in_a_range_are_ranked_apart_and_the_range_lasts_while_the_board_does(host):
    session = host.classic(settings("beginner"))
    win(session)
    session.new(bbbv_range="25-28")
    for _ in range(2):
        assert 25 <= bbbv(win(session)) <= 28
        assert Record.parse(str(session.recorder.record)) == session.recorder.record
        session.close()
        session = host.classic()
    ranged = Category("9x9/10", "classic", session.view.first_click, "plain", "25-28")
    scores = host.call("history.scores", category=vars(ranged))
    assert (scores["tally"]["won"], len(scores["best"]), len(scores["categories"])) == (2, 2, 2)
    assert "Beginner · 3BV 25\N{EN DASH}28" in scores["name"]
    lines = map(json.loads, run_demine("scores", "--json").stdout.splitlines())
    assert {line["bbbv_range"]: line["wins"] for line in lines} == {None: 1, "25-28": 2}
    assert json.loads(run_demine("scores", "--3bv", "25..28", "--json").stdout)["wins"] == 2

    for other in {"board": "expert"}, {"mode": "strict"}, {"seed": "1"}, {"bbbv_range": "any"}:
        session.new(board="beginner", mode="plain", bbbv_range="25-28")
        session.new(**other)
        assert session.view.category.bbbv_range == ""


def test_a_refused_range_leaves_the_game_alone(host):
    page = host.page()
    game = page.ask("open", 40)["game"]
    for fields, cause in (
        ({"bbbv_range": "60+"}, "most of its layouts have about"),
        ({"bbbv_range": "10-20", "mode": Mode.MERCIFUL}, "the mines move"),
        ({"bbbv_range": "10-20", "daily": True}, "the 3BV range cannot be chosen"),
    ):
        assert cause in page.ask("new", **fields)["message"]
    assert page.ask("dismiss")["game"] == game


def test_a_first_click_that_is_undone_is_dealt_again_in_the_range(host):
    session = host.classic(settings("beginner", bbbv_range=BbbvRange(27)))
    for cell in 0, 80, 40:
        session.open(cell)
        assert (bbbv(session.recorder.game.layout) >= 27, session.status) == (True, "playing")
        session.undo()


def test_generate_keeps_to_a_range():
    done = run_demine("generate", "beginner", "--3bv", "1-6", "--count", "5", "--seed", "1", "--json")
    assert [json.loads(line)["bbbv"] <= 6 for line in done.stdout.splitlines()] == [True] * 5


def test_odds_that_leave_the_range_out_are_not_called_exact(host):
    page = host.page()
    for wanted, is_exact in ("any", True), ("25+", False):
        page.ask("new", board="beginner", first_click="opening", seed="1", bbbv_range=wanted)
        page.ask("open", 40)
        page.ask("overlay", on=True)
        assert page.latest("odds")["odds"]["exact"] is is_exact


def test_a_backup_keeps_a_range_apart(host, tmp_path):
    win(host.classic(settings("beginner", bbbv_range=BbbvRange(25))))
    with LocalHost(folder=tmp_path / "other") as other:
        restore(other, backup_of(host))
        assert other.player().store.history.tallies() == host.player().store.history.tallies()
        assert other.classic().view.category.bbbv_range == "25+"
