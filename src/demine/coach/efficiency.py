"""A game's clicks beside the fewest that would have done, with every click of the difference accounted for.

First come the clicks that the player's own chords did not need. Then those chords are changed into the best
ones, a few at a time, and each change is credited with what it saves after the ones before it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from demine.board.checks import plural
from demine.board.codes import COVERED, MINE
from demine.board.grid import label
from demine.board.layout import Layout
from demine.errors import InvalidRecordError
from demine.game.clicks import STEPS
from demine.game.clicks.chart import Chart
from demine.game.clicks.search import Progress, Search
from demine.game.game import Game, Status
from demine.game.record import Move, MoveKind, Record
from demine.game.recorder import Recorder
from demine.game.replay import Replay
from demine.reason import CellName, Reason, joined, strung
from demine.solver.budget import Budget

LARGEST = 10_000
"""The most cells of a game whose clicks are accounted for."""
MOST_NAMED = 6
GROUP_SIZES = 1, 3, 8, 24
"""The changes of chords that are tried together, before whole groups are."""
KNOWS_THE_MINES = (
    "The minimum knows where every mine is. A player has to find them, so some of the difference "
    "cannot be helped."
)


class Cause(StrEnum):
    NO_EFFECT = "no-effect"
    NEEDLESS_FLAG = "needless-flag"
    NEEDLESS_OPEN = "needless-open"
    UNPAID_CHORD = "unpaid-chord"
    MISSED_CHORD = "missed-chord"
    OTHER_CHORDS = "other-chords"
    UNDONE = "undone"
    FATAL = "fatal"


CAUSE_NAMES = {
    Cause.NO_EFFECT: "Did nothing",
    Cause.NEEDLESS_FLAG: "Needless flag",
    Cause.NEEDLESS_OPEN: "Needless left click",
    Cause.UNPAID_CHORD: "Chord that did not pay",
    Cause.MISSED_CHORD: "Missed chord",
    Cause.OTHER_CHORDS: "Better chords nearby",
    Cause.UNDONE: "Undone",
    Cause.FATAL: "Fatal click",
}


@dataclass(frozen=True)
class Waste:
    cause: Cause
    clicks: int
    index: int | None
    """The place in the record of the first move concerned. None for clicks off the board."""
    ms: int | None
    cells: tuple[int, ...]
    """Where the player clicked, and should not have."""
    better: tuple[int, ...]
    """The numbers to chord instead."""
    parts: Reason


@dataclass(frozen=True)
class Efficiency:
    """`clicks` is `fewest` plus the clicks of all the `wastes`."""

    clicks: int
    fewest: int
    proven: bool
    whole_board: bool
    """False where the game was not won, and `fewest` opens only the cells that the player opened."""
    wastes: tuple[Waste, ...]
    moves: tuple[tuple[str, int], ...]

    @property
    def totals(self) -> dict[Cause, int]:
        return {cause: sum(each.clicks for each in self.wastes if each.cause is cause) for cause in Cause}

    @property
    def text(self) -> str:
        goal = "clear this board" if self.whole_board else "open the same cells"
        made = f"The game took {plural(self.clicks, 'click')}."
        if self.proven:
            return f"{made} The minimum to {goal} is {self.fewest:,}, which is proven."
        return f"{made} The best way found to {goal} takes {self.fewest:,}. That is not proven: fewer may do."


def efficiency_json(found: Efficiency) -> dict[str, object]:
    def waste_json(waste: Waste) -> dict[str, object]:
        return {key: value for key, value in vars(waste).items() if key != "parts"} | {
            "text": waste.parts.text
        }

    wastes = [waste_json(waste) for waste in found.wastes]
    return vars(found) | {"wastes": wastes, "totals": found.totals, "text": f"{found.text} {KNOWS_THE_MINES}"}


def efficiency(replay: Replay, steps: int = STEPS, progress: Progress | None = None) -> Efficiency:
    if len(replay.layout.grid) > LARGEST:
        raise InvalidRecordError(f"a game's clicks are compared only on boards of up to {LARGEST:,} cells")
    if replay.setup_moves:
        raise InvalidRecordError("this game began with cells already open, so its clicks cannot be compared")
    played = _SortedClicks(replay.record)
    account = _Account(replay, played)
    search = Search(account.chart, steps, progress)
    search.offer(account.chords[:])
    search.run()
    best = account.chart.moves(search.chords)
    account.change_towards({cell for kind, cell in best if kind == MoveKind.CHORD}, Budget(steps))
    moves = tuple(account.chart.moves(account.chords))
    wastes = sorted(account.wastes, key=lambda each: (each.index is None, each.index))
    is_won = played.game.status is Status.WON
    return Efficiency(sum(replay.clicks), len(moves), search.proven, is_won, tuple(wastes), moves)


class _Click(NamedTuple):
    place: int
    kind: MoveKind
    cell: int


class _SortedClicks(Recorder):
    """Plays a record, and sorts its clicks by what became of them."""

    def __init__(self, record: Record) -> None:
        self.standing: list[_Click] = []
        self.idle: list[_Click] = []
        self.undone: list[_Click] = []
        super().__init__(record)
        self.fatal = [self.standing.pop()] if self.game.status is Status.LOST else []

    def play(self, move: Move, layout: Layout | None = None) -> list[int]:
        changed = super().play(move, layout)
        if move.cell is not None:
            (self.standing if changed else self.idle).append(
                _Click(len(self.moves) - 1, move.kind, move.cell)
            )
        elif changed:
            self.undone.append(self.standing.pop())
        return changed


class _Account:
    """The wastes so far, and the set of chords whose cost is the player's clicks less those."""

    def __init__(self, replay: Replay, played: _SortedClicks) -> None:
        layout = replay.layout
        self._moves = replay.record.moves
        self._opened_at = _opened_at(layout, played.standing)
        codes = bytes(
            code if code == MINE or cell in self._opened_at else COVERED
            for cell, code in enumerate(layout.codes)
        )
        self.chart = Chart(layout.grid, codes, played.rules.chords)
        self._chorded_at = {
            cell: place for place, kind, cell in played.standing if kind is MoveKind.CHORD and codes[cell]
        }
        self.chords = self.chart.set_of(self._chorded_at)
        self.wastes: list[Waste] = []
        for clicks, cause, words in (
            (played.idle, Cause.NO_EFFECT, "changed nothing"),
            (played.undone, Cause.UNDONE, "was taken back"),
            (played.fatal, Cause.FATAL, "opened a mine"),
        ):
            for click in clicks:
                self._waste(cause, click, words)
        if missed := sum(replay.clicks_off_board):
            parts = Reason.of(f"{plural(missed, 'click')} fell outside the board.")
            self.wastes.append(Waste(Cause.NO_EFFECT, missed, None, None, (), (), parts))
        self._find_needless(played.standing)

    def _waste(self, cause: Cause, click: _Click, words: str) -> None:
        what = {MoveKind.OPEN: "click", MoveKind.CHORD: "chord"}.get(click.kind, "right click")
        parts = f"The {what} on " + self._named([click.cell]) + f" {words}."
        self.wastes.append(
            Waste(cause, 1, click.place, self._moves[click.place].ms, (click.cell,), (), parts)
        )

    def _find_needless(self, standing: list[_Click]) -> None:
        """Of the clicks that flag one mine, or start one part, the first is the one that was needed."""
        chart, chords, is_done = self.chart, self.chords, self.chart.no_cells()
        for click in standing:
            _, kind, cell = click
            if kind in (MoveKind.FLAG, MoveKind.QUESTION):
                if chart.codes[cell] != MINE:
                    self._waste(Cause.NEEDLESS_FLAG, click, "marked or unmarked a safe cell")
                elif not chart.touches(cell, chords):
                    self._waste(Cause.NEEDLESS_FLAG, click, "was on a mine that no chord needed")
                elif is_done[cell] or kind is MoveKind.QUESTION:
                    self._waste(Cause.NEEDLESS_FLAG, click, "was one more than its flag needed")
                else:
                    is_done[cell] = True
            elif kind is MoveKind.CHORD:
                if not chords[cell]:
                    self._waste(Cause.NEEDLESS_OPEN, click, "opened only what a wrong flag had kept shut")
            elif (chords[cell] or chart.codes[cell] == 0) and not is_done[cell]:
                chart.mark_part(cell, chords, is_done)
            elif not chart.is_lone[cell] or chart.touches(cell, chords):
                is_chords = chart.codes[cell] == 0 or chart.touches(cell, chords)
                by = "one of the game's chords" if is_chords else "an opening"
                self._waste(Cause.NEEDLESS_OPEN, click, f"opened a cell that {by} would have opened anyway")

    def change_towards(self, best: set[int], budget: Budget) -> None:
        differing = best ^ self._chorded_at.keys()
        for size in (*GROUP_SIZES, len(differing)):
            while budget.left > 0 and self._change_groups(differing, size, budget):
                pass
        saved = self.chart.clicks(self.chords) - self.chart.clicks(self.chart.set_of(best))
        if saved > 0:
            for cell in differing:
                self.chords[cell] = cell in best
            self._credit(sorted(differing), saved)
        # Where the best is not proven, the changes can leave a chord with nothing to open.
        while len(moves := self.chart.moves(self.chords)) < (before := self.chart.clicks(self.chords)):
            idle = set(self.chart.cells_of(self.chords)) - {
                cell for kind, cell in moves if kind == MoveKind.CHORD
            }
            for cell in idle:
                self.chords[cell] = False
            self._credit(sorted(idle), before - self.chart.clicks(self.chords))

    def _change_groups(self, differing: set[int], size: int, budget: Budget) -> bool:
        """From each cell in turn, change the nearest few until that saves a click. Says whether any did."""
        count, tried = len(differing), set[int]()
        for start in sorted(differing):
            if start not in differing or start in tried or budget.left <= 0:
                continue
            changed, saved = [], 0
            for cell in self._group(start, differing):
                saving = self.chart.saving(cell, self.chords, self.chart.size, budget)
                saved += -saving if self.chords[cell] else saving
                self.chords[cell] = not self.chords[cell]
                changed.append(cell)
                if saved > 0 or len(changed) == size:
                    break
            if saved > 0:
                differing.difference_update(changed)
                self._credit(sorted(changed), saved)
                continue
            for cell in changed:
                self.chords[cell] = not self.chords[cell]
            if size > GROUP_SIZES[-1]:
                tried.update(changed)
        return len(differing) < count

    def _group(self, start: int, among: set[int]) -> Iterator[int]:
        """The cells that are linked to one by steps of at most two cells, the nearest first."""
        neighbors, group, seen = self.chart.grid.neighbors, [start], {start}
        for cell in group:
            yield cell
            near = neighbors[cell]
            for other in (*near, *(far for each in near for far in neighbors[each])):
                if other in among and other not in seen:
                    seen.add(other)
                    group.append(other)

    def _credit(self, changed: list[int], saved: int) -> None:
        better = [cell for cell in changed if self.chords[cell]]
        dropped = [cell for cell in changed if not self.chords[cell]]
        clicks = plural(saved, "click")
        if not better:
            cause = Cause.UNPAID_CHORD
            parts = "Chording " + self._named(dropped) + f" cost {clicks} more than it saved."
        else:
            cause = Cause.OTHER_CHORDS if dropped else Cause.MISSED_CHORD
            instead = ", in place of " + self._named(dropped) + "," if dropped else ""
            parts = strung(("Chording ", self._named(better), instead, f" would have saved {clicks}."))
        places = [self._chorded_at[cell] for cell in dropped if cell in self._chorded_at]
        place = min(places or map(self._when_missed, changed))
        self.wastes.append(
            Waste(cause, saved, place, self._moves[place].ms, tuple(dropped), tuple(better), parts)
        )

    def _when_missed(self, cell: int) -> int:
        """The first move to open a neighbour once the number was on show, or else the one that showed it."""
        shown = self._opened_at[cell]
        places = (self._opened_at.get(other, shown) for other in self.chart.grid.neighbors[cell])
        return min((place for place in places if place > shown), default=shown)

    def _named(self, cells: list[int]) -> Reason:
        if len(cells) > MOST_NAMED:
            return Reason.of(plural(len(cells), "number"))
        return joined([Reason.of(CellName(label(self.chart.grid, cell), cell)) for cell in cells])


def _opened_at(layout: Layout, standing: list[_Click]) -> dict[int, int]:
    """The move that opened each cell, had no wrong flag held back an opening."""
    game, places = Game.from_layout(layout), {}
    for place, kind, cell in standing:
        if kind in (MoveKind.OPEN, MoveKind.CHORD):
            for target in layout.grid.neighbors[cell] if kind is MoveKind.CHORD else (cell,):
                if target not in layout.mines:
                    places.update({each: place for each in game.open(target) if each not in layout.mines})
    return places
