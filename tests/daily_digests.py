"""Digests of daily boards and the work behind them. Run on 1.0.0, this printed game/daily_1.0.0.json."""

import json
from datetime import date, timedelta
from hashlib import sha256
from importlib import import_module

from demine import Board, DemineError
from demine.board.rng import Rng
from demine.board.shapes import kinds
from demine.dealing.dealer import ANY_TECHNIQUE, Dealer
from demine.dealing.no_guess import marked_start
from demine.dealing.repair import repair
from demine.game.daily import daily_record
from demine.solver.budget import Budget

FIRST_DAY = date(2027, 1, 1)
# How many days of each board are compared.
DAYS = {
    "expert": 365,
    # Every layout is tried, up to the last board that has few enough.
    **dict.fromkeys(["1x1/0", "5x1/1", "4x4/3", "5x5/5", "5x5/6", "4x4/7", "hex:4x4/5"], 10),
    # The last board that is drawn, and then those that are repaired.
    **dict.fromkeys(["30x16/121", "30x16/122", "30x16/170", "30x16/400", "9x9/70", "9x9/77"], 10),
    **dict.fromkeys(["hex:20x20/300", "triangle:20x10/90", "6x6x6/90", "100x100/2000", "100x100/1100"], 3),
    # Frontiers that are too tangled to count decide which layout passes.
    "block:expert": 20,
    # Drawing runs out of steps, so repair begins wherever the count of them has left the random numbers.
    **dict.fromkeys(["60x2/40", "100x1/30", "hex:40x2/25"], 1),
}
# How many layouts of each board are followed step by step.
LAYOUTS = {
    "beginner": 300,
    "expert": 150,
    "9x9/32": 300,
    "60x2/40": 300,
    "hex:expert": 50,
    "triangle:expert": 100,
    "square+knight:expert": 100,
    "penrose:expert": 50,
    "block:intermediate": 50,
    "block:expert": 50,
    "100x100/1180": 10,
}
# Most of these matter only on rare days, which no sample of boards is sure to meet.
LIMITS = {
    "dealing.no_guess": "MOST_CELLS_LISTED HEAVIEST_LOAD_DRAWN "
    "STEPS DRAWING_STEPS_PER_CELL REPAIR_STEPS_PER_CELL",
    "dealing.repair": "CLUES_KEPT_TIDY TRIES_FOR_A_CELL PASSES_PER_LAYOUT",
    "solver.solver": "FIRST_TRY_STEPS",
    "solver.frontier": "FEW_BOXES STEPS_PER_BOX MOST_CELLS_FOR_WHOLE_COUNTS",
    "solver.diagram": "KEY_BITS",
    "solver.tilted": "SUPPORT_BITS",
}


def digest(values):
    return sha256(json.dumps(list(values)).encode()).hexdigest()[:16]


def daily(board, day):
    try:
        record = daily_record(board, day)
    except DemineError:
        return "refused"
    return [record.marked_start, sorted(record.layout.mines)]


def days_of(text, count):
    board = Board.parse(text)
    return digest(daily(board, FIRST_DAY + timedelta(days)) for days in range(count))


def levels_of(kind):
    boards = [Board.parse(f"{kind}:{level}") for level in ("beginner", "intermediate", "expert")]
    return digest(daily(board, day) for board in boards for day in (FIRST_DAY, date(2100, 2, 28)))


def work_on(text, count):
    """Each layout's grade, the order in which its cells are settled, and the steps that all that takes."""
    board, rng, budget = Board.parse(text), Rng(0), Budget(10**9)
    neighbors, start = board.grid.neighbors, marked_start(board, rng)
    dealer = Dealer(neighbors, board.mines, [start, *neighbors[start]], ANY_TECHNIQUE, rng, budget)
    notes = []
    for _ in range(count):
        dealer.shuffle()
        dealer.verify()
        notes.append([dealer.needed, budget.left, list(dealer.judge.knowledge.trail)])
    for _ in range(1 + count // 10):
        notes.append([repair(dealer), budget.left, dealer.mines()])
    return digest(notes)


def limits():
    return {
        f"{module}.{name}": getattr(import_module(f"demine.{module}"), name)
        for module, names in LIMITS.items()
        for name in names.split()
    }


if __name__ == "__main__":
    everything = {
        "levels": {kind: levels_of(kind) for kind in kinds()},
        "days": {text: days_of(text, count) for text, count in DAYS.items()},
        "work": {text: work_on(text, count) for text, count in LAYOUTS.items()},
        "limits": limits(),
    }
    print(json.dumps(everything, indent=1))
