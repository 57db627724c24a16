"""Boards within a 3BV range. Layouts are drawn until one lies in it, so all that do are as likely."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from statistics import fmean, pstdev

from demine.board.bbbv import bbbv
from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.grid import label
from demine.board.layout import Layout
from demine.board.rng import Rng
from demine.dealing.bbbv_range import BbbvRange
from demine.dealing.dealer import ANY_TECHNIQUE, Dealer
from demine.dealing.difficulty import Difficulty
from demine.dealing.no_guess import DIFFICULTIES, marked_start
from demine.dealing.plain import check_room, deal
from demine.errors import InvalidBoardError
from demine.solver.budget import Budget

# A range is taken if a survey meets it so often within these limits. Ten million steps take about a second.
SURVEY_HITS, SURVEY_LAYOUTS, SURVEY_STEPS = 3, 3_000, 5_000_000
CELLS_PER_STEP = 2
# After so many layouts, a range that lies this many deviations from their mean is not looked for further.
FIRST_LOOK, HOPELESS_DEVIATIONS = 100, 5
FEWEST_TO_DESCRIBE = 10
DEAL_PATIENCE = 30
"""A deal may take this many times as long as the survey, so that it all but never fails."""


@dataclass(frozen=True)
class RangedBoards:
    """The layouts of one kind of game whose 3BV lies in a range."""

    board: Board
    bbbv_range: BbbvRange
    first_click: FirstClick
    no_guess: bool = False
    difficulty: Difficulty | None = None

    def check(self) -> None:
        """Refuse a range that is too rare to deal. No seed takes part, so the answer is always the same."""
        _survey(self)

    def deal(self, start: int, rng: Rng) -> tuple[Layout, Difficulty | None]:
        """A layout and, if it needs no guess, what solving it takes."""
        for layout, difficulty in self.draws(start, rng, DEAL_PATIENCE):
            if bbbv(layout) in self.bbbv_range:
                return layout, difficulty
        raise InvalidBoardError(
            f"{self.board} gave no layout with {self.bbbv_range.name} from {label(self.board.grid, start)}: "
            "start on another cell, or widen the range"
        )

    def draws(self, start: int, rng: Rng, patience: int = 1) -> Iterator[tuple[Layout, Difficulty | None]]:
        """Layouts of any 3BV, until the limits are reached."""
        draw = self._no_guess_draws if self.no_guess else self._plain_draws
        return islice(draw(start, rng, Budget(patience * SURVEY_STEPS)), patience * SURVEY_LAYOUTS)

    def _plain_draws(self, start: int, rng: Rng, budget: Budget) -> Iterator[tuple[Layout, None]]:
        grid = self.board.grid
        while budget.spend(len(grid) // CELLS_PER_STEP):
            yield Layout(grid, deal(self.board, self.first_click, start, rng)), None

    def _no_guess_draws(self, start: int, rng: Rng, budget: Budget) -> Iterator[tuple[Layout, Difficulty]]:
        grid, total = self.board.grid, check_room(self.board, FirstClick.OPENING)
        clear = [start, *grid.neighbors[start]]
        wanted = ANY_TECHNIQUE if self.difficulty is None else DIFFICULTIES.index(self.difficulty)
        dealer = Dealer(grid.neighbors, total, clear, wanted, rng, budget)
        while total + len(clear) <= len(grid) and dealer.draw():
            yield Layout(grid, dealer.mines()), DIFFICULTIES[dealer.needed]


@lru_cache(maxsize=16)
def _survey(boards: RangedBoards) -> None:
    wanted, rng, hits = boards.bbbv_range, Rng(0), 0
    seen: list[int] = []
    for layout, _ in boards.draws(marked_start(boards.board, rng), rng):
        seen.append(bbbv(layout))
        hits += seen[-1] in wanted
        if hits == SURVEY_HITS:
            return
        if len(seen) == FIRST_LOOK and _is_hopeless(wanted, seen):
            break
    raise _refusal(boards, sorted(seen))


def _is_hopeless(wanted: BbbvRange, seen: list[int]) -> bool:
    mean, reach = fmean(seen), HOPELESS_DEVIATIONS * pstdev(seen) + 1
    return wanted.least > mean + reach or (wanted.most is not None and wanted.most < mean - reach)


def _refusal(boards: RangedBoards, seen: list[int]) -> InvalidBoardError:
    kind = f"{boards.difficulty or 'no-guess'} layouts" if boards.no_guess else "layouts"
    if len(seen) < FEWEST_TO_DESCRIBE:
        return InvalidBoardError(
            f"{kind} of {boards.board} take too long to deal for a 3BV range to be chosen: "
            "leave the range out, or try a smaller board or fewer mines"
        )
    tail = len(seen) // 20
    least, most = seen[tail], seen[-1 - tail]
    usual = f"{least:,}" if least == most else f"about {least:,} to {most:,}"
    return InvalidBoardError(
        f"{boards.bbbv_range.name} is too rare to deal on {boards.board}: most of its {kind} have {usual}"
    )
