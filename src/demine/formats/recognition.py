"""Which format a file is in."""

from demine.board.checks import short_repr
from demine.board.typed_text import typed_lines
from demine.errors import DemineError, InvalidFileError
from demine.formats.format import Content, Format, Likeness, Source
from demine.formats.registry import FORMATS, format_named_by

# Room for the largest board with its cells spaced, in UTF-16, and for hours of mouse moves.
LARGEST_FILE = 16_000_000
BACKUP_SIGNATURE = "demine backup "


def read_all(data: bytes, name: str = "", *, mines: int | None = None) -> list[Content]:
    """Every position, layout or game in a file's bytes: at least one. Errors do not repeat the name."""
    return recognised(data, name, mines=mines)[1]


def recognised(data: bytes, name: str = "", *, mines: int | None = None) -> tuple[Format, list[Content]]:
    """A file's format and what it holds.

    The extension's format has the first try, unless the file bears another's signature. Only the formats
    that it resembles most have one too, so that damage is reported and never read as something else.
    """
    if data.startswith(BACKUP_SIGNATURE.encode()):
        raise InvalidFileError("it is a backup, which `demine restore` or Backup in the page's options takes")
    if len(data) > LARGEST_FILE:
        raise InvalidFileError(f"the file is too large: the limit is {LARGEST_FILE:,} bytes")
    if not data:
        raise InvalidFileError("it is empty")
    source, named = Source(data, mines), format_named_by(name)
    if source.text.isspace():
        raise InvalidFileError("it is empty apart from blank lines")
    likeness = {each: each.likeness(source) for each in FORMATS}
    refusals = {}
    for each in _suspects(likeness, named):
        try:
            return each, _contents(each, source)
        except DemineError as error:
            refusals[each] = error
    if not refusals:
        raise InvalidFileError(f"{_opening(source)} starts no replay, layout or position in a known format")
    # Short of another's signature, an extension that the content does not rule out says most.
    if named and named in refusals and likeness[named] and Likeness.SURE not in likeness.values():
        raise refusals[named]
    raise refusals[max(refusals, key=likeness.__getitem__)]


def likeness_of(data: bytes, mines: int | None = None) -> Likeness:
    """How much a file resembles any format that can be read."""
    if not 0 < len(data) <= LARGEST_FILE:
        return Likeness.NONE
    source = Source(data, mines)
    return max(each.likeness(source) for each in FORMATS if each.read)


def _suspects(likeness: dict[Format, Likeness], named: Format | None) -> list[Format]:
    best = max(likeness.values())
    likeliest = [each for each in FORMATS if likeness[each] == best > Likeness.NONE]
    if named is None or named.read is None:
        return likeliest
    if best < Likeness.LIKELY:
        return [named]
    if best is Likeness.SURE and likeness[named] < best:
        # A few bytes of one format can be another's signature by chance.
        return [*likeliest, named] if likeness[named] is Likeness.LIKELY else likeliest
    return list(dict.fromkeys([named, *likeliest]))


def _opening(source: Source) -> str:
    if line := next(typed_lines(source.text), None):
        return f"line {line.number}, {short_repr(line.text)},"
    return f"byte 0 ({source.data[:8].hex(' ')})"


def _contents(chosen: Format, source: Source) -> list[Content]:
    if chosen.read is None:
        raise InvalidFileError(f"demine writes {chosen.name}, but cannot read it")
    contents = list(chosen.read(source))
    if not contents:
        raise InvalidFileError(f"this {chosen.name} file holds no game")
    return contents
