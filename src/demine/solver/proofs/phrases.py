"""How the words name cells, numbers and amounts."""

from collections.abc import Collection

from demine.board.checks import plural
from demine.board.grid import Grid, label
from demine.board.position import Position
from demine.reason import NO_REASON, CellName, Reason, Words, joined
from demine.solver.proofs.arguments import TOTAL, Need

# Enough for all the neighbours of any cell.
MOST_NAMED = 26
MOST_OTHERS_NAMED = 12


def cell_name(grid: Grid, cell: int) -> Reason:
    return Reason.of(CellName(label(grid, cell), cell))


def is_or_are(count: int) -> str:
    return "is" if count == 1 else "are"


def percent(chance: float) -> str:
    """Three figures, which never round a doubt away."""
    return "over 99.9%" if 0.9995 <= chance < 1 else f"{100 * chance:.3g}%"


def whole_percent(chance: float) -> int:
    """For a cell's label, as the page rounds it: a half goes up, even one that a float's error has missed."""
    return int(100 * chance + 0.5 + 1e-9)


class Phrases:
    def __init__(self, position: Position) -> None:
        self.position, self.grid = position, position.board.grid

    def cells(self, cells: Collection[int], word: str = "and", most: int = MOST_NAMED) -> Reason:
        names: list[Words] = [cell_name(self.grid, cell) for cell in sorted(cells)[:most]]
        if len(cells) > most:
            names[-1] = f"{len(cells) - most + 1:,} more"
        return joined(names, word)

    def are_safe(self, cells: Collection[int]) -> Reason:
        return self.cells(cells) + f" {is_or_are(len(cells))} safe"

    def are_mines(self, cells: Collection[int]) -> Reason:
        return self.cells(cells) + (" is a mine" if len(cells) == 1 else " are mines")

    def mines_at(self, cells: Collection[int]) -> Reason:
        return f"{'a mine' if len(cells) == 1 else 'mines'} at " + self.cells(cells)

    def number(self, clue: int) -> Reason:
        return f"the {self.position.codes[clue]} at " + cell_name(self.grid, clue)

    def needs(self, need: Need, *, and_where: bool = False) -> Reason:
        """What a number, or the total, still needs after the mines found.

        `and_where` also rules out its safe neighbours, for an argument that counts the places left.
        """
        start = "with " + self.cells(need.cleared) + " safe, " if and_where and need.cleared else NO_REASON
        if need.clue == TOTAL:
            return start + self._mines_left(need.mines)
        subject = start + self.number(need.clue)
        if need.found:
            return subject + " has " + self.mines_at(need.found) + f" and needs {need.mines} more"
        return subject + f" needs {plural(need.mines, 'mine')}"

    def _mines_left(self, left: int) -> str:
        total = self.position.board.mines or 0
        if left == total:
            return f"the board has {plural(total, 'mine')} in all"
        found = f"{total - left:,} {is_or_are(total - left)} found"
        rest = f"{left:,} {is_or_are(left)} left" if left else "none is left"
        return f"the board has {plural(total, 'mine')} and {found}, so {rest}"

    def among(self, count: int, cells: Collection[int]) -> Reason:
        if len(cells) == 1 or (count == 1 and len(cells) <= MOST_NAMED):
            return "at " + self.cells(cells, "or")
        return "among " + self.cells(cells)

    def all_others(self, cells: Collection[int], where: str, are_mines: bool) -> Words:
        """The verdict on the cells that the total decides, which may be most of the board."""
        if len(cells) > MOST_OTHERS_NAMED:
            return f"all {len(cells):,} covered cells {where} are {'mines' if are_mines else 'safe'}"
        return self.are_mines(cells) if are_mines else self.are_safe(cells)
