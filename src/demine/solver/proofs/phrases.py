"""How the words name cells, numbers and amounts."""

from collections.abc import Collection, Sequence

from demine.board.checks import plural
from demine.board.grid import label
from demine.board.position import Position
from demine.solver.proofs.arguments import TOTAL, Need

# Enough for all the neighbours of any cell.
MOST_NAMED = 26
MOST_OTHERS_NAMED = 12


def joined(items: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def is_or_are(count: int) -> str:
    return "is" if count == 1 else "are"


def percent(chance: float) -> str:
    """Three figures, which never round a doubt away."""
    return "over 99.9%" if 0.9995 <= chance < 1 else f"{100 * chance:.3g}%"


def whole_percent(chance: float) -> int:
    """For a cell's label, as the page rounds it: a half goes up, even one that a float's error has missed."""
    return int(100 * chance + 0.5 + 1e-9)


class Phrases:
    """Cells are always written (x,y), which is how the page finds them in a text."""

    def __init__(self, position: Position) -> None:
        self.position, self.grid = position, position.board.grid

    def cells(self, cells: Collection[int], word: str = "and", most: int = MOST_NAMED) -> str:
        names = [label(self.grid, cell) for cell in sorted(cells)[:most]]
        if len(cells) > most:
            names[-1] = f"{len(cells) - most + 1:,} more"
        return joined(names, word)

    def are_safe(self, cells: Collection[int]) -> str:
        return f"{self.cells(cells)} {is_or_are(len(cells))} safe"

    def are_mines(self, cells: Collection[int]) -> str:
        return f"{self.cells(cells)} {'is a mine' if len(cells) == 1 else 'are mines'}"

    def mines_at(self, cells: Collection[int]) -> str:
        return f"{'a mine' if len(cells) == 1 else 'mines'} at {self.cells(cells)}"

    def number(self, need: Need) -> str:
        return f"the {self.position.codes[need.clue]} at {label(self.grid, need.clue)}"

    def needs(self, need: Need, *, and_where: bool = False) -> str:
        """What a number, or the total, still needs after the mines found.

        `and_where` also rules out its safe neighbours, for an argument that counts the places left.
        """
        start = f"with {self.cells(need.cleared)} safe, " if and_where and need.cleared else ""
        if need.clue == TOTAL:
            return start + self._mines_left(need.mines)
        if need.found:
            return f"{start}{self.number(need)} has {self.mines_at(need.found)} and needs {need.mines} more"
        return f"{start}{self.number(need)} needs {plural(need.mines, 'mine')}"

    def _mines_left(self, left: int) -> str:
        total = self.position.board.mines or 0
        if left == total:
            return f"the board has {plural(total, 'mine')} in all"
        found = f"{total - left:,} {is_or_are(total - left)} found"
        rest = f"{left:,} {is_or_are(left)} left" if left else "none is left"
        return f"the board has {plural(total, 'mine')} and {found}, so {rest}"

    def among(self, count: int, cells: Collection[int]) -> str:
        if len(cells) == 1 or (count == 1 and len(cells) <= MOST_NAMED):
            return f"at {self.cells(cells, 'or')}"
        return f"among {self.cells(cells)}"

    def all_others(self, cells: Collection[int], where: str, are_mines: bool) -> str:
        """The verdict on the cells that the total decides, which may be most of the board."""
        if len(cells) > MOST_OTHERS_NAMED:
            return f"all {len(cells):,} covered cells {where} are {'mines' if are_mines else 'safe'}"
        return self.are_mines(cells) if are_mines else self.are_safe(cells)
