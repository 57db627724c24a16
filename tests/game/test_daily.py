"""Every version deals the daily boards of 1.0.0.

If one of these fails, the digests are right and the change is wrong. "The daily board" in
docs/architecture.md says how to improve the dealer or the solver all the same.
"""

import json
from pathlib import Path

import daily_digests
import pytest

RELEASED = json.loads(Path(__file__).with_name("daily_1.0.0.json").read_text("utf-8"))


@pytest.mark.parametrize("kind", RELEASED["levels"])
def test_each_shapes_levels_have_the_released_daily_boards(kind):
    assert daily_digests.levels_of(kind) == RELEASED["levels"][kind]


@pytest.mark.parametrize(("board", "days"), daily_digests.DAYS.items())
def test_each_method_deals_the_released_daily_boards(board, days):
    assert daily_digests.days_of(board, days) == RELEASED["days"][board]


@pytest.mark.parametrize(("board", "layouts"), daily_digests.LAYOUTS.items())
def test_the_dealer_works_step_for_step_as_released(board, layouts):
    """One step more or less changes few boards, but it does change those on which a budget runs out."""
    assert daily_digests.work_on(board, layouts) == RELEASED["work"][board]


def test_the_limits_are_those_released():
    assert daily_digests.limits() == RELEASED["limits"]
