"""What is said of a loss agrees with the review, and what it calls safe is safe in every layout."""

import pytest
from brute_force import probabilities
from review_support import played, random_game

import demine
from demine.coach.review.loss import loss_of
from demine.game.replay import Replay

WAYS = [("plain", "safe"), ("plain", "any"), ("plain", "relocate"), ("merciful", "safe"), ("strict", "safe")]


def losses(replay):
    """The game up to each of its fatal moves, of which all but the last were undone."""
    fatal = [move.index for move in demine.review(replay).moves if move.fatal]
    return [replay.record.cut_at(index + 1) for index in fatal]


@pytest.mark.parametrize("shape", ["square", "hex", "torus"])
@pytest.mark.parametrize(("mode", "rule"), WAYS)
def test_every_claim_is_true_and_is_the_review_s(shape, mode, rule):
    options = {"cells": 16, "density": 0.2, "mode": demine.Mode(mode), "first_click": rule}
    records = [record for seed in range(6) for record in losses(random_game(shape, seed, **options))]
    assert records
    for record in records:
        loss, review = loss_of(record), demine.review(Replay.of(record))
        cause, move = loss.cause, review.moves[-1]
        assert (cause.outcome, cause.headline) == (review.outcome, review.summary.headline)
        assert loss.reason.stage(4)["text"].startswith(move.text)
        chances = probabilities(review.position)
        assert chances[cause.safe] == 0 if cause.safe is not None else 0 not in chances
        assert all(chances[cell] == 0 for step in loss.reason.steps for cell in step.safe)
        assert all(chances[cell] == 1 for step in loss.reason.steps for cell in step.mines)
        assert cause.safe is None or any(cause.safe in step.safe for step in loss.reason.steps)


@pytest.mark.parametrize(
    ("rows", "script", "said"),
    [
        ([".*.....*"], "o0,0 o2,0 o1,0", "A mistake: That cell had to be a mine, and (3,0) was safe."),
        (
            [".*.....*"],
            "o0,0 o2,0 o7,0",
            "A mistake: That was a guess with a risk of 25%, and (3,0) was safe.",
        ),
        (
            [".*.....*"],
            "o0,0 o2,0 f3,0 c2,0",
            "A mistake: That chord had to open a mine, and (3,0) was safe.",
        ),
        (
            ["*..", "..."],
            "o2,0 o0,0",
            "Bad luck: That was a guess with a risk of 50%, and no cell was provably safe.",
        ),
        (["*..."], "o0,0", "Bad luck: Nothing protected the first click."),
    ],
)
def test_the_words(rows, script, said):
    cause = loss_of(played(rows, script, first_click=demine.FirstClick.ANY).record).cause
    assert f"{cause.headline}: {cause.text.text}" == said
