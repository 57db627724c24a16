"""What the page of the classic game hears. All of it comes from the table's view."""

from base64 import b64encode
from dataclasses import asdict

from demine.table.adviser import Adviser
from demine.table.overlay import Overlay
from demine.table.table import Table
from demine.table.view import Change
from demine.web.replies import Reply

# A listed change costs about this many times as much as a cell of the whole board.
COST_OF_A_CHANGE = 6


def view(table: Table, adviser: Adviser) -> Reply:
    board, setup = table.board, table.setup
    return {
        **update(table, adviser, Change(None)),
        "type": "view",
        "board": str(board),
        "grid": str(board.grid),
        "mines": board.mines,
        **vars(setup),
        "daily": None if setup.daily is None else setup.daily.isoformat(),
        "usual": vars(table.usual) | {"board": str(table.usual.board)},
        "category": asdict(table.category),
    }


def update(table: Table, adviser: Adviser, change: Change) -> Reply:
    state = table.state
    reply: Reply = {"type": "update", "game": table.game_id, **vars(state)}
    reply |= {"hint": adviser.hint, "thinking": adviser.is_finding_hint}
    if table.bot is not None:
        reply["bot"] = table.bot.shown_name
    if state.result is not None:
        seed = state.result.seed
        reply["result"] = asdict(state.result) | {"seed": None if seed is None else str(seed)}
    if change.cells is None or len(change.cells) * COST_OF_A_CHANGE > len(table.board.grid):
        reply["cells"] = b64encode(table.codes()).decode()
    else:
        codes = table.codes(change.cells) if change.cells else b""
        reply["changes"] = [value for pair in zip(change.cells, codes, strict=True) for value in pair]
    if change.move is not None:
        guess = asdict(change.odds) if change.odds else {}
        wave = {"wave": asdict(change.wave)} if change.wave else {}
        reply["move"] = {
            "kind": change.move.kind,
            "cell": change.move.cell,
            "by": change.move.by,
            **guess,
            **wave,
        }
    if change.code is not None:
        reply["code"] = change.code
    return reply


def odds(table: Table, overlay: Overlay) -> Reply:
    return {"type": "odds", "game": table.game_id, **vars(overlay)}
