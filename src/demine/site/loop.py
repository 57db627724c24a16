"""An event loop that runs only when its owner says so.

Pyodide's own loop returns to JavaScript between any two callbacks, which would cost a click several
milliseconds, and it cannot be held still while another tab has the saved games.
"""

import asyncio
from typing import Any

# After this long the worker reads its messages, even if there is more to do.
LONGEST_TURN_SECONDS = 0.005


class TurnLoop(asyncio.BaseEventLoop):
    """It is its own selector, which has nothing to wait for and stops the loop instead."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self
        self._turn_ends = 0.0
        self._wait: float | None = None

    def turn(self) -> float | None:
        """Run what is ready. Says in how many seconds to call again, or None if nothing is planned."""
        self._turn_ends = self.time() + LONGEST_TURN_SECONDS
        # Pyodide counts its own loop as always running.
        asyncio._set_running_loop(None)  # noqa: SLF001 - exported for the writers of loops
        self.run_forever()
        return self._wait

    def select(self, timeout: float | None) -> list[Any]:
        if timeout != 0 or self.time() > self._turn_ends:
            self._wait = timeout
            self.stop()
        return []

    def _process_events(self, events: list[Any]) -> None:
        pass

    def _write_to_self(self) -> None:
        pass
