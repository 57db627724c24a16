"""A puzzle's rating, computed from its proof. docs/puzzles.md gives the same figures as a table."""

from collections.abc import Sequence

from demine.solver.proofs.arguments import TOTAL, Deduction, Pair, Single, Supposition
from demine.solver.proofs.words import technique_of

NO_SINGLE_NUMBER_FROM = 2_000

ONE_NUMBER = 560
PAIRS = {"1-1": 1_000, "1-2-1": 1_100, "1-2": 1_150, "1-2-2-1": 1_200, None: 1_350}
THREE_NUMBERS, FURTHER_NUMBER = 1_650, 220
TOTAL_ALONE, TOTAL_AND_NUMBER, FURTHER_NUMBER_WITH_TOTAL = 850, 1_450, 150
SUPPOSING = 100
# A mine that has to be subtracted from a number hides the pattern.
SUBTRACTED_MINE, MOST_SUBTRACTED = 30, 6
# Each further step adds a share of its own rating.
FURTHER_STEP_SHARE, MOST_FOR_FURTHER_STEPS = 0.07, 450


def rating_of(proof: Sequence[Deduction]) -> int:
    *others, hardest = sorted(map(step_rating, proof))
    rating = hardest + min(round(FURTHER_STEP_SHARE * sum(others)), MOST_FOR_FURTHER_STEPS)
    return min(rating, NO_SINGLE_NUMBER_FROM - 1) if _starts_easily(proof) else rating


def step_rating(step: Deduction) -> int:
    argument, numbers = step.argument, [need for need in step.needs if need.clue != TOTAL]
    if step.uses_total():
        further = FURTHER_NUMBER_WITH_TOTAL * (len(numbers) - 1)
        rating = TOTAL_AND_NUMBER + further if numbers else TOTAL_ALONE
    elif isinstance(argument, Single):
        rating = ONE_NUMBER
    elif len(numbers) == 2:
        rating = PAIRS[argument.pattern if isinstance(argument, Pair) else None]
    else:
        rating = THREE_NUMBERS + FURTHER_NUMBER * (len(numbers) - 3)
    subtracted = len({mine for need in numbers for mine in need.found})
    rating += SUBTRACTED_MINE * min(subtracted, MOST_SUBTRACTED)
    return rating + SUPPOSING * isinstance(argument, Supposition)


def pattern_of(proof: Sequence[Deduction]) -> str:
    """The name of the hardest step's pattern or, if it has none, of its technique."""
    step = max(proof, key=step_rating)
    return (isinstance(step.argument, Pair) and step.argument.pattern) or technique_of(step).value


def _starts_easily(proof: Sequence[Deduction]) -> bool:
    """Whether single numbers prove a cell safe. The prover uses them up before anything else."""
    for step in proof:
        if not isinstance(step.argument, Single):
            break
        if step.argument.safe:
            return True
    return False
