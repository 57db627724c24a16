"""The page's percentages: true for the way in which the game was dealt, and rounded as the commands round."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect
from review_support import played

import demine
from browser.test_review import review_of
from demine.coach.review.words import chance
from demine.game.replay import replay_of
from demine.solver.proofs.phrases import whole_percent

SHARES = [
    float(Fraction(part, whole)) for whole in (3, 16, 32, 80, 2000, 30_000) for part in range(whole + 1)
]


@pytest.mark.server_only
def test_a_relocated_game_keeps_its_odds_in_the_review_and_on_the_analysis_board(open_page, site):
    replay = played(["*..", "...", "..."], "o1,1 o0,0", first_click=demine.FirstClick.RELOCATE)
    viewer = review_of(open_page, str(replay))
    viewer.wait_for("view.odds?.risks.get(0) === 0.222222")
    viewer.sees("figures", "77.8%")
    written = viewer.read(
        "load('ui/percent').then(({chance, rate}) => argument.map((share) => [chance(share), rate(share)]))",
        SHARES,
    )
    assert written == [[chance(share), f"{share:.1%}"] for share in SHARES]
    halves = [eighths / 8 - error for eighths in (1, 3, 5, 7) for error in (0, 1e-15)]
    labels = viewer.read(
        "load('board/annotations').then(({roundedRisk}) => argument.map((risk) => +roundedRisk(risk, true)))",
        halves,
    )
    assert labels == list(map(whole_percent, halves)) == [13, 13, 38, 38, 63, 63, 88, 88]
    viewer.page.get_by_role("button", name="Analyse this position").click()
    viewer.page.wait_for_url("**/analysis#board=3x3/1&cells=HHHH1&relocate=4")
    viewer.attach()
    viewer.sees("caveat", "moves a mine")
    viewer.sees("figures", "11.1% risk")


def test_a_no_guess_game_is_named_and_has_no_percentage_but_its_accuracy(open_page, site):
    game = demine.Game(demine.Board.parse("beginner"), seed=3, mode="no-guess")
    game.open(40)
    for _ in range(2):
        game.open(min(demine.analyze(game.position).safe))
    game.open(min(game.layout.mines - demine.analyze(game.position).mines))
    viewer = review_of(open_page, str(replay_of(game, paced=True)))
    viewer.sees("facts", "No guess")
    viewer.page.keyboard.press("r")
    viewer.sees("odds-caption", "Only what is proven")
    assert set(viewer.read("[...view.odds.risks.values()]")) == {0, 1}
    assert "66.7%" in viewer.text("figures")
    assert viewer.text("overview").count("%") == 1
    viewer.page.goto(site.link("analysis#board=4x2/2&cells=12HH&mode=no-guess"))
    viewer.attach()
    viewer.sees("caveat", "no-guess game")
    assert "%" not in viewer.text("findings")


def test_a_game_in_a_3bv_range_has_only_estimates_on_the_analysis_board(open_page):
    player = open_page()
    player.read("session.start({type: 'new', board: '9x9/10', seed: '1', bbbv_range: '15+'})")
    player.settle()
    player.click(40)
    player.settle()
    player.menu("Analysis")
    player.page.wait_for_url(player.site.link("analysis#board=9x9/10&cells=*&3bv=range"))
    expect(player.page.locator("#caveat")).to_contain_text("3BV range, so its odds are estimates")
