"""Steps a CPU second on expert through `gymnasium.make`, with the resets and the agent's own time.

python3 run.py compile     sets up .venv
.venv/bin/python benchmarks/gym_speed.py
"""

import sys
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import gymnasium

import demine.gym  # noqa: F401 - registers the environment
from demine.board.build import COMPILED

TARGET = 20_000
RUNS = 5

Agent = Callable[[gymnasium.Space, dict[str, Any]], Any]

# Each with its steps a run, and whether it asks for probabilities, for which there is no target.
AGENTS: dict[str, tuple[Agent, int, bool]] = {
    "random": (lambda space, info: space.sample(), 10_000, False),
    "random, masked": (lambda space, info: space.sample(info["action_mask"]), 10_000, False),
    "first covered cell": (lambda space, info: info["action_mask"].argmax(), 10_000, False),
    "safest, by the labels": (
        lambda _, info: (info["probabilities"] - info["action_mask"]).argmin(),
        2_000,
        True,
    ),
}


def run(agent: Agent, steps: int, probabilities: bool, seed: int) -> tuple[float, float]:
    """Steps a second, and steps an episode."""
    env = gymnasium.make("demine/Minesweeper-v0", board="expert", probabilities=probabilities)
    space, episodes = env.action_space, 1
    space.seed(seed)
    began = time.process_time()
    _, info = env.reset(seed=seed)
    for _ in range(steps):
        _, _, terminated, truncated, info = env.step(agent(space, info))
        if terminated or truncated:
            _, info = env.reset()
            episodes += 1
    return steps / (time.process_time() - began), steps / episodes


def main() -> int:
    print(f"expert, {'compiled' if COMPILED else 'uncompiled'}; the target is {TARGET:,} steps a second")
    missed = False
    for name, (agent, steps, probabilities) in AGENTS.items():
        rates, lengths = zip(*(run(agent, steps, probabilities, seed) for seed in range(RUNS)), strict=True)
        print(
            f"{name:>21}: a median of {median(rates):,.0f} (slowest of {RUNS} {min(rates):,.0f}), "
            f"{median(lengths):.1f} steps an episode",
            flush=True,
        )
        missed |= median(rates) < TARGET and not probabilities
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
