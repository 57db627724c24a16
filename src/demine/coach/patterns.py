"""How long a player took over each pattern, move by move."""

from collections.abc import Iterable
from dataclasses import replace

from demine.board.position import Position
from demine.coach.review.results import Grade, Review
from demine.game.record import MoveKind, Mover
from demine.game.recorder import Recorder
from demine.game.replay import Replay
from demine.game.statistics.patterns import PatternTimes
from demine.solver.proofs import NEARBY_CLUES
from demine.solver.proofs.arguments import Pair
from demine.solver.proofs.ledger import Ledger, clues_around
from demine.solver.proofs.pairs import effort, named, pair_of
from demine.solver.steps import Technique


def pattern_times(replay: Replay, review: Review) -> PatternTimes:
    """Each of the player's proven moves, under the easiest reasoning that proves it.

    A move's time runs from the last that opened cells, so it includes the flags that led to it.
    """
    record, times = replay.record, PatternTimes()
    # After an undo the player has seen cells that the position does not show.
    if any(move.kind is MoveKind.UNDO for move in record.moves):
        return times
    game = Recorder(replace(record, moves=()))
    for move in review.moves:
        if move.grade is Grade.SAFE and move.by is Mover.PLAYER:
            pattern = None
            if move.technique is Technique.TWO_NUMBERS:
                for earlier in record.moves[len(game.moves) : move.index]:
                    game.play(earlier)
                pattern = pattern_clearing(game.position, move.opened)
            times.setdefault(pattern or str(move.technique), []).append(move.think_ms)
    return times


def pattern_clearing(position: Position, cells: tuple[int, ...]) -> str | None:
    """The name of the pair of numbers that, with single numbers, proves these cells safe.

    None if that pair has no name, or if it takes more than one.
    """
    ledger = Ledger(position, clues_around(position, cells, NEARBY_CLUES), {})
    _settle_singles(ledger, ledger.needs)
    wanted = set(cells).difference(ledger.settled)

    def order(pair: Pair) -> tuple[object, ...]:
        """A pattern beside the move is the one that the player is likely to have seen."""
        return all(wanted.isdisjoint(need.cells) for need in pair.row or pair[:2]), effort(pair)

    pairs = (
        named(pair, ledger)
        for need in ledger.needs.values()
        for other in ledger.overlapping(need)
        if need.clue < other.clue and (pair := pair_of(need, other))
    )
    for pair in sorted(pairs, key=order):
        settled = ledger.settled | dict.fromkeys(pair.safe, False) | dict.fromkeys(pair.mines, True)
        _settle_singles(after := Ledger(position, ledger.needs, settled), after.needs)
        if wanted.issubset(settled):
            return pair.pattern
    return None


def _settle_singles(ledger: Ledger, clues: Iterable[int]) -> None:
    unread = list(clues)
    for clue in unread:
        if (need := ledger.needs.get(clue)) and need.mines in (0, len(need.cells)):
            for cell in need.cells:
                unread += ledger.settle(cell, bool(need.mines))
