import json
from dataclasses import replace

import pytest
from review_support import played, random_game
from support import COMMON_SHAPES, run_demine

import demine
from demine.coach.efficiency import efficiency
from demine.game.record import Mover
from demine.game.recorder import Recorder
from demine.game.replay import Clicks

RING = "...", ".*.", "..."
CORNER = "*...", "....", "...*"


def causes(replay):
    found = efficiency(replay)
    return found.fewest, [(waste.cause, waste.clicks, waste.index) for waste in found.wastes]


def checked(replay, **options):
    """The account, once it adds up and its best moves open just what the player opened."""
    found = efficiency(replay, **options)
    assert found.clicks == sum(replay.clicks) == found.fewest + sum(found.totals.values())
    assert all(waste.clicks > 0 for waste in found.wastes)
    game, theirs = (
        demine.Game.from_layout(replay.layout, rules=replay.record.rules),
        Recorder(replay.record).game,
    )
    assert all(getattr(game, kind)(cell) for kind, cell in found.moves)
    assert len(found.moves) == found.fewest
    if theirs.status == "lost":
        theirs.undo()
    for ours, shown in zip(game.position.numbers, theirs.position.numbers, strict=True):
        assert ours is not None or shown is None
    if not any(kind == "flag" and cell not in replay.layout.mines for kind, cell in theirs.history):
        assert game.position.numbers == theirs.position.numbers
    assert found.whole_board == (replay.status == "won")
    return found


def test_each_kind_of_waste_is_named_and_timed():
    assert causes(played(RING, "o1,0 f1,1 c1,0 c0,1 c2,1")) == (5, [])
    assert causes(played(RING, "o1,0 o1,0 f1,1 c1,0 c0,1 c2,1")) == (5, [("no-effect", 1, 1)])
    assert causes(played(RING, "o1,0 o0,0 f1,1 c1,0 c0,1 c2,1")) == (5, [("needless-open", 1, 1)])
    assert causes(played(RING, "o1,0 o0,0 u f1,1 c1,0 c0,1 c2,1")) == (5, [("undone", 1, 1)])
    assert causes(played(RING, "o1,0 o1,1")) == (1, [("fatal", 1, 1)])
    assert causes(played(RING, "o1,0 f1,1 c1,0 c0,1 o2,2")) == (5, [])
    assert causes(played(RING, "o1,0 f1,1 c1,0 o0,2 o1,2")) == (4, [("missed-chord", 1, 3)])
    assert causes(played(CORNER, "f0,0 o3,0 o0,2")) == (2, [("needless-flag", 1, 0)])
    assert causes(played(["*.", ".."], "o1,1 o0,1 f0,0 c1,1")) == (3, [("needless-open", 1, 1)])
    assert causes(played([".*", "*."], "o0,0 f1,0 f0,1 c0,0")) == (2, [("unpaid-chord", 2, 3)])


def test_a_game_lost_at_once_and_clicks_off_the_board():
    replay = replace(played(RING, "o1,1"), clicks_off_board=Clicks(2, 1))
    assert causes(replay) == (0, [("fatal", 1, 0), ("no-effect", 3, None)])


@pytest.mark.parametrize("mode", ["plain", "merciful"])
@pytest.mark.parametrize("shape", COMMON_SHAPES)
def test_the_account_of_any_game_adds_up(shape, mode):
    for seed in range(10):
        replay = random_game(shape, seed, cells=49, density=0.16, care=0.7, mode=demine.Mode(mode))
        assert checked(replay).fewest <= checked(replay, steps=1).fewest


def test_the_accounts_of_real_games_add_up(shared):
    paths = [*(shared / "replays").glob("*-beginner-*"), *(shared / "replays").glob("*-expert-1.*")]
    assert len(paths) > 8
    for path in paths:
        found = checked(replay := demine.read(path))
        assert found.proven
        assert not found.whole_board or found.fewest == demine.fewest_clicks(replay.layout).clicks


def test_what_cannot_be_compared_is_refused():
    replay = played(RING, "o1,0 o0,0")
    first, second = replay.record.moves
    set_up = replace(replay, record=replace(replay.record, moves=(replace(first, by=Mover.SETUP), second)))
    with pytest.raises(demine.DemineError, match="began with cells already open"):
        efficiency(set_up)
    with pytest.raises(demine.DemineError, match="up to 10,000 cells"):
        efficiency(played(["." * 101] * 100, "o0,0"))


def test_the_command_prints_the_account_on_request(tmp_path):
    demine.write(played(RING, "o1,0 f1,1 c1,0 o0,2@2 o1,2@3 o2,2@4"), path := tmp_path / "game.json")
    assert "efficiency" not in json.loads(run_demine("review", "--json", path).stdout)
    found = json.loads(run_demine("review", "--clicks", "--json", path).stdout)["efficiency"]
    assert (found["clicks"], found["fewest"], found["totals"]["missed-chord"]) == (6, 5, 1)
    text = run_demine("review", "--clicks", "--full", path).stdout
    assert "The minimum knows where every mine is" in text
    assert "2.00 s  +1  Chording (0,1) would have saved 1 click." in text
