import random
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from functools import cache
from hashlib import sha256
from itertools import product

import pytest

from demine.errors import RefusedMoveError
from demine.relatives.vines import ground
from demine.relatives.vines.folk import Gardener
from demine.relatives.vines.ground import Ground, around, sown
from demine.relatives.vines.world import World

sown_once = cache(sown)


class Plot:
    """A world whose changes are kept in a dictionary, and whose cells are read from there."""

    def __init__(self, seed=1):
        self.seed, self.saved, self.events = seed, {}, []
        self.world = World(seed, Ground(seed, self.saved.get))
        self.ann, self.bob, self.cat = (self.world.players.setdefault(n, Gardener(n)) for n in (1, 2, 3))

    def save(self):
        changes = self.world.take_changes()
        self.saved |= {key: bytes(cells) for key, cells in changes.chunks.items()}
        self.events += changes.events

    def __getitem__(self, spot):
        (column, x), (row, y) = divmod(spot[0], 16), divmod(spot[1], 16)
        return chr((self.saved.get((column, row)) or sown_once(self.seed, (column, row)))[16 * y + x])

    def count(self, spot):
        return sum(self[near] in "*x" for near in around(spot))

    def find(self, cell, count=None):
        spots = ((x, y) for x in range(0, 9000, 9) for y in (0, 30))
        return (spot for spot in spots if self[spot] == cell and count in (None, self.count(spot)))

    def wait(self, turns):
        self.events.clear()
        for _ in range(turns):
            self.world.advance()
        self.save()
        return [event.kind for event in self.events]

    def race(self, player, cell="*", rabbit_wins=False):
        """Plant a flag whose race will go that way."""
        for spot in self.find(cell):
            self.world.flag(player, spot)
            if self.world.errands[spot].rabbit_wins == rabbit_wins:
                self.save()
                return self.world.errands[spot]
            self.world.flag(player, spot)
        raise AssertionError("no such race")


def square(middle, reach):
    return list(product(*(range(at - reach, at + reach + 1) for at in middle)))


def test_the_field_is_sown_at_13_percent_and_always_alike():
    cells = b"".join(sown(5, chunk) for chunk in square((0, 10**12), 7))
    assert cells.count(b"*") / len(cells) == pytest.approx(0.13, abs=0.005)
    assert sha256(cells).hexdigest()[:16] == "c51a114daf831fe7"
    assert sown(5, (1, 23)) not in (sown(5, (12, 3)), sown(6, (1, 23)))


def test_a_zero_clears_what_a_plain_flood_does_within_reach():
    plot, cut_short = Plot(), 0
    for spot in [spot for spot in plot.find(".", 0) if spot[0] % 36 == 0][:25]:
        if plot[spot] != ".":
            continue
        reach = {near for near in square(spot, 12) if plot[near] == "."}
        expected = [spot]
        for hole in expected:
            expected += [n for n in around(hole) if not plot.count(hole) and n in reach and n not in expected]
        points = plot.ann.points
        plot.world.dig(plot.ann, spot)
        plot.save()
        assert {near for near in reach if plot[near] != "."} == set(expected)
        assert plot.ann.points == points + 1
        cut_short += any(plot[hole] == "0" and plot[n] == "." for hole in expected for n in around(hole))
    assert cut_short


@pytest.mark.parametrize("seed", range(2))
def test_numbers_stay_true_and_seeds_and_flags_are_all_accounted_for(seed, monkeypatch):
    monkeypatch.setattr(ground, "KEPT_CHUNKS", 3)
    plot, rng, area = Plot(seed), random.Random(seed), square((0, 0), 25)
    world = plot.world
    seeds = sum(plot[spot] == "*" for spot in area)
    for player in world.players.values():
        player.points = 10_000
    for _ in range(40):
        for _ in range(12):
            player, spot = rng.choice([plot.ann, plot.bob]), (rng.randint(-11, 11), rng.randint(-11, 11))
            moves = [world.dig, world.flag] if plot[spot] == "*" else [world.dig] * 9 + [world.flag]
            with suppress(RefusedMoveError):
                rng.choice([*moves, world.chord, world.inspect])(player, spot)
                world.throw_carrot(player, None)
            plot.save()
        world.advance()
        plot.save()
        cells = {spot: plot[spot] for spot in area}
        buried = [spot for spot, cell in cells.items() if cell in "*x"]
        counts = Counter(near for spot in buried for near in around(spot))
        assert all(int(cell) == counts[spot] for spot, cell in cells.items() if cell.isdigit())
        assert len(buried) == seeds
        assert all(cells[spot] in (".*" if each.is_flag else "x") for spot, each in world.errands.items())
        lost = sum(event.kind in ("eaten", "bare") for event in plot.events)
        planted = sum(errand.is_flag for errand in world.errands.values())
        assert plot.ann.flags + plot.bob.flags + planted + lost == 20
        assert len(world.ground._chunks) <= 3
    assert {"harvested", "tidied", "bare"} <= {event.kind for event in plot.events}


