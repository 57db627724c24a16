import random

import pytest
from hypothesis import given
from support import layouts

import demine
from demine.board.bbbv import bbbv, solved_bbbv
from demine.game.statistics import zini as zini_module
from demine.game.statistics.zini import zini


def by_the_book(layout, order, human=False):
    """The definition, with every premium counted afresh and every click made in a real game."""
    game, clicks, around, mines = demine.Game.from_layout(layout), 0, layout.grid.neighbors, layout.mines
    zeros = [cell for cell in order if cell not in mines and mines.isdisjoint(around[cell])]
    # Each zero stands for the lowest cell that opening it shows as a zero.
    units = {zero: min(set(demine.Game.from_layout(layout).open(zero)) & set(zeros)) for zero in zeros}
    units |= {c: c for c in order if c not in mines and c not in zeros and set(zeros).isdisjoint(around[c])}
    for zero in zeros if human else ():
        clicks += bool(game.open(zero))
    while not game.is_over:
        numbers, flags = game.position.numbers, game.position.flags
        premiums = {
            cell: len({units[c] for c in (cell, *around[cell]) if c in units and numbers[c] is None})
            - len(mines.intersection(around[cell]) - flags)
            - 1
            - (numbers[cell] is None)
            for cell in order
            if cell not in mines and cell not in zeros and not (human and numbers[cell] is None)
        }
        best = max(premiums, key=premiums.get, default=None)
        if best is None or premiums[best] < 0:
            clicks += bool(game.open(next(c for c in order if c in units and numbers[c] is None)))
            continue
        clicks += bool(game.open(best))
        clicks += len([game.flag(mine) for mine in mines.intersection(around[best]) - flags]) + 1
        game.chord(best)
    assert solved_bbbv(layout, game.position.codes) == bbbv(layout)
    return clicks


def by_columns(grid):
    return sorted(range(len(grid)), key=lambda cell: grid.coordinates(cell)[:2])


@given(layouts(largest=7).map(lambda layout: demine.Layout(layout.grid, sorted(layout.mines)[::2])))
def test_it_follows_the_definition_on_every_shape(layout):
    found, order = zini(layout), by_columns(layout.grid)
    assert (found.greedy, found.human) == (by_the_book(layout, order), by_the_book(layout, order, human=True))
    assert found.eight_way <= found.greedy <= bbbv(layout)


def test_eight_way_is_the_best_greedy_result_of_the_turned_and_mirrored_boards():
    rng, improved = random.Random(0), 0
    for _ in range(20):
        spots, results = rng.sample([(x, y) for x in range(12) for y in range(9)], 20), []
        width, height = 12, 9
        for turn in range(8):
            grid = demine.Grid("square", width, height)
            results.append(zini(demine.Layout(grid, [grid.cell(x, y) for x, y in spots])))
            if turn % 2:
                spots, width, height = [(y, x) for x, y in spots], height, width
            else:
                spots = [(width - 1 - x, y) for x, y in spots]
        assert {result.eight_way for result in results} == {min(result.greedy for result in results)}
        improved += results[0].eight_way < results[0].greedy
    assert improved


@pytest.mark.parametrize(("extra", "expected"), [(0, (1, 1, 1)), (1, None)])
def test_it_is_left_out_beyond_the_stated_size(extra, expected):
    assert zini(demine.Layout(demine.Grid("square", zini_module.LARGEST + extra, 1), [])) == expected
