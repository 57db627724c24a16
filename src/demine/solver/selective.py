"""Playing every layout to the end, with only the most promising guesses tried at each turn."""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from demine.solver.budget import Budget
from demine.solver.endgame import OutOfBudgetError

# The powers of two up to 2^65 all leave different remainders by this, so it turns a bit into an index.
BIT_INDICES: Final = 67
WORD: Final = 64
BYTE_ONES: Final = 0x0101010101010101
MOST_IN_A_BYTE: Final = 127
FEWEST_REMEMBERED: Final = 4
MOST_REMEMBERED: Final = 1 << 20
PASS_OVERHEAD: Final = 12
# What it costs to have to guess again: this share of the layouts, and a part of the present lowest risk.
STALL_COST: Final = 0.06
STALL_COST_PER_RISK: Final = 0.5
# The part of that cost which stays when a guess frees one cell, and how fast it falls with more.
DOUBT_WITH_ONE_FREE: Final = 0.4
DOUBT_FADING: Final = 1.5
# A number that leaves most of the layouts has told little.
DOUBT_PER_SHARE: Final = 0.25
# Each further guess that is tried may score this much less than the first.
MARGIN_PER_GUESS: Final = 0.03
GUESSES_PER_FINALIST: Final = 8
# A set with one in this many of all the layouts tries twice the guesses, since a slip there costs most.
LARGE_SET: Final = 10

Option = tuple[float, i64, i64]
"""A guess: its score, its cell's bit, and how many layouts it survives."""


