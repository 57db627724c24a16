"""Trains a network of the kind that `deep` uses, by self-play. Needs NumPy.

    .venv/bin/python tools/fit_valuation.py OUTPUT.json [--rounds N] [--games N]

This does not reproduce the weights in src/demine/players/valuation.json, and it has been tried only at a
small size. To play with a new network, copy it over that file, and judge it by `demine bench --against`.

`strong` plays, now and then trying another candidate, until the exact endgame gives an exact label. Each
round plays new games, and trains on those of the last few rounds.
"""

import argparse
import json
import random
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from pathlib import Path

import numpy as np
from rich.progress import track
from valuation.network import Network
from valuation.recording import Record, Recorder
from valuation.training import train_once

import demine
from demine.lab.match import Match, game_seed
from demine.players.features import Features
from demine.players.fifty_fifty import LongTermRisk
from demine.players.first_cell import first_cell
from demine.players.self_play import SelfPlay
from demine.players.strong import Strong
from demine.solver.knowledge import NOWHERE

# Seeds from here on are for fitting; figures are reported on small ones.
FIRST_SEED = 1_000
ROUNDS = 20
ROUNDS_KEPT = 4
GAMES_A_BATCH = 2_000
BATCHES_A_ROUND = {
    ("expert", "safe"): 28,
    ("expert", "opening"): 1,
    **{(board, "safe"): 1 for board in ("intermediate", "9x9/16", "16x16/56", "torus:20x16/64")},
    **{(board, "safe"): 1 for board in ("hex:20x16/64", "triangle:26x12/56")},
}
EXPLORATION = 0.3
LEARNING_RATE = 0.004
# The share of a later label's surprise that an earlier one takes on. It falls from 1 to this.
LEAST_CARRIED = 0.7


def play(
    strong: Strong, game: SelfPlay, cell: int, rng: random.Random
) -> tuple[list[tuple[int, int]], float | None]:
    """Each guess as the best cell and the one played, and the exact value after the last, if it was safe."""
    guesses: list[tuple[int, int]] = []
    knowledge = game.solver.knowledge
    while game.open(cell):
        odds = game.next_guess()
        if odds is None or strong.exact.for_board(knowledge, odds) != NOWHERE:
            return guesses, 1.0 if odds is None else strong.exact.win_chance
        cell = best = strong.guess(game.solver, odds)
        if rng.random() < EXPLORATION:
            long_term = LongTermRisk(game.solver, odds, odds.by_cell(knowledge), strong.swaps)
            cell = rng.choice([best, *strong.leaders(game.solver, odds, long_term, 6, 0.07).cells])
        guesses.append((best, cell))
    return guesses, None


def record_batch(seed: int, kind: tuple[str, str], games: int) -> Record:
    match = Match("strong", demine.Board.parse(kind[0]), seed, demine.FirstClick(kind[1]))
    strong, start, rng = Strong(match.board), first_cell(match.board, match.first_click), random.Random(seed)
    recorder = Recorder(Features(match.board.grid.neighbors.steps, strong.swaps))
    for number in range(games):
        game, again = (match.self_play(game_seed(seed, number), start) for _ in range(2))
        recorder.add_game(again, start, *play(strong, game, start, rng))
    return recorder.record()


def fitted(rounds: int, games: int) -> Network:
    """`games` is the size of one batch."""
    rng, seeds, network = np.random.default_rng(0), count(FIRST_SEED), None
    kinds = [kind for kind, batches in BATCHES_A_ROUND.items() for _ in range(batches)]
    batches: deque[Record] = deque(maxlen=ROUNDS_KEPT * len(kinds))
    rates = [LEARNING_RATE * (1 - done / rounds) ** 1.5 for done in range(rounds + 1)]
    with ProcessPoolExecutor() as pool:
        for done in track(range(rounds), "Fitting"):
            batches.extend(pool.map(partial(record_batch, games=games), islice(seeds, len(kinds)), kinds))
            record = Record.joined(list(batches))
            network = network or Network(record.rows, rng)
            train_once(
                network, record, max(LEAST_CARRIED, 1 - done / 10), (rates[done], rates[done + 1]), rng
            )
    assert network is not None
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("output", type=Path, help="the file to write the weights to")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    batches = sum(BATCHES_A_ROUND.values())
    parser.add_argument(
        "--games", type=int, default=GAMES_A_BATCH, help=f"in each of a round's {batches} batches"
    )
    options = parser.parse_args()
    if min(options.rounds, options.games) < 1:
        parser.error("there must be at least one round and one game")
    # A path that cannot be written should fail now, and not after the training.
    options.output.touch()
    weights = fitted(options.rounds, options.games).exported()
    options.output.write_text(json.dumps(weights, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
