"""Perfect play over a list of layouts: the move that wins the most of them."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, u8

from demine.board.rng import Rng
from demine.solver.budget import Budget
from demine.solver.knowledge import NOWHERE, Knowledge
from demine.solver.layouts import Layouts

# What a cell shows in a layout: the unsettled mines around it, or this.
MINED: Final = 40
KEY_MASK: Final = (1 << 61) - 1
NODE_OVERHEAD: Final = 60


class OutOfBudgetError(Exception):
    pass


class Endgame:
    """Try a cell, split the layouts by the number it shows, and go on in each part.

    `free` are cells that are proven safe but not yet open.
    """

    def __init__(self, knowledge: Knowledge, layouts: Layouts, free: vec[i64], budget: Budget) -> None:
        self.budget: Final = budget
        self.count: Final = layouts.count
        self.copies: Final = layouts.copies
        mined = {layouts.cells[place]: layouts.mined[place] for place in range(len(layouts.cells))}
        # In cell order, so that ties fall the same way however the position was reached.
        self.cells: Final = vec[i64](sorted([*mined, *free]))
        self.shows: Final = vec[vec[u8]]([_shown(knowledge, cell, mined, self.count) for cell in self.cells])
        # A set of layouts is remembered under the sum of their random keys. Two sets share one with a
        # chance of 2^-61.
        rng = Rng(0)
        self.keys: Final = vec[i64]([rng.word() << 29 ^ rng.word() for _ in range(self.count)])
        self.wins_of: Final[dict[int, int]] = {}
        self.ceiling_of: Final[dict[int, int]] = {}
        self.best_place: i64 = NOWHERE
        self.sizes: Final = vec[i64]([0] * (MINED + 1))

    def solve(self) -> tuple[i64, i64]:
        """The best cell to open, and how many layouts perfect play wins. May raise OutOfBudgetError."""
        layouts = vec[i64]([layout for layout in range(self.count)])  # noqa: C416 - list() would box them
        places = vec[i64]([place for place in range(len(self.cells))])  # noqa: C416
        wins = self._search(layouts, places, 0)
        return self.cells[self._safest(layouts) if self.best_place == NOWHERE else self.best_place], wins

    def wins_opening(self, cells: list[int]) -> i64:
        """How many layouts perfect play wins after opening all these cells. May raise OutOfBudgetError."""
        places = vec[i64]([place for place in range(len(self.cells))])  # noqa: C416
        opened = vec[i64]([place for place in places if self.cells[place] in cells])
        survived = vec[i64]()
        for layout in range(self.count):
            is_safe = True
            for place in opened:
                is_safe = is_safe and self.shows[place][layout] != MINED
            if is_safe:
                survived = append(survived, layout)
        return self._wins(survived, places, 0)

    def _likeliest(self, layouts: vec[i64]) -> i64:
        """The layout with the most copies, or NOWHERE if none has more than one."""
        likeliest, most = i64(NOWHERE), i64(1)
        if len(self.copies):
            for layout in layouts:
                if self.copies[layout] > most:
                    likeliest, most = layout, self.copies[layout]
        return likeliest

    def _safest(self, layouts: vec[i64]) -> i64:
        """The first cell of a bet on one layout."""
        best, fewest, likeliest = i64(0), self.count + 1, self._likeliest(layouts)
        for place in range(len(self.cells)):
            if likeliest != NOWHERE and self.shows[place][likeliest] == MINED:
                continue
            mined: i64 = 0
            for shown in self.shows[place]:
                mined += 1 if shown == MINED else 0
            if mined < fewest:
                best, fewest = place, mined
        return best

    def _wins(self, layouts: vec[i64], places: vec[i64], floor: i64) -> i64:
        """How many of these layouts can be won. A result of `floor` or less is only an upper bound."""
        if len(layouts) == 1 or len(layouts) <= floor:
            return len(layouts)
        if len(layouts) == 2:
            are_one = self._likeliest(layouts) != NOWHERE
            return 2 if are_one or self._can_tell_apart(layouts[0], layouts[1], places) else 1
        key: i64 = 0
        for layout in layouts:
            key = key + self.keys[layout] & KEY_MASK
        boxed_key = int(key)
        known = self.wins_of.get(boxed_key)
        if known is not None:
            return known
        ceiling = self.ceiling_of.get(boxed_key)
        if ceiling is not None and ceiling <= floor:
            return ceiling
        wins = self._search(layouts, places, floor)
        (self.wins_of if wins > floor else self.ceiling_of)[boxed_key] = wins
        return wins

    def _can_tell_apart(self, first: i64, second: i64, places: vec[i64]) -> bool:
        for place in places:
            one, other = self.shows[place][first], self.shows[place][second]
            if one != other and one != MINED and other != MINED:
                return True
        return False

    def _search(self, layouts: vec[i64], places: vec[i64], floor: i64) -> i64:
        if not self.budget.spend(len(layouts) * len(places) + NODE_OVERHEAD):
            raise OutOfBudgetError
        # A dead cell, which can show only one number, is risk without news, here and in every part.
        live = vec[i64](capacity=len(places))
        safe_in = vec[i64](capacity=len(places))
        for position in range(len(places)):
            shows = self.shows[places[position]]
            seen: i64 = 0
            safe = len(layouts)
            for layout in layouts:
                shown = i64(shows[layout])
                seen |= 1 << shown
                safe -= 1 if shown == MINED else 0
            seen &= (1 << MINED) - 1
            if seen & seen - 1:
                if safe == len(layouts):
                    for later in range(position + 1, len(places)):
                        live = append(live, places[later])
                    wins = self._wins_after(places[position], layouts, safe, live, floor)
                    self.best_place = places[position]
                    return wins
                live, safe_in = append(live, places[position]), append(safe_in, safe)
        return self._best_guess(layouts, live, safe_in, floor)

    def _best_guess(self, layouts: vec[i64], live: vec[i64], safe_in: vec[i64], floor: i64) -> i64:
        # With no news to be had, one layout is won by betting on it.
        best: i64 = max(floor, 0 if len(live) else 1)
        likeliest = self._likeliest(layouts)
        if likeliest != NOWHERE:
            best = max(best, self.copies[likeliest])
        best_place: i64 = NOWHERE
        for _ in range(len(live)):
            safest: i64 = 0
            for position in range(1, len(live)):
                if safe_in[position] > safe_in[safest]:
                    safest = position
            if safe_in[safest] <= best:
                break
            wins = self._wins_after(live[safest], layouts, safe_in[safest], live, best)
            if wins > best:
                best, best_place = wins, live[safest]
            safe_in[safest] = 0
        self.best_place = best_place
        return best

    def _wins_after(self, place: i64, layouts: vec[i64], safe: i64, places: vec[i64], floor: i64) -> i64:
        """Like `_wins`, once a cell is opened that is safe in `safe` of the layouts."""
        shows, sizes = self.shows[place], self.sizes
        # Each entry packs a part's size and its number. Small parts go first: their losses come cheaply.
        parts = vec[i64](capacity=8)
        for layout in layouts:
            shown = i64(shows[layout])
            if not sizes[shown] and shown != MINED:
                parts = append(parts, shown)
            sizes[shown] += 1
        for unsorted in range(len(parts)):
            position, number = unsorted, parts[unsorted]
            entry = sizes[number] << 8 | number
            sizes[number] = 0
            while position and parts[position - 1] > entry:
                parts[position] = parts[position - 1]
                position -= 1
            parts[position] = entry
        hope = safe
        for entry in parts:
            size = entry >> 8
            if size > 1:
                part = vec[i64](capacity=size)
                for layout in layouts:
                    if i64(shows[layout]) == entry & 0xFF:
                        part = append(part, layout)
                hope += self._wins(part, places, max(floor - (hope - size), 0)) - size
                if hope <= floor:
                    break
        return hope


def _shown(knowledge: Knowledge, cell: i64, mined: dict[i64, vec[u8]], count: i64) -> vec[u8]:
    shown = vec[u8]([0] * count)
    for step in knowledge.steps[cell]:
        if cell + step in mined:
            column = mined[cell + step]
            for layout in range(count):
                shown[layout] += column[layout]
    if cell in mined:
        column = mined[cell]
        for layout in range(count):
            if column[layout]:
                shown[layout] = MINED
    return shown
