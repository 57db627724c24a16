"""Reviewing the latest games of the history for their accuracy and their drills, and playing those."""

import json
import zlib
from contextlib import suppress

from msgspec import Struct

from demine.app.methods.lessons import Calls, Standing, standing
from demine.app.player import Player
from demine.app.registry import method
from demine.app.words import category_name
from demine.board.layout import Layout
from demine.board.position import Position
from demine.coach.drills import MOST_CELLS, Drill, drills_of
from demine.coach.exercises import Aim, Exercise
from demine.coach.review import review
from demine.errors import DemineError, InvalidRecordError
from demine.game.ranking import Category, Entry
from demine.game.record import refusing_bad_data
from demine.solver.steps import Technique
from demine.storage.drills import DrillQueue
from demine.storage.entries import StoredGame, inflate

GAMES_AT_ONCE = 4
_ABOUT = "technique", "reason", "text", "index", "near"


class Queue(Struct):
    drills: DrillQueue
    unreviewed: int
    others: int
    """How many imported games are other players', and so give no drills."""


class DrillOrigin(Struct):
    technique: Technique
    reason: str
    text: str
    index: int
    near: int
    failed: bool
    game: Entry
    category: Category
    category_name: str


class PlayedDrill(Struct):
    standing: Standing
    about: DrillOrigin


@method
def queue(player: Player) -> Queue:
    history = player.store.history
    others = sum(one.games for one in history.imported_players() if not one.is_own)
    return Queue(player.store.drills.queue(player.host.clock.unix_ms()), len(history.unreviewed()), others)


@method
async def find(player: Player, category: Category | None = None, whose: str | None = None) -> int:
    """Review a few more of the latest games, and say how many are left."""
    history = player.store.history
    numbers = history.unreviewed(category, whose)
    for number in numbers[:GAMES_AT_ONCE]:
        with suppress(InvalidRecordError):  # It may have been deleted meanwhile.
            accuracy, found = await player.run("background", _search, history.game(number))
            with player.host.store.transaction():
                for name, data in found if history.note_review(number, accuracy) else ():
                    player.store.drills.add(name, number, data)
    return len(numbers[GAMES_AT_ONCE:])


@method
async def play(player: Player, id: str, moves: Calls = ()) -> PlayedDrill:
    data, number, failed = player.store.drills.load(id)
    game = player.store.history.game(number)
    return await player.run("history", _play, data, moves, failed, game.entry, game.category)


@method
def note(player: Player, id: str, clean: bool) -> Queue:
    player.store.drills.note_try(id, clean=clean, now=player.host.clock.unix_ms())
    return queue(player)


def _search(game: StoredGame) -> tuple[float | None, list[tuple[str, bytes]]]:
    # One game that cannot be reviewed must not hold up the rest for ever.
    with suppress(DemineError):
        if len((replay := game.replay()).board.grid) <= MOST_CELLS:
            reviewed = review(replay)
            return reviewed.accuracy, [(drill.id, pack(drill)) for drill in drills_of(replay, reviewed)]
    return None, []


def _play(data: bytes, moves: Calls, failed: bool, game: Entry, category: Category) -> PlayedDrill:
    drill = unpack(data)
    about = DrillOrigin(
        **{name: getattr(drill, name) for name in _ABOUT},
        failed=failed,
        game=game,
        category=category,
        category_name=category_name(category),
    )
    return PlayedDrill(standing(drill.exercise, moves), about)


def pack(drill: Drill) -> bytes:
    exercise = drill.exercise
    data = {
        **{name: getattr(drill, name) for name in _ABOUT},
        "position": str(exercise.position),
        "mines": sorted(exercise.layout.mines),
        "aim": exercise.aim,
        "wanted": exercise.wanted,
    }
    return zlib.compress(json.dumps(data).encode())


def unpack(packed: bytes) -> Drill:
    with refusing_bad_data():
        data = json.loads(inflate(packed))
        position = Position.parse(data["position"])
        exercise = Exercise(
            position, Layout(position.board.grid, data["mines"]), Aim(data["aim"]), data["wanted"]
        )
        return Drill(exercise, Technique(data["technique"]), *(data[name] for name in _ABOUT[1:]))
