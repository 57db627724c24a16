"""A position as one row of numbers for each region, from which its chance of being won is estimated."""

from math import log, sqrt
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from demine.players.cell_map import FREE, FRONTIER, OUTSIDE, CellMap
from demine.players.outlook import Outlook, is_plainly_dead
from demine.players.ranking import Ranking
from demine.players.swaps import MOST_PAIR_WALLS, Swap, Swaps
from demine.solver.knowledge import UNKNOWN, Knowledge
from demine.solver.odds import Odds

# Where each group of features starts in a row. Most groups count cells by class. All are scaled to be near 1,
# and none is negative but the first. A change to any of them needs a new fit.
BOARD: Final = 0
SIZE: Final = 10
FAR_CELLS: Final = 22
NEAR_CELLS: Final = 25
FRONTIER_RISKS: Final = 42
FRONTIER_WATCHERS: Final = 70
CLUES: Final = 82
FREE_CELLS: Final = 91
PROGRESS: Final = 111
SWAPS: Final = 119
SAFETIES: Final = 129
GUESSES: Final = 137
FEATURE_COUNT: Final = 155

GUESS_FEATURES: Final = 9
# The odd digits keep a round chance from falling on either side of it by a rounding error.
LEAST_WALL_CHANCE: Final = 0.00731
# How much of a guess's promise, beside its safety, makes it a good one.
PROMISE_WEIGHT: Final = 0.2
SPARED_WEIGHT: Final = 0.7


