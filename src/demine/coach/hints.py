"""A hint in stages, each of which gives away a little more."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import SupportsIndex, TypedDict

from demine.board.checks import whole_number
from demine.board.codes import COVERED, FLAG, MAX_NUMBER
from demine.board.first_click import FirstClick
from demine.board.position import Position
from demine.coach.abridging import abridged
from demine.coach.easiest import distance_from, easiest_chain
from demine.errors import DemineError
from demine.game.modes import Mode, redraws
from demine.players import DEFAULT_PLAYER, player
from demine.players.best_guess import hinted_guess
from demine.reason import NO_REASON, Reason, Words, strung
from demine.solver.analysis import Analysis
from demine.solver.prior import UNIFORM, Prior, reweighed
from demine.solver.proofs import chain_to
from demine.solver.proofs.arguments import Deduction
from demine.solver.proofs.certainties import Certainties
from demine.solver.proofs.phrases import Phrases, cell_name, percent
from demine.solver.steps import Group, Step, Technique

STAGES = 4
WHERE, WHY, MOVE = 2, 3, 4
MOST_FLAGS_COMPARED = 4
WHAT_IT_TAKES = {
    Technique.ONE_NUMBER: "One number at a time is enough.",
    Technique.TWO_NUMBERS: "Compare two numbers that share covered cells.",
    Technique.SEVERAL_NUMBERS: "It takes several numbers together.",
    Technique.MINE_TOTAL: "Count the mines that are left.",
}


class Kind(StrEnum):
    SAFE = "safe"
    GUESS = "guess"
    WRONG_FLAG = "wrong-flag"
    START = "start"
    OVER = "over"


class HintStage(TypedDict):
    stage: int
    stages: int
    last: bool
    kind: Kind
    text: str
    parts: Reason
    region: list[int]
    clues: list[int]
    safe: list[int]
    mines: list[int]
    groups: list[Group]
    preface: Reason
    steps: list[Step]
    wrong_flags: list[int]
    move: int | None
    risk: float | None
    exact: bool


@dataclass(frozen=True)
class Hint:
    kind: Kind
    words: tuple[Words, ...]
    """One for each stage."""
    region: tuple[int, ...] = ()
    steps: tuple[Step, ...] = ()
    """The steps that the reason tells."""
    move: int | None = None
    risk: float | None = None
    exact: bool = True
    preface: Reason = NO_REASON
    """What the reason says of the steps that it leaves out."""

    def stage(self, number: int) -> HintStage:
        """What to show at a stage from 1 to STAGES, and nothing that a later one gives away."""
        if not 1 <= whole_number(number, "a hint's stage", DemineError) <= STAGES:
            raise DemineError(f"a hint has stages 1 to {STAGES}, not {number}")
        last = number >= len(self.words)
        steps = self.steps if number >= WHY else ()
        parts = Reason.of(self.words[min(number, len(self.words)) - 1])
        return {
            "stage": number,
            "stages": STAGES,
            "last": last,
            "kind": self.kind,
            "text": parts.text,
            "parts": parts,
            "region": list(self.region) if number >= WHERE else [],
            "clues": sorted({cell for step in steps for cell in step.clues}),
            "safe": sorted(cell for step in steps for cell in step.safe),
            "mines": sorted(cell for step in steps for cell in step.mines),
            "groups": list(steps[-1].groups) if steps else [],
            "preface": self.preface if steps else NO_REASON,
            "steps": list(steps),
            "wrong_flags": [self.move or 0] if self.kind is Kind.WRONG_FLAG and number >= WHY else [],
            "move": self.move if last else None,
            "risk": self.risk if last else None,
            "exact": self.exact,
        }


def hint(
    position: Position, near: SupportsIndex | None = None, *, lost: bool = False, prior: Prior = UNIFORM
) -> Hint:
    """The easiest safe move near a cell, a wrong flag, or else the best guess. No flag is trusted.

    A position cannot tell a mine that was given from one that went off, so `lost` says which.
    """
    if lost:
        return Hint(Kind.OVER, ("The game is over: a mine went off.",))
    found = _find(position, near, prior)
    return replace(found, risk=None) if prior.no_guess else found


def hint_in_game(position: Position, near: int, prior: Prior, mode: Mode, start: int | None) -> Hint:
    """The same, with what the mode promises. `start` is the marked cell, while nothing is open."""
    if start is not None:
        risk = None if prior.no_guess else 0.0
        return Hint(Kind.START, ("Start on the marked cell. It is safe.",), move=start, risk=risk)
    found = hint(position, near, prior=prior)
    if found.kind is Kind.GUESS and found.exact and redraws(mode):
        first, *middle, last = found.words
        spared = " In this mode a guess that is forced never kills."
        return replace(found, words=(first + spared, *middle, last + spared))
    return found


def _find(position: Position, near: SupportsIndex | None, prior: Prior) -> Hint:
    certain = Certainties(position)
    analysis, codes = certain.analysis, position.codes
    distance = distance_from(position, near)
    if position.first_click is not FirstClick.ANY and min(codes) >= COVERED:
        move = player(DEFAULT_PLAYER)(position)
        place = cell_name(position.board.grid, move)
        words = "The first click is always safe. A good place to start is " + place + "."
        return Hint(Kind.START, (words,), move=move, risk=0.0)
    if wrong := sorted((cell for cell in analysis.safe if codes[cell] == FLAG), key=distance):
        nearest = [cell for cell in wrong if cell not in certain.by_total][:MOST_FLAGS_COMPARED] or wrong[:1]
        chains = [(chain, cell) for cell in nearest if (chain := chain_to(certain, cell))]
        if chains:
            return _proven(position, *min(chains, key=lambda each: _effort(each[0])), len(wrong))
    if chain := easiest_chain(certain, distance):
        return _proven(position, chain, min(sorted(chain[-1].argument.safe), key=distance), 0)
    if all(chance in (None, 1.0) for chance in analysis.probabilities):
        return Hint(Kind.OVER, ("Every safe cell is open.",))
    if prior.no_guess:
        text = "No safe cell was found. A no-guess board has no odds to choose a guess by."
        return Hint(Kind.GUESS, (text,), exact=analysis.exact)
    return _guess(position, analysis, prior)


def _effort(chain: list[Deduction]) -> tuple[bool, int, int]:
    return any(each.uses_total() for each in chain), max(len(each.needs) for each in chain), len(chain)


def _proven(position: Position, chain: list[Deduction], move: int, wrong_flags: int) -> Hint:
    preface, steps = abridged(position, chain)
    reason = strung([preface, *(step.parts for step in steps)], "\n")
    codes, grid = position.codes, position.board.grid
    clues = {clue for step in steps for clue in step.clues}
    region = clues.union(cell for clue in clues for cell in grid.neighbors[clue] if codes[cell] >= COVERED)
    region.update(steps[-1].safe)
    takes = WHAT_IT_TAKES[max((step.technique for step in steps), key=list(Technique).index)]
    clue = steps[-1].clues[0] if steps[-1].clues and not steps[-1].uses_mine_count else None
    where = "at the whole board" if clue is None else "around " + Phrases(position).number(clue)
    name = cell_name(grid, move)
    if wrong_flags:
        news = "One of your flags is" if wrong_flags == 1 else f"{wrong_flags:,} of your flags are"
        kind, first = Kind.WRONG_FLAG, f"{news} wrong, so there is a safe move."
        last = "Take the flag off " + name + " and open it. It is safe."
    else:
        kind, first, last = Kind.SAFE, "There is a safe move.", "Open " + name + ". It is safe."
    words = first, "Look " + where + f". {takes}", reason, last
    return Hint(kind, words, tuple(sorted(region)), steps, move, 0.0, preface=preface)


def _guess(position: Position, alike: Analysis, prior: Prior) -> Hint:
    codes, grid = position.codes, position.board.grid
    analysis = reweighed(position, alike, prior)
    move = hinted_guess(position, alike, analysis, prior).guesses[0].cell
    name, risk = cell_name(grid, move), analysis.probabilities[move] or 0.0
    lowest = min(chance for chance in analysis.probabilities if chance is not None)
    about = "" if analysis.exact else "about "
    clues = [cell for cell in grid.neighbors[move] if codes[cell] <= MAX_NUMBER]
    if alike.exact:
        first = "No cell is certainly safe: you have to guess."
    else:
        first = "No safe cell was found, but this position is too tangled to be sure that there is none."
    if clues:
        where: Words = "The best guess is beside " + Phrases(position).number(clues[0]) + "."
    else:
        where = "The best guess is a cell that touches no number."
    why = f"The best guess's chance of a mine is {about}{percent(risk)}"
    if risk - lowest < 5e-4:
        why += ", and no cell is safer."
    else:
        why += f". The safest cell's is {about}{percent(lowest)}, but this one looks better for later moves."
    last = "Open " + name + f". Its chance of a mine is {about}{percent(risk)}"
    last += "." if analysis.exact else ", which is an estimate."
    if codes[move] == FLAG:
        last += " Your flag on it is not proven, so take that off first."
    region = {cell for centre in clues[:1] or [move] for cell in (centre, *grid.neighbors[centre])}
    return Hint(Kind.GUESS, (first, where, why, last), tuple(sorted(region)), (), move, risk, analysis.exact)