class SelectiveSearch:
    """`layouts` are bit masks, with any copies side by side, and `around[n]` masks the neighbours of bit n.

    A result is how many layouts one real way of playing wins, so perfect play wins at least as many.
    """

    def __init__(self, layouts: vec[i64], around: vec[i64], budget: Budget) -> None:
        self.budget: Final = budget
        self.count: Final = len(layouts)
        self.every_cell: Final[i64] = (1 << len(around)) - 1
        self.around: Final = vec[i64]([0] * BIT_INDICES)
        for place in range(len(around)):
            self.around[(1 << place) % BIT_INDICES] = around[place]
        self.breadth: i64 = 1
        # A set of layouts is a range of this, from `start` to `end`, and its parts are written from `top`.
        self.stack = layouts[:]
        self.shown: Final = vec[i64]([0] * self.count)
        # For each number that a cell may show: the layouts that give it, and the cells that they mine.
        self.sizes: Final = vec[i64]([0] * WORD)
        self.mined: Final = vec[i64]([0] * WORD)
        self.safe_in: Final = vec[i64]([0] * WORD)
        self.slots: i64 = WORD
        while self.slots < min(4 * self.count, MOST_REMEMBERED):
            self.slots *= 2
        self.remembered: Final = vec[i64]([0] * (4 * self.slots))

    def wins_after(self, bit: i64, breadth: i64) -> i64:
        """The wins after opening a cell, trying `breadth` guesses a turn. May raise OutOfBudgetError."""
        self.breadth = breadth
        return self._wins_after(bit, 0, self.count, self.count, 0)

    def _spend(self, steps: i64) -> None:
        if not self.budget.spend(steps + PASS_OVERHEAD):
            raise OutOfBudgetError

    def _wins_after(self, bit: i64, start: i64, end: i64, top: i64, opened: i64) -> i64:
        return self._wins_of_parts(self._show(bit, start, end), start, end, top, opened | bit)

    def _show(self, bit: i64, start: i64, end: i64) -> i64:
        """Fill in what a cell shows in each layout, and the parts' sizes. Returns the highest number."""
        self._spend(end - start)
        stack, shown, sizes, around = self.stack, self.shown, self.sizes, self.around[bit % BIT_INDICES]
        highest: i64 = 0
        for place in range(start, end):
            layout = stack[place]
            if layout & bit:
                shown[place - start] = -1
            else:
                number = _ones(layout & around)
                shown[place - start] = number
                sizes[number] += 1
                highest = max(highest, number)
        return highest

    def _wins_of_parts(self, highest: i64, start: i64, end: i64, top: i64, opened: i64) -> i64:
        """Split the layouts as `_show` found, keeping their order, and add up the parts' wins."""
        if len(self.stack) < top + end - start + WORD:
            self.stack = extend(self.stack, vec[i64]([0] * (self.count + WORD)))
        stack, shown, sizes = self.stack, self.shown, self.sizes
        # The parts' ends are written first, and then the parts.
        first = following = top + highest + 1
        for number in range(highest + 1):
            size = sizes[number]
            sizes[number] = following
            following += size
            stack[top + number] = following
        for place in range(start, end):
            number = shown[place - start]
            if number >= 0:
                stack[sizes[number]] = stack[place]
                sizes[number] += 1
        for number in range(highest + 1):
            sizes[number] = 0
        wins: i64 = 0
        for number in range(highest + 1):
            last = self.stack[top + number]
            wins += self._wins(first, last, following, opened) if last - first > 1 else last - first
            first = last
        return wins

    def _wins(self, start: i64, end: i64, top: i64, opened: i64) -> i64:
        if end - start < FEWEST_REMEMBERED:
            return self._search(start, end, top, opened)
        # The open cells, and one layout to give their numbers, say exactly which set this is.
        table, layout, breadth = self.remembered, self.stack[start], self.breadth
        at = 4 * (opened % 1_000_003 * 8_191 + layout % 2_147_483_647 + breadth & self.slots - 1)
        if table[at] == opened and table[at + 1] == layout and table[at + 2] == breadth:
            return table[at + 3]
        wins = self._search(start, end, top, opened)
        table[at], table[at + 1], table[at + 2], table[at + 3] = opened, layout, breadth, wins
        return wins

    def _search(self, start: i64, end: i64, top: i64, opened: i64) -> i64:
        stack = self.stack
        ever, always = i64(0), self.every_cell
        for place in range(start, end):
            ever |= stack[place]
            always &= stack[place]
        unsure = ever ^ always
        if not unsure:
            return end - start
        free = self.every_cell & ~ever & ~opened
        if not free:
            return self._best_guess(start, end, top, opened, unsure)
        while free:
            bit = free & -free
            free ^= bit
            opened |= bit
            if self.around[bit % BIT_INDICES] & unsure:
                highest = self._show(bit, start, end)
                if self.sizes[highest] < end - start:
                    return self._wins_of_parts(highest, start, end, top, opened)
                self.sizes[highest] = 0
        return self._wins(start, end, top, opened)

    def _best_guess(self, start: i64, end: i64, top: i64, opened: i64, unsure: i64) -> i64:
        # With no news to be had, the likeliest layout is won by betting on it.
        best, breadth = self._most_copies(start, end), self.breadth
        if end - start == 2:
            return best
        is_large = breadth > 1 and LARGE_SET * (end - start) > self.count
        options = self._promising(start, end, unsure, 2 * breadth if is_large else breadth)
        if len(options) > 1:
            # Each is first played out with no choice at later turns, so that only the finalists cost more.
            self.breadth = 1
            played: list[Option] = []
            for _, bit, safe in options:
                if safe > best:
                    wins = self._wins_after(bit, start, end, top, opened)
                    best = max(best, wins)
                    _insert(played, (float(wins), bit, safe))
            self.breadth = breadth
            options = played[: 1 + breadth // GUESSES_PER_FINALIST]
        for _, bit, safe in options:
            if safe > best:
                best = max(best, self._wins_after(bit, start, end, top, opened))
        return best

    def _most_copies(self, start: i64, end: i64) -> i64:
        stack = self.stack
        most = run = i64(1)
        for place in range(start + 1, end):
            run = run + 1 if stack[place] == stack[place - 1] else 1
            most = max(most, run)
        return most

    def _promising(self, start: i64, end: i64, unsure: i64, most: i64) -> list[Option]:
        """The guesses worth trying, best first."""
        options: list[Option] = []
        cut, stall, lead = 1.0 - MARGIN_PER_GUESS * float(most - 1), 0.0, 0.0
        for entry in self._by_safety(start, end, unsure):
            safe, bit = entry >> 8, 1 << (entry & 0xFF)
            if float(safe) <= lead * cut:
                break
            stall = stall or STALL_COST + STALL_COST_PER_RISK * (1.0 - float(safe) / float(end - start))
            score = self._score(bit, start, end, unsure, stall)
            if score > 0.0:
                lead = max(lead, score)
                _insert(options, (score, bit, safe))
        return [option for option in options[:most] if option[0] >= lead * cut]

    def _by_safety(self, start: i64, end: i64, unsure: i64) -> vec[i64]:
        """Safest first. Each entry packs the layouts that a cell survives, and its bit's place."""
        self._spend(2 * (end - start) + 8 * PASS_OVERHEAD)
        stack, safe_in = self.stack, self.safe_in
        for place in range(WORD):
            safe_in[place] = end - start
        # Each byte of a total counts the mines on one cell.
        for shift in range(8):
            chunk = start
            while chunk < end and unsure >> shift & BYTE_ONES:
                total: i64 = 0
                for place in range(chunk, min(chunk + MOST_IN_A_BYTE, end)):
                    total += stack[place] >> shift & BYTE_ONES
                place = shift
                while total:
                    safe_in[place] -= total & 0xFF
                    total >>= 8
                    place += 8
                chunk += MOST_IN_A_BYTE
        order = vec[i64](capacity=WORD)
        place = 0
        while unsure >> place:
            if unsure >> place & 1 and self.around[(1 << place) % BIT_INDICES] & unsure:
                entry, position = safe_in[place] << 8 | place, len(order)
                order = append(order, entry)
                while position and order[position - 1] < entry:
                    order[position] = order[position - 1]
                    position -= 1
                order[position] = entry
            place += 1
        return order

    def _score(self, bit: i64, start: i64, end: i64, unsure: i64, stall: float) -> float:
        """The layouts that a guess survives, less a share of those where it frees little. 0 if it is dead."""
        self._spend(end - start)
        stack, sizes, mined, around = self.stack, self.sizes, self.mined, self.around[bit % BIT_INDICES]
        highest: i64 = 0
        for place in range(start, end):
            layout = stack[place]
            if not layout & bit:
                number = _ones(layout & around)
                sizes[number] += 1
                mined[number] |= layout
                highest = max(highest, number)
        score, parts = 0.0, 0
        for number in range(highest + 1):
            size = sizes[number]
            if size:
                freed = _ones(unsure & ~mined[number] & ~bit)
                doubt = DOUBT_PER_SHARE * float(size) / float(end - start)
                if size > 1:
                    doubt += DOUBT_WITH_ONE_FREE / (1.0 + DOUBT_FADING * float(freed - 1)) if freed else 1.0
                score += float(size) * (1.0 - stall * doubt)
                parts += 1
                sizes[number] = mined[number] = 0
        return score if parts > 1 else 0.0


def _ones(bits: i64) -> i64:
    """Compiled, `int.bit_count` would be a call into Python."""
    bits -= bits >> 1 & 0x5555555555555555
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333)
    return (bits + (bits >> 4) & 0x0F0F0F0F0F0F0F0F) % 255


def _insert(ranked: list[Option], option: Option) -> None:
    place = len(ranked)
    while place and ranked[place - 1][0] < option[0]:
        place -= 1
    ranked.insert(place, option)
