import pytest
from app_support import LocalHost, settings

import demine
from demine.game.modes import Mode
from demine.players.automaton import generation
from demine.processes import bot


class Automaton:
    name = "automaton"

    async def move(self, position, game_id, seed):
        return bot._move(self.name, position, game_id, seed)


@pytest.fixture
def session():
    with LocalHost(Automaton()) as host:
        yield host.classic()


@pytest.mark.parametrize("board", ["9x9/12", "hex:8x8/10"])
def test_a_step_is_one_generation_and_the_game_ends_as_in_bench(session, board):
    together = 0
    for seed in range(4):
        session.start(settings(board, seed=seed))
        while not session.state.result:
            before = session.recorder.position
            wave, change = generation(before), session.think_and_step()
            assert change.wave == (wave if wave.marks or wave.opens else None)
            together += bool(wave.marks and wave.opens)
            if not session.state.result:
                assert session.recorder.position.flags == before.flags | {*wave.marks}
                assert all(session.position.numbers[cell] is not None for cell in wave.opens)
                assert {*wave.marks, *wave.opens} <= {*change.cells}
        game, player = demine.Game(session.board, seed=seed), demine.player("automaton")
        while not game.is_over:
            game.open(player(game.position))
        assert (session.status, session.position.numbers) == (game.status, game.position.numbers)
        assert "computer" in session.state.unranked
    assert together


def test_a_wave_clears_wrong_flags_and_needs_no_dealer(session):
    session.start(settings("9x9/12", seed=1, mode=Mode.STRICT, first_click=demine.FirstClick.OPENING))
    session.think_and_step()
    session.host.jobs.failure, opened = AssertionError("no job is needed"), 0
    while not session.state.result and ((wave := generation(session.recorder.position)).marks or wave.opens):
        cells = wave.opens
        for cell in cells:
            session.flag(cell)
        assert session.think_and_step().wave.opens == cells
        assert all(session.position.numbers[cell] is not None for cell in cells)
        opened += len(cells)
    assert opened > 5
