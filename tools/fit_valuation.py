"""Fits the leaf value of `deep` by self-play, and writes src/demine/players/valuation.json. Needs NumPy.

    .venv/bin/python tools/fit_valuation.py

`strong` plays, now and then trying another candidate, until the exact endgame gives an exact label. The
position after each click is labelled with the value of the next click, averaged over everything that it
could show. So no label depends on whether a guess happened to hit a mine, which is most of the noise.
"""

import json
import random
from array import array
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

import numpy as np
from rich.progress import track

import demine
from demine.lab.match import Match, game_seed
from demine.players.features import FEATURE_COUNT, Features
from demine.players.fifty_fifty import LongTermRisk
from demine.players.first_cell import first_cell
from demine.players.fitted import VALUATION_FILE
from demine.players.lookahead import Outcomes
from demine.players.outlook import Outlook
from demine.players.self_play import SelfPlay
from demine.players.strong import Strong
from demine.solver.knowledge import NOWHERE
from demine.solver.odds import Odds

# Seeds from here on are for fitting; figures are reported on small ones.
FIRST_SEED = 1_000
GAMES_A_BATCH = 2_500
BATCHES = {
    ("expert", "safe"): 80,
    ("expert", "opening"): 8,
    **{(board, "safe"): 3 for board in ("intermediate", "9x9/16", "16x16/56", "torus:20x16/64")},
    **{(board, "safe"): 3 for board in ("hex:20x16/64", "triangle:26x12/56")},
}
EXPLORATION = 0.3
FEW_FREE_CELLS = 3
MOST_FREE_CLICKS = 8
# A label that is a mean over one click's outcomes is far less noisy than one from a long run of free cells.
TRUST_IN_A_MEAN = 8.0
UNITS = 32
EPOCHS = 50
BATCH_SIZE = 1024
LEARNING_RATE = 0.004
WEIGHT_DECAY = 0.01


@dataclass
class Clicks:
    """The recorded clicks of many games, in order of play, and the positions that they could lead to."""

    features: np.ndarray
    """One row a position."""
    chance: np.ndarray
    """Of each position, given its click; 0 for those of an exploring move."""
    owner: np.ndarray
    """Each position's click."""
    reached: np.ndarray
    """For each click, the position that came of it, or -1."""
    ending: np.ndarray
    """For each click, the exact value of what followed, or NaN where another recorded click did."""
    trust: np.ndarray
    """For each click, the weight of the label of the position that it reached."""

    @classmethod
    def joined(cls, parts: list["Clicks"]) -> "Clicks":
        clicks = positions = 0
        for part in parts:
            part.owner += clicks
            part.reached[part.reached >= 0] += positions
            clicks, positions = clicks + len(part.reached), positions + len(part.owner)
        return cls(*(np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])))

    def labels(self, values: np.ndarray) -> np.ndarray:
        """For each position that was reached, the mean value after the next recorded click."""
        expected = np.bincount(self.owner, self.chance * values, len(self.reached))
        labels = np.where(np.isnan(self.ending), np.roll(expected, -1), self.ending)
        return labels[self.reached >= 0].astype(np.float32)


class Recorder:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.strong = Strong(match.board)
        self.features = Features(match.board.grid.neighbors.steps, self.strong.swaps)
        self.start = first_cell(match.board, match.first_click)
        self.rng = random.Random(match.seed)
        self.rows = array("f")
        self.chances, self.owners, self.reached, self.endings, self.trust = [], [], [], [], []

    def play(self, number: int) -> None:
        strong = self.strong
        start = cell = self.start
        game = self.match.self_play(game_seed(self.match.seed, number), start)
        knowledge = game.solver.knowledge
        while game.open(cell):
            odds = game.next_guess()
            if odds is None or strong.exact.for_board(knowledge, odds) != NOWHERE:
                if cell != start:
                    self.endings[-1] = 1.0 if odds is None else strong.exact.win_chance
                return
            cell = best = strong.guess(game.solver, odds)
            if self.rng.random() < EXPLORATION:
                long_term = LongTermRisk(game.solver, odds, odds.by_cell(knowledge), strong.swaps)
                cell = self.rng.choice([best, *strong.leaders(game.solver, odds, long_term, 6, 0.07).cells])
            self.record(game, odds, best, cell)

    def record(self, game: SelfPlay, odds: Odds, best: int, cell: int) -> None:
        """A guess, and then the free cells that it leaves, one by one, for as long as they are few."""
        solver, knowledge = game.solver, game.solver.knowledge
        since = knowledge.moment()
        for _ in range(MOST_FREE_CLICKS):
            self._record_click(game, odds, best, cell, since)
            if self.reached[-1] < 0:
                break
            odds = solver.suppose(odds, cell, game.contents[cell])
            outlook = Outlook(knowledge, odds, since)
            if len(outlook.free) > FEW_FREE_CELLS:
                break
            self.trust[-1] = TRUST_IN_A_MEAN
            if not len(outlook.free):
                break
            self.features.describe(knowledge, outlook)
            cell = best = max(sorted(outlook.free), key=lambda free: self.features.promise(knowledge, free))
        else:
            self.trust[-1] = 1.0
        knowledge.return_to(since)

    def _record_click(self, game: SelfPlay, odds: Odds, best: int, cell: int, since: int) -> None:
        self.reached.append(-1)
        self.endings.append(np.nan)
        self.trust.append(1.0)
        for tried in {best, cell}:
            outcomes = Outcomes(game.solver, odds, tried, 1.0, since)
            while (outlook := outcomes.next()) is not None:
                is_true = tried == cell and outcomes.number - 1 == game.contents[cell]
                if is_true:
                    self.reached[-1] = len(self.owners)
                if is_true or tried == best:
                    self.features.describe(game.solver.knowledge, outlook)
                    self.rows.extend(self.features.values)
                    self.chances.append(outcomes.chance if tried == best else 0.0)
                    self.owners.append(len(self.reached) - 1)


