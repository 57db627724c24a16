from itertools import combinations, pairwise

import pytest
from app_support import FLAG, plant, query, saved_start, settings
from support import VARIED_SHAPES, grid_within

import demine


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
def test_it_flags_only_certain_mines_and_states_its_true_risk(host, shape):
    session, kinds = host.classic(), set()
    for seed in range(12):
        session.start(settings(f"{grid_within(shape, 5, 3)}/3", seed=seed))
        assert session.think_and_step().odds is None
        while not session.state.result:
            position = session.position
            change = session.think_and_step()
            stated = 1 if change.move.kind == "flag" else change.odds.risk if change.odds else 0
            assert stated == pytest.approx(risk_by_trying_every_layout(position, change.move.cell))
            kinds.add("guess" if change.odds else change.move.kind)
    assert kinds == {"flag", "open", "guess"}


def test_it_removes_a_wrong_flag_and_trusts_none(host):
    plant("6x1", [1, 5])
    session = host.classic()
    session.open(0)
    session.open(2)
    session.flag(3)
    moves = []
    while not session.state.result:
        move = session.think_and_step().move
        moves.append((move.kind, move.cell))
    assert moves.index(("flag", 3)) + 1 == moves.index(("open", 3))
    assert query("SELECT status, unranked FROM history") == [("won", "computer")]


def test_a_first_click_on_laid_mines_is_a_guess(host):
    session = host.classic(settings("beginner", seed=1))
    session.open(0)
    session.replay()
    assert session.think_and_step().odds.risk == pytest.approx(10 / 81)


def test_it_presses_go_but_does_not_end_a_pause(host):
    plant("9x9", [40, 41], rules="netlogo")
    session = host.classic()
    session.go()
    session.pause()
    assert (session.think_and_step().move, session.state.unranked) == (None, ())
    session.new()
    assert session.think_and_step().move.by == "computer"


def test_a_thought_about_another_position_is_not_used(host):
    session = host.classic(settings("expert", seed=1))
    with host.holding("advice"):
        thinking = host.start(session.session.think())
        session.start(settings("beginner"))
    assert thinking.done()
    assert (session.step().move, session.state.unranked) == (None, ())


def test_it_forgets_what_an_undone_move_showed(host):
    plant("9x1", [1, 5, 7], known_board=True)
    session = host.classic()
    session.open(0)
    assert session.think_and_step().move.cell == 1
    session.undo()
    session.undo()
    assert session.think_and_step().odds.risk == pytest.approx(3 / 9)


def test_on_a_large_board_it_works_near_its_last_move_and_seldom_solves(host):
    session = host.classic(settings("100x100/1500", seed=3, first_click=demine.FirstClick.OPENING))
    session.open(5050)
    places = []
    for _ in range(600):
        places.append(session.board.grid.coordinates(session.think_and_step().move.cell))
    jumps = [max(abs(x - i), abs(y - j)) for (x, y), (i, j) in pairwise(places)]
    assert len(host.jobs.asked) < 20
    assert sum(jump <= 3 for jump in jumps) > 0.9 * len(jumps)
    flags = {cell for cell, code in enumerate(session.codes()) if code == FLAG}
    assert set() < flags <= saved_start(session.game_id).layout.mines
