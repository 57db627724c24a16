"""Places and points. Those who tie share the higher place."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from msgspec import Struct

from demine.app.race.run import RunOutcome
from demine.storage.races import RunResult


class Finish(Struct, array_like=True, frozen=True):
    racer: int
    place: int
    points: int
    outcome: RunOutcome
    ms: int
    """With the time that the mines cost."""
    mines_hit: int
    percent: int


class RaceStanding(Struct, array_like=True, frozen=True):
    racer: int
    place: int
    points: int


def _places(keys: Mapping[int, tuple[int, ...]]) -> dict[int, int]:
    """The best first, which has the lowest key."""
    ordered = sorted(keys.values())
    return {racer: 1 + bisect_left(ordered, keys[racer]) for racer in sorted(keys, key=keys.__getitem__)}


def finishes_of(results: Mapping[int, RunResult], mine_ms: int) -> list[Finish]:
    """Those who cleared the board, by their times, and then the rest by how far they came."""
    took_part = {racer: run for racer, run in results.items() if run.outcome != RunOutcome.ABSENT}
    times = {racer: run.ms + mine_ms * run.mines_hit for racer, run in took_part.items()}
    keys = {
        racer: (0, times[racer]) if run.outcome == RunOutcome.CLEARED else (1, -run.percent, run.mines_hit)
        for racer, run in took_part.items()
    }
    finishes = []
    for racer, place in _places(keys).items():
        run, points = took_part[racer], len(took_part) + 1 - place
        outcome = RunOutcome(run.outcome)
        finishes.append(Finish(racer, place, points, outcome, times[racer], run.mines_hit, run.percent))
    return finishes


def standings_of(rounds: Sequence[Sequence[Finish]]) -> list[RaceStanding]:
    """By points, then by the boards cleared, and then by the time that those took."""
    keys: dict[int, tuple[int, ...]] = {}
    for finish in (finish for finishes in rounds for finish in finishes):
        is_cleared = finish.outcome is RunOutcome.CLEARED
        points, cleared, ms = keys.get(finish.racer, (0, 0, 0))
        keys[finish.racer] = points - finish.points, cleared - is_cleared, ms + is_cleared * finish.ms
    return [RaceStanding(racer, place, -keys[racer][0]) for racer, place in _places(keys).items()]
