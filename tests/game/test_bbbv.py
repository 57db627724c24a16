import json

from hypothesis import given
from support import layouts, number_at

import demine
from demine.board.bbbv import bbbv, solved_bbbv


@given(layouts(largest=8).map(lambda layout: demine.Layout(layout.grid, sorted(layout.mines)[::2])))
def test_it_is_the_clicks_that_a_player_who_knows_the_layout_needs(layout):
    game, clicks = demine.Game.from_layout(layout), 0
    for cell in sorted(set(range(len(layout.grid))) - layout.mines, key=lambda cell: number_at(layout, cell)):
        clicks += bool(game.open(cell))
        assert solved_bbbv(layout, game.position.codes) == clicks
    assert (game.status, bbbv(layout)) == ("won", clicks)


def test_real_boards(shared):
    expected = json.loads((shared / "boards" / "expected.json").read_text())
    for name in "position-expert-1.mine", "position-expert-2.mine":
        position = demine.Position.parse((shared / "boards" / name).read_text())
        assert bbbv(demine.Layout(position.board.grid, position.flags)) == expected[name]["bbbv"]
