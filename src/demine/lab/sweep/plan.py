"""What a sweep's options ask for."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import floor

from demine.board.board import NAMED_BOARDS, Board
from demine.board.checks import short_repr
from demine.board.first_click import FirstClick
from demine.board.levels import LEVELS
from demine.dealing.difficulty import Difficulty
from demine.errors import InvalidBoardError
from demine.game.conditions import Conditions
from demine.game.modes import Mode, difficulty_in, first_click_in

Way = tuple[FirstClick, Mode, Difficulty | None]

MOST_SETTINGS = 10_000

_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,9})?"
_RANGE = re.compile(rf"({_NUMBER})(?:\.\.({_NUMBER})(?::({_NUMBER}))?)?")
_LENGTHS = re.compile(r"[0-9]{1,9}(?:[x×][0-9]{1,9}){1,2}(?:~\w+)?")


def listed(options: Sequence[str]) -> list[str]:
    """The values of an option that is repeated, has commas, or both; each once."""
    return list(dict.fromkeys(part.strip().lower() for option in options for part in option.split(",")))


def numbers_in(options: Sequence[str], what: str, *, whole: bool) -> list[Fraction]:
    """Numbers, and ranges written FIRST..LAST or FIRST..LAST:STEP."""
    numbers: list[Fraction] = []
    for text in listed(options):
        match = _RANGE.fullmatch(text if whole else text.replace("%", ""))
        if not match:
            raise InvalidBoardError(f"{short_repr(text)} is not {what}: write 10, 10,20 or 10..30:5")
        first, last, step = map(Fraction, (match[1], match[2] or match[1], match[3] or "1"))
        if whole and any(number.denominator > 1 for number in (first, last, step)):
            raise InvalidBoardError(f"{short_repr(text)} is not {what}, which is a whole number")
        if last < first or not step:
            raise InvalidBoardError(f"the range {text} must run upwards, in steps above 0")
        count = (last - first) // step + 1
        _check_count(len(numbers) + count)
        numbers += [first + place * step for place in range(count)]
    return numbers


def ways_to_play(rules: Sequence[str], modes: Sequence[str], difficulties: Sequence[str]) -> list[Way]:
    """Difficulties go with the no-guess mode, and imply it. With no rule, each mode has its usual one."""
    chosen = [*map(Mode, modes)] or [Mode.NO_GUESS if difficulties else Mode.PLAIN]
    graded = Mode.NO_GUESS if Mode.NO_GUESS in chosen else chosen[0]
    levels = [difficulty_in(graded, each) for each in difficulties] or [None]
    return [
        (rule, mode, level)
        for mode in chosen
        for level in (levels if mode is Mode.NO_GUESS else [None])
        for rule in [*map(FirstClick, rules)] or [first_click_in(mode, None, FirstClick.SAFE)]
    ]


def plan(
    shapes: Sequence[str],
    sizes: Sequence[str],
    mines: Sequence[Fraction],
    in_percent: bool,
    ways: Sequence[Way],
) -> tuple[dict[Conditions, str], list[str]]:
    """Each combination that can be dealt with the size that named it, and a note on each that cannot.

    With no shapes, a size has the one that it has in a board: squares, or with a depth a block.
    """
    _check_names(shapes, sizes, bool(mines))
    _check_count(max(len(shapes), 1) * len(sizes) * max(len(mines), 1) * len(ways))
    settings: dict[Conditions, str] = {}
    notes: list[str] = []
    amounts: list[Fraction | None] = [*mines] or [None]
    for shape, size, amount, way in product(shapes or [""], sizes, amounts, ways):
        name = f"{shape}:{size}" if shape else size
        try:
            board = Board.parse(f"{name}/?" if _LENGTHS.fullmatch(size) else name)
            if amount is not None:
                count = amount * len(board.grid) / 100 if in_percent else amount
                board = Board(board.grid, floor(count + Fraction(1, 2)))
            conditions = Conditions.checked(board, *way)
        except InvalidBoardError as error:
            notes.append(f"skipped {name}: {error}")
        else:
            settings.setdefault(conditions, size)
    return settings, list(dict.fromkeys(notes))


def _check_names(shapes: Sequence[str], sizes: Sequence[str], has_mines: bool) -> None:
    """A mistyped name is refused, whereas a combination that cannot be dealt is only skipped."""
    for shape in shapes:
        Board.parse(f"{shape}:{LEVELS[0]}")
    for size in sizes:
        if size in LEVELS or size in NAMED_BOARDS:
            continue
        if not _LENGTHS.fullmatch(size):
            raise InvalidBoardError(
                f"{short_repr(size)} is not a size: write WIDTHxHEIGHT, such as 30x16, "
                f"or one of {', '.join(LEVELS)}"
            )
        if not has_mines:
            raise InvalidBoardError(f"the size {size} needs --mines or --density; only a level has its own")


def _check_count(count: int) -> None:
    if count > MOST_SETTINGS:
        raise InvalidBoardError(f"a sweep has at most {MOST_SETTINGS:,} combinations, not {count:,}")
