"""Crossing, after Relentless Logic: from corner to corner, with a detector and no map."""

from dataclasses import dataclass
from typing import Literal, Self, TypedDict

from demine.board.checks import plural
from demine.board.rng import Rng
from demine.errors import InvalidBoardError, NoFairBoardError
from demine.relatives.relative import Outcome, Relative, Score
from demine.relatives.walk import Step, Walk, lay_mines
from demine.solver.analysis import analyze

GRID = "15x9"
START, GOAL = 0, 15 * 9 - 1
FEWEST_MINES, MOST_MINES = 10, 40
# With the most mines, about one field in 250 needs no guess.
MOST_DEALS = 20_000
PATHS = {"any": "any field", "open": "a way through", "no_guess": "no guessing"}


@dataclass(frozen=True)
class Options:
    mines: int = 20
    path: Literal["any", "open", "no_guess"] = "no_guess"

    def __post_init__(self) -> None:
        if not FEWEST_MINES <= self.mines <= MOST_MINES:
            raise InvalidBoardError(f"choose {FEWEST_MINES} to {MOST_MINES} mines, not {self.mines}")


class CrossingEnding(TypedDict):
    mines: list[int]
    readings: list[int]
    """One for each entry of the trail."""
    route: list[int] | None


class CrossingView(TypedDict):
    grid: str
    goal: int
    trail: list[int]
    reading: int
    ending: CrossingEnding | None


def needs_no_guess(walk: Walk) -> bool:
    """Whether a walker who forgets nothing gets across, stepping only on cells that are proven safe."""
    read = {START}
    while True:
        safe = analyze(walk.position(read, safe=[GOAL])).safe | read | {GOAL}
        # Unlike a click, a step cannot reach a safe cell that lies beyond doubtful ones.
        reached = set(walk.routes(START, avoid=set(range(len(walk.grid))) - safe))
        if GOAL in reached or reached == read:
            return GOAL in reached
        read = reached


@dataclass
class Crossing(Relative[Options, Step]):
    options: Options
    walk: Walk
    ms: int = 0
    """The clock at the last step."""

    @classmethod
    def start(cls, options: Options, seed: int) -> Self:
        rng = Rng(seed)
        for _ in range(MOST_DEALS):
            walk = Walk(GRID, lay_mines(GRID, options.mines, [START, GOAL], rng), [START])
            if options.path == "any" or (
                walk.route(START, [GOAL]) and (options.path == "open" or needs_no_guess(walk))
            ):
                return cls(options, walk)
        raise NoFairBoardError("no such field was found: try another seed, or fewer mines")

    def play(self, move: Step, ms: int) -> None:
        self.walk.step(move)
        self.ms = ms

    def view(self) -> CrossingView:
        return {
            "grid": GRID,
            "goal": GOAL,
            "trail": list(self.walk.trail),
            "reading": self.walk.reading(),
            "ending": self._ending() if self.outcome else None,
        }

    def _ending(self) -> CrossingEnding:
        walk = self.walk
        readings = [walk.reading(cell) for cell in walk.trail]
        return {"mines": walk.mines, "readings": readings, "route": walk.route(START, [GOAL])}

    @property
    def outcome(self) -> Outcome | None:
        walk = self.walk
        if walk.at != GOAL and not walk.is_on_mine:
            return None
        steps, route = plural(walk.steps, "step"), walk.route(START, [GOAL])
        if route is None:
            return Outcome(False, f"A mine, after {steps}", "There was no way through this field")
        fewest = len(route) - 1
        dots = f"The dots show a way through in {fewest} steps"
        if walk.is_on_mine:
            return Outcome(False, f"A mine, after {steps}", dots)
        remark = "There is no shorter way" if walk.steps == fewest else dots
        return Outcome(True, f"Across in {steps}", remark)

    @property
    def score(self) -> Score | None:
        if self.walk.at != GOAL:
            return None
        category, steps = f"{self.options.mines} mines, {PATHS[self.options.path]}", self.walk.steps
        return Score(category, (steps, self.ms), f"{steps} steps, {self.ms / 1000:.2f} s")
