"""What a run of games found, with its uncertainty."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class BenchmarkResult:
    games: int
    wins: int
    cpu_seconds: float

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate."""
        rate, pull = self.win_rate, Z_95**2 / self.games
        centre = (rate + pull / 2) / (1 + pull)
        half = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
        return (centre - half if self.wins else 0.0), (centre + half if self.wins < self.games else 1.0)

    @property
    def cpu_ms_per_game(self) -> float:
        return 1000 * self.cpu_seconds / self.games


@dataclass(frozen=True)
class Standing:
    """The games played so far by one player or, on the same boards, by two."""

    games: int = 0
    wins: int = 0
    cpu_seconds: float = 0.0
    rival_wins: int = 0
    rival_cpu_seconds: float = 0.0
    shared_wins: int = 0

    def __add__(self, other: "Standing") -> "Standing":
        return Standing(**{name: value + getattr(other, name) for name, value in vars(self).items()})

    @property
    def result(self) -> BenchmarkResult:
        return BenchmarkResult(self.games, self.wins, self.cpu_seconds)

    @property
    def rival_result(self) -> BenchmarkResult:
        return BenchmarkResult(self.games, self.rival_wins, self.rival_cpu_seconds)

    @property
    def difference(self) -> float:
        return (self.wins - self.rival_wins) / self.games

    @property
    def difference_interval(self) -> tuple[float, float]:
        """The 95% interval for paired proportions, with Bonett and Price's extra game won by each alone."""
        games = self.games + 2
        ahead, behind = ((wins - self.shared_wins + 1) / games for wins in (self.wins, self.rival_wins))
        half = Z_95 * sqrt((ahead + behind - (ahead - behind) ** 2) / games)
        return max(ahead - behind - half, -1.0), min(ahead - behind + half, 1.0)
