"""Taking everything that one player has from the store, a part at a time, while play goes on."""

import json
from collections.abc import Iterator
from datetime import date
from typing import Any

from msgspec import Raw

from demine.game.ranking import Category
from demine.relatives.catalog import CATALOG
from demine.storage.backup import parts
from demine.storage.backup.parts import DRILLS_IN_A_GAME, GAMES_IN_A_PART, ROWS_IN_A_PART, AnyPart
from demine.storage.entries import pack
from demine.storage.fields import best_of
from demine.storage.slots import games_in_progress
from demine.storage.store import Store
from demine.storage.tallies import CATEGORY

# Of records as they are stored. A part is closed early once it has this much.
FULL_PART_BYTES = 200_000
FIELD_SCORE = "Your best in another field"
FIELD_GAMES = [name for name, listing in CATALOG.items() if listing.rules is None]


class Collector:
    def __init__(self, store: Store, profile: int) -> None:
        self._store, self._database, self._player = store, store.database, store.of(profile)
        self._profile = profile

    def game_count(self) -> int:
        return int(self._database.value("SELECT count(*) FROM history WHERE profile = ?", self._profile))

    def each_part(self, *, with_unfinished: bool) -> Iterator[AnyPart]:
        """All but the profile. In this order a game that ends or is deleted meanwhile is never missed."""
        for saved in games_in_progress(self._database, self._profile) if with_unfinished else ():
            yield parts.UnfinishedPart(saved.game_id, saved.clock_ms or 0, Raw(pack(saved.record)))
        yield from self._games()
        yield from self._deleted()
        yield from self._seen()
        yield from self._relatives(with_unfinished)
        yield from self._field_scores()
        yield from self._puzzles()
        yield from self._race_places()

    def profile_part(self) -> parts.ProfilePart:
        profile = self._player.profile
        name, habits = profile.name(), profile.habits()
        # Replays under the player's name stay theirs in a store where they are called something else.
        query = (
            "SELECT name FROM own_names WHERE profile = ? UNION SELECT player FROM history "
            "WHERE profile = ? AND unranked GLOB 'imported*' AND player = ? LIMIT ?"
        )
        names = self._database.rows(query, self._profile, self._profile, name, parts.MOST_OWN_NAMES)
        usual = str(profile.usual())
        return parts.ProfilePart(name, [own for (own,) in names], profile.options(), usual, habits.odds)

    def _games(self) -> Iterator[parts.GamesPart]:
        query = (
            f"SELECT history.id, fingerprint, {CATEGORY}, player, ended, status, ms, bbbv, solved_bbbv, "
            "clicks, no_flags, unranked, reviews.id NOTNULL, accuracy, patterns FROM history NOT INDEXED "
            "JOIN categories ON categories.id = category LEFT JOIN reviews ON reviews.id = history.id "
            f"WHERE profile = ? AND history.id > ? ORDER BY history.id LIMIT {GAMES_IN_A_PART}"
        )
        number = 0
        while rows := self._database.rows(query, self._profile, number):
            games, size = [], 0
            for number, name, *facts, no_flags, unranked, is_reviewed, accuracy, times in rows:
                data = self._database.value("SELECT data FROM records WHERE id = ?", number) or b""
                review = parts.Review(accuracy, times and json.loads(times)) if is_reviewed else None
                rest: list[Any] = [
                    *facts[5:],
                    bool(no_flags),
                    tuple(unranked.split()),
                    review,
                    self._drills(number),
                    Raw(data),
                ]
                games.append(parts.Game(name, Category(*facts[:5]), *rest))
                if (size := size + len(data)) >= FULL_PART_BYTES:
                    break
            yield parts.GamesPart(games)

    def _drills(self, game: int) -> list[parts.Drill]:
        query = "SELECT id, owed, due, data FROM drills WHERE game = ? ORDER BY rowid LIMIT ?"
        rows = self._database.rows(query, game, DRILLS_IN_A_GAME)
        return [parts.Drill(name, owed, due, Raw(data)) for name, owed, due, data in rows]

    def _deleted(self) -> Iterator[parts.DeletedPart]:
        query = (
            f"SELECT fingerprint, ended, won, day, {CATEGORY} FROM deleted_games "
            "JOIN categories ON id = category "
            f"WHERE profile = ? AND fingerprint > ? ORDER BY fingerprint LIMIT {ROWS_IN_A_PART}"
        )
        last = ""
        while rows := self._database.rows(query, self._profile, last):
            yield parts.DeletedPart(
                [
                    parts.DeletedGame(
                        name, Category(*names), ended, bool(won), day and date.fromisoformat(day)
                    )
                    for name, ended, won, day, *names in rows
                ]
            )
            last = rows[-1][0]

    def _seen(self) -> Iterator[parts.SeenPart]:
        query = (
            f"SELECT board FROM seen WHERE profile = ? AND board > ? ORDER BY board LIMIT {ROWS_IN_A_PART}"
        )
        last = b""
        while rows := self._database.rows(query, self._profile, last):
            yield parts.SeenPart([board for (board,) in rows])
            last = rows[-1][0]

    def _relatives(self, with_latest: bool) -> Iterator[parts.RelativesPart]:
        is_latest = (
            "? AND clock_ms NOTNULL AND length(data) AND saved = "
            "(SELECT max(saved) FROM relative_games WHERE profile = game.profile AND name = game.name)"
        )
        query = (
            "SELECT id, name, player, category, rank, tie, score, earned, seed, seed_given, clock_ms, "
            f"CASE WHEN {is_latest} THEN data END FROM relative_games AS game "
            f"WHERE profile = ? AND id > ? ORDER BY id LIMIT {ROWS_IN_A_PART}"
        )
        last = ""
        while rows := self._database.rows(query, with_latest, self._profile, last):
            games = []
            for last, name, player, category, rank, tie, text, earned, seed, is_given, ms, data in rows:
                score = None if category is None else parts.Score(category, (rank, tie), text, earned)
                state = parts.RelativeState(seed, bool(is_given), ms, Raw(data)) if data else None
                if score or state:
                    games.append(parts.RelativeGame(last, name, player, score, state))
            yield parts.RelativesPart(games)

    def _puzzles(self) -> Iterator[parts.PuzzlesPart]:
        query = (
            "SELECT code, mode, rating, ended, solved, score, change, owed, due FROM puzzles "
            f"WHERE profile = ? AND code > ? AND ended NOTNULL ORDER BY code LIMIT {ROWS_IN_A_PART}"
        )
        last = ""
        while rows := self._database.rows(query, self._profile, last):
            puzzles: list[list[Any]] = [[*row[:4], bool(row[4]), *row[5:]] for row in rows]
            yield parts.PuzzlesPart([parts.Puzzle(*puzzle) for puzzle in puzzles])
            last = rows[-1][0]

    def _race_places(self) -> Iterator[parts.RacesPart]:
        """A race is everybody's and stays behind. The player's games of it are in their history."""
        last = ""
        while places := self._player.race_places.after(last, ROWS_IN_A_PART):
            yield parts.RacesPart([parts.RacePlace(**vars(place)) for place in places])
            last = places[-1].id

    def _field_scores(self) -> Iterator[parts.RelativesPart]:
        """A field is everybody's and stays behind. The player's best in it goes as a score of their own."""
        for name in FIELD_GAMES:
            if best := best_of(self._store.folder, self._profile):
                points, earned = best
                score = parts.Score(FIELD_SCORE, (-points, 0), f"{points:,}", earned)
                game = parts.RelativeGame(name, name, self._player.profile.name(), score, None)
                yield parts.RelativesPart([game])