class Features:
    """One instance serves one grid. `values` holds the rows of the position that was described last."""

    def __init__(self, steps: vec[vec[i64]], swaps: Swaps) -> None:
        self.swaps: Final = swaps
        self.cells: Final = CellMap(steps)
        self.degrees: Final = vec[i64]([len(around) for around in steps])
        self.most_neighbors: Final[i64] = max([len(around) for around in steps])
        # From `first_wall[cell]` on, its number of swaps and then their walls, padded to one length.
        self.walls = vec[i64]()
        self.first_wall: Final = vec[i64]([-1] * len(steps))
        # For each cell, the rough share of layouts that 50/50s will cost unless it is opened first.
        self.spared = vec[float]()
        self.values = vec[vec[float]]()

    def describe(self, knowledge: Knowledge, outlook: Outlook) -> None:
        self.cells.read(knowledge, outlook)
        self.values = vec[vec[float]]()
        self.spared = vec[float]([0.0] * len(self.degrees))
        for region in range(len(self.cells.region_ends)):
            row = vec[float]([0.0] * FEATURE_COUNT)
            self._describe_region(row, knowledge, outlook.odds, region)
            self.values = append(self.values, row)
        self._describe_board(knowledge, outlook)

    def likeliest_to_tell(self, knowledge: Knowledge, free: vec[i64]) -> i64:
        first = Ranking(1)
        for cell in free:
            first.offer(
                cell, self.cells.promise(knowledge, cell) + self.cells.promise_beside_clue(knowledge, cell)
            )
        return first.best()

    def prospect(self, knowledge: Knowledge, cell: i64) -> float:
        """A quick score for a guess: its safety, its promise and the 50/50s that it would break up."""
        risk = self.cells.risks[cell]
        doubt = 1.0 - self.cells.promise(knowledge, cell)
        return (1.0 - risk + SPARED_WEIGHT * min(self.spared[cell], risk)) * (1.0 - PROMISE_WEIGHT * doubt)

    def _describe_region(self, row: vec[float], knowledge: Knowledge, odds: Odds, region: i64) -> None:
        cells, degrees = self.cells, self.degrees
        order, kinds, outside_around = cells.order, cells.kinds, cells.outside_around
        guesses, free = vec[i64](capacity=64), vec[i64]()
        outside = float(cells.unlisted[region])
        frontier = mines = variance = 0.0
        for place in range(cells.region_ends[region - 1] if region else 0, cells.region_ends[region]):
            cell = order[place]
            kind = kinds[cell]
            if kind == OUTSIDE:
                outside += 1.0
                if outside_around[cell] < degrees[cell]:
                    guesses = append(guesses, cell)
                    self._count_near_cell(row, knowledge, cell)
                elif 2 * degrees[cell] <= self.most_neighbors:
                    # One untouched corner stands for all as a guess.
                    if not row[FAR_CELLS]:
                        guesses = append(guesses, cell)
                    row[FAR_CELLS] += 1.0
                elif degrees[cell] < self.most_neighbors:
                    row[FAR_CELLS + 1] += 0.1
            elif kind == FRONTIER:
                frontier += 1.0
                mines += cells.risks[cell]
                variance += cells.risks[cell] * (1.0 - cells.risks[cell])
                guesses = append(guesses, cell)
                self._count_frontier_cell(row, knowledge, cell)
            elif kind == FREE:
                free = append(free, cell)
            elif knowledge.is_clue(cell):
                need = knowledge.need[cell]
                spare = knowledge.unknown_around[cell] - need
                row[CLUES + 3 * _class(need - 1, 2) + _class(spare - 1, 2)] += 1.0
        _describe_size(row, outside, odds.outside_risk, frontier, mines)
        row[SIZE + 6] = sqrt(variance)
        row[SIZE + 7] = (outside + frontier) / float(knowledge.unknown_count)
        self._describe_free_cells(row, knowledge, free)
        self._describe_swaps(row, knowledge, guesses)
        self._describe_guesses(row, knowledge, guesses)

    def _count_near_cell(self, row: vec[float], knowledge: Knowledge, cell: i64) -> None:
        """An outside cell with some neighbour that is not outside."""
        is_edge = self.degrees[cell] < self.most_neighbors
        row[NEAR_CELLS + _class(knowledge.unknown_around[cell] - 1, 6)] += 1.0
        row[
            NEAR_CELLS + (13 if is_edge else 7) + _class(self.cells.outside_around[cell], 3 if is_edge else 5)
        ] += 1.0

    def _count_frontier_cell(self, row: vec[float], knowledge: Knowledge, cell: i64) -> None:
        kinds, risks = self.cells.kinds, self.cells.risks
        # How many of its neighbours are likely to show a number yet.
        watchers = 0.0
        is_beside_free = False
        for step in knowledge.steps[cell]:
            if kinds[cell + step] >= FREE:
                watchers += 1.0 - risks[cell + step]
                is_beside_free = is_beside_free or kinds[cell + step] == FREE
        risk = risks[cell]
        exposure = 3 if is_beside_free else _class((self.cells.outside_around[cell] + 1) >> 1, 2)
        # Low risks get finer steps.
        _spread(row, FRONTIER_RISKS + 7 * exposure, min(10.0 * risk, 1.25 + 4.75 * risk), 1.0)
        is_edge = self.degrees[cell] < self.most_neighbors
        _spread(row, FRONTIER_WATCHERS + (6 if is_edge else 0), min(watchers, 5.0), 4.0 * risk * (1.0 - risk))

    def _describe_free_cells(self, row: vec[float], knowledge: Knowledge, free: vec[i64]) -> None:
        stall = stall_beside_clues = 1.0
        best = reach = 0.0
        for cell in free:
            outside = self.cells.outside_around[cell]
            on_frontier = knowledge.unknown_around[cell] - outside
            row[FREE_CELLS + 4 * _class(outside, 4) + _class(on_frontier, 3)] += 1.0 / sqrt(float(len(free)))
            promise = self.cells.promise(knowledge, cell)
            stall *= 1.0 - promise
            stall_beside_clues *= 1.0 - self.cells.promise_beside_clue(knowledge, cell)
            best = max(best, promise)
            reach += float(knowledge.unknown_around[cell])
        row[PROGRESS] = 1.0 if len(free) == 0 else 0.0
        row[PROGRESS + 1] = 1.0 if len(free) == 1 else 0.0
        row[PROGRESS + 2] = 1.0 / float(1 + len(free))
        row[PROGRESS + 3] = stall
        row[PROGRESS + 4] = stall_beside_clues
        row[PROGRESS + 5] = best
        row[PROGRESS + 6] = 4.0 / (4.0 + reach)
        row[PROGRESS + 7] = log(float(1 + len(free)))

    def _describe_swaps(self, row: vec[float], knowledge: Knowledge, cells: vec[i64]) -> None:
        risks = self.cells.risks
        for cell in cells:
            if self.first_wall[cell] < 0:
                self._list_walls(cell)
            walls, place = self.walls, self.first_wall[cell]
            for number in range(walls[place]):
                walled = 1.0
                for wall in range(MOST_PAIR_WALLS):
                    walled *= risks[walls[place + 1 + wall]]
                place += MOST_PAIR_WALLS
                if walled >= LEAST_WALL_CHANCE:
                    self._count_swap(row, knowledge, self.swaps.at(cell)[number])

    def _list_walls(self, cell: i64) -> None:
        self.first_wall[cell] = len(self.walls)
        self.walls = append(self.walls, len(self.swaps.at(cell)))
        for swap in self.swaps.at(cell):
            for place in range(MOST_PAIR_WALLS):
                self.walls = append(
                    self.walls, swap.walls[place] if place < len(swap.walls) else len(self.degrees)
                )

    def _count_swap(self, row: vec[float], knowledge: Knowledge, swap: Swap) -> None:
        kinds = self.cells.kinds
        for place in range(len(swap.first)):
            if kinds[swap.first[place]] < FRONTIER or kinds[swap.second[place]] < FRONTIER:
                return
        missing: i64 = 0
        for wall in swap.walls:
            missing += 1 if kinds[wall] >= FRONTIER else 0
        chance = self.cells.swap_chance(knowledge, swap)
        row[SWAPS + (4 if len(swap.first) > 1 else 0) + _class(missing, 3)] += 10.0 * chance
        row[SWAPS + 8] -= 4.0 * log(1.0 - min(chance, 0.5))
        row[SWAPS + 9] = max(row[SWAPS + 9], 10.0 * chance)
        for wall in swap.walls:
            self.spared[wall] += chance
        for place in range(len(swap.first)):
            self.spared[swap.first[place]] += chance
            self.spared[swap.second[place]] += chance

    def _describe_guesses(self, row: vec[float], knowledge: Knowledge, guesses: vec[i64]) -> None:
        risks = self.cells.risks
        best = second = third = best_dead = floor = 0.0
        leaders = Ranking(2)
        for cell in guesses:
            safety = 1.0 - risks[cell]
            if safety <= third and safety + self.spared[cell] < floor:
                continue
            if is_plainly_dead(knowledge, cell):
                best_dead = max(best_dead, safety)
                continue
            third = max(third, min(second, safety))
            second = max(second, min(best, safety))
            best = max(best, safety)
            leaders.offer(cell, self.prospect(knowledge, cell))
            floor = leaders.score(1) - 1e-6 if len(leaders.cells) > 1 else 0.0
        row[SAFETIES] = 0.0 if best else 1.0
        best = best or best_dead or 0.8
        row[SAFETIES + 1] = _cost(best)
        row[SAFETIES + 2] = _cost(second / best)
        row[SAFETIES + 3] = _cost(third / best)
        row[SAFETIES + 4] = _cost(best) * row[PROGRESS]
        row[SAFETIES + 5] = _cost(best) * row[PROGRESS + 3]
        for place in range(len(leaders.cells)):
            cell, first = leaders.cells[place], GUESSES + GUESS_FEATURES * place
            row[first] = _cost(1.0 - risks[cell])
            row[first + 1] = _cost(leaders.score(place))
            row[first + 2] = self.cells.promise(knowledge, cell)
            row[first + 3] = self.cells.promise_beside_clue(knowledge, cell)
            row[first + 4] = float(self.cells.outside_around[cell]) / 4.0
            row[first + 5] = float(knowledge.unknown_around[cell]) / 4.0
            row[first + 6] = 1.0 if self.cells.kinds[cell] == OUTSIDE else 0.0
            row[first + 7] = 10.0 * min(self.spared[cell], risks[cell])
            row[first + 8] = _clues_filled(knowledge, cell)
        row[SAFETIES + 6] = row[GUESSES + 1] * row[PROGRESS]
        row[SAFETIES + 7] = row[GUESSES + 1] * row[PROGRESS + 3] * row[PROGRESS + 4]

    def _describe_board(self, knowledge: Knowledge, outlook: Outlook) -> None:
        odds, region_of = outlook.odds, self.cells.region_of
        for frontier in odds.frontiers:
            ways = 0.0
            for count in frontier.tally.ways:
                ways += count
            for box in frontier.boxes:
                if knowledge.state[box.cells[0]] == UNKNOWN:
                    row = self.values[region_of[box.cells[0]]]
                    row[SIZE + 10] += log(min(max(ways, 1.0), 1e30)) / 4.0
                    row[SIZE + 11] += 1.0
                    break
        unknown = float(max(knowledge.unknown_count, 1))
        density = float(knowledge.mines_left) / unknown
        for row in self.values:
            row[BOARD] = log(float(self.most_neighbors + 1) / 9.0)
            row[BOARD + 1] = 10.0 * (odds.outside_risk if odds.outside else density)
            row[BOARD + 2] = 10.0 * density
            row[BOARD + 3] = 4.0 / (4.0 + float(odds.outside))
            row[BOARD + 4] = 4.0 / (4.0 + odds.log_layouts)
            row[BOARD + 5] = log(unknown)
            row[BOARD + 6] = 1.0 / float(len(self.values))
            # A region that is stuck can wait for the total while another one goes on.
            row[BOARD + 7] = row[PROGRESS] if len(outlook.free) else 0.0
            row[BOARD + 8] = row[PROGRESS] * _cost(outlook.best or outlook.best_dead or 1.0)
            row[BOARD + 9] = 4.0 / (1.0 + float(knowledge.mines_left))


