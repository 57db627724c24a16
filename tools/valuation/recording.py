"""Self-play, recorded as a chain of steps from which each position's value can be learnt."""

from array import array
from dataclasses import dataclass, replace

import numpy as np

from demine.players.features import FEATURE_COUNT, Features
from demine.players.lookahead import Outcomes
from demine.players.outlook import Outlook
from demine.players.self_play import SelfPlay
from demine.solver.knowledge import SAFE
from demine.solver.odds import Odds

# Features are kept as 16-bit whole numbers of this grain.
GRAIN = 1 / 512
FEW_FREE_CELLS = 2
MOST_SINGLE_CLICKS = 4
# While many cells are free, a step opens them all this many times over.
WAVES_A_STEP = 3


@dataclass
class Record:
    """A step leads from a position to the next one, and lists what else it could have led to."""

    rows: np.ndarray
    """The features of each region."""
    first_row: np.ndarray
    """Of each position, and one past the last."""
    chance: np.ndarray
    """Of each position, given its step."""
    step_of: np.ndarray
    """The step that could lead to each position."""
    source: np.ndarray
    """The position that each step starts from, or -1."""
    reached: np.ndarray
    """The position that came of each step, or -1."""
    exact: np.ndarray
    """Each position's exact value, or NaN."""
    is_mean: np.ndarray
    """Whether each step lists all its outcomes."""

    @classmethod
    def joined(cls, parts: list["Record"]) -> "Record":
        rows = positions = steps = 0
        moved = []
        for part in parts:
            source, reached = (
                np.where(each < 0, -1, each + positions) for each in (part.source, part.reached)
            )
            first_row = part.first_row[1 if moved else 0 :] + rows
            moved.append(
                replace(
                    part, first_row=first_row, step_of=part.step_of + steps, source=source, reached=reached
                )
            )
            rows, positions, steps = (
                rows + len(part.rows),
                positions + len(part.chance),
                steps + len(part.source),
            )
        return cls(*(np.concatenate([vars(part)[name] for part in moved]) for name in vars(parts[0])))


class Recorder:
    def __init__(self, features: Features) -> None:
        self.features = features
        self.rows = bytearray()
        self.first_row, self.step_of, self.source, self.reached = (
            array("i", [0]),
            array("i"),
            array("i"),
            array("i"),
        )
        self.chance, self.exact, self.is_mean = array("f"), array("f"), array("b")

    def record(self) -> Record:
        rows = np.frombuffer(self.rows).reshape(-1, FEATURE_COUNT)
        rows = np.rint(np.minimum(rows, 63) / GRAIN).astype(np.int16)
        columns = (
            self.first_row,
            self.chance,
            self.step_of,
            self.source,
            self.reached,
            self.exact,
            self.is_mean,
        )
        return Record(rows, *map(np.array, columns))

    def add_game(
        self, game: SelfPlay, start: int, guesses: list[tuple[int, int]], ending: float | None
    ) -> None:
        """Each guess is the best cell and the one played. `ending` is the exact value after the last."""
        self.game, self.since, self.here = game, 0, -1
        outlook = self._click(game.solver.count(), start, is_best=False)
        for best, cell in guesses:
            outlook = self._click(self._open_free_cells(outlook).odds, cell, is_best=cell == best)
        if ending is not None:
            self._open_free_cells(outlook)
            self.exact[self.here] = ending

    def _open_free_cells(self, outlook: Outlook) -> Outlook:
        knowledge, single_clicks = self.game.solver.knowledge, 0
        while len(outlook.free):
            if len(outlook.free) <= FEW_FREE_CELLS and single_clicks < MOST_SINGLE_CLICKS:
                single_clicks += 1
                self.features.cells.read(knowledge, outlook)
                cell = self.features.likeliest_to_tell(knowledge, outlook.free)
                outlook = self._click(outlook.odds, cell, is_best=True)
            else:
                outlook = self._waves(outlook, 1 if len(outlook.free) <= FEW_FREE_CELLS else WAVES_A_STEP)
        self.since = knowledge.moment()
        return outlook

    def _click(self, odds: Odds, cell: int, is_best: bool) -> Outlook | None:
        """A move that only explores says nothing of the position that it was made in."""
        solver, number = self.game.solver, self.game.contents[cell]
        self._begin_step(self.here if is_best else -1, is_mean=True)
        if is_best:
            outcomes = Outcomes(solver, odds, cell, 1.0, self.since)
            while (outlook := outcomes.next()) is not None:
                if outcomes.number - 1 != number:
                    self._add_position(outlook, outcomes.chance)
        if number > len(solver.knowledge.steps[cell]):
            return None
        after = solver.suppose(odds, cell, number)
        return self._arrive(after, after.share_of(odds))

    def _waves(self, outlook: Outlook, count: int) -> Outlook:
        solver, knowledge, contents = self.game.solver, self.game.solver.knowledge, self.game.contents
        moment, cells = knowledge.moment(), outlook.free
        for _ in range(count):
            self.since = knowledge.moment()
            for cell in cells:
                knowledge.show(cell, contents[cell])
            knowledge.propagate()
            cells = [
                cell for cell in knowledge.trail[self.since :] if cell >= 0 and knowledge.state[cell] == SAFE
            ]
            if len(cells) <= FEW_FREE_CELLS:
                break
        self._begin_step(self.here, is_mean=False)
        return self._arrive(solver.recount(outlook.odds, moment), 1.0)

    def _begin_step(self, source: int, is_mean: bool) -> None:
        self.source.append(source)
        self.reached.append(-1)
        self.is_mean.append(is_mean)

    def _arrive(self, odds: Odds, chance: float) -> Outlook:
        outlook = Outlook(self.game.solver.knowledge, odds, self.since)
        self.here = self.reached[-1] = len(self.chance)
        self._add_position(outlook, chance)
        return outlook

    def _add_position(self, outlook: Outlook, chance: float) -> None:
        self.features.describe(self.game.solver.knowledge, outlook)
        for row in self.features.values:
            self.rows += row
        self.first_row.append(self.first_row[-1] + len(self.features.values))
        self.chance.append(chance)
        self.step_of.append(len(self.source) - 1)
        self.exact.append(np.nan)
