import subprocess
import sys

import pytest

import demine
from demine.lab.result import Standing

BEGINNER = demine.Board.parse("beginner")


def blind(position, rng):
    return rng.choice([cell for cell, number in enumerate(position.numbers) if number is None])


def test_safest_wins_about_as_often_as_published_on_expert():
    result = demine.benchmark(demine.player("safest"), demine.Board.parse("expert"), games=10_000)
    assert result.win_rate == pytest.approx(0.39, abs=0.015)  # Three standard errors.


def test_the_wins_do_not_depend_on_the_workers_or_on_how_the_player_is_called():
    safest = demine.player("safest")
    runs = [(safest, 1), (safest, 2), (lambda position: safest(position), 1)]
    results = [demine.benchmark(player, BEGINNER, games=300, seed=5, workers=n) for player, n in runs]
    assert len({(result.games, result.wins) for result in results}) == 1


def test_a_blind_player_gets_a_seeded_generator_and_its_known_odds():
    """On 2x2/1 every number is 1, so after a safe start it survives two clicks one time in three."""
    first, again = (demine.benchmark(blind, demine.Board.parse("2x2/1"), games=3000) for _ in range(2))
    assert first.wins == again.wins
    assert first.interval[0] < 1 / 3 < first.interval[1]


def test_the_interval_is_wilson_s():
    # The bounds are the roots of (rate - p)^2 = 1.96^2 p (1 - p) / games.
    assert demine.BenchmarkResult(263, 81, 0).interval == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert demine.BenchmarkResult(20, 0, 0).interval == pytest.approx((0, 0.1611), abs=5e-5)


def test_pairing_narrows_the_interval_by_the_games_that_both_win_or_lose():
    standing = Standing(games=150_000, wins=60_000, rival_wins=60_000, shared_wins=57_150)
    assert standing.difference_interval == pytest.approx((-0.001, 0.001), abs=2e-5)


@pytest.mark.parametrize(
    ("player", "options", "cause"),
    [
        (blind, {"time_limit": float("nan")}, "a time limit is above 0"),
        (lambda position: 0, {"workers": 2}, "must be picklable"),
        ("safest", {}, "a player is a function"),
        (blind, {"games": 0}, "games must be at least 1"),
    ],
)
def test_a_bad_run_is_refused_with_its_cause(player, options, cause):
    with pytest.raises(demine.DemineError, match=cause):
        demine.benchmark(player, BEGINNER, **options)


def test_importing_the_package_loads_no_front_end():
    script = "import demine, sys; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "demine" in loaded
    assert not {"starlette", "uvicorn", "pydantic", "rich", "typer", "sqlite3"}.intersection(loaded)
