from itertools import combinations, pairwise

import pytest
from support import VARIED_SHAPES, grid_within
from app_support import FLAG, plant, query, saved_start, settings

import demine
from demine.table.computer import think


def step(table):
    position = table.position_to_solve()
    return table.step(position and think(position))


def risk_by_trying_every_layout(position, cell):
    numbers, neighbors = position.numbers, position.board.grid.neighbors
    covered = [c for c, number in enumerate(numbers) if number is None]
    fitting = [
        mines
        for mines in map(set, combinations(covered, position.board.mines))
        if all(n is None or n == len(mines.intersection(neighbors[c])) for c, n in enumerate(numbers))
    ]
    return sum(cell in mines for mines in fitting) / len(fitting)


@pytest.mark.parametrize("shape", VARIED_SHAPES)
def test_it_flags_only_certain_mines_and_states_its_true_risk(open_table, shape):
    table, kinds = open_table(), set()
    for seed in range(12):
        table.new(settings(f"{grid_within(shape, 5, 3)}/3", seed=seed))
        assert step(table).odds is None
        while not table.state.result:
            position = table.position
            change = step(table)
            stated = 1 if change.move.kind == "flag" else change.odds.risk if change.odds else 0
            assert stated == pytest.approx(risk_by_trying_every_layout(position, change.move.cell))
            kinds.add("guess" if change.odds else change.move.kind)
    assert kinds == {"flag", "open", "guess"}


def test_it_removes_a_wrong_flag_and_trusts_none(open_table):
    plant("6x1", [1, 5])
    table = open_table()
    table.open(0)
    table.open(2)
    table.flag(3)
    moves = []
    while not table.state.result:
        move = step(table).move
        moves.append((move.kind, move.cell))
    assert moves.index(("flag", 3)) + 1 == moves.index(("open", 3))
    assert query("SELECT status, unranked FROM history") == [("won", "computer")]


def test_a_first_click_on_laid_mines_is_a_guess(open_table):
    table = open_table(settings("beginner", seed=1))
    table.open(0)
    table.replay()
    assert step(table).odds.risk == pytest.approx(10 / 81)


def test_it_presses_go_but_does_not_end_a_pause(open_table):
    plant("9x9", [40, 41], rules="netlogo")
    table = open_table()
    table.go()
    table.pause()
    assert (step(table).move, table.state.unranked) == (None, ())
    table.new()
    assert step(table).move.by == "computer"


def test_a_thought_about_another_position_is_not_used(open_table):
    table = open_table(settings("expert", seed=1))
    thought = think(table.position_to_solve())
    table.new(settings("beginner"))
    assert (table.step(thought).move, table.state.unranked) == (None, ())


def test_it_forgets_what_an_undone_move_showed(open_table):
    plant("9x1", [1, 5, 7], known_board=True)
    table = open_table()
    table.open(0)
    assert step(table).move.cell == 1
    table.undo()
    table.undo()
    assert step(table).odds.risk == pytest.approx(3 / 9)


def test_on_a_large_board_it_works_near_its_last_move_and_seldom_solves(open_table):
    table = open_table(settings("100x100/1500", seed=3, first_click=demine.FirstClick.OPENING))
    table.open(5050)
    places, solves = [], 0
    for _ in range(600):
        solves += table.position_to_solve() is not None
        places.append(table.board.grid.coordinates(step(table).move.cell))
    jumps = [max(abs(x - i), abs(y - j)) for (x, y), (i, j) in pairwise(places)]
    assert solves < 20
    assert sum(jump <= 3 for jump in jumps) > 0.9 * len(jumps)
    flags = {cell for cell, code in enumerate(table.codes()) if code == FLAG}
    assert set() < flags <= saved_start(table.game_id).layout.mines
