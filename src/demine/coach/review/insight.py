"""What each technique proves about a game, kept up to date as cells open."""

from demine.board.codes import MAX_NUMBER
from demine.game.recorder import Recorder
from demine.players.strategy import PLAYER_STEPS
from demine.solver.analysis import solver_for
from demine.solver.knowledge import MINE, SAFE, UNKNOWN, Knowledge
from demine.solver.odds import Odds
from demine.solver.proofs.arguments import Need
from demine.solver.proofs.certainties import settle_without_total
from demine.solver.proofs.pairs import pair_of
from demine.solver.solver import FIRST_TRY_STEPS, Solver
from demine.solver.steps import Technique

# Once this share of the board has opened unseen, reading all of it again is quicker than catching up.
SHARE_TO_START_AGAIN = 0.2


class _Follower:
    """A solver that takes in the opened cells only when it is asked something."""

    def __init__(self, game: Recorder, opened: list[int]) -> None:
        self._game, self._opened = game, opened
        self._solver: Solver | None = None
        self._taken_in = 0

    def solver(self) -> Solver:
        news = self._opened[self._taken_in :]
        self._taken_in = len(self._opened)
        if self._solver is None or len(news) > SHARE_TO_START_AGAIN * len(self._game.game.board.grid):
            self._solver = solver_for(self._game.position, PLAYER_STEPS)
            self._restart()
        elif news:
            knowledge = self._solver.knowledge
            for cell in news:
                if knowledge.state[cell] == UNKNOWN:
                    knowledge.settle(cell, SAFE)
                knowledge.show(cell, self._game.code(cell))
        else:
            return self._solver
        self._solver.knowledge.propagate()
        self._deduce(self._solver)
        return self._solver

    def _restart(self) -> None:
        pass

    def _deduce(self, solver: Solver) -> None:
        """Settle what the technique proves beyond single numbers."""


class _Pairs(_Follower):
    def _restart(self) -> None:
        self._compared_at = 0

    def _deduce(self, solver: Solver) -> None:
        knowledge, neighbors = solver.knowledge, self._game.game.board.grid.neighbors
        while self._compared_at < knowledge.moment():
            trail = knowledge.trail[self._compared_at :]
            self._compared_at = knowledge.moment()
            # The trail holds ~cell for a number that was shown.
            for clue in {clue for entry in trail for clue in ((~entry,) if entry < 0 else neighbors[entry])}:
                if knowledge.unknown_around[clue] and knowledge.is_clue(clue):
                    self._compare(knowledge, clue)

    def _compare(self, knowledge: Knowledge, clue: int) -> None:
        neighbors, state, needs = self._game.game.board.grid.neighbors, knowledge.state, knowledge.need

        def need_of(clue: int) -> Need:
            cells = frozenset(cell for cell in neighbors[clue] if state[cell] == UNKNOWN)
            return Need(clue, cells, needs[clue])

        need = need_of(clue)
        for other in {other for cell in need.cells for other in neighbors[cell]}:
            if other != clue and needs[other] <= MAX_NUMBER and (pair := pair_of(need, need_of(other))):
                for cells, settled in (pair.safe, SAFE), (pair.mines, MINE):
                    for cell in cells:
                        knowledge.settle(cell, settled)
                knowledge.propagate()
                # A number that a pair leaves unchanged may still make another pair.
                self._compare(knowledge, clue)
                return


class _Numbers(_Follower):
    def _deduce(self, solver: Solver) -> None:
        solver.survey(FIRST_TRY_STEPS)
        settle_without_total(solver)
        solver.knowledge.propagate()


class _Total(_Follower):
    odds: Odds

    def _deduce(self, solver: Solver) -> None:
        while (odds := solver.deduce()) is None:
            pass
        self.odds = odds


class Insight:
    """Sees what the player sees. Flags play no part, and neither does a mine that went off."""

    def __init__(self, game: Recorder) -> None:
        self._game = game
        self.forget()

    def forget(self) -> None:
        """Start again from the position, as is needed once cells are covered again."""
        self._opened: list[int] = []
        self._numbers = _Numbers(self._game, self._opened)
        self._total = _Total(self._game, self._opened)
        self._by_technique = (
            (Technique.ONE_NUMBER, _Follower(self._game, self._opened)),
            (Technique.TWO_NUMBERS, _Pairs(self._game, self._opened)),
            (Technique.SEVERAL_NUMBERS, self._numbers),
        )

    def note_opened(self, cells: list[int]) -> None:
        self._opened += cells

    def technique_clearing(self, cells: tuple[int, ...]) -> Technique | None:
        """The easiest technique that proves all these cells safe without the total, if any does."""
        for technique, follower in self._by_technique:
            state = follower.solver().knowledge.state
            if all(state[cell] == SAFE for cell in cells):
                return technique
        return None

    def hardest_technique(self) -> Technique:
        """What a proof takes that `technique_clearing` did not find."""
        is_tangled = any(frontier.diagram is None for frontier in self._numbers.solver().frontiers)
        return Technique.SEVERAL_NUMBERS if is_tangled else Technique.MINE_TOTAL

    def count(self) -> tuple[Solver, Odds]:
        """A solver that has settled all that is certain, and the odds of the rest."""
        return self._total.solver(), self._total.odds
