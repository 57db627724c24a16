"""The built-in racers. They see only what a player sees, and take a person's time over it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from math import dist, log2
from random import Random

from demine.app.race.run import Run
from demine.board.codes import MINE
from demine.board.grid import spot_of
from demine.board.position import Position
from demine.coach.computer import Computer, Decision, think, without_flags
from demine.game.record import Move, MoveKind, Record


class Pace(StrEnum):
    GENTLE = "gentle"
    STEADY = "steady"
    QUICK = "quick"
    FIERCE = "fierce"


MS_A_MOVE = {Pace.GENTLE: 1500, Pace.STEADY: 750, Pace.QUICK: 380, Pace.FIERCE: 190}
"""For a cell beside the last one, which one number settles."""
# In moves: what each doubling of the way to a cell adds, and what a position adds that needs the solver.
REACH, THOUGHT = 0.35, 2.5
# The spread of the logarithm of the pace, between moves and between rounds.
MOVE_SPREAD, ROUND_SPREAD = 0.35, 0.1


@dataclass(frozen=True)
class Step:
    kind: MoveKind
    cell: int
    effort: float


def route_through(start: Record, survives_mines: bool) -> list[Step]:
    """The computer's clicks, to the end of the game. Where the board needs a guess, it may hit a mine."""
    run, computer, steps = Run(start, survives_mines), Computer(), []
    recorder, grid, hit = run.recorder, start.board.grid, set[int]()
    while run.is_racing:
        effort = 1.0
        while not isinstance(decision := computer.decide(recorder), Decision):
            seen = without_flags(recorder.position)
            codes = bytes(MINE if cell in hit else code for cell, code in enumerate(seen.codes))
            thought = think(Position.from_codes(seen.board, codes), recorder.prior)
            computer.learn(replace(thought, position=seen))
            effort += THOUGHT
        effort += REACH * log2(max(1, dist(spot_of(grid, recorder.last_cell), spot_of(grid, decision.cell))))
        steps.append(Step(decision.kind, decision.cell, effort))
        changed = run.click(Move(0, decision.kind, decision.cell))
        if run.mines_hit > len(hit):
            hit.update(changed)
            computer = Computer()
    return steps


def robots_game(start: Record, survives_mines: bool, route: list[Step], pace: Pace, seed: int) -> Record:
    rng, run, ms = Random(f"{pace} {seed}"), Run(start, survives_mines), 0.0
    form = MS_A_MOVE[pace] * rng.lognormvariate(0, ROUND_SPREAD)
    for step in route:
        ms += form * step.effort * rng.lognormvariate(0, MOVE_SPREAD)
        run.click(Move(round(ms), step.kind, step.cell))
    return run.recorder.record
