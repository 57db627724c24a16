"""Whether another guess would have been better, and by how much."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import log

from librt.vecs import vec
from mypy_extensions import i64

from demine.board.codes import BLANK, COVERED
from demine.board.position import Position
from demine.players.best_guess import SOLVE_STEPS, Progress, RatedGuess, best_guesses, hinted_guess
from demine.players.exact_moves import is_enclosed
from demine.players.fifty_fifty import LongTermRisk
from demine.players.safest import safest_cell
from demine.players.strategies import strategy_for
from demine.players.strategy import allows_trials
from demine.players.strong import Strong, two_clicks
from demine.solver.analysis import Analysis, analyze
from demine.solver.budget import Budget
from demine.solver.endgame import Endgame, OutOfBudgetError
from demine.solver.forced import is_in_sealed_region, is_sealed_fifty_fifty
from demine.solver.frontier import Frontier
from demine.solver.knowledge import NOWHERE, SAFE, UNKNOWN
from demine.solver.layouts import Layouts, list_layouts
from demine.solver.odds import Odds
from demine.solver.perfect_play import as_dealt
from demine.solver.prior import Prior, analyze_given, reweighed
from demine.solver.solver import Solver

MOST_LAYOUTS = 5_000
# Layouts times cells: the size of the search's table.
LARGEST_TABLE = 500_000
SEARCH_STEPS = 20_000_000
# Without a search to the end, a guess is worse only if it is this much riskier.
RISK_MARGIN = 0.01
ESTIMATED_RISK_MARGIN = 0.1
# A guess that is about as safe as any is worse only if a long search finds it to cost this share of the wins.
ESTIMATED_COST_MARGIN = 0.03
ROUNDING = 1e-9


@dataclass(frozen=True)
class Comparison:
    better: int | None = None
    cost: float = 0.0
    searched: bool = False
    guesses: tuple[RatedGuess, ...] = ()
    hinted: bool = False


class Guess:
    """Uncertain cells that one move opens. The solver has settled all that is certain, and is left so."""

    def __init__(
        self, position: Position, solver: Solver, odds: Odds, cells: list[int], prior: Prior
    ) -> None:
        self._position, self._solver, self._odds, self._cells = position, solver, odds, cells
        self._prior = prior
        self.risks = self._alike = odds.by_cell(solver.knowledge)
        self.exact = odds.exact
        # The analysis with all layouts alike and the true one, where they differ.
        self._analyses: tuple[Analysis, Analysis] | None = None
        if prior.relocated_from is not None:
            alike = analyze(position)
            if (true := reweighed(position, alike, prior)) is not alike:
                self._analyses, self.exact = (alike, true), odds.exact and true.exact
                self.risks = vec[float]([risk or 0.0 for risk in true.probabilities])
        self.riskiest = max(cells, key=lambda cell: self.risks[cell])
        self.risk = self._joint_risk() if cells[1:] else self.risks[self.riskiest]
        # The cells of a chord often stand or fall together.
        self._is_one_bet = self.risk < self.risks[self.riskiest] + ROUNDING
        self.is_fifty_fifty = self._is_one_bet and is_sealed_fifty_fifty(solver, odds, self.riskiest)
        self.is_sealed = self.is_fifty_fifty or all(
            is_in_sealed_region(solver.knowledge, odds, cell) or is_sealed_fifty_fifty(solver, odds, cell)
            for cell in cells
        )

    def _joint_risk(self) -> float:
        knowledge = self._solver.knowledge
        moment = knowledge.moment()
        for cell in self._cells:
            knowledge.settle(cell, SAFE)
        after = self._solver.recount(self._odds, moment)
        knowledge.return_to(moment)
        if after is None:
            return 1.0
        least = self.risks[self.riskiest]
        self.exact = self.exact and after.exact
        if not self.exact:
            return least
        return max(least, 1.0 - (self._true_safety() if self._analyses else after.share_of(self._odds)))

    def _true_safety(self) -> float:
        """The chance that each cell is safe, given that those before it are."""
        codes, safety = bytearray(self._position.codes), 1.0
        for cell in self._cells:
            supposed = Position.from_codes(self._position.board, bytes(codes))
            analysis = analyze_given(supposed, self._prior)
            safety *= 1.0 - (analysis.probabilities[cell] or 0.0)
            self.exact = self.exact and analysis.exact
            codes[cell] = BLANK
        return safety

    def _is_skewed(self, cells: Iterable[int]) -> bool:
        """Whether the prior changes the risk of any of these cells."""
        return any(abs(self.risks[cell] - self._alike[cell]) > ROUNDING for cell in cells)

    def search(self) -> Comparison | None:
        """By perfect play of the whole board, or of a region that nothing else touches, if affordable."""
        knowledge, odds = self._solver.knowledge, self._odds
        most = min(MOST_LAYOUTS, LARGEST_TABLE // int(knowledge.unknown_count))
        if odds.exact and odds.log_layouts < log(most + 0.5):
            layouts = list_layouts(odds.frontiers, odds.outside_cells(knowledge), knowledge.mines_left)
            covered = (cell for cell, code in enumerate(self._position.codes) if code >= COVERED)
            free = [cell for cell in covered if knowledge.state[cell] == SAFE]
            telling = [cell for cell in free if knowledge.unknown_around[cell]]
            dealt = as_dealt(layouts, knowledge, self._prior, LARGEST_TABLE)
            if dealt is not None and (found := self._searched(dealt, telling)):
                return found
        region = self._region()
        if region is None or not (self.is_sealed and is_enclosed(knowledge, region)):
            return None
        if (
            len(region.tally.ways) != 1
            or region.tally.ways[0] > MOST_LAYOUTS
            or self._is_skewed(_cells_of(region))
        ):
            return None
        return self._searched(list_layouts(vec[Frontier]([region]), vec[i64](), region.tally.fewest), [])

    def _searched(self, layouts: Layouts, free: list[int]) -> Comparison | None:
        endgame = Endgame(self._solver.knowledge, layouts, vec[i64](free), Budget(SEARCH_STEPS))
        try:
            best, most_wins = endgame.solve()
            wins = endgame.wins_opening(self._cells)
        except (OutOfBudgetError, RecursionError):
            return None
        return Comparison(None if wins == most_wins else best, 1 - int(wins) / int(most_wins), searched=True)

    def _region(self) -> Frontier | None:
        """The frontier that holds all the cells, if one does."""
        return next((each for each in self._odds.frontiers if _cells_of(each).issuperset(self._cells)), None)

    def compare(
        self, has_safe_cell: bool, effort: int, progress: Progress | None, rated: tuple[RatedGuess, ...]
    ) -> Comparison:
        """For a guess that was forced. Where the solver cannot be sure, the player is right.

        `rated` is the result of a long search that has been made already.
        """
        found = self._at_a_glance(has_safe_cell)
        if has_safe_cell:
            return found
        if (rated or effort) and self._is_one_bet and not (found.searched or self.is_sealed):
            found = self._by_win_chance(found, rated or self._rate(effort * SOLVE_STEPS, progress))
        if found.better is None:
            return found
        move = self._hinted[0].cell
        if move in self._cells and self.risk < self.risks[move] + ROUNDING:
            return Comparison(guesses=found.guesses, hinted=True)
        return found if found.searched or found.guesses else self._against_hint(found)

    @cached_property
    def _both_analyses(self) -> tuple[Analysis, Analysis]:
        return self._analyses or (alike := analyze(self._position), alike)

    @cached_property
    def _hinted(self) -> tuple[RatedGuess, ...]:
        # Any cell of a chord might be the hint's, so then the search runs to its end.
        suspect = None if self._cells[1:] else self._cells[0]
        return hinted_guess(self._position, *self._both_analyses, self._prior, suspect).guesses

    def _against_hint(self, suspected: Comparison) -> Comparison:
        """The fault stands unless the hint's search rates the guess as well as each that is clearly safer."""
        own = next((each for each in self._hinted if self._is_one_bet and each.cell == self.riskiest), None)
        for other in self._hinted:
            if own and own.win_chance and own.win_chance > (other.win_chance or 0.0) * (1.0 - RISK_MARGIN):
                return Comparison()
            if other is own:
                break
            if (found := self._against(other.cell)).better is not None:
                return found
        return suspected

    def _rate(self, steps: int, progress: Progress | None) -> tuple[RatedGuess, ...]:
        alike, true = self._both_analyses
        advice = best_guesses(
            self._position, alike, true, self._prior, steps, also=self.riskiest, progress=progress
        )
        return advice.best_few(self.riskiest)

    def _by_win_chance(self, suspected: Comparison, guesses: tuple[RatedGuess, ...]) -> Comparison:
        """The suspicion stands unless the search found a chance for this guess."""
        best, own = guesses[0], next((each for each in guesses if each.cell == self.riskiest), None)
        if own is None or not (own.win_chance and best.win_chance):
            return suspected
        cost = 1.0 - own.win_chance / best.win_chance
        margin = 0.0 if own.exact else ESTIMATED_COST_MARGIN if suspected.better is None else RISK_MARGIN
        found = Comparison(best.cell, cost) if cost > margin else Comparison()
        return replace(found, searched=own.exact, guesses=guesses)

    def _at_a_glance(self, has_safe_cell: bool) -> Comparison:
        if found := self.search():
            return found
        if self.is_fifty_fifty and not self._is_skewed(self._cells):
            return Comparison()
        if self.is_sealed:
            region = self._region()
            cells = sorted(_cells_of(region)) if region else self._cells
            within = self._against(min(cells, key=lambda cell: self.risks[cell]))
            if has_safe_cell or self.is_fifty_fifty or within.better is None:
                return within
        return self._against_advice() if self._analyses else self._against_strong()

    def _against_advice(self) -> Comparison:
        """Where the layouts are not alike. A guess that the prior leaves alone keeps `strong`'s approval."""
        if self.risk <= min(risk for risk in self.risks if risk) + RISK_MARGIN:
            return Comparison()
        advised = self._hinted[0].cell
        found = self._against(advised)
        shift = sum(self.risks[cell] - self._alike[cell] for cell in self._cells)
        shift -= self.risks[advised] - self._alike[advised]
        if found.better is not None and shift <= RISK_MARGIN and self._against_strong().better is None:
            return Comparison()
        return found

    def _against_strong(self) -> Comparison:
        solver, odds, cell = self._solver, self._odds, self.riskiest
        strong = strategy_for("strong", self._position.board)
        assert isinstance(strong, Strong)
        if self.risk <= odds.lowest_risk() + RISK_MARGIN:
            return Comparison()
        if not allows_trials(solver.knowledge, odds):
            return self._against(safest_cell(solver, odds))
        if self._is_one_bet and strong.guess(solver, odds) in self._cells:
            return Comparison()
        long_term = LongTermRisk(solver, odds, self._alike, strong.swaps)
        if self._is_one_bet and long_term.spared[cell] > self.risk * (1.0 - ROUNDING):
            return Comparison()
        # Not strong's own move, which may be a 50/50 that it gets out of the way.
        leader = strong.look_ahead(solver, odds, long_term)
        found = self._against(safest_cell(solver, odds) if leader == NOWHERE else leader)
        if found.better is None or not self._is_one_bet:
            return found

        def promise(cell: int) -> float:
            return long_term.factor(cell) * two_clicks(solver, odds, cell, 1.0 - self._alike[cell], 0.0)

        return Comparison() if promise(cell) > promise(found.better) * (1.0 - RISK_MARGIN) else found

    def _against(self, other: int) -> Comparison:
        assert self._solver.knowledge.state[other] == UNKNOWN
        margin = RISK_MARGIN if self.exact else ESTIMATED_RISK_MARGIN
        if self.risk <= self.risks[other] + margin:
            return Comparison()
        return Comparison(other, 1.0 - (1.0 - self.risk) / (1.0 - self.risks[other]))


def _cells_of(frontier: Frontier) -> set[int]:
    return {cell for box in frontier.boxes for cell in box.cells}
