"""Many games of one board in flat arrays, for the vector environment. They have no flags and no undo."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.rng import Rng
from demine.dealing.plain import check_room

# As signed bytes these are the -1 and -3 of an observation, so that one is a plain copy of `shown`.
HIDDEN: Final = 255
EXPLODED: Final = 253
NO_CELL: Final = -1
HIT_A_MINE: Final = -1

State = tuple[list[int], bytes, list[int], list[int], tuple[bytes, bytes]]


def _fill(cells: vec[u8], first: i64, count: i64, code: u8) -> None:
    for place in range(first, first + count):
        cells[place] = code


class FieldBatch:
    """A game whose mines were not laid is dealt at its first click, as a plain `Game` of its seed is.

    Under the opening rule, the board must have room for an opening at every cell.
    """

    def __init__(self, board: Board, first_click: FirstClick, games: int) -> None:
        cells = len(board.grid)
        self.total: Final[i64] = check_room(board, first_click)
        self.spares_start: Final = first_click in (FirstClick.SAFE, FirstClick.OPENING)
        self.spares_neighbors: Final = first_click is FirstClick.OPENING
        self.relocates: Final = first_click is FirstClick.RELOCATE
        self.steps: Final = board.grid.neighbors.steps
        self.size: Final[i64] = cells
        self.shown: Final = vec[u8]([HIDDEN] * (games * cells))
        self.mined: Final = vec[u8]([0] * (games * cells))
        self.seeds: Final[list[int]] = [0] * games
        self.is_laid: Final = vec[u8]([0] * games)
        self.starts: Final = vec[i64]([NO_CELL] * games)
        self.open_counts: Final = vec[i64]([0] * games)
        # How many cells each game's last click opened, or HIT_A_MINE.
        self.opened: Final = vec[i64]([0] * games)
        self.deck: Final = vec[i64](list(range(cells)))
        self.queue: Final = vec[i64]([0] * cells)

    def restart(self, game: i64, seed: int) -> None:
        _fill(self.shown, game * self.size, self.size, HIDDEN)
        self.seeds[game] = seed
        self.is_laid[game] = 0
        self.starts[game] = NO_CELL
        self.open_counts[game] = 0

    def lay(self, game: i64, mines: list[int]) -> None:
        _fill(self.mined, game * self.size, self.size, 0)
        for mine in mines:
            self.mined[game * self.size + i64(mine)] = 1
        self.is_laid[game] = 1

    def click(self, cells: list[int]) -> None:
        """One cell for each game, or NO_CELL. They must be on the board."""
        for game in range(len(self.opened)):
            cell: i64 = cells[game]
            self.opened[game] = 0 if cell == NO_CELL else self._open(game, cell)

    def state(self) -> State:
        cells = bytes(self.shown), bytes(self.mined)
        return self.seeds, bytes(self.is_laid), list(self.starts), list(self.open_counts), cells

    def restore(self, state: State) -> None:
        seeds, is_laid, starts, open_counts, (shown, mined) = state
        for game in range(len(seeds)):
            self.seeds[game] = seeds[game]
            self.is_laid[game] = u8(is_laid[game])
            self.starts[game] = starts[game]
            self.open_counts[game] = open_counts[game]
        for place in range(len(shown)):
            self.shown[place] = u8(shown[place])
            self.mined[place] = u8(mined[place])

    def _deal(self, game: i64, start: i64) -> None:
        """What `dealing.plain.deal` does, but faster, with one deck for every game and no list."""
        mined, deck, drawn, first = self.mined, self.deck, self.queue, game * self.size
        _fill(mined, first, self.size, 0)
        # The cells to keep clear look taken meanwhile, so that they are passed over.
        self._mark_spared(first, start, 1)
        rng, left, wanted = Rng(self.seeds[game]), self.size, self.total
        while wanted:
            place = rng.below(left)
            left -= 1
            cell = deck[place]
            deck[place] = deck[left]
            drawn[left] = place
            wanted -= 1 - i64(mined[first + cell])
            mined[first + cell] = 1
        for turn in range(left, self.size):
            deck[drawn[turn]] = drawn[turn]
        self._mark_spared(first, start, 0)
        if self.relocates and mined[first + start]:
            free = first
            while mined[free]:
                free += 1
            mined[free] = 1
            mined[first + start] = 0
        self.is_laid[game] = 1

    def _mark_spared(self, first: i64, start: i64, mark: u8) -> None:
        if self.spares_start:
            self.mined[first + start] = mark
        if self.spares_neighbors:
            for step in self.steps[start]:
                self.mined[first + start + step] = mark

    def _open(self, game: i64, cell: i64) -> i64:
        shown, mined, queue, first = self.shown, self.mined, self.queue, game * self.size
        if shown[first + cell] != HIDDEN:
            return 0
        if self.starts[game] == NO_CELL:
            self.starts[game] = cell
            if not self.is_laid[game]:
                self._deal(game, cell)
        if mined[first + cell]:
            shown[first + cell] = EXPLODED
            return HIT_A_MINE
        queue[0] = cell
        done: i64 = 0
        queued: i64 = 1
        while done < queued:
            cell = queue[done]
            done += 1
            steps, place = self.steps[cell], first + cell
            number: u8 = 0
            for step in steps:
                number += mined[place + step]
            shown[place] = number
            if number == 0:
                for step in steps:
                    if shown[place + step] == HIDDEN:
                        shown[place + step] = 0  # Until its turn comes, so that it is queued only once.
                        queue[queued] = cell + step
                        queued += 1
        self.open_counts[game] += queued
        return queued
