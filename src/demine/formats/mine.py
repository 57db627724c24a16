"""JSMinesweeper's `.mine`: a position as text."""

from demine.board.position import Position
from demine.formats.format import Format, Likeness

FORMAT = Format(
    ".mine",
    (".mine",),
    (Position,),
    read=lambda source: [Position.parse(source.text)],
    likeness=lambda source: Likeness.FAINT if source.text else Likeness.NONE,
    write=lambda position: str(position).encode(),
    classic_only=False,
)