def _describe_size(
    row: vec[float], outside: float, outside_risk: float, frontier: float, mines: float
) -> None:
    """`mines` is how many the frontier cells hold on average."""
    all_mines = mines + outside * outside_risk
    row[SIZE] = log(outside + frontier)
    row[SIZE + 1] = min(outside, 600.0) / 100.0
    row[SIZE + 2] = log(1.0 + outside)
    row[SIZE + 3] = sqrt(frontier)
    row[SIZE + 4] = 4.0 * all_mines / (outside + frontier)
    row[SIZE + 5] = 4.0 * mines / max(frontier, 1.0)
    # A whole number of mines nearly always means that the total can tell nothing more here.
    row[SIZE + 8] = 1.0 if abs(all_mines - float(i64(all_mines + 0.5))) < 1e-7 else 0.0
    row[SIZE + 9] = 4.0 / (2.0 + outside + frontier)
    row[FAR_CELLS + 2] = row[SIZE + 1] * outside_risk * outside_risk * 20.0


def _class(count: i64, last: i64) -> i64:
    return min(max(count, 0), last)


def _cost(chance: float) -> float:
    """Chances multiply, so the network, which adds, is given their logarithms."""
    return -4.0 * log(max(chance, 0.4))


def _spread(row: vec[float], first: i64, position: float, weight: float) -> None:
    """Share a weight between the two entries that a position lies between."""
    below = i64(position * 0.999999)
    above_share = position - float(below)
    row[first + below] += weight * (1.0 - above_share)
    row[first + below + 1] += weight * above_share


def _clues_filled(knowledge: Knowledge, cell: i64) -> float:
    """How many clues would have only mines left if this cell were safe."""
    count = 0.0
    for step in knowledge.steps[cell]:
        if knowledge.need[cell + step] == knowledge.unknown_around[cell + step] - 1:
            count += 1.0
    return min(count, 2.0)
