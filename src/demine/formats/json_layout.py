"""What `demine generate --json` prints: a layout as a JSON object, and as many of them as were dealt."""

import json
import re

from demine.board.board import Board
from demine.board.checks import plural, short_repr
from demine.board.layout import Layout
from demine.errors import DemineError, InvalidFileError
from demine.formats.format import Format, Likeness, Source
from demine.formats.one_liners import LEAST_CELLS, MOST_CELLS

JSON_OBJECT = re.compile(r'\{\s*+"')
_BOARD = re.compile(r'"board"\s*+:\s*+"')
_MINES = re.compile(r'"mines"\s*+:\s*+\[')
# What the other commands print about a position has mines too, but only those that are proven.
_POSITION_KEY = re.compile(r'"(?:safe|position|moves)"\s*+:')


def _layouts(text: str) -> list[Layout]:
    """Whatever lies between the objects is passed over, such as a code fence or an array's commas."""
    layouts, cells, end = [], 0, 0
    while found := JSON_OBJECT.search(text, end):
        try:
            data, end = json.JSONDecoder().raw_decode(text, found.start())
            layouts.append(_layout(data))
            cells += max(len(layouts[-1].grid), LEAST_CELLS)
            if cells > MOST_CELLS:
                raise InvalidFileError(f"too many boards: a file holds at most {MOST_CELLS:,} cells")
        except json.JSONDecodeError as error:
            raise json_refusal(error) from None
        except (DemineError, ValueError, RecursionError) as error:
            line = text.count("\n", 0, found.start()) + 1
            raise InvalidFileError(f"line {line}: {error}") from None
    return layouts


def json_refusal(error: json.JSONDecodeError) -> InvalidFileError:
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return InvalidFileError(f"JSON, line {error.lineno}, column {error.colno}: {cause}")


def _layout(data: dict[str, object]) -> Layout:
    name, mines, start = data.get("board"), data.get("mines"), data.get("start")
    if not isinstance(name, str) or not isinstance(mines, list):
        raise InvalidFileError("a layout needs a 'board', as text, and its 'mines', as a list of cells")
    if start is not None and not isinstance(start, int):
        raise InvalidFileError(f"its start is {short_repr(start)}, which is not a cell")
    board = Board.parse(name)
    if board.mines not in (None, len(mines)):
        raise InvalidFileError(f"the board is {board}, but it lists {plural(len(mines), 'mine')}")
    return Layout(board.grid, mines, start=start)


def _likeness(source: Source) -> Likeness:
    is_dealt = all(each.search(source.text) for each in (JSON_OBJECT, _BOARD, _MINES))
    return Likeness.SURE if is_dealt and not _POSITION_KEY.search(source.text) else Likeness.NONE


FORMAT = Format("JSON layout", (), (), read=lambda source: _layouts(source.text), likeness=_likeness)
