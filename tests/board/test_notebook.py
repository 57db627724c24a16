import re
from xml.etree import ElementTree

import demine
from demine import Board, Game, Layout

GRID = demine.Grid("hex", 5, 4)


def test_several_pictures_share_no_id_and_each_is_whole():
    layout = Layout(GRID, [0, 7])
    game = Game.from_layout(layout)
    game.open(19)
    seen = set()
    for subject in layout.board, layout, game.position, Game(Board.parse("3x3x3/2")):
        picture = subject._repr_svg_()
        ids = {each.get("id") for each in ElementTree.fromstring(picture).iter()} - {None}
        assert set(re.findall(r'(?:href="|url\()#([\w-]+)', picture)) == ids
        assert ids.isdisjoint(seen)
        seen |= ids


def test_a_game_shows_its_mines_only_when_it_is_over():
    games = [Game.from_layout(Layout(GRID, [0, other])) for other in (17, 19)]
    for game in games:
        game.open(1)
    assert games[0]._repr_svg_() == games[1]._repr_svg_() == games[0].position._repr_svg_()
    for game in games:
        game.open(0)
    assert games[0]._repr_svg_() != games[1]._repr_svg_()


def test_a_large_board_stays_small():
    picture = Board.parse("400x20/9")._repr_svg_()
    assert int(ElementTree.fromstring(picture).get("width")) <= 960
    assert len(picture) < 100_000
    huge = demine.Position(Board.parse("400x400/9"), [None] * 160_000)
    assert huge._repr_svg_() is None
    text = "<Position 400x400/9, not drawn: it has over 100,000 cells>"
    assert huge._repr_mimebundle_() == {"text/plain": text}
