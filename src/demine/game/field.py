"""The cells of a game: what each shows, and the flood fill."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, u8

from demine.board.codes import COVERED, FLAG, MAX_NUMBER, MINE, QUESTION
from demine.board.neighbors import Neighbors


class Field:
    """What the player sees, with a journal of every change so that moves can be taken back."""

    def __init__(self, neighbors: Neighbors, flags_protect: bool) -> None:
        self.steps: Final = neighbors.steps
        self.flags_protect: Final = flags_protect
        self.shown: Final = vec[u8]([COVERED] * len(neighbors))
        self.contents = vec[u8]()
        self.open_count: i64 = 0
        self.flag_count: i64 = 0
        self.exploded_count: i64 = 0
        # Each entry is a cell, shifted left by a byte, with the code that it showed before.
        self.journal = vec[i64]()

    def lay(self, contents: bytes) -> None:
        self.contents = vec[u8](contents)

    def code(self, cell: i64) -> i64:
        return i64(self.shown[cell])

    def codes(self, *, questions: bool) -> bytes:
        codes = bytes(self.shown)
        return codes if questions else codes.replace(bytes([QUESTION]), bytes([COVERED]))

    def can_open(self, cell: i64) -> bool:
        code = self.shown[cell]
        return code >= COVERED and not (code == FLAG and self.flags_protect)

    def open(self, cell: i64) -> None:
        """Open a cell and, through every zero, its neighbours."""
        if not self.can_open(cell):
            return
        # The journal doubles as the queue, so the fill needs no recursion.
        place = len(self.journal)
        self.show(cell, self.contents[cell])
        while place < len(self.journal):
            cell = self.journal[place] >> 8
            place += 1
            if self.contents[cell] == 0:
                for step in self.steps[cell]:
                    if self.can_open(cell + step):
                        self.show(cell + step, self.contents[cell + step])

    def chord(self, cell: i64) -> None:
        """Open the unflagged neighbours of a number whose flags are all placed."""
        flags: i64 = 0
        for step in self.steps[cell]:
            if self.shown[cell + step] == FLAG:
                flags += 1
        if self.code(cell) != flags:
            return
        # Flags are the player's claim: a wrong one opens a mine here.
        for step in self.steps[cell]:
            if self.shown[cell + step] != FLAG:
                self.open(cell + step)

    def flag_the_rest(self) -> None:
        for cell in range(len(self.shown)):
            if self.shown[cell] >= COVERED and self.shown[cell] != FLAG:
                self.show(cell, FLAG)

    def show(self, cell: i64, code: u8) -> None:
        self.journal = append(self.journal, cell << 8 | i64(self.shown[cell]))
        self._replace(cell, code)

    def moment(self) -> i64:
        return len(self.journal)

    def changed_since(self, moment: i64) -> list[int]:
        return [self.journal[place] >> 8 for place in range(moment, len(self.journal))]

    def return_to(self, moment: i64) -> None:
        for place in range(len(self.journal) - 1, moment - 1, -1):
            self._replace(self.journal[place] >> 8, u8(self.journal[place] & 0xFF))
        self.journal = self.journal[:moment]

    def _replace(self, cell: i64, code: u8) -> None:
        self._tally(self.shown[cell], -1)
        self._tally(code, 1)
        self.shown[cell] = code

    def _tally(self, code: u8, change: i64) -> None:
        if code <= MAX_NUMBER:
            self.open_count += change
        elif code == FLAG:
            self.flag_count += change
        elif code == MINE:
            self.exploded_count += change
