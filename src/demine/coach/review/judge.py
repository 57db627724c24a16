"""Grading one move by what was on show before it."""

from collections.abc import Mapping
from dataclasses import replace

from demine.board.first_click import FirstClick
from demine.board.position import Position
from demine.coach.abridging import abridged
from demine.coach.easiest import distance_from, easiest_chain
from demine.coach.review.guesses import Comparison, Guess
from demine.coach.review.insight import Insight
from demine.coach.review.results import Grade, GradedMove
from demine.errors import ImpossiblePositionError
from demine.game.modes import Mode, redraws
from demine.game.recorder import Recorder
from demine.players.best_guess import Progress, RatedGuess
from demine.reason import NO_REASON, Reason, sentences
from demine.solver.analysis import analyze
from demine.solver.budget import Budget
from demine.solver.knowledge import MINE, SAFE, UNKNOWN
from demine.solver.prior import Prior
from demine.solver.proofs import chain_to
from demine.solver.proofs.arguments import Deduction
from demine.solver.proofs.certainties import Certainties
from demine.solver.proofs.phrases import Phrases
from demine.solver.proofs.words import technique_of
from demine.solver.steps import Technique

# A move that needs the whole board counted costs one for each cell, and this much more.
COST_OF_COUNTING = 2_000
COST_OF_ESTIMATING = 100_000
ALLOWANCE = 4_000_000

Ratings = Mapping[int, tuple[RatedGuess, ...]]
"""The best guesses that a search has found before some moves, by the move's index."""


class Judge:
    def __init__(
        self, game: Recorder, prior: Prior, *, effort: int, progress: Progress | None, ratings: Ratings
    ) -> None:
        """`prior` is what holds for the whole game. The recorder knows which click was first."""
        self._effort, self._progress, self._ratings = effort, progress, ratings
        self._game, self._no_guess = game, prior.no_guess
        self._has_estimates = prior.makes_estimates
        self.insight = Insight(game)
        self._allowance = Budget(ALLOWANCE)
        self._has_started = False

    def grade(self, move: GradedMove, *, is_last: bool) -> GradedMove:
        """Fill in the grade of a move that is about to be made. The last is judged whatever it costs."""
        move = self._grade(move, is_last)
        if self._no_guess:
            cost = move.cost if move.grade is Grade.MINE else None
            return replace(move, risk=None, better_risk=None, cost=cost, exact=True)
        if self._has_estimates and move.risk and move.risk < 1.0:
            return replace(
                move, exact=False, guesses=tuple(replace(each, exact=False) for each in move.guesses)
            )
        return move

    def _grade(self, move: GradedMove, is_last: bool) -> GradedMove:
        game = self._game.game
        if not game.field.open_count:
            return self._start(move)
        if technique := self.insight.technique_clearing(move.opened):
            return replace(move, grade=Grade.SAFE, technique=technique, risk=0.0)
        if self._allowance.left <= 0 and not is_last:
            return move
        solver, odds = self.insight.count()
        knowledge, cells = solver.knowledge, len(game.board.grid)
        if all(knowledge.state[cell] == SAFE for cell in move.opened):
            self._allowance.spend(cells // 100)
            return replace(move, grade=Grade.SAFE, technique=self.insight.hardest_technique(), risk=0.0)
        self._allowance.spend(cells + (COST_OF_COUNTING if odds.exact else COST_OF_ESTIMATING))
        position = self._game.position
        if mines := [cell for cell in move.opened if knowledge.state[cell] == MINE]:
            return _mine(move, position, mines)
        unsure = [cell for cell in move.opened if knowledge.state[cell] == UNKNOWN]
        guess = Guess(position, solver, odds, unsure, self._game.prior)
        if guess.risk == 1.0:
            return _mine(move, position, [])
        move = replace(move, risk=guess.risk, exact=guess.exact)
        mines_found = (game.board.mines or 0) - knowledge.mines_left
        has_safe_cell = cells - knowledge.unknown_count - mines_found > game.field.open_count
        if has_safe_cell and not guess.is_sealed:
            return self._needless(move, position, guess)
        # Where a forced guess cannot kill, or has no odds, one is as good as another.
        are_alike = redraws(game.mode) or self._no_guess
        rated = self._ratings.get(move.index, ())
        found = (
            Comparison() if are_alike else guess.compare(has_safe_cell, self._effort, self._progress, rated)
        )
        move = replace(move, cost=found.cost, searched=found.searched, sealed=guess.is_sealed)
        move = replace(move, guesses=found.guesses, hinted=found.hinted)
        if found.better is None:
            return replace(move, grade=Grade.BEST_GUESS)
        return replace(
            move, grade=Grade.WORSE_GUESS, better=found.better, better_risk=guess.risks[found.better]
        )

    def _start(self, move: GradedMove) -> GradedMove:
        record = self._game.start
        # Once a first click is taken back the mines stay, and only a mode can protect the next.
        is_promised = redraws(record.mode) or not (record.first_click is FirstClick.ANY or self._has_started)
        is_protected = (is_promised or record.marked_start == move.cell) and not move.fatal
        self._has_started = True
        density = (record.board.mines or 0) / len(record.board.grid)
        return replace(move, grade=Grade.START, risk=0.0 if is_protected else density)

    def _needless(self, move: GradedMove, position: Position, guess: Guess) -> GradedMove:
        distance = distance_from(position, guess.riskiest)
        chain = easiest_chain(Certainties(position), distance)
        better = min(sorted(chain[-1].argument.safe), key=distance) if chain else None
        found = guess.search() if self._game.game.mode is Mode.PLAIN and not self._no_guess else None
        move = replace(move, cost=found.cost if found else move.risk, searched=found is not None)
        move = replace(move, grade=Grade.NEEDLESS_GUESS, better=better, better_risk=0.0 if chain else None)
        return _with_proof(move, position, chain)


def hardest(chain: list[Deduction]) -> Technique:
    return max(map(technique_of, chain), key=list(Technique).index)


def proof_against(certain: Certainties, move: GradedMove, mines: list[int]) -> list[Deduction]:
    """Why one of these cells is a mine or, with none, why one of a chord's flags is wrong."""
    around = certain.position.board.grid.neighbors[move.cell]
    cells = mines or sorted(certain.analysis.safe.intersection(around, certain.position.flags))
    chains = filter(None, (chain_to(certain, cell) for cell in cells))
    return min(chains, key=lambda chain: (list(Technique).index(hardest(chain)), len(chain)), default=[])


def _mine(move: GradedMove, position: Position, mines: list[int]) -> GradedMove:
    chain = proof_against(Certainties(position), move, mines)
    move = replace(move, grade=Grade.MINE, risk=1.0, cost=1.0)
    return (
        _with_proof(move, position, chain)
        if chain
        else replace(move, preface_parts=_conflict(position, move))
    )


def _conflict(position: Position, move: GradedMove) -> Reason:
    """Why a chord's cells cannot all be safe, although each of them can be."""
    try:
        analyze(Position(position.board, position.numbers, blank=move.opened))
    except ImpossiblePositionError as error:
        supposed = "suppose that " + Phrases(position).are_safe(move.opened)
        return sentences([supposed, "no layout fits: " + error.reason])
    return NO_REASON


def _with_proof(move: GradedMove, position: Position, chain: list[Deduction]) -> GradedMove:
    if not chain:
        return move
    preface, steps = abridged(position, chain)
    return replace(move, technique=hardest(chain), preface_parts=preface, steps=steps)
