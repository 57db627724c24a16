"""Steps a CPU second in 256 expert environments: the native vector environment beside Gymnasium's own loop.

Both replay the same actions from the same seed, and only `step` is timed. Resets count as steps, as they do
for an agent.

python3 run.py compile     sets up .venv
.venv/bin/python benchmarks/vector_speed.py
"""

import sys
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import gymnasium
import numpy as np

import demine.gym  # noqa: F401 - registers the environments
from demine.board.build import COMPILED

ENVIRONMENTS = 256
TARGET_RATIO = 8
RUNS = 5

Agent = Callable[[dict[str, Any], np.random.Generator], np.ndarray]


def any_covered(info: dict[str, Any], rng: np.random.Generator) -> np.ndarray:
    return (info["action_mask"] * (1 + rng.random(info["action_mask"].shape))).argmax(axis=1)


def safest(info: dict[str, Any], rng: np.random.Generator) -> np.ndarray:
    return (info["probabilities"] - info["action_mask"]).argmin(axis=1)


# Each with its calls a run, whether it needs labels, and whether they are on while it is timed.
AGENTS: dict[str, tuple[Agent, int, bool, bool]] = {
    "a random covered cell": (any_covered, 100, False, False),
    "the safest cell": (safest, 150, True, False),
    "the safest, with labels": (safest, 20, True, True),
}


def make(kind: str, labels: bool) -> gymnasium.vector.VectorEnv:
    return gymnasium.make_vec(
        "demine/Minesweeper-v0", ENVIRONMENTS, kind, board="expert", probabilities=labels
    )


def recorded(agent: Agent, calls: int, labels: bool) -> list[np.ndarray]:
    envs, rng, actions = make("vector_entry_point", labels), np.random.default_rng(0), []
    _, info = envs.reset(seed=0)
    for _ in range(calls):
        actions.append(agent(info, rng))
        *_, info = envs.step(actions[-1])
    return actions


def rate(envs: gymnasium.vector.VectorEnv, actions: list[np.ndarray]) -> float:
    envs.reset(seed=0)
    began = time.process_time()
    for each in actions:
        envs.step(each)
    return len(actions) * ENVIRONMENTS / (time.process_time() - began)


def main() -> int:
    print(f"{'compiled' if COMPILED else 'uncompiled'}; without labels, the target is {TARGET_RATIO} times")
    missed = False
    for name, (agent, calls, needs_labels, timed_with_labels) in AGENTS.items():
        actions = recorded(agent, calls, needs_labels)
        pair = [make(kind, timed_with_labels) for kind in ("vector_entry_point", "sync")]
        runs = [[rate(envs, actions) for envs in pair] for _ in range(RUNS)]
        native, loop = map(median, zip(*runs, strict=True))
        print(f"{name:>23}: {native:,.0f} against {loop:,.0f}, {native / loop:.1f} times", flush=True)
        missed |= native < TARGET_RATIO * loop and not timed_with_labels
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
