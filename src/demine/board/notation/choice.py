"""Choosing among the readings of a position's text, or saying why that cannot be done."""

from typing import NamedTuple

from demine.board.checks import short_repr
from demine.board.codes import COVERED, FLAG, MINE
from demine.board.notation.arrangements import Arrangement, Kind, not_a_cell
from demine.board.notation.marks import STANDARD, Meanings, Table
from demine.errors import InvalidPositionError

_NAMES = {0: "a zero", COVERED: "a covered cell", FLAG: "a flag", MINE: "a mine"}
_ONE_MEANING = {*"012345678", *"HhFf?#"}


class Reading(NamedTuple):
    arrangement: Arrangement
    meanings: Meanings

    @property
    def is_standard(self) -> bool:
        """Whether every mark means what it does in `.mine` text."""
        return self.meanings == self.arrangement.table.standard_meanings()


def fitting_reading(arrangements: list[Arrangement]) -> Reading | None:
    """The one reading whose numbers fit, or None if there is none. Refuses a text that has several.

    `.mine` text that fits keeps its meaning, unless its spaces look like cells.
    """
    if len(arrangements) == 1 and (only := arrangements[0]).table.counts.keys() <= _ONE_MEANING:
        return Reading(only, only.table.standard_meanings() or {})
    spaced = [each for each in arrangements if each.kind in (Kind.SPACED, Kind.PADDED)]
    with_spaces = [Reading(each, meanings) for each in spaced for meanings in each.table.readings()]
    with_zeros = [each for each in with_spaces if each.meanings.get("") == 0]
    others = [each for each in arrangements if each not in spaced]
    found = [reading for each in others for reading in _readings(each)]
    if with_zeros and with_zeros[0].arrangement.kind is Kind.PADDED:
        found = with_spaces
    elif found and found[0].arrangement.kind is Kind.PLAIN and found[0].is_standard:
        found = found[:1] + [
            each for each in with_spaces if 0 in (each.meanings.get(""), each.meanings.get("."))
        ]
    else:
        found += with_spaces
    if len(found) > 1:
        raise _doubt(found[0], found[1])
    if not found or Table.guessed_flags(found[0].meanings):
        return None
    if found[0].arrangement.kind is Kind.PERHAPS_LABELLED:
        raise InvalidPositionError(
            f"line {arrangements[0].rows[0].number}: the numbers fit only if the first row or column is "
            "labels: take those out, or add a header such as 9x9/10"
        )
    return found[0]


def evident_reading(arrangement: Arrangement) -> Reading:
    """The reading of a position that is impossible, for the solver to explain. Refuses unclear marks."""
    table = arrangement.table
    if meanings := table.evident_meanings():
        return Reading(arrangement, meanings)
    strangers = [mark for mark in table.marks if mark not in STANDARD]
    # The rarest is the likeliest slip.
    mark = min(strangers, key=table.counts.__getitem__, default=".")
    if not mark or (table.counts[mark] < 3 and mark != "."):
        raise not_a_cell(arrangement.line_of(mark), mark)
    raise InvalidPositionError(
        f"line {arrangement.line_of(mark)}: {short_repr(mark)} could be a zero or a covered cell, but "
        "neither fits the numbers, the total and the other marks: check them, or write 0 or H"
    )


def _readings(arrangement: Arrangement) -> list[Reading]:
    table = arrangement.table
    standard = table.standard_meanings()
    return [
        Reading(arrangement, each)
        for each in ([standard] if standard and table.fits(standard) else table.readings())
    ]


def _doubt(one: Reading, other: Reading) -> InvalidPositionError:
    if one.arrangement is other.arrangement:
        mark = next(mark for mark in one.meanings if one.meanings[mark] != other.meanings[mark])
        first, second = (_NAMES[code] for code in sorted(each.meanings[mark] for each in (one, other)))
        return InvalidPositionError(
            f"line {one.arrangement.line_of(mark)}: {short_repr(mark) if mark else 'a space'} could be "
            f"{first} or {second}, and both fit: write 0 for a zero, H for a covered cell and F for a flag"
        )
    sizes = " or ".join(str(each.arrangement.table.board) for each in (one, other))
    kinds = {one.arrangement.kind, other.arrangement.kind}
    if kinds & {Kind.SPACED, Kind.PADDED}:
        cause = "its spaces or empty lines could be zeros: write 0 for each zero, or add"
    elif kinds == {Kind.PLAIN}:
        cause = "its first line could be a row: start with"
    else:
        cause = "its first row or column could be labels: add"
    number = min(each.arrangement.rows[0].number for each in (one, other))
    return InvalidPositionError(
        f"line {number}: the board could be {sizes}, because {cause} a header such as 9x9/10"
    )
