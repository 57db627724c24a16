import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import layouts, number_at

import demine


def game_on(size, mines, rules="classic"):
    return demine.Game.from_layout(demine.Layout(demine.Board.parse(f"{size}/?").grid, mines), rules=rules)


def rows(game):
    return str(game.position).split()[1:]


class Model:
    """The classic rules, written as plainly as possible."""

    def __init__(self, layout):
        self.layout, self.opened, self.flags = layout, set(), set()

    @property
    def status(self):
        if self.opened & self.layout.mines:
            return "lost"
        if len(self.opened) + len(self.layout.mines) == len(self.layout.grid):
            return "won"
        return "playing" if self.opened else "ready"

    def open(self, cell):
        if cell not in self.opened | self.flags:
            self.opened.add(cell)
            if cell not in self.layout.mines and number_at(self.layout, cell) == 0:
                for other in self.layout.grid.neighbors[cell]:
                    self.open(other)

    def flag(self, cell):
        self.flags ^= {cell} - self.opened

    def chord(self, cell):
        around = self.layout.grid.neighbors[cell]
        if cell in self.opened and len(self.flags.intersection(around)) == number_at(self.layout, cell):
            for other in around:
                self.open(other)


@settings(max_examples=300)
@given(layouts(), st.lists(st.tuples(st.sampled_from(["open", "flag", "chord"]), st.integers(0, 35))))
def test_it_follows_a_plain_model_and_undoes_every_move(layout, moves):
    game, model = demine.Game.from_layout(layout), Model(layout)
    earlier = []
    for name, cell in moves:
        before = game.position, game.status, game.mines_left
        if getattr(game, name)(cell % len(layout.grid)):
            earlier.append(before)
        if model.status in ("ready", "playing"):
            getattr(model, name)(cell % len(layout.grid))
        shown = model.opened - layout.mines
        assert game.status == model.status
        assert game.position.numbers == tuple(
            number_at(layout, cell) if cell in shown else None for cell in range(len(layout.grid))
        )
        assert game.position.flags == (layout.mines if model.status == "won" else model.flags)
        assert game.mines_left == len(layout.mines) - len(game.position.flags)
    assert pickle.loads(pickle.dumps(game)).position == game.position
    for before in reversed(earlier):
        assert game.undo()
        assert (game.position, game.status, game.mines_left) == before
    assert not game.undo()


def test_a_chord_needs_the_right_number_of_flags_and_loses_on_wrong_ones():
    game = game_on("3x2", [0])
    game.open(4)
    assert game.chord(4) == []
    game.flag(1)
    game.flag(2)
    assert game.chord(4) == []
    game.flag(2)
    game.chord(4)
    assert (game.status, game.position.known_mines) == ("lost", {0})


def test_a_flag_stops_the_flood_but_a_question_mark_does_not():
    game = game_on("6x1", [5])
    game.question(1)
    game.flag(3)
    game.open(0)
    assert rows(game) == ["000FHH"]


def test_under_netlogo_rules_a_mark_protects_nothing():
    game = game_on("6x1", [3], "netlogo")
    game.flag(1)
    game.open(0)
    assert (rows(game), game.mines_left) == (["001HHH"], 1)
    game.flag(3)
    game.open(3)
    assert game.status == "lost"
    assert demine.Game(demine.Board.parse("netlogo"), rules="netlogo").position.first_click == "any"


def test_a_million_cells_flood_without_recursion():
    game = game_on("1000x1000", [0])
    game.open(999_999)
    assert game.status == "won"


@pytest.mark.parametrize("move", ["open", "flag", "chord", "question"])
@pytest.mark.parametrize("cell", [-1, 81, 2**80, 1.0, "3", None, (1, 2)])
def test_a_bad_cell_is_refused_and_changes_nothing(move, cell):
    game = demine.Game(demine.Board.parse("beginner"))
    with pytest.raises(demine.DemineError, match=r"off the board|whole number"):
        getattr(game, move)(cell)
    assert (game.status, game.layout, game.mines_left) == ("ready", None, 10)


def test_a_copy_goes_its_own_way():
    game = demine.Game(demine.Board.parse("expert"), seed=3)
    twin = copy.deepcopy(game)
    game.open(0)
    assert twin.status == "ready"
    twin.open(0)
    assert twin.layout == game.layout
