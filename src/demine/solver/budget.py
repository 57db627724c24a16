"""Limits on work. They count steps, not seconds, so that an answer is the same on every machine."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from demine.solver.signals import check_signals

STEPS_BETWEEN_SIGNAL_CHECKS: Final = 200_000


@mypyc_attr(acyclic=True)
class Budget:
    def __init__(self, steps: i64) -> None:
        self.left = steps
        self.unchecked: i64 = 0

    def spend(self, steps: i64) -> bool:
        """Take steps from the budget, and say whether it covered them."""
        self.left -= steps
        self.unchecked += steps
        if self.unchecked > STEPS_BETWEEN_SIGNAL_CHECKS:
            self.unchecked = 0
            check_signals()
        return self.left >= 0

    def grant(self, steps: i64) -> None:
        """Forgive any debt and add steps, so that one hard job does not starve the easy ones after it."""
        self.left = max(self.left, 0) + steps
