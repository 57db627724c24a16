"""What the pages ask of the history, answered as JSON in a worker process with its own connection."""

import os
from dataclasses import asdict
from functools import cache
from pathlib import Path

from demine.errors import InvalidBoardError, InvalidFileError, InvalidRecordError
from demine.formats import read_all
from demine.game.replay import Replay
from demine.game.statistics import statistics_of, statistics_rows
from demine.table import charts, drills, history, importing, reviewing
from demine.table.clock import unix_ms
from demine.table.database import OWNER, kept_open
from demine.table.history import Category
from demine.table import profile as profiles
from demine.web.limits import check_board
from demine.web.replies import json_bytes
from demine.web.study import tutorial_jobs

GAMES_AT_ONCE = 4


@cache
def _make_way() -> None:
    """Let a game in another tab have the processor first."""
    if hasattr(os, "nice"):
        os.nice(10)


def statistics(path: Path, profile: int, game: int) -> bytes:
    return json_bytes({"rows": statistics_rows(statistics_of(history.stored_replay(path, profile, game)))})


def import_file(path: Path, profile: int, data: bytes, name: str, game: int | None) -> bytes:
    """Every game of the file, or the one with that number from 1. One that is refused stops no other."""
    contents = read_all(data, name)
    replays = [content for content in contents if isinstance(content, Replay)]
    if not replays:
        raise InvalidFileError(f"it holds a {type(contents[0]).__name__.lower()}, not a game that was played")
    if game is not None and game > len(replays):
        raise InvalidFileError(f"it has no game {game:,}")
    games, refusals = [], []
    for place, replay in enumerate(replays, 1):
        if game not in (None, place):
            continue
        try:
            check_board(replay.board, profile)
            arrival = importing.Arrival.of(replay)
        except (InvalidBoardError, InvalidRecordError) as error:
            if game or len(replays) == 1:
                raise
            refusals.append(f"game {place}: {error}")
            continue
        number, added = importing.add(kept_open(path), profile, arrival)
        games.append(
            {"id": number, "added": added, "category": asdict(arrival.category), "player": replay.player}
        )
    kept_open(path).make_durable()
    return json_bytes({"games": games, "refusals": refusals})


def players(path: Path, profile: int, player: str | None) -> bytes:
    with kept_open(path).reading() as connection:
        everyone = history.imported_players(connection, profile)
        categories = history.categories_of(connection, profile, player)
    return json_bytes({"players": list(map(asdict, everyone)), "categories": list(map(asdict, categories))})


def set_own_name(path: Path, profile: int, name: str, is_own: bool) -> bytes:
    with kept_open(path).writing() as connection:
        profiles.set_own_name(connection, profile, name, is_own)
    return json_bytes({})


def delete(path: Path, profile: int, game: int | None, player: str | None) -> bytes:
    """One game, or all that were imported under a name."""
    with kept_open(path).writing() as connection:
        numbers = [] if player is None else history.imports_of(connection, profile, player)
        history.delete(connection, profile, numbers if game is None else [game])
    return json_bytes({})


def progress(path: Path, profile: int, category: Category, latest: int | None, player: str | None) -> bytes:
    with kept_open(path).reading() as connection:
        found = charts.charts(connection, profile, category, latest, player)
        left = len(reviewing.unreviewed(connection, profile, category, player))
    return json_bytes({"charts": {name: asdict(chart) for name, chart in found.items()}, "unreviewed": left})


def review_some(path: Path, profile: int, category: Category | None, player: str | None) -> bytes:
    # A guest's worker is shared, and may deal for somebody next.
    if profile == OWNER:
        _make_way()
    return json_bytes(
        {"unreviewed": reviewing.review_some(kept_open(path), profile, category, GAMES_AT_ONCE, player)}
    )


def drill_queue(path: Path, profile: int) -> bytes:
    with kept_open(path).reading() as connection:
        left = len(reviewing.unreviewed(connection, profile, None))
        others = sum(one.games for one in history.imported_players(connection, profile) if not one.is_own)
        standing = asdict(drills.standing(connection, profile, unix_ms()))
        return json_bytes({**standing, "unreviewed": left, "others": others})


def drill(path: Path, profile: int, name: str, moves: list[tuple[int, bool]]) -> bytes:
    with kept_open(path).reading() as connection:
        found, game, failed = drills.load(connection, profile, name)
        entry, category = history.game(connection, profile, game)
    about = {key: getattr(found, key) for key in ("technique", "reason", "text", "index", "near")}
    about |= {"failed": failed, "game": asdict(entry), "category": asdict(category)}
    return json_bytes({**tutorial_jobs.standing(found.exercise, moves), "about": about})


def note_try(path: Path, profile: int, name: str, clean: bool) -> bytes:
    with kept_open(path).writing() as connection:
        drills.note_try(connection, profile, name, clean=clean, now=unix_ms())
    return drill_queue(path, profile)