@pytest.mark.parametrize(("before", "after"), [(25, 15), (4, 0)])
def test_a_dug_seed_costs_ten_and_is_tidied_away(before, after):
    plot = Plot()
    spot = next(plot.find("*"))
    for near in square(spot, 5):
        if plot[near] == ".":
            plot.world.dig(plot.bob, near)
    plot.ann.points = before
    plot.world.dig(plot.ann, spot)
    plot.save()
    assert (plot.ann.points, plot[spot]) == (after, "x")
    holes = {near for near in square(spot, 5) if plot[near].isdigit()}
    assert plot.wait(5) == ["tidied"]
    assert {near for near in square(spot, 5) if plot[near].isdigit()} == holes - set(square(spot, 3))
    assert plot[spot] == "."


def test_a_harvest_pays_by_level_and_half_to_those_at_work_nearby():
    plot, pays = Plot(), set()
    for _ in range(120):
        plot.ann.harvests = 2
        errand = plot.race(plot.ann)
        x, y = errand.spot
        plot.world.inspect(plot.bob, (x + 12, y - 12))
        plot.world.inspect(plot.cat, (x + 13, y))
        before = plot.ann.points, plot.bob.points
        assert "harvested" not in plot.wait(max(map(abs, errand.farmer)) - 1)
        assert {"harvested", "level"} <= set(plot.wait(1))
        pays.add(pay := plot.ann.points - before[0])
        assert (plot.bob.points - before[1], plot.cat.points, plot.ann.flags) == (pay // 2, 0, 10)
    assert pays == set(range(3, 13))


def test_an_idle_neighbour_is_not_paid():
    plot = Plot()
    plot.bob.worked, plot.ann.harvests = -60, 50
    plot.bob.x, plot.bob.y = plot.race(plot.ann).spot
    assert "harvested" in plot.wait(9)
    assert plot.bob.points == 0


def test_levels_rise_ever_more_slowly_to_99():
    levels = [Gardener(1, harvests=harvests).level for harvests in (0, 1, 10, 11, 12, 529, 530, 10**6)]
    assert levels == [1, 2, 11, 11, 12, 98, 99, 99]


@pytest.mark.parametrize(("cell", "rabbit_wins", "ending"), [(".", False, "bare"), ("*", True, "eaten")])
def test_a_flag_is_lost_to_a_rabbit_or_on_bare_ground(cell, rabbit_wins, ending):
    plot = Plot()
    errand = plot.race(plot.ann, cell, rabbit_wins)
    assert plot.wait(12) == [ending]
    assert (plot.ann.flags, plot.ann.points, plot[errand.spot]) == (9, 0, cell)
    plot.ann.points = 53
    plot.world.buy_flag(plot.ann)
    assert (plot.ann.flags, plot.ann.points) == (10, 3)


def test_a_carrot_saves_a_flag_but_planting_again_does_not():
    plot = Plot()
    errand = plot.race(plot.ann, rabbit_wins=True)
    plot.world.flag(plot.ann, errand.spot)
    plot.world.flag(plot.ann, errand.spot)
    assert plot.world.errands[errand.spot] == errand
    plot.world.throw_carrot(plot.bob, errand.spot)
    assert plot.bob.roots == 2
    assert "harvested" in plot.wait(9)


def test_a_chord_needs_every_seed_flagged():
    plot = Plot()
    spot = next(plot.find(".", 1))
    for _ in range(2):
        plot.world.dig(plot.ann, spot)
        plot.world.chord(plot.ann, spot)
    assert plot.ann.points == 1
    plot.world.flag(plot.ann, next(near for near in around(spot) if plot[near] == "*"))
    plot.world.chord(plot.ann, spot)
    plot.save()
    assert [plot[near] for near in around(spot) if not plot[near].isdigit()] == ["*"]


def test_an_inspection_is_slow_true_and_works_half_the_time():
    plot, findings = Plot(), Counter()
    for spot in square((0, 0), 9):
        plot.world.inspect(plot.ann, spot)
        assert plot.wait(3) == []
        (finding,) = plot.wait(1)
        assert finding in ("unsure", "seed" if plot[spot] == "*" else "empty")
        findings[finding] += 1
    assert findings["seed"]
    assert findings["unsure"] / findings.total() == pytest.approx(0.5, abs=0.08)
    plot.world.inspect(plot.ann, (0, 0))
    plot.world.chord(plot.ann, (1, 1))
    assert plot.wait(9) == []


def test_a_refused_move_changes_nothing():
    plot = Plot()
    world, errand = plot.world, plot.race(plot.ann, rabbit_wins=True)
    plot.wait(3)
    plot.ann.roots, plot.bob.flags, plot.cat.roots, plot.bob.points = 0, 0, 10, 4
    before = deepcopy((world.players, world.errands))
    for words, move, *arguments in [
        ("too late", world.flag, plot.ann, errand.spot),
        ("no flag left", world.flag, plot.bob, (5, 5)),
        ("no carrot", world.throw_carrot, plot.ann, None),
        ("no rabbit", world.throw_carrot, plot.bob, None),
        ("all 10 flags", world.buy_flag, plot.ann),
        ("costs 50 points, and you have 4", world.buy_flag, plot.bob),
        ("costs 5 points", world.buy_carrot, plot.bob),
        ("more than 10 carrots", world.buy_carrot, plot.cat),
    ]:
        with pytest.raises(RefusedMoveError, match=words):
            move(*arguments)
    assert (world.players, world.errands) == before
    assert not world.take_changes().chunks
