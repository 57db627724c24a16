"""The solution of a position that was read from a picture."""

from dataclasses import replace

from demine.board.board import Board
from demine.board.grid import label
from demine.board.position import Position
from demine.players.best_guess import HINT_STEPS, SOLVE_STEPS, Progress, RatedGuess
from demine.players.solution import Solution, solution_of
from demine.reason import CellName, Reason, strung
from demine.screenshots.reading import Problem
from demine.solver.analysis import analyze
from demine.solver.proofs import steps_of
from demine.solver.steps import Step


def playable_solution(
    problem: Problem, steps: int = SOLVE_STEPS, progress: Progress | None = None
) -> Solution:
    """It says nothing of a cell that is in doubt or out of sight, and never moves there."""
    hidden = problem.unplayable
    if not hidden and not problem.is_partial:
        return solution_of(problem.position, steps=steps, progress=progress)
    # The game that the search would win is not the player's, so it is worth few steps and gives no chances.
    solution = solution_of(problem.position, steps=HINT_STEPS)
    full = solution.analysis
    chances = tuple(None if cell in hidden else chance for cell, chance in enumerate(full.probabilities))
    analysis = replace(full, safe=full.safe - hidden, mines=full.mines - hidden, probabilities=chances)
    move, flags = solution.move, problem.position.flags
    if move in hidden:
        risks = (
            (risk, cell in flags, cell) for cell, risk in enumerate(chances) if risk is not None and risk < 1
        )
        move = min(risks, default=(None,))[-1]
    cells = dict.fromkeys([move, *(guess.cell for guess in solution.guesses)])
    guesses = (
        RatedGuess(cell, risk, None, False) for cell in cells if cell is not None and (risk := chances[cell])
    )
    return replace(
        solution, analysis=analysis, move=move, win_chance=None, guesses=tuple(guesses), is_final=True
    )


def resting_on_total(problem: Problem, solution: Solution) -> frozenset[int]:
    """The certain cells that would not be certain without an assumed total."""
    if not problem.is_total_assumed:
        return frozenset()
    position, analysis = problem.position, solution.analysis
    without = analyze(Position.from_codes(Board(position.board.grid, None), position.codes))
    return (analysis.safe - without.safe) | (analysis.mines - without.mines)


def playable_steps(problem: Problem) -> list[Step]:
    """A step about a cell that cannot be played stays only as a premise, and says so."""
    grid, hidden = problem.position.board.grid, problem.unplayable
    kept: list[Step] = []
    needed: set[int] = set()
    for step in reversed(list(steps_of(problem.position))):
        proven = {*step.safe, *step.mines}
        if proven <= hidden and not proven & needed:
            continue
        needed.update(hidden if step.uses_mine_count else (), *(grid.neighbors[clue] for clue in step.clues))
        if unplayable := sorted(proven & hidden):
            names = strung((Reason.of(CellName(label(grid, cell), cell)) for cell in unplayable), " ")
            warning = " Do not play " + names + ", which the picture does not show clearly."
            step = replace(
                step,
                safe=tuple(cell for cell in step.safe if cell not in hidden),
                mines=tuple(cell for cell in step.mines if cell not in hidden),
                text=step.text + warning.text,
                parts=step.parts + warning,
            )
        kept.append(step)
    return kept[::-1]
