"""A backup and a restore, each a generator that says how far it has come after every part."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace
from itertools import chain
from typing import get_args

from demine.app.backup.checking import CheckedPart, check, games_in
from demine.app.importing import SAME_TIME_MS, twin_among
from demine.app.player import Player
from demine.board.checks import plural
from demine.storage.backup import parts
from demine.storage.backup.collecting import Collector
from demine.storage.backup.file import EXTENSION, Writer, damaged, limits_for, parts_in
from demine.storage.backup.merging import Merged, Merger
from demine.storage.entries import IMPORTED

# Writing to a browser's storage is slow.
GAMES_AT_ONCE = 10
CHECKING, MERGING, PACKING = "Checking the backup", "Restoring", "Packing your games"


@dataclass(frozen=True)
class Progress:
    doing: str
    done: int
    total: int


@dataclass(frozen=True)
class Backup:
    """One file. A history that is too large for one goes on in others, each a backup by itself."""

    data: bytes
    games: int
    number: int
    is_last: bool

    def name(self, first: str) -> str:
        """`games.demine` is followed by `games-2.demine`."""
        return first if self.number == 1 else f"{first.removesuffix(EXTENSION)}-{self.number}{EXTENSION}"


async def backing_up(player: Player) -> AsyncGenerator[Progress | Backup]:
    """A guest's has no unfinished game, since it would show them the mines of one that is ranked."""
    collector, limits = Collector(player.host.store, player.id), limits_for(player.is_guest)
    profile = await player.run("background", parts.packed, collector.profile_part())
    writer, number, total = Writer(limits, profile), 1, collector.game_count()
    games = in_earlier_files = 0
    for part in collector.each_part(with_unfinished=not player.is_guest):
        packed = await player.run("background", parts.packed, part)
        if not writer.budget.has_room_for(packed):
            yield Backup(writer.finish(), games - in_earlier_files, number, is_last=False)
            writer, number, in_earlier_files = Writer(limits, profile), number + 1, games
        writer.add(packed)
        games += len(part.games) if isinstance(part, parts.GamesPart) else 0
        yield Progress(PACKING, games, max(games, total))
    yield Backup(writer.finish(), games - in_earlier_files, number, is_last=True)


async def restoring(player: Player, data: bytes) -> AsyncGenerator[Progress | Merged]:
    """The whole file is checked before the first write. If it is then cut short, it can be run again."""
    store, packed_parts = player.host.store, []
    for found in parts_in(data, limits_for(player.is_guest)):
        packed_parts += [found] if found else []
        await asyncio.sleep(0)
    merger, checked = Merger(store, player.id, player.host.clock.unix_ms()), list[CheckedPart]()
    for packed in packed_parts:
        yield Progress(CHECKING, len(checked), len(packed_parts))
        known = merger.known_games(await player.run("background", games_in, packed))
        checked.append(await player.run("background", check, packed, known, player.is_guest))
    if sum(isinstance(each.part, parts.ProfilePart) for each in checked) != 1:
        raise damaged("it does not have exactly one profile")
    checked.sort(key=lambda each: get_args(parts.AnyPart).index(type(each.part)))
    for done, each in enumerate(checked):
        yield Progress(MERGING, done, len(checked))
        twins = await _twins(player, each)
        for piece in _pieces(each):
            with store.transaction():
                _merge(merger, piece, twins)
            if isinstance(piece.part, parts.ProfilePart | parts.RelativesPart | parts.UnfinishedPart):
                player.follow_restore()
            await asyncio.sleep(0)
    for _ in chain(iter(player.store.tallies.recount_one, False), player.store.puzzles.recounting_rating()):
        yield Progress(MERGING, len(checked), len(checked))
        await asyncio.sleep(0)
    store.make_durable()
    notes = merger.merged.notes
    if count := sum(each.too_large for each in checked):
        notes.append(f"Left out: {plural(count, 'game')} on a board that is too large for a guest.")
    if count := sum(each.withheld for each in checked):
        notes.append(f"Left out: {plural(count, 'unfinished game')}, which a guest cannot restore.")
    yield merger.merged


async def _twins(player: Player, checked: CheckedPart) -> dict[str, int]:
    """Which new games are here under another id, because one of the two was imported from a replay."""
    twins = {}
    for game in checked.part.games if isinstance(checked.part, parts.GamesPart) else ():
        if course := checked.courses.get(game.id):
            alike = player.store.history.alike(
                checked.layouts[game.id], game.ms, SAME_TIME_MS, only_imports=IMPORTED not in game.unranked
            )
            if alike and (twin := await player.run("background", twin_among, alike, course)):
                twins[game.id] = twin
    return twins


def _pieces(checked: CheckedPart) -> list[CheckedPart]:
    """What is saved in one transaction, for which a click has to wait."""
    if not isinstance(checked.part, parts.GamesPart):
        return [checked]
    games = checked.part.games
    runs = (games[start : start + GAMES_AT_ONCE] for start in range(0, len(games), GAMES_AT_ONCE))
    return [replace(checked, part=parts.GamesPart(run)) for run in runs]


def _merge(merger: Merger, checked: CheckedPart, twins: dict[str, int]) -> None:
    match part := checked.part:
        case parts.ProfilePart():
            merger.profile(part)
        case parts.SeenPart():
            merger.seen(part)
        case parts.GamesPart():
            merger.games(part, checked.layouts, twins)
        case parts.DeletedPart():
            merger.deleted(part)
        case parts.RelativesPart():
            merger.relatives(part, checked.unfinished)
        case parts.PuzzlesPart():
            merger.puzzles(part)
        case parts.RacesPart():
            merger.races(part)
        case parts.UnfinishedPart() if checked.as_abandoned:
            merger.unfinished(part, checked.as_abandoned)


def sentences(merged: Merged) -> list[str]:
    """What a restore did, as the page and the command both tell it."""
    counts = {
        ("game", "games"): merged.games,
        ("deleted game that still counts", "deleted games that still count"): merged.deleted_games,
        ("drill", "drills"): merged.drills,
        ("puzzle", "puzzles"): merged.puzzles,
        ("race result", "race results"): merged.race_places,
        ("related game", "related games"): merged.relative_games,
        ("option or lesson", "options and lessons"): merged.options,
        ("game in progress", "games in progress"): merged.game_in_progress,
    }
    told = []
    for key, opening in {
        "added": "Added",
        "updated": "Brought up to date",
        "already": "Already here",
    }.items():
        numbers = ((getattr(count, key), nouns) for nouns, count in counts.items())
        if listed := ", ".join(f"{number:,} {nouns[number > 1]}" for number, nouns in numbers if number):
            told.append(f"{opening}: {listed}.")
        elif key == "added":
            told.append("There was nothing to add.")
    if merged.undeleted:
        told.append(f"This brought back {plural(merged.undeleted, 'ranked game')} that you had deleted here.")
    if merged.name:
        told.append(f"Your name is now {merged.name}.")
    if merged.game_in_progress.added:
        told.append("The game in progress goes on unranked.")
    return told + merged.notes
