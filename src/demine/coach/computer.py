"""The computer as a player to watch: it works outwards from the last move and flags what it has proved."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import dist

from demine.board.codes import COVERED, FLAG, MAX_NUMBER
from demine.board.first_click import FirstClick
from demine.board.grid import spot_of
from demine.board.position import Position
from demine.game.game import Status
from demine.game.record import MoveKind
from demine.game.recorder import Recorder
from demine.players.automaton import Generation, generation
from demine.solver.prior import UNIFORM, Prior, analyze_given

# How many cells around the last move are searched before the computer jumps elsewhere.
NEIGHBORHOOD = 150


@dataclass(frozen=True)
class Odds:
    risk: float | None
    """None in a no-guess game."""
    exact: bool


@dataclass(frozen=True)
class Decision:
    kind: MoveKind
    cell: int
    odds: Odds | None = None
    """None unless the move is a guess."""


@dataclass(frozen=True)
class Thought:
    """What the solver makes of a position. `guess` is None when a cell is proven safe."""

    position: Position
    safe: frozenset[int]
    mines: frozenset[int]
    guess: Decision | None


def think(position: Position, prior: Prior = UNIFORM) -> Thought:
    """The slow part of a step. It needs nothing of the session, so it can run in another process."""
    from demine.players import DEFAULT_PLAYER, BuiltInPlayer

    player = BuiltInPlayer(DEFAULT_PLAYER)
    is_untouched = min(position.codes) >= COVERED
    if is_untouched and position.first_click is not FirstClick.ANY:
        first = Decision(MoveKind.OPEN, player(position))
        return Thought(position, frozenset(), frozenset(), first)
    analysis = analyze_given(position, prior)
    guess = None
    if not analysis.safe:
        cell = player.move(position, prior.relocated_from)
        guess = Decision(MoveKind.OPEN, cell, Odds(analysis.probabilities[cell], analysis.exact))
    return Thought(position, frozenset(analysis.safe), frozenset(analysis.mines), guess)


def weigh(position: Position, prior: Prior, cell: int) -> Thought:
    """A bot's move, with the risk that it really runs."""
    odds = None
    if position.first_click is FirstClick.ANY or min(position.codes) < COVERED:
        analysis = analyze_given(position, prior)
        odds = None if cell in analysis.safe else Odds(analysis.probabilities[cell], analysis.exact)
    return Thought(position, frozenset(), frozenset(), Decision(MoveKind.OPEN, cell, odds))


def moves_of(wave: Generation, recorder: Recorder) -> Iterator[tuple[MoveKind, int]]:
    """Play each before asking for the next, since a zero may open some of the rest."""
    for cell in wave.marks:
        yield MoveKind.FLAG, cell
    for cell in wave.opens:
        if recorder.code(cell) == FLAG:
            yield MoveKind.FLAG, cell
        if recorder.code(cell) >= COVERED:
            yield MoveKind.OPEN, cell


def without_flags(position: Position) -> Position:
    codes = position.codes.replace(bytes([FLAG]), bytes([COVERED]))
    return Position.from_codes(position.board, codes, position.first_click)


class Computer:
    """Remembers what has been proved in one game, so that the solver is asked only when that runs out."""

    def __init__(self, bot: str | None = None) -> None:
        self._bot = bot
        self._mines: set[int] = set()
        self._safe: set[int] = set()
        self._thought: Thought | None = None

    def learn(self, thought: Thought) -> None:
        self._safe |= thought.safe
        self._mines |= thought.mines
        self._thought = thought

    def decide(self, recorder: Recorder) -> Decision | Generation | None:
        """The next move, or None if it takes a new thought. For a bot, it proves nothing itself.

        The automaton makes a whole generation of moves at once, unless it has to start or guess.
        """
        if (start := recorder.marked_start) is not None:
            return Decision(MoveKind.FLAG if recorder.code(start) == FLAG else MoveKind.OPEN, start)
        position, last_cell = recorder.position, recorder.last_cell
        if self._bot == "automaton" and recorder.game.status is Status.PLAYING:
            wave = generation(position)
            if wave.marks or wave.opens:
                return wave
        codes = position.codes
        cell = None if self._bot else self._settled_nearby(position, last_cell)
        if cell is None:
            cell = self._settled_anywhere(position, last_cell)
        if cell is not None:
            decision = Decision(MoveKind.FLAG if cell in self._mines else MoveKind.OPEN, cell)
        elif self._thought and self._thought.guess and self._thought.position == without_flags(position):
            decision = self._thought.guess
        else:
            return None
        is_in_the_way = codes[decision.cell] == FLAG
        return Decision(MoveKind.FLAG, decision.cell) if is_in_the_way else decision

    def _is_to_do(self, codes: bytes, cell: int) -> bool:
        if cell in self._mines:
            return codes[cell] != FLAG
        return cell in self._safe and codes[cell] >= COVERED

    def _settled_nearby(self, position: Position, start: int) -> int | None:
        codes, neighbors = position.codes, position.board.grid.neighbors
        for cell in _outwards(position, start):
            if codes[cell] < COVERED:
                continue
            for clue in neighbors[cell]:
                if codes[clue] <= MAX_NUMBER:
                    self._read_clue(codes[clue], [n for n in neighbors[clue] if codes[n] >= COVERED])
            if self._is_to_do(codes, cell):
                return cell
        return None

    def _read_clue(self, number: int, covered: list[int]) -> None:
        """Most moves follow from one number, which spares a huge board most of its solves."""
        unknown = [cell for cell in covered if cell not in self._mines and cell not in self._safe]
        missing = number - sum(cell in self._mines for cell in covered)
        if missing == 0:
            self._safe.update(unknown)
        elif missing == len(unknown):
            self._mines.update(unknown)

    def _settled_anywhere(self, position: Position, start: int) -> int | None:
        codes, grid = position.codes, position.board.grid
        self._safe = {cell for cell in self._safe if codes[cell] >= COVERED}
        to_do = [*self._safe, *(cell for cell in self._mines if codes[cell] != FLAG)]
        origin = spot_of(grid, start)
        return min(to_do, key=lambda cell: (dist(origin, spot_of(grid, cell)), cell), default=None)


def _outwards(position: Position, start: int) -> Iterator[int]:
    neighbors = position.board.grid.neighbors
    queue, seen = [start], {start}
    for cell in queue:
        yield cell
        if len(queue) < NEIGHBORHOOD:
            queue += [neighbor for neighbor in neighbors[cell] if neighbor not in seen]
            seen.update(neighbors[cell])
