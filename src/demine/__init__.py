"""Minesweeper on any grid, with an exact solver and a lab for bots.

Public, and kept working in every later version, are the names in `__all__` here, in `demine.errors` and in
`demine.gym`, with the attributes that docs/api.md shows. Every other module and attribute is private.
`Board`, `Grid`, `Layout`, `Position`, `Game` and the enums are there to be called. The other classes are
results: name them in annotations and `isinstance`, but their constructors are not public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from demine import errors as errors
from demine.board.drawable import Drawable as _Drawable

if TYPE_CHECKING:
    from demine.board.board import Board
    from demine.board.first_click import FirstClick
    from demine.board.grid import Grid
    from demine.board.layout import Layout
    from demine.board.position import Position
    from demine.board.shapes import shapes
    from demine.coach.review import review
    from demine.coach.review.results import Grade, GradedMove, Outcome, Review
    from demine.dealing.deal import Deal, generate
    from demine.dealing.difficulty import Difficulty
    from demine.errors import DemineError, ImpossiblePositionError
    from demine.formats import read, read_many, write
    from demine.game.clicks import FewestClicks, fewest_clicks
    from demine.game.game import Game, Status
    from demine.game.modes import Mode
    from demine.game.replay import Replay
    from demine.game.statistics import LayoutStatistics, Statistics, statistics
    from demine.lab.benchmark import benchmark
    from demine.lab.result import BenchmarkResult
    from demine.players import player
    from demine.players.batching import batched
    from demine.solver.analysis import Analysis, analyze
    from demine.solver.consistency import Consistency, consistency
    from demine.solver.proofs import explain
    from demine.solver.steps import Step, Technique

__all__ = [
    "Analysis",
    "BenchmarkResult",
    "Board",
    "Consistency",
    "Deal",
    "DemineError",
    "Difficulty",
    "FewestClicks",
    "FirstClick",
    "Game",
    "Grade",
    "GradedMove",
    "Grid",
    "ImpossiblePositionError",
    "Layout",
    "LayoutStatistics",
    "Mode",
    "Outcome",
    "Position",
    "Replay",
    "Review",
    "Statistics",
    "Status",
    "Step",
    "Technique",
    "analyze",
    "batched",
    "benchmark",
    "consistency",
    "explain",
    "fewest_clicks",
    "generate",
    "player",
    "read",
    "read_many",
    "review",
    "shapes",
    "statistics",
    "write",
]

# A name is imported when it is first used. Python runs this file before `__main__`, where nothing could
# answer Ctrl-C yet, and before any one module that a worker process needs.
_NAMES_IN = {
    "board.board": "Board",
    "board.first_click": "FirstClick",
    "board.grid": "Grid",
    "board.layout": "Layout",
    "board.position": "Position",
    "board.shapes": "shapes",
    "coach.review": "review",
    "coach.review.results": "Grade GradedMove Outcome Review",
    "dealing.deal": "Deal generate",
    "dealing.difficulty": "Difficulty",
    "errors": "DemineError ImpossiblePositionError",
    "formats": "read read_many write",
    "game.clicks": "FewestClicks fewest_clicks",
    "game.game": "Game Status",
    "game.modes": "Mode",
    "game.replay": "Replay",
    "game.statistics": "LayoutStatistics Statistics statistics",
    "lab.benchmark": "benchmark",
    "lab.result": "BenchmarkResult",
    "players": "player",
    "players.batching": "batched",
    "solver.analysis": "Analysis analyze",
    "solver.consistency": "Consistency consistency",
    "solver.proofs": "explain",
    "solver.steps": "Step Technique",
}
_Drawable.load_drawing = lambda: import_module("demine.pictures.notebook")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_IN.items():
            if name in names.split():
                return globals().setdefault(name, getattr(import_module(f"demine.{module}"), name))
        raise AttributeError(f"module 'demine' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
