"""Codes that give a friend the very same board. docs/formats.md has the format."""

import base64
import re
import zlib
from dataclasses import dataclass, replace
from itertools import pairwise

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.layout import Layout
from demine.dealing.difficulty import Difficulty
from demine.dealing.grading import difficulty_of
from demine.dealing.plain import check_room
from demine.errors import InvalidCodeError
from demine.game.modes import Mode, first_click_in
from demine.game.record import Record
from demine.game.rules import CLASSIC

PREFIX = "dm"
VERSION = 1
# A code holds a place in this list, so it is only ever added to.
_KINDS = [
    (Mode.PLAIN, None),
    (Mode.NO_GUESS, None),
    *((Mode.NO_GUESS, Difficulty(name)) for name in ("easy", "medium", "hard", "evil")),
]
_IN_LINK = re.compile(r"[#?&]code=([^&#]*)")
_MISTYPED = "this code is mistyped or cut short; copy all of it again"


@dataclass(frozen=True)
class SharedBoard:
    """A layout and the safe cell to start on. `str(shared)` is its code, which `parse` reads back."""

    layout: Layout
    start: int
    mode: Mode = Mode.PLAIN
    difficulty: Difficulty | None = None

    def __str__(self) -> str:
        board = self.layout.board
        name = str(board).encode()
        kind = VERSION << 4 | _KINDS.index((self.mode, self.difficulty))
        cells, mines = len(board.grid), self.layout.mines
        listed = sorted(set(range(cells)) - mines if _lists_safe_cells(cells, len(mines)) else mines)
        width = _remainder_bits(cells, len(listed))
        gaps = [after - before - 1 for before, after in pairwise([-1, *listed])]
        bits = _binary(self.start, cells.bit_length())
        bits += "".join("0" * (gap >> width) + "1" + _binary(gap, width) for gap in gaps)
        bits += "0" * (-len(bits) % 8)
        data = bytes([kind]) + name + b"\0" + int(bits, 2).to_bytes(len(bits) // 8)
        return _spelled(data + zlib.crc32(data).to_bytes(4))

    @classmethod
    def parse(cls, text: str) -> "SharedBoard":
        """Read a code, or a link that holds one. Case, spaces and line breaks do not matter."""
        data = _checked_bytes(text)
        if data[0] >> 4 != VERSION or data[0] & 15 >= len(_KINDS):
            raise InvalidCodeError("this code was made by a newer demine; upgrade to play it")
        name, _, packed = data[1:].partition(b"\0")
        try:
            layout, start = _unpacked(Board.parse(name.decode()), packed)
        except ValueError as error:
            raise InvalidCodeError(f"this code holds no board that can be played: {error}") from None
        return cls(layout, start, *_KINDS[data[0] & 15])

    def checked(self) -> "SharedBoard":
        """With the mode and the difficulty that it really has, since a code can claim any. It can be slow."""
        if self.mode is Mode.NO_GUESS and (found := difficulty_of(self.layout, self.start)):
            return replace(self, difficulty=self.difficulty and found)
        return SharedBoard(self.layout, self.start)

    def record(self) -> Record:
        """The start of a game on it."""
        board, first_click = self.layout.board, first_click_in(self.mode, None, FirstClick.SAFE)
        check_room(board, first_click)
        return Record(
            board,
            CLASSIC.name,
            first_click,
            None,
            self.layout,
            mode=self.mode,
            difficulty=self.difficulty,
            marked_start=self.start,
            shared=True,
        )


def board_in(code: str) -> Board | None:
    """The board that a code names, found without laying it out. `parse` says why there is none."""
    try:
        return Board.parse(_checked_bytes(code)[1:].partition(b"\0")[0].decode())
    except ValueError:
        return None


def is_code(text: str) -> bool:
    """Whether a text is meant as a code or a link that holds one."""
    text = text.strip().lower()
    return "code=" in text or (text.startswith(PREFIX) and ":" not in text)


def _spelled(data: bytes) -> str:
    return PREFIX + base64.b32encode(data).decode().rstrip("=").lower()


def _checked_bytes(text: str) -> bytes:
    text = "".join(text.split()).lower()
    in_link = _IN_LINK.search(text)
    code = (in_link[1] if in_link else text).strip("<>\"'().,/")
    if not code.startswith(PREFIX):
        raise InvalidCodeError(f"this is not a board's code or link: a code starts with {PREFIX!r}")
    # Base 32 has no 0 or 1, which can therefore only be misread letters.
    code = code.replace("0", "o").replace("1", "l")
    letters = code.removeprefix(PREFIX)
    try:
        data = base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
    except ValueError:
        raise InvalidCodeError(_MISTYPED) from None
    if len(data) <= 4 or zlib.crc32(data[:-4]).to_bytes(4) != data[-4:] or _spelled(data) != code:
        raise InvalidCodeError(_MISTYPED)
    return data[:-4]


def _unpacked(board: Board, packed: bytes) -> tuple[Layout, int]:
    if board.mines is None:
        raise ValueError("it gives no mine total")
    cells = len(board.grid)
    count = min(board.mines, cells - board.mines)
    width = _remainder_bits(cells, count)
    bits = _binary(int.from_bytes(packed), 8 * len(packed))
    place = cells.bit_length()
    listed = [-1]
    for _ in range(count):
        stop = bits.find("1", place)
        if stop < 0:
            break
        gap = (stop - place) << width | int("0" + bits[stop + 1 : stop + 1 + width], 2)
        listed.append(listed[-1] + 1 + gap)
        place = stop + 1 + width
    if len(listed) <= count or place > len(bits) or listed[-1] >= cells:
        raise ValueError(f"its mines do not fit {board}")
    mines = set(listed[1:])
    layout = Layout(board.grid, set(range(cells)) - mines if _lists_safe_cells(cells, board.mines) else mines)
    start = int(bits[: cells.bit_length()], 2)
    if start >= cells or start in layout.mines:
        raise ValueError("its start is not a safe cell")
    return layout, start


def _lists_safe_cells(cells: int, mines: int) -> bool:
    return 2 * mines > cells


def _remainder_bits(cells: int, count: int) -> int:
    """The Rice parameter that suits the mean gap."""
    return max(0, ((cells - count) * 5 // (4 * max(count, 1))).bit_length() - 1)


def _binary(number: int, width: int) -> str:
    """The lowest `width` bits."""
    return f"{number & ((1 << width) - 1):0{width}b}" if width else ""
