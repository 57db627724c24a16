"""Reading a screenshot for the analysis board. Only the job loads NumPy, and nothing keeps the picture."""

from dataclasses import replace

from msgspec import Struct

from demine.app.registry import job
from demine.board.codes import COVERED, FLAG, QUESTION, SHOWN_MINE
from demine.errors import InvalidFileError, NoBoardError
from demine.screenshots.reading import Box, Side

# A mine on show may be a misread flag, so it is no more a fact than one.
_OPINIONS = {SHOWN_MINE: FLAG, QUESTION: COVERED}


class ReadBoard(Struct):
    """A `Reading`, as the page needs it."""

    box: Box
    width: int
    height: int
    cells: list[int]
    doubtful: list[int]
    groups: tuple[tuple[int, ...], ...]
    cut: list[Side]
    total: int | None
    """What may be assumed if the whole board is in the picture."""


class ReadPicture(Struct, omit_defaults=True):
    """Finding no board is an answer like any other, since the player can go on to give its corners."""

    board: ReadBoard | None = None
    refusal: str | None = None


@job("analysis")
def read(
    is_guest: bool,
    data: bytes,
    decoded: tuple[int, int] | None = None,
    box: Box | None = None,
    size: tuple[int, int] | None = None,
) -> ReadPicture:
    """`data` is a picture's file or, where the host has `decoded` it to this width and height, its pixels."""
    from demine.formats.screenshot import decoded_pixels, is_picture

    if not (decoded or is_picture(data)):
        raise InvalidFileError("this is not a PNG, JPEG, WebP, GIF or BMP picture, or it is damaged")
    pixels = (data, *decoded) if decoded else decoded_pixels(data)
    from demine.screenshots.reader import read_pixels
    from demine.screenshots.rules import with_assumed_total

    try:
        reading = read_pixels(*pixels, box=box, size=size)
    except NoBoardError as error:
        return ReadPicture(refusal=str(error))
    whole = with_assumed_total(replace(reading, cut=frozenset()), reading.counter) if reading.cut else reading
    cells = [_OPINIONS.get(code, code) for code in reading.cells]
    doubtful, cut = sorted(reading.doubtful), [side for side in Side if side in reading.cut]
    return ReadPicture(
        ReadBoard(
            reading.box, reading.width, reading.height, cells, doubtful, reading.groups, cut, whole.total
        )
    )
