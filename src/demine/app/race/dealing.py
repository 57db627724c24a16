"""The job that deals a round."""

from dataclasses import dataclass, replace

from demine.app.race.robots import Pace, robots_game, route_through
from demine.app.race.settings import RaceSettings
from demine.board.layout import Layout
from demine.board.rng import Rng
from demine.dealing.no_guess import marked_start
from demine.errors import InvalidBoardError
from demine.game.conditions import Conditions
from demine.game.game import Game
from demine.game.record import Record

MOST_DEALS = 30


@dataclass(frozen=True)
class DealtRound:
    start: Record
    """It has no seed, so that nothing which is kept leads back to one."""
    robots: dict[Pace, Record]
    """The game that each is going to play."""


def deal_round(settings: RaceSettings, paces: list[Pace], seed: int) -> DealtRound:
    start, survives_mines = _start(settings.undealt(), seed), settings.mine_seconds is not None
    route = route_through(start, survives_mines) if paces else []
    return DealtRound(start, {pace: robots_game(start, survives_mines, route, pace, seed) for pace in paces})


def _start(undealt: Record, seed: int) -> Record:
    board, rng = undealt.board, Rng(-seed)
    conditions = Conditions(board, undealt.first_click, undealt.mode, undealt.difficulty)
    for attempt in range(MOST_DEALS):
        cell = marked_start(board, rng)
        game = Game.from_layout(Layout(board.grid, conditions.mines(seed + attempt, cell)))
        game.open(cell)
        if not game.is_over:
            return replace(undealt, seed=None, layout=game.layout, marked_start=cell)
    raise InvalidBoardError(f"the opening alone clears {board}, which leaves nothing to race for")
