"""What a run of games found, with its uncertainty."""

from dataclasses import dataclass, field, replace
from math import sqrt
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)
MOST_FAULTS = 10


@dataclass(frozen=True)
class Fault:
    """One way in which a bot forfeited: the first game in which it did, and how many there were."""

    kind: str = field(repr=False)
    message: str
    traceback: str = field(repr=False)
    game: int
    seed: int
    count: int = 1

    def __str__(self) -> str:
        return f"{self.message}, in game {self.game} (seed {self.seed})"


def merged(earlier: tuple[Fault, ...], later: tuple[Fault, ...]) -> tuple[Fault, ...]:
    """Repeats are counted, and only the first few kinds are kept."""
    kinds = {fault.kind: fault for fault in earlier}
    for fault in later:
        first = kinds.get(fault.kind)
        kinds[fault.kind] = replace(first, count=first.count + fault.count) if first else fault
    return tuple(kinds.values())[:MOST_FAULTS]


@dataclass(frozen=True)
class BenchmarkResult:
    games: int
    wins: int
    cpu_seconds: float
    forfeits: int = 0
    """These are among the games, as losses."""
    faults: tuple[Fault, ...] = ()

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
    forfeits: int = 0
    faults: tuple[Fault, ...] = ()
    rival_forfeits: int = 0
    rival_faults: tuple[Fault, ...] = ()
    seconds: float = 0.0
    """On the clock, summed over the workers."""
    wasted_seconds: float = 0.0
    """Those of the games after which the player had to be started again."""
    batched_games: int = 0
    results: str = field(default="", repr=False)
    """If they are noted, 1 for each game that the player won and 0 for each other, in order."""

    def __add__(self, other: "Standing") -> "Standing":
        return replace(
            Standing(**{name: value + getattr(other, name) for name, value in vars(self).items()}),
            faults=merged(self.faults, other.faults),
            rival_faults=merged(self.rival_faults, other.rival_faults),
        )

    @property
    def result(self) -> BenchmarkResult:
        return BenchmarkResult(self.games, self.wins, self.cpu_seconds, self.forfeits, self.faults)

    @property
    def rival_result(self) -> BenchmarkResult:
        return BenchmarkResult(
            self.games, self.rival_wins, self.rival_cpu_seconds, self.rival_forfeits, self.rival_faults
        )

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
