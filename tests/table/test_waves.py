import pytest
from app_support import settings

import demine
from demine.game.modes import Mode
from demine.players.automaton import generation
from demine.table.bot import Bot, ask


def step(table):
    position = table.position_to_solve()
    return table.step(position and ask("automaton", position, table.game_id, None))


@pytest.fixture
def table(open_table):
    table = open_table()
    table.bot = Bot("automaton")
    return table


@pytest.mark.parametrize("board", ["9x9/12", "hex:8x8/10"])
def test_a_step_is_one_generation_and_the_game_ends_as_in_bench(table, board):
    together = 0
    for seed in range(4):
        table.new(settings(board, seed=seed))
        while not table.state.result:
            before = table.flagged_position
            wave, change = generation(before), step(table)
            assert change.wave == (wave if wave.marks or wave.opens else None)
            together += bool(wave.marks and wave.opens)
            if not table.state.result:
                assert table.flagged_position.flags == before.flags | {*wave.marks}
                assert all(table.position.numbers[cell] is not None for cell in wave.opens)
                assert {*wave.marks, *wave.opens} <= {*change.cells}
        game, player = demine.Game(table.board, seed=seed), demine.player("automaton")
        while not game.is_over:
            game.open(player(game.position))
        assert (table.status, table.position.numbers) == (game.status, game.position.numbers)
        assert "computer" in table.state.unranked
    assert together


def test_a_wave_clears_wrong_flags_and_needs_no_dealer(table):
    table.new(settings("9x9/12", seed=1, mode=Mode.STRICT, first_click=demine.FirstClick.OPENING))
    step(table)
    table.dealer, opened = None, 0
    while not table.state.result and table.position_to_solve() is None:
        cells = generation(table.flagged_position).opens
        for cell in cells:
            table.flag(cell)
        assert step(table).wave.opens == cells
        assert all(table.position.numbers[cell] is not None for cell in cells)
        opened += len(cells)
    assert opened > 5
