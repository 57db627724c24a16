"""A bot that takes many positions gets what it would get for one at a time."""

import json
from dataclasses import replace
from functools import partial

import pytest
from support import run_demine

import demine
from demine.lab.match import Match
from demine.players.batching import is_batched
from demine.processes import bot

BOARD = demine.Board.parse("4x4/2")


def erratic(position, rng):
    luck = rng.random()
    if luck < 0.02:
        raise ValueError("bad luck")
    covered = [cell for cell, number in enumerate(position.numbers) if number is None]
    return None if luck < 0.04 else 99 if luck < 0.06 else rng.choice(covered)


def test_the_wins_forfeits_and_moves_are_the_same():
    sizes = []

    @demine.batched
    def together(positions, rngs):
        sizes.append(len(positions))
        return [erratic(positions.pop(0), rng) for rng in rngs]

    match = Match(erratic, BOARD, 0, demine.FirstClick.SAFE)
    one, losses = match.play_keeping(range(300), 300)
    many, batch_losses = replace(match, player=together).play_keeping(range(300), 300)
    assert (many.wins, many.forfeits, batch_losses) == (one.wins, one.forfeits, losses)
    assert [(f.game, f.count) for f in many.faults] == [(f.game, f.count) for f in one.faults]
    assert len(one.faults) == 3
    assert max(sizes) == 256


@pytest.mark.parametrize("answer", [0, [], [0, 1, 2, 3], {0}, None])
def test_anything_but_a_cell_for_each_position_forfeits(answer):
    with pytest.warns(RuntimeWarning, match="3 games forfeited: .*one cell for each position"):
        demine.benchmark(demine.batched(lambda positions: answer), BOARD, games=3)


def test_methods_and_objects_can_be_batched():
    class Agent:
        @demine.batched
        def __call__(self, positions): ...

        def act(self, positions): ...

    assert all(map(is_batched, [Agent(), partial(Agent()), demine.batched(Agent().act)]))
    assert not is_batched(Agent().act)


UNRULY = """\
import os, random, time, demine
GAMES = {random.Random(f"player {game}").getstate(): game for game in range(12)}
def one(position, rng):
    game = GAMES[rng.getstate()]
    if set(position.numbers) == {None}: return 0
    if game == 3: os._exit(3)
    if game == 7: time.sleep(60)
    return position.numbers.index(None)
@demine.batched
def many(positions, rngs):
    return list(map(one, positions, rngs))
"""


def test_a_crash_or_a_hang_costs_only_its_own_game(tmp_path, monkeypatch):
    (tmp_path / "unruly.py").write_text(UNRULY)
    line = "bench 4x4/4 --player unruly.py:many --against unruly.py:one --games 12 --time-limit 2 --workers 1"
    many = json.loads(run_demine(*line.split(), "--json", cwd=tmp_path).stdout)
    assert [fault["game"] for fault in many["faults"]] == [3, 7]
    assert (many["wins"], many["forfeits"]) == (many["against"]["wins"], many["against"]["forfeits"])
    monkeypatch.syspath_prepend(tmp_path)
    assert bot._move(f"{tmp_path / 'unruly.py'}:many", demine.Game(BOARD).position, "watched", 1) == 0