def play_batch(job: tuple[int, tuple[str, str]]) -> Clicks:
    seed, (board, first_click) = job
    recorder = Recorder(Match("strong", demine.Board.parse(board), seed, demine.FirstClick(first_click)))
    for number in range(GAMES_A_BATCH):
        recorder.play(number)
    columns = recorder.chances, recorder.owners, recorder.reached, recorder.endings, recorder.trust
    return Clicks(np.array(recorder.rows).reshape(-1, FEATURE_COUNT), *map(np.array, columns))


class Network:
    """Column 0 of `inputs` is the plain unit. It is trained by Adam, on features scaled to unit variance."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.inputs = rng.normal(0, 0.1, (FEATURE_COUNT + 1, UNITS + 1)).astype(np.float32)
        self.inputs[:, 0] = 0
        self.inputs[-1, 0] = -0.8
        self.outputs = rng.normal(0, 0.01, UNITS).astype(np.float32)
        self.moments = [[np.zeros_like(each), np.zeros_like(each)] for each in (self.inputs, self.outputs)]

    def forward(self, features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        sums = features @ self.inputs
        active = np.maximum(sums[:, 1:], 0)
        return active, np.exp(np.minimum(sums[:, 0] + active @ self.outputs, 0.5))

    def step(self, features: np.ndarray, labels: np.ndarray, trust: np.ndarray, rate: float) -> None:
        active, values = self.forward(features)
        # The Poisson loss, whose best fit is the mean label.
        error = (values - labels) * trust / len(labels)
        blame = np.column_stack([error, np.outer(error, self.outputs) * (active > 0)])
        gradients = features.T @ blame, active.T @ error
        for weights, gradient, moments in zip(
            (self.inputs, self.outputs), gradients, self.moments, strict=True
        ):
            moments[0] += 0.1 * (gradient - moments[0])
            moments[1] += 0.005 * (gradient**2 - moments[1])
            weights -= rate * (moments[0] / (np.sqrt(moments[1]) + 1e-8) + WEIGHT_DECAY * weights)


def fit(clicks: Clicks) -> dict[str, object]:
    rng = np.random.default_rng(0)
    mean, spread = clicks.features.mean(0, dtype=float), clicks.features[::16].std(0, dtype=float) + 1e-6
    scaled = np.ones((len(clicks.features), FEATURE_COUNT + 1), np.float32)
    scaled[:, :-1] = (clicks.features - mean.astype(np.float32)) / spread.astype(np.float32)
    survived = clicks.reached >= 0
    features, trust = scaled[clicks.reached[survived]], clicks.trust[survived].astype(np.float32)
    network = Network(rng)
    for epoch in track(range(EPOCHS), "Fitting"):
        values = np.concatenate([network.forward(part)[1] for part in np.array_split(scaled, 1000)])
        labels = clicks.labels(np.minimum(values, 1))
        rate = LEARNING_RATE * (1 - epoch / EPOCHS) ** 2
        for batch in np.array_split(rng.permutation(len(labels)), len(labels) // BATCH_SIZE):
            network.step(features[batch], labels[batch], trust[batch], rate)
    errors = network.forward(features)[1] - labels
    for kind, chosen in ("means", trust > 1), ("single runs", trust == 1):
        print(f"{chosen.sum():,} positions labelled by {kind}: error {errors[chosen].std():.4f}")
    weights = network.inputs[:-1] / spread[:, None]
    units = np.vstack([weights, network.inputs[-1] - mean @ weights]).T.round(5).tolist()
    return {"plain": units[0], "units": units[1:], "outputs": network.outputs.astype(float).round(5).tolist()}


def main() -> None:
    jobs = list(enumerate((kind for kind, count in BATCHES.items() for _ in range(count)), FIRST_SEED))
    with ProcessPoolExecutor() as pool:
        parts = list(track(pool.map(play_batch, jobs), "Playing", len(jobs)))
    VALUATION_FILE.write_text(json.dumps(fit(Clicks.joined(parts)), separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
