"""A bot in any language: a program that answers in lines of text. docs/bots.md has the protocol."""

import re
import time

from demine.board.board import Board
from demine.board.checks import short_repr
from demine.board.codes import MAX_NUMBER
from demine.board.first_click import FirstClick
from demine.board.grid import spot_of
from demine.board.position import Position
from demine.errors import InvalidPlayerError
from demine.players.loading import command_of
from demine.players.referee import ForfeitError, rng_for
from demine.processes.child import Program, how_it_ended

GREETING = "demine 1\n"
LEAST_SECONDS_TO_START = 20.0

_CELL = re.compile(r"[+-]?[0-9]{1,18}")
_WORDS = [str(code if code <= MAX_NUMBER else -1) for code in range(256)]


class ProgramBot:
    """A player. One process serves game after game, and is replaced when it dies, hangs or is out of step."""

    def __init__(self, name: str, time_limit: float, may_print: bool = True) -> None:
        self.name, self._time_limit, self._may_print = name, time_limit, may_print
        self._program: Program | None = None
        self._told: tuple[Board, FirstClick] | None = None
        self.seconds = 0.0
        """On the clock, spent waiting for its moves."""

    @property
    def is_running(self) -> bool:
        return self._program is not None

    def close(self) -> None:
        program, self._program, self._told = self._program, None, None
        if program is not None:
            program.close()

    def load(self) -> None:
        """Start it, unless it is running. Raises InvalidPlayerError if it does not answer the greeting."""
        if self.is_running:
            return
        try:
            self._program = Program(command_of(self.name), may_print=self._may_print)
            self._expect_ready(GREETING, max(self._time_limit, LEAST_SECONDS_TO_START))
        except OSError as error:
            raise InvalidPlayerError(f"cannot load {self.name}: {error.strerror}") from None
        except ForfeitError as error:
            raise InvalidPlayerError(f"cannot load {self.name}: when greeted, it {error.message}") from None

    def begin_game(self, board: Board, first_click: FirstClick, seed: int | None) -> None:
        # Never the game's own seed, which would give the mines away.
        request = f"game {rng_for(seed).getrandbits(31)}\n"
        if self._told == (board, first_click):
            try:
                return self._expect_ready(request, self._time_limit)
            except ForfeitError:
                pass  # What the last game left behind is not held against this one.
        if self._told is not None:
            self.close()
        self.load()
        seconds = max(self._time_limit, LEAST_SECONDS_TO_START)
        self._expect_ready(_description(board, first_click) + request, seconds)
        self._told = board, first_click
        return None

    def __call__(self, position: Position) -> int:
        request = f"move {' '.join(map(_WORDS.__getitem__, position.codes))}\n"
        started = time.monotonic()
        answer = self._answer_to(request, self._time_limit)
        self.seconds += time.monotonic() - started
        if not _CELL.fullmatch(answer):
            self.close()
            raise ForfeitError(
                "rubbish",
                f"answered {short_repr(answer)}, but a move is a cell's number alone on a line; "
                "print anything else to standard error",
            )
        return int(answer)

    def _expect_ready(self, request: str, seconds: float) -> None:
        if (answer := self._answer_to(request, seconds)) != "ready":
            self.close()
            raise ForfeitError("not ready", f"answered {short_repr(answer)} in place of 'ready'")

    def _answer_to(self, request: str, seconds: float) -> str:
        if (program := self._program) is None:
            raise ForfeitError("stopped", "was stopped")
        program.send(request.encode())
        line = program.read_line_within(seconds)
        if line:
            return line.decode("utf-8-sig", "replace").strip()
        status = None if line is None else program.status_soon()
        self.close()
        if line is None:
            raise ForfeitError(
                "time",
                f"did not answer within the time limit of {seconds:g} s; does it end each line and flush it?",
            )
        cause = "closed its output" if status is None else how_it_ended(status)
        raise ForfeitError(cause, cause)


def _description(board: Board, first_click: FirstClick) -> str:
    grid = board.grid
    lines = [["board", len(grid), board.mines, grid.width, grid.height, grid.depth, grid.shape, first_click]]
    lines += (
        ["cell", cell, *spot_of(grid, cell), len(around), *around]
        for cell, around in enumerate(grid.neighbors)
    )
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)
