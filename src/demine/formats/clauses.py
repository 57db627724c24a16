"""Clauses that say "exactly so many of these variables are true".

Every added variable is a function of the given ones, so a formula has as many models as it has solutions.
"""

from collections import deque
from collections.abc import Sequence
from itertools import combinations, product
from math import comb

from demine.errors import ConversionError

# Enough for any number among eight neighbours to need no added variable.
MOST_PLAIN_CLAUSES = 112
# A counter lets a SAT solver deduce more than adders do, but grows with the square.
LARGEST_COUNTER = 2_000
MOST_CLAUSES = 5_000_000
# Constants that stand where a variable could. Each is the other's negation.
TRUE = 1 << 62
FALSE = -TRUE


class Formula:
    def __init__(self, variables: int) -> None:
        self.variables = variables
        self.clauses = 0
        self.text = bytearray()

    def add(self, *literals: int) -> None:
        if TRUE in literals:
            return
        self.clauses += 1
        if self.clauses > MOST_CLAUSES:
            raise ConversionError(f"as DIMACS CNF this position takes more than {MOST_CLAUSES:,} clauses")
        self.text += f"{' '.join([str(each) for each in literals if each != FALSE])} 0\n".encode()

    def exactly(self, count: int, variables: Sequence[int]) -> None:
        rest = len(variables) - count
        if count < 0 or rest < 0:
            # Not every reader takes an empty clause.
            self.add(1)
            self.add(-1)
        elif count * rest > LARGEST_COUNTER:
            self._add_up(count, variables)
        elif (
            count * rest and comb(count + rest, count + 1) + comb(count + rest, rest + 1) > MOST_PLAIN_CLAUSES
        ):
            self._count_along(count, variables)
        else:
            for chosen in combinations(variables, count + 1):
                self.add(*(-variable for variable in chosen))
            for chosen in combinations(variables, rest + 1):
                self.add(*chosen)

    def _new(self) -> int:
        self.variables += 1
        return self.variables

    def _count_along(self, count: int, variables: Sequence[int]) -> None:
        """A sequential counter: `reached[n]` says that at least n of the variables so far are true."""
        reached = {0: TRUE}
        for seen, variable in enumerate(variables, 1):
            needed = count - (len(variables) - seen)
            before, reached = reached, {0: TRUE}
            for level in range(max(needed, 1), min(seen, count + 1) + 1):
                now = reached[level] = TRUE if level == needed else FALSE if level > count else self._new()
                already, nearly = before.get(level, FALSE), before[level - 1]
                self.add(-already, now)
                self.add(-nearly, -variable, now)
                self.add(-now, already, variable)
                self.add(-now, nearly)

    def _add_up(self, count: int, variables: Sequence[int]) -> None:
        """Adders reduce the variables to the binary digits of their sum, lowest first."""
        column = deque(variables)
        while column:
            carries: deque[int] = deque()
            while len(column) > 1:
                digit, carry = self._adder([column.popleft() for _ in range(min(3, len(column)))])
                column.append(digit)
                carries.append(carry)
            self.add(column[0] if count & 1 else -column[0])
            column, count = carries, count >> 1

    def _adder(self, inputs: list[int]) -> tuple[int, int]:
        digit, carry = self._new(), self._new()
        for literals in product(*((each, -each) for each in inputs)):
            self.add(*literals, digit if sum(each < 0 for each in literals) % 2 else -digit)
        for first, second in combinations(inputs, 2):
            self.add(-first, -second, carry)
        for others in combinations(inputs, len(inputs) - 1):
            self.add(*others, -carry)
        return digit, carry
