"""Reviewing the latest games of the history for their accuracy and their drills, and playing any drill."""

import zlib
from contextlib import suppress

from msgspec import Struct

from demine.app.methods.lessons import Calls, Standing, standing
from demine.app.player import Player
from demine.app.registry import method
from demine.app.words import category_name
from demine.coach.drills import MOST_CELLS, Drill, drills_of
from demine.coach.patterns import pattern_times
from demine.coach.puzzles.codes import is_code
from demine.coach.puzzles.puzzle import puzzle_named
from demine.coach.review import review
from demine.errors import DemineError, InvalidRecordError
from demine.game.ranking import Category, Entry
from demine.game.statistics.patterns import PatternTimes
from demine.solver.steps import Technique
from demine.storage.drills import DrillQueue
from demine.storage.entries import StoredGame, inflate
from demine.storage.store import PlayerStore

GAMES_AT_ONCE = 4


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
    about: DrillOrigin | None
    """None for a missed puzzle, which comes from no game."""


@method
def queue(player: Player) -> Queue:
    history = player.store.history
    others = sum(one.games for one in history.imported_players() if not one.is_own)
    return Queue(player.store.drills.queue(player.host.clock.unix_ms()), len(history.unreviewed()), others)


@method
async def find(player: Player, category: Category | None = None, whose: str | None = None) -> int:
    """Review a few more of the latest games, and say how many are left."""
    history = player.store.history
    numbers = history.unreviewed(category, whose) + (history.untimed(category, whose) if category else [])
    for number in numbers[:GAMES_AT_ONCE]:
        await review_game(player, player.store, number)
    return len(numbers[GAMES_AT_ONCE:])


async def review_game(asker: Player, store: PlayerStore, number: int) -> None:
    """Save a game's accuracy and its drills."""
    with suppress(InvalidRecordError):  # It may have been deleted meanwhile.
        accuracy, times, found = await asker.run("background", _search, store.history.game(number))
        with asker.host.store.transaction():
            for name, data in found if store.history.note_review(number, accuracy, times) else ():
                store.drills.add(name, number, data)


@method
async def play(player: Player, id: str, moves: Calls = ()) -> PlayedDrill:
    if is_code(id):
        player.store.drills.check(id)
        return await player.run("history", _play_puzzle, id, moves)
    data, number, failed = player.store.drills.load(id)
    game = player.store.history.game(number)
    return await player.run("history", _play, data, moves, failed, game.entry, game.category)


@method
def note(player: Player, id: str, clean: bool) -> Queue:
    player.store.drills.note_try(id, clean=clean, now=player.host.clock.unix_ms())
    return queue(player)


def _search(game: StoredGame) -> tuple[float | None, PatternTimes, list[tuple[str, bytes]]]:
    # One game that cannot be reviewed must not hold up the rest for ever.
    with suppress(DemineError):
        if len((replay := game.replay()).board.grid) <= MOST_CELLS:
            reviewed = review(replay)
            drills = drills_of(replay, reviewed)
            packed = [(drill.id, zlib.compress(drill.to_json())) for drill in drills]
            return reviewed.accuracy, pattern_times(replay, reviewed), packed
    return None, {}, []


def _play_puzzle(code: str, moves: Calls) -> PlayedDrill:
    return PlayedDrill(standing(puzzle_named(code).exercise, moves), None)


def _play(data: bytes, moves: Calls, failed: bool, game: Entry, category: Category) -> PlayedDrill:
    drill = Drill.from_json(inflate(data))
    facts = drill.technique, drill.reason, drill.text, drill.index, drill.near
    about = DrillOrigin(*facts, failed, game, category, category_name(category))
    return PlayedDrill(standing(drill.exercise, moves), about)
