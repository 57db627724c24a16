"""Why a game was lost: the review's verdict on its last move, and the safe move that there was."""

from dataclasses import dataclass, replace

from demine.board.position import Position
from demine.coach.abridging import abridged
from demine.coach.easiest import distance_from, easiest_chain
from demine.coach.hints import Hint, Kind
from demine.coach.review import figures, last_move, position_before, words
from demine.coach.review.results import Grade, GradedMove, Outcome
from demine.game.game import Status
from demine.game.record import MoveKind, Record
from demine.game.replay import Replay
from demine.reason import Reason, Words, strung
from demine.solver.proofs.certainties import Certainties
from demine.solver.proofs.phrases import cell_name
from demine.solver.steps import Step


@dataclass(frozen=True)
class LossCause:
    """What is said and marked as soon as the game is lost."""

    outcome: Outcome
    headline: str
    text: Reason
    cell: int
    """Of the fatal click or chord."""
    safe: int | None
    """A cell that was provably safe."""
    better: int | None
    """A guess that was better."""


@dataclass(frozen=True)
class Loss:
    cause: LossCause
    reason: Hint
    """The proofs, if there are any, and then the review's own words."""
    position: Position
    """What the player saw before the move."""


def loss_of(record: Record) -> Loss:
    """For a game that its last move lost. It judges no other move, so it is much quicker than a review."""
    replay = Replay.of(record)
    move = last_move(replay)
    outcome, position = figures.outcome_of(Status.LOST, move), position_before(record, move)
    grid, steps, verdict = record.board.grid, _prefaced(move.preface_parts, move.steps), move.parts
    safe = move.better if move.grade is Grade.NEEDLESS_GUESS else None
    if not move.steps:
        verdict = strung([verdict, move.preface_parts], " ")
    if move.grade is Grade.MINE or move.sealed:
        distance = distance_from(position, move.cell)
        if chain := easiest_chain(Certainties(position), distance):
            safe = min(sorted(chain[-1].argument.safe), key=distance)
            preface, further = abridged(position, chain)
            steps += _prefaced(preface, tuple(step for step in further if step not in move.steps))
            verdict = strung([verdict, "Opening " + cell_name(grid, safe) + " was provably safe."], " ")
    better = None if move.grade is Grade.NEEDLESS_GUESS else move.better
    names = (None if cell is None else cell_name(grid, cell) for cell in (safe, better))
    headline = words.summary(replay, outcome, [move], move).headline
    cause = LossCause(outcome, headline, Reason.of(_in_short(move, *names)), move.cell, safe, better)
    shown = safe if better is None else better
    return Loss(cause, Hint(Kind.OVER, ("", "", "", verdict), steps=steps, move=shown), position)


def warm_up() -> None:
    """A worker that is given this imports all that `loss_of` needs."""


def _prefaced(preface: Reason, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    if not steps:
        return ()
    parts = strung([preface, steps[0].parts], " ")
    return replace(steps[0], text=parts.text, parts=parts), *steps[1:]


def _in_short(move: GradedMove, safe: Reason | None, better: Reason | None) -> Words:
    """One sentence for a small card, given the names of the other cells."""
    is_chord = move.kind is MoveKind.CHORD
    chance = words.chance(move.risk, exact=move.exact)
    guess = f"That {'chord ' if is_chord else ''}was a guess"
    guess += "" if move.risk is None else f" with a risk of {chance}"
    if move.grade is Grade.START:
        return "Nothing protected the first click."
    if move.grade is Grade.MINE:
        certain = f"That {'chord had to open' if is_chord else 'cell had to be'} a mine"
        return f"{certain}, and " + safe + " was safe." if safe else f"{certain}."
    if move.grade is Grade.NEEDLESS_GUESS:
        if safe and move.searched and move.exact and not move.cost:
            return f"{guess}. Opening " + safe + " was safe, but would not have made a win more likely."
        return f"{guess}, and " + (safe or "another cell") + " was safe."
    if better and better != safe:
        compared = f"{guess}, and " + better + f" {'was' if move.exact else 'looks'} the better bet."
        return compared + " Opening " + safe + " was safe." if safe else compared
    if safe:
        is_forced = move.grade is Grade.BEST_GUESS
        return f"{guess}. Opening " + safe + f" was safe{', but could not have settled it' * is_forced}."
    return f"{guess}, and no {'cell was provably safe' if move.exact else 'safe cell was found'}."
