"""The history: scores, statistics, charts, and adding and deleting games.

`whose` names the player of some imported games. Without it, a method is about one's own games.
"""

import asyncio
import json
import pickle
from typing import Annotated

from msgspec import Meta, Struct

from demine.app.application import Caller
from demine.app.importing import ImportedGame, twin_among
from demine.app.limits import check_board
from demine.app.methods.drills import review_game
from demine.app.player import Player
from demine.app.registry import method
from demine.app.words import category_name
from demine.errors import InvalidBoardError, InvalidFileError, InvalidRecordError
from demine.game.ranking import Category, Entry, Tally
from demine.game.replay import Replay
from demine.game.statistics import BbbvDrawing, bbbv_drawing, charts, statistics_of, statistics_rows
from demine.game.statistics.figures import Row
from demine.game.statistics.patterns import PatternSummary, summaries
from demine.storage.entries import StoredGame
from demine.storage.history import FIGURES, LAST_ID, ImportedPlayer
from demine.storage.standings import Standings

# Long work on the store is done in parts, with clicks answered in between.
GAMES_AT_ONCE = 50
MOST_TIMED_GAMES = 5_000
MOST_BOARDS_WITH_BESTS = 12
# How to pick the best of each figure that has one.
BESTS = {"time": min, "bbbv_per_second": max, "efficiency": max}

Count = Annotated[int, Meta(ge=1, le=LAST_ID)]


class Scores(Struct):
    best: list[Entry]
    tally: Tally
    history: list[Entry]
    more: bool
    categories: list[Category]
    names: list[str]
    """Of the categories."""
    name: str
    """Of the category that was asked for, which may not be among them."""


class Players(Struct):
    players: list[ImportedPlayer]
    categories: list[Category]
    names: list[str]
    """Of the categories."""


class Charts(Struct):
    charts: dict[str, charts.Chart]
    patterns: list[PatternSummary]
    unreviewed: int


class Best(Struct):
    value: float
    id: int


class ImportedBests(Struct):
    name: str
    """Of the category."""
    wins: int
    bests: dict[str, Best]


class Statistics(Struct):
    rows: list[Row]
    bbbv: BbbvDrawing


class AddedGame(Struct):
    id: int
    added: bool
    """False if it was there already."""
    category: Category
    player: str


class Added(Struct):
    games: list[AddedGame]
    refusals: list[str]


@method
def scores(player: Player, category: Category, before: Count = LAST_ID, whose: str | None = None) -> Scores:
    history = player.store.history
    entries, more = history.page(category, before, whose)
    best, tally, categories = history.best(category), history.tally(category), history.categories()
    return Scores(
        best, tally, entries, more, categories, [*map(category_name, categories)], category_name(category)
    )


@method
def players(player: Player, whose: str | None = None) -> Players:
    categories = player.store.history.categories(whose)
    return Players(player.store.history.imported_players(), categories, [*map(category_name, categories)])


@method
def set_own_name(player: Player, name: Annotated[str, Meta(max_length=255)], is_own: bool) -> None:
    player.store.profile.set_own_name(name, is_own)


@method
async def progress(
    player: Player, category: Category, latest: Count | None = None, whose: str | None = None
) -> Charts:
    """Of the `latest` games, or of all."""
    history, parts, count = player.store.history, [], 0
    for rows in history.figures(category, whose):
        parts.append(pickle.dumps(rows))
        if (count := count + len(rows)) >= (latest or LAST_ID):
            break
        await asyncio.sleep(0)
    times = history.pattern_times(category, whose, min(latest or MOST_TIMED_GAMES, MOST_TIMED_GAMES))
    left = len(history.unreviewed(category, whose)) + len(history.untimed(category, whose))
    return await player.run("history", _charts, parts, latest, times, left)


def _charts(parts: list[bytes], latest: int | None, times: list[tuple[str, bool]], unreviewed: int) -> Charts:
    rows = [row for part in parts for row in pickle.loads(part)][:latest][::-1]
    patterns = summaries([(json.loads(text), has_date) for text, has_date in reversed(times)])
    return Charts(charts.charts(rows, FIGURES), patterns, unreviewed)


@method
async def imported_bests(player: Player, whose: str | None = None) -> list[ImportedBests]:
    """On each board that has an imported win. Of equal figures, the earlier is the best."""
    history, boards = player.store.history, []
    for category in history.imported_categories(whose):
        board = ImportedBests(category_name(category), 0, {})
        for rows in history.imported_wins(category, whose):
            board.wins += len(rows)
            for column, name in enumerate(FIGURES, 3):
                found = [Best(row[column], row[1]) for row in reversed(rows) if row[column] is not None]
                if found and name in BESTS:
                    later = [board.bests[name]] if name in board.bests else []
                    board.bests[name] = BESTS[name](found + later, key=lambda best: best.value)
            await asyncio.sleep(0)
        if board.wins:
            boards.append(board)
        if len(boards) == MOST_BOARDS_WITH_BESTS:
            break
    return boards


@method
async def statistics(player: Player, game: int) -> Statistics:
    return await player.run("history", _statistics, player.store.history.game(game))


def _statistics(game: StoredGame) -> Statistics:
    replay = game.replay()
    return Statistics(statistics_rows(statistics_of(replay)), bbbv_drawing(replay.layout))


@method
async def delete(player: Player, game: int | None = None, whose: str | None = None) -> None:
    """One game, or all that were imported under a name."""
    history = player.store.history
    numbers = [game] if game is not None else [] if whose is None else history.imports_of(whose)
    # The owner sees a guest's accuracy, which deleting a bad game must not improve.
    if player.is_guest and game in Standings(player.host.store.database).latest_accuracies(player.id)[1]:
        await review_game(player, player.store, numbers[0])
    for start in range(0, len(numbers), GAMES_AT_ONCE):
        history.delete(numbers[start : start + GAMES_AT_ONCE])
        await asyncio.sleep(0)


@method
async def add(player: Caller, file: str, pick: Count | None = None) -> Added:
    """Import every game of an uploaded file, or one of them, from 1. One that is refused stops no other."""
    games, added = player.application.uploads.games(player.id, file, pick), Added([], [])
    for start in range(0, len(games), GAMES_AT_ONCE):
        some, now = games[start : start + GAMES_AT_ONCE], player.host.clock.unix_ms()
        prepared = await player.run("background", _prepared, some, player.is_guest, now)
        for place, game in enumerate(prepared, start + 1):
            if isinstance(game, ImportedGame):
                added.games.append(await _add_once(player, game))
            elif len(games) == 1:
                raise InvalidFileError(game)
            else:
                added.refusals.append(f"game {place}: {game}")
    player.host.store.make_durable()
    return added


async def _add_once(player: Player, game: ImportedGame) -> AddedGame:
    await asyncio.sleep(0)
    about, after = (game.stored.category, game.stored.entry.player), 0
    while isinstance(found := game.offer(player.store.history, after), list):
        if twin := await player.run("background", twin_among, found, game.course):
            return AddedGame(twin, False, *about)
        after = found[-1][0]
    return AddedGame(found, True, *about)


def _prepared(games: list[bytes], is_guest: bool, now_ms: int) -> list[ImportedGame | str]:
    """Each game, or why it is refused."""

    def prepare(content: object) -> ImportedGame | str:
        if not isinstance(content, Replay):
            return f"it holds a {type(content).__name__.lower()}, not a game that was played"
        try:
            check_board(content.board, is_guest)
            return ImportedGame.of(content, now_ms)
        except (InvalidBoardError, InvalidRecordError) as error:
            return str(error)

    return [prepare(pickle.loads(game)) for game in games]
