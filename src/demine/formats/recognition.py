"""Which format a file is in."""

from demine.errors import DemineError, InvalidFileError
from demine.formats.format import Content, Format, Likeness, Source
from demine.formats.registry import FORMATS, format_named_by

# Room for the largest board with its cells spaced, in UTF-16, and for hours of mouse moves.
LARGEST_FILE = 16_000_000


def read_all(data: bytes, name: str = "", *, mines: int | None = None) -> list[Content]:
    """Every position, layout or game in a file's bytes: at least one. Errors do not repeat the name."""
    return recognised(data, name, mines=mines)[1]


def recognised(data: bytes, name: str = "", *, mines: int | None = None) -> tuple[Format, list[Content]]:
    """A file's format and what it holds.

    The extension's format has the first try. After it only the formats that the content resembles most
    have one, so that damage is reported and never read as something else.
    """
    if len(data) > LARGEST_FILE:
        raise InvalidFileError(f"the file is too large: the limit is {LARGEST_FILE:,} bytes")
    if not data:
        raise InvalidFileError("the file is empty")
    source, named = Source(data, mines), format_named_by(name)
    refusal = None
    if named and named.read:
        try:
            return named, _contents(named, source)
        except DemineError as error:
            refusal = error
    likeness = {each: each.likeness(source) for each in FORMATS}
    best = max(likeness.values())
    if named and refusal and (likeness[named] == best or best < Likeness.LIKELY):
        raise refusal
    refusals = []
    for each in FORMATS:
        if likeness[each] == best > Likeness.NONE:
            try:
                return each, _contents(each, source)
            except DemineError as error:
                refusals.append(error)
    raise refusals[0] if refusals else InvalidFileError("this is no replay, layout or position")


def _contents(chosen: Format, source: Source) -> list[Content]:
    if chosen.read is None:
        raise InvalidFileError(f"demine writes {chosen.name} files, but cannot read them")
    contents = list(chosen.read(source))
    if not contents:
        raise InvalidFileError(f"this {chosen.name} file holds no game")
    return contents
