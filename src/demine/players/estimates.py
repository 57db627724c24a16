"""Each guess's chance of winning, where the game cannot be searched to its end."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from math import exp, log

from librt.vecs import vec
from mypy_extensions import i64

from demine.board.board import Board
from demine.players.candidates import frontier_candidates, outside_candidates
from demine.players.deep import BREADTH, HOPELESS, LATE_LOG_LAYOUTS, MOST_FRONTIER_CELLS, Deep
from demine.players.exact_moves import ExactMoves
from demine.players.fifty_fifty import LongTermRisk, even_chain
from demine.players.shortlist import safest_cells
from demine.players.standings import Round, Standings
from demine.players.strategies import strategy_for
from demine.players.strong import MOST_CANDIDATES, MOST_NEAR_OUTSIDE, SAFETY_CUT, two_clicks
from demine.players.value_search import NO_SEARCH, ValueSearch
from demine.solver.analysis import ANALYSIS_STEPS
from demine.solver.budget import Budget
from demine.solver.endgame import OutOfBudgetError
from demine.solver.knowledge import NOWHERE, SAFE, Knowledge
from demine.solver.masks import MOST_CELLS, Masks
from demine.solver.metered import MeteredSolver
from demine.solver.odds import Odds
from demine.solver.prior import Prior
from demine.solver.relocation import first_cells
from demine.solver.selective import SelectiveSearch

# The depth is the least chance of a line that is searched further.
QUICK_VALUE_ROUNDS = [Round(12, 0.1, NO_SEARCH), Round(4, 0.03, 0.15), Round(3, 0.015, 0.04)]
LATE_QUICK_VALUE_ROUNDS = [Round(10, 0.2, NO_SEARCH), *QUICK_VALUE_ROUNDS[1:]]
LONG_VALUE_ROUNDS = [
    Round(MOST_CELLS, 1.0, NO_SEARCH),
    Round(12, 0.05, 0.1),
    Round(8, 0.03, 0.03),
    *(Round(5, 0.015, 0.01 / 3**deeper) for deeper in range(9)),
]
# The depth is how many guesses are tried at each turn.
SELECTIVE_ROUNDS = [Round(8, 0.03, 4), Round(5, 0.012, 10), Round(4, 0.006, 24), Round(3, 0.003, MOST_CELLS)]
WIDE_SAFETY_CUT = 0.7
FEWEST_WEIGHED = 3
MOST_FAR_OUTSIDE = 4

# A trial is slower than the other steps when compiled, so it gets only a part of a large budget.
FIRST_TRIAL_STEPS = 200_000
SHARE_OF_TRIALS = 0.1
SHARE_OF_TRIALS_BEFORE_PLAYING = 0.02
STEPS_PER_TRIAL = 100
STEPS_PER_VALUE = 800
# A quick search must be quick on the site too, where a value costs several trials with nothing compiled.
STEPS_PER_QUICK_VALUE = 1_600
# Finding the 50/50s that a square could be part of. The work grows as the fifth power of the neighbours.
STEPS_PER_SWAP_CELL = 100
# Playing a layout out after one guess, with no choice at later turns.
STEPS_PER_LAYOUT = 35
FEWEST_PLAYED = 4
MOST_LAYOUTS = 8_000_000
SEALED_LAYOUTS = 600
# About how many more cells the trials bring into the frontiers.
NEAR_CELLS = 30

# The value is fitted on boards up to expert. On larger ones it only puts guesses in order.
MOST_UNKNOWN_FOR_CHANCES = 600
MOST_CELLS_FOR_VALUES = 10_000
# A 50/50 is still taken first if the prior moves no risk around it by more than this.
SKEW = 0.005


class Estimates:
    """Ranks the guesses over two clicks, then by `deep`'s value, and then by playing out every layout.

    The odds are exact and hold no certain cell. `risks` are the true ones, which the prior may have changed.
    """

    def __init__(
        self,
        board: Board,
        knowledge: Knowledge,
        odds: Odds,
        risks: vec[float],
        prior: Prior,
        budget: Budget,
        progress: Callable[[float], None] | None,
    ) -> None:
        self._board, self._knowledge, self._odds, self._prior = board, knowledge, odds, prior
        self._risks, self._alike = risks, odds.by_cell(knowledge)
        self._budget, self._steps, self._progress = budget, int(budget.left), progress
        most = min(self._steps // (FEWEST_PLAYED * STEPS_PER_LAYOUT), MOST_LAYOUTS)
        self._can_play_out = knowledge.unknown_count <= MOST_CELLS and odds.log_layouts < log(most + 0.5)
        share = SHARE_OF_TRIALS_BEFORE_PLAYING if self._can_play_out else SHARE_OF_TRIALS
        self._trial_steps = min(self._steps, FIRST_TRIAL_STEPS + int(share * self._steps))
        self._solver = MeteredSolver(knowledge, ANALYSIS_STEPS, Budget(self._trial_steps))
        self._solver.overhead = STEPS_PER_TRIAL
        self._is_late = odds.log_layouts < LATE_LOG_LAYOUTS
        self._long_term: LongTermRisk | None = None
        self.could_improve = True

    def search(
        self, watched: list[int], best: int | None, suspect: int | None, *, is_quick: bool
    ) -> dict[int, float | None]:
        """Best first. `best` is known to be a perfect move. `Standings` explains `suspect`."""
        with self._trying():
            best = self._unavoidable() if best is None else best
        watched = list(dict.fromkeys(watched if best is None else [best, *watched]))
        quick_rounds = LATE_QUICK_VALUE_ROUNDS if self._is_late else QUICK_VALUE_ROUNDS
        rounds = quick_rounds if is_quick else LONG_VALUE_ROUNDS
        cells = self._candidates(is_quick=is_quick)
        scores = self._two_click_scores(cells, watched, rounds[0].margin)
        standings = Standings(scores, 1 if is_quick else FEWEST_WEIGHED, watched, suspect)
        on_frontiers = self._knowledge.unknown_count - self._odds.outside
        is_small = len(self._risks) <= MOST_CELLS_FOR_VALUES and on_frontiers <= MOST_FRONTIER_CELLS
        if is_small and (self._long_term or self._pay_for_swaps(on_frontiers + NEAR_CELLS)):
            with self._trying():
                self._weigh_values(standings, rounds, is_quick=is_quick)
        else:
            self.could_improve = is_small or self._solver.budget.left < 0 or self._long_term is None
        if self._can_play_out and not is_quick:
            with suppress(OutOfBudgetError):
                self._play_out(standings)
                self.could_improve = False
        return self._chances(standings, best)

    @contextmanager
    def _trying(self) -> Iterator[None]:
        """Makes trials until the steps run out, and takes back the one that was cut short."""
        moment = self._knowledge.moment()
        with suppress(OutOfBudgetError):
            yield
        self._knowledge.return_to(moment)

    def _chances(self, standings: Standings, best: int | None) -> dict[int, float | None]:
        """A dead or hopeless cell has no score, and is listed only if it is watched."""
        has_chances = standings.are_chances and self._knowledge.unknown_count <= MOST_UNKNOWN_FOR_CHANCES
        scores = standings.scores
        if best is not None:
            scores = {best: 0.0} | scores | {best: max(scores.values())}
        chances: dict[int, float | None] = {}
        ceiling = 1.0
        for cell, score in scores.items():
            ceiling = min(ceiling, score, 1.0 - self._risks[cell])
            if score or cell in standings.watched:
                chances[cell] = ceiling if has_chances and score else None
        return chances

    def _unavoidable(self) -> int | None:
        """A guess whose risk must be paid sooner or later. Paying it first is perfect play."""
        knowledge, odds = self._knowledge, self._odds
        cell = ExactMoves(SEALED_LAYOUTS, FIRST_TRIAL_STEPS).for_sealed_region(knowledge, odds)
        if cell == NOWHERE:
            cell = even_chain(knowledge, self._alike)
        if cell != NOWHERE and not self._is_skewed(cell):
            return int(cell)
        if self._pay_for_swaps(knowledge.unknown_count):
            self._long_term = LongTermRisk(self._solver, odds, self._alike, self._deep().swaps)
            cell = self._long_term.pseudo
        return None if cell == NOWHERE or self._is_skewed(cell) else int(cell)

    def _pay_for_swaps(self, cells: int) -> bool:
        """Unless that would take over half of the steps that are left for trials."""
        degree = max(map(len, self._board.grid.neighbors.patterns))
        steps, budget = int(cells) * STEPS_PER_SWAP_CELL * degree**5 // 8**5, self._solver.budget
        return 2 * steps < budget.left and budget.spend(steps)

    def _is_skewed(self, cell: int) -> bool:
        regions = ([other for box in each.boxes for other in box.cells] for each in self._odds.frontiers)
        region = next((cells for cells in regions if cell in cells), [cell])
        return any(abs(self._risks[other] - self._alike[other]) > SKEW for other in region)

    def _deep(self) -> Deep:
        deep = strategy_for("deep", self._board)
        assert isinstance(deep, Deep)
        return deep

    def _promise(self, cell: int) -> float:
        return (1.0 - self._risks[cell]) * (self._long_term.factor(cell) if self._long_term else 1.0)

    def _candidates(self, *, is_quick: bool) -> list[int]:
        """Most promising first."""
        knowledge, odds, risks = self._knowledge, self._odds, self._risks
        cut = SAFETY_CUT if is_quick and not self._is_late else WIDE_SAFETY_CUT
        is_wide = self._can_play_out and not is_quick
        most, most_outside = (MOST_CELLS, MOST_CELLS) if is_wide else (MOST_CANDIDATES, MOST_FAR_OUTSIDE)
        frontier = safest_cells(knowledge, risks, frontier_candidates(knowledge, odds), 4 * most)
        outside = safest_cells(knowledge, risks, odds.outside_cells(knowledge), most_outside)
        near = map(int, outside_candidates(knowledge, odds, risks, MOST_NEAR_OUTSIDE))
        cells = sorted(
            dict.fromkeys([*frontier, *outside, *near]), key=lambda cell: -round(self._promise(cell), 4)
        )
        return [cell for cell in cells[:most] if self._promise(cell) > cut * self._promise(cells[0])]

    def _gain(self, cell: int) -> float:
        """Trials take all layouts alike, so only the first click is put at its true risk."""
        return (1.0 - self._risks[cell]) / (1.0 - self._alike[cell])

    def _two_click_scores(self, cells: list[int], watched: list[int], margin: float) -> dict[int, float]:
        """Leaves out the cells that are dead, or fall behind the leader by the margin."""
        scores: dict[int, float] = {}
        with self._trying():
            for cell in dict.fromkeys(cells[:1] + watched + cells):
                safety = 1.0 - self._alike[cell]
                factor = self._promise(cell) / safety
                to_beat = 0.0 if cell in watched else max(scores.values(), default=0.0) * (1.0 - margin)
                if score := two_clicks(self._solver, self._odds, cell, safety, to_beat / factor):
                    scores[cell] = factor * score
        if scores:
            return dict.fromkeys(watched, 0.0) | scores
        unknown = vec[i64]([cell for cell, risk in enumerate(self._risks) if 0.0 < risk < 1.0])
        cells = cells or safest_cells(self._knowledge, self._risks, unknown, MOST_CANDIDATES)
        return {cell: 1.0 - self._risks[cell] for cell in cells + watched}

    def _weigh_values(self, standings: Standings, rounds: list[Round], *, is_quick: bool) -> None:
        deep, scores = self._deep(), standings.scores
        search = ValueSearch(self._solver, deep.features, deep.valuation, BREADTH)
        self._solver.overhead = STEPS_PER_TRIAL + (STEPS_PER_QUICK_VALUE if is_quick else STEPS_PER_VALUE)
        # The two-click score errs in other ways than the value, so until late in a game it has a share.
        weight = 0.0 if self._is_late else 1.0 - deep.value_weight
        # For each depth, the value that a two-click score of 1 stands for.
        scales: dict[float, float] = {}
        best = 0.0

        def chance_of(cell: int, least_chance: float) -> float:
            nonlocal best
            if not self._can_play_out:
                self._report(self._solver.budget, self._trial_steps)
            is_glance = is_quick and least_chance == NO_SEARCH and cell not in standings.watched
            gain = self._gain(cell)
            to_beat = best * (1.0 - HOPELESS) / gain if is_glance else 0.0
            value = gain * search.after(self._odds, cell, 1.0 - self._alike[cell], least_chance, to_beat)
            best = max(best, value)
            if not (value and scores[cell]):
                return value
            scale = scales.setdefault(least_chance, value / scores[cell])
            return float(value * (scale * scores[cell] / value) ** weight)

        standings.hold(rounds, chance_of)

    def _play_out(self, standings: Standings) -> None:
        knowledge, budget = self._knowledge, self._budget
        budget.spend(self._trial_steps + 4 * int(exp(self._odds.log_layouts)))
        masks = Masks(knowledge, self._odds)
        if (start := self._prior.relocated_from) is not None:
            run = list(
                takewhile(lambda cell: knowledge.state[cell] != SAFE, first_cells(len(self._risks), start))
            )
            if not masks.repeat_by_runs(
                knowledge, run, min(self._steps // (2 * STEPS_PER_LAYOUT), MOST_LAYOUTS)
            ):
                raise OutOfBudgetError
        neighbors = self._board.grid.neighbors
        around = vec[i64]([sum(masks.bit_of(other) for other in neighbors[cell]) for cell in masks.cells])
        search, count = SelectiveSearch(masks.layouts, around, budget), len(masks.layouts)

        def chance_of(cell: int, breadth: float) -> float:
            self._report(budget, self._steps)
            return int(search.wins_after(masks.bit_of(cell), int(breadth))) / int(count)

        affordable = int(0.4 * self._steps) // (STEPS_PER_LAYOUT * int(count))
        standings.hold([Round(max(affordable, FEWEST_PLAYED), 0.3, 1), *SELECTIVE_ROUNDS], chance_of)

    def _report(self, budget: Budget, steps: int) -> None:
        if self._progress:
            self._progress(1.0 - int(budget.left) / steps)
