"""demine's own record, as a JSON file. It holds any game on any grid."""

import json
import re

from demine.board.board import Board
from demine.errors import InvalidFileError
from demine.formats.format import Format, Likeness, Source
from demine.formats.json_layout import JSON_OBJECT, json_refusal
from demine.game.game import Game
from demine.game.record import MoveKind, Record, refusing_bad_data
from demine.game.recorder import Recorder
from demine.game.replay import Replay

# A few bytes can name a huge layout, or open it again after each undo.
MOST_CELLS_LAID = 5_000_000
MOST_CELLS_CHANGED = 20_000_000

_OWN_KEY = re.compile(r'"(?:first_click|earlier_layouts|replay)"\s*+:')


def read(text: str) -> Replay:
    """A title or code fence around it is passed over."""
    start = JSON_OBJECT.search(text)
    with refusing_bad_data():
        try:
            data, end = json.JSONDecoder().raw_decode(text, start.start() if start else 0)
        except json.JSONDecodeError as error:
            raise json_refusal(error) from None
        if not isinstance(data, dict):
            raise ValueError("it is not a JSON object")
        if _OWN_KEY.search(text, end):
            raise ValueError("a second one follows it: give each a file of its own")
        earlier = len(data.get("earlier_layouts", ()))
        if earlier and earlier * len(Board.parse(data["board"]).grid) > MOST_CELLS_LAID:
            raise ValueError("it has too many earlier layouts for a board of its size")
        replay = Replay.from_data(data)
    _check_work(replay.record)
    Recorder(replay.record)  # Refuses rules that the board has no room for.
    return replay


def _check_work(record: Record) -> None:
    undos = sum(move.kind is MoveKind.UNDO for move in record.moves)
    if undos * len(record.board.grid) <= MOST_CELLS_CHANGED or record.layout is None:
        return
    game, done, changed = Game.from_layout(record.layout, rules=record.rules), 0, 0
    for count, layout in (*record.earlier_layouts, (len(record.moves), record.layout)):
        game.lay(layout)
        for move in record.moves[done:count]:
            if move.cell is not None:
                changed += len(game.move_as_laid(move.kind, move.cell))
            elif move.kind is MoveKind.UNDO:
                game.undo()
            if changed > MOST_CELLS_CHANGED:
                raise InvalidFileError(f"the game is too long: it opens over {MOST_CELLS_CHANGED:,} cells")
        done = count


def _likeness(source: Source) -> Likeness:
    if not JSON_OBJECT.search(source.text):
        return Likeness.NONE
    return Likeness.SURE if _OWN_KEY.search(source.text) else Likeness.LIKELY


FORMAT = Format(
    "JSON record",
    (".json",),
    (Replay,),
    read=lambda source: [read(source.text)],
    likeness=_likeness,
    write=lambda replay: f"{replay}\n".encode(),
    classic_only=False,
)
