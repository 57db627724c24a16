"""Merging the checked parts of a backup into one player's store. Nothing is added twice or taken away."""

import secrets
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from msgspec.structs import astuple

from demine.errors import InvalidNameError
from demine.game.usual import UsualSettings
from demine.relatives.catalog import CATALOG
from demine.storage.backup import parts
from demine.storage.backup.collecting import FIELD_GAMES
from demine.storage.drills import recency
from demine.storage.entries import IMPORTED, StoredGame, unpack
from demine.storage.fields import best_of
from demine.storage.history import RANKED_HERE
from demine.storage.profiles import Habits, is_unchosen
from demine.storage.races import RacePlace
from demine.storage.slots import RESTORED_MARK, SavedGame
from demine.storage.store import Store

IN_THE_HISTORY = (
    "You have a game under way here, so the backup's game in progress is now the latest in your history. "
    "To go on with it, review it and choose Play on from here."
)


@dataclass
class Count:
    added: int = 0
    already: int = 0
    updated: int = 0
    """Those that were here, and of which the backup had a later state."""

    def note(self, is_new: bool) -> None:
        self.added += is_new
        self.already += not is_new


@dataclass
class Merged:
    games: Count = field(default_factory=Count)
    deleted_games: Count = field(default_factory=Count)
    """Ranked games that were deleted, and still count."""
    drills: Count = field(default_factory=Count)
    puzzles: Count = field(default_factory=Count)
    race_places: Count = field(default_factory=Count)
    relative_games: Count = field(default_factory=Count)
    options: Count = field(default_factory=Count)
    game_in_progress: Count = field(default_factory=Count)
    undeleted: int = 0
    """How many of the games that were added are ranked ones that had been deleted here."""
    name: str | None = None
    """Given if the player has taken it from the backup."""
    notes: list[str] = field(default_factory=list)
    """What was left out or put elsewhere, and why."""


class Merger:
    """Call each method within a transaction. The store is whole after every one."""

    def __init__(self, store: Store, profile: int, now_ms: int) -> None:
        self._now_ms = now_ms
        self._store, self._database, self._player = store, store.database, store.of(profile)
        self._profile = profile
        self.merged = Merged()

    def known_games(self, names: Iterable[str]) -> set[str]:
        return {name for name in names if self._player.history.id_of(name)}

    def profile(self, part: parts.ProfilePart) -> None:
        """What the player has chosen here stays."""
        profile, merged = self._player.profile, self.merged
        options = profile.options()
        profile.update_options({}, part.options)
        for name in part.options:
            merged.options.note(name not in options)
        ours, odds = profile.usual(), profile.habits().odds
        theirs = UsualSettings.parse(part.usual) if part.usual else UsualSettings.first(is_new_player=False)
        if not profile.has_played():
            profile.save_habits(Habits(theirs, odds or part.odds))
        elif ours.opens_by_default and not theirs.opens_by_default:
            # The opening was no choice, and the best times that arrive are under the backup's rule.
            first_click = theirs.first_click_for(ours.board, ours.rules)
            profile.save_habits(Habits(replace(ours, first_click=first_click, opens_by_default=False), odds))
        if is_unchosen(profile.name()) and not is_unchosen(part.name):
            try:
                merged.name = profile.rename(part.name)
            except InvalidNameError as error:
                merged.notes.append(f"Your name stays as it is: {error}.")
        for name in set(part.own_names) - {profile.name()}:
            profile.set_own_name(name, True)

    def seen(self, part: parts.SeenPart) -> None:
        self._player.profile.note_seen(part.boards)

    def games(self, part: parts.GamesPart, layouts: Mapping[str, bytes], twins: Mapping[str, int]) -> None:
        """Only a game in `layouts` can be added. Its twin is the same game, imported here or there."""
        history, name = self._player.history, self._player.profile.name()
        for game in part.games:
            number, is_new = history.id_of(game.id), False
            twin = self._still_there(twins.get(game.id))
            is_import = IMPORTED in game.unranked
            if not number and twin and is_import:
                number = twin
            elif not number and game.id in layouts:
                entry = replace(game.entry, player=name) if self._is_unsigned(game) else game.entry
                stored = StoredGame(entry, game.category, layouts[game.id], bytes(game.record))
                number = history.add_restored(game.id, stored)
                is_new = number is not None
                self.merged.undeleted += is_new and history.was_deleted(game.id)
                if number and twin:
                    # The game itself, which may be ranked, takes the place of its replay.
                    self._database.execute("UPDATE drills SET game = ? WHERE game = ?", number, twin)
                    history.delete([twin])
            self.merged.games.note(is_new)
            if number and game.review and self._takes_review(number):
                history.note_review(number, game.review.accuracy, game.review.patterns)
            for drill in game.drills if number else ():
                self._drill(drill, number or 0)

    def deleted(self, part: parts.DeletedPart) -> None:
        for game in part.games:
            facts = game.category, game.ended, game.won, game.day
            is_new = self._player.history.count_deleted(game.id, *facts)
            self.merged.deleted_games.note(is_new)

    def relatives(self, part: parts.RelativesPart, unfinished: Container[str]) -> None:
        for game in part.games:
            self._relative(game, game.id in unfinished)

    def puzzles(self, part: parts.PuzzlesPart) -> None:
        """An answer that was given here stays. Of two standings as a drill, the later one does.

        After the last part the rating has to be counted again.
        """
        database, count = self._database, self.merged.puzzles
        answered = "SELECT solved, owed, due FROM puzzles WHERE profile = ? AND code = ? AND ended NOTNULL"
        for puzzle in part.puzzles:
            key = self._profile, puzzle.code
            if not (here := database.rows(answered, *key)):
                adding = "REPLACE INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
                database.execute(adding, self._profile, *astuple(puzzle))
                count.note(True)
            elif not here[0][0] and recency(puzzle.owed, puzzle.due) > recency(*here[0][1:]):
                change = "UPDATE puzzles SET owed = ?, due = ? WHERE profile = ? AND code = ?"
                database.execute(change, puzzle.owed, puzzle.due, *key)
                count.updated += 1
            else:
                count.note(False)

    def races(self, part: parts.RacesPart) -> None:
        """Of two places in one match, the one after more rounds stays."""
        places, count = self._player.race_places, self.merged.race_places
        for place in part.places:
            here = places.find(place.id)
            if is_later := not here or place.rounds > here.rounds:
                places.save(RacePlace(*astuple(place)))
            if here and is_later:
                count.updated += 1
            else:
                count.note(not here)

    def unfinished(self, part: parts.UnfinishedPart, game: StoredGame) -> None:
        """It goes on under an id of its own or, if another is under way here, joins the history."""
        first_id = part.id.partition(RESTORED_MARK)[0][:32]
        name = first_id + RESTORED_MARK + secrets.token_hex(8)
        if self._has_played_as_long(first_id, part.clock_ms):
            self.merged.game_in_progress.note(False)
        elif self._database.rows("SELECT 1 FROM seats WHERE profile = ? AND in_progress", self._profile):
            entry = replace(game.entry, player=self._player.profile.name(), ended=self._now_ms)
            self._player.history.add_restored(name, replace(game, entry=entry))
            self.merged.games.note(True)
            self.merged.notes += [] if IN_THE_HISTORY in self.merged.notes else [IN_THE_HISTORY]
        else:
            record = unpack(game.data)
            saved = SavedGame(name, replace(record, moves=()), record.moves, part.clock_ms, True, True, "")
            slot, _ = self._player.take_slot(lambda record: False)
            try:
                slot.save(saved)
            finally:
                slot.release()
            self.merged.game_in_progress.note(True)

    def _has_played_as_long(self, first_id: str, ms: int) -> bool:
        """A game is known by any ending, or copy, whose id is its first and then a `+` or a `:`."""
        is_copy = "profile = ?1 AND {} BETWEEN ?2 AND ?2 || ';'"
        query = (
            f"SELECT 1 FROM history WHERE {is_copy.format('fingerprint')} "
            "AND (ms >= ?3 OR status = 'won') "
            f"UNION ALL SELECT 1 FROM deleted_games WHERE {is_copy.format('fingerprint')} "
            f"UNION ALL SELECT 1 FROM seats WHERE {is_copy.format('game')} AND clock_ms >= ?3"
        )
        return bool(self._database.rows(query, self._profile, first_id, ms))

    @cached_property
    def _best_in_field(self) -> int:
        points, _ = best_of(self._store.folder, self._profile) or (0, 0)
        return points

    def _takes_review(self, number: int) -> bool:
        """A ranked game that was played here is reviewed here, since a server's owner sees its accuracy."""
        query = (
            f"SELECT 1 FROM history WHERE id = ? AND NOT ({RANKED_HERE}) "
            "AND id NOT IN (SELECT id FROM reviews)"
        )
        return bool(self._database.rows(query, number))

    def _still_there(self, number: int | None) -> int | None:
        return (
            number if number and self._database.rows("SELECT 1 FROM history WHERE id = ?", number) else None
        )

    @staticmethod
    def _is_unsigned(game: parts.Game) -> bool:
        """Whether it was played before any name was chosen."""
        return IMPORTED not in game.unranked and is_unchosen(game.player)

    def _drill(self, drill: parts.Drill, game: int) -> None:
        key, count = (self._profile, drill.id), self.merged.drills
        here = self._database.rows("SELECT owed, due FROM drills WHERE profile = ? AND id = ?", *key)
        self._player.drills.add(drill.id, game, bytes(drill.exercise))
        is_later = not here or recency(drill.owed, drill.due) > recency(*here[0])
        if is_later:
            change = "UPDATE drills SET owed = ?, due = ? WHERE profile = ? AND id = ?"
            self._database.execute(change, drill.owed, drill.due, *key)
        if here and is_later:
            count.updated += 1
        else:
            count.note(not here)

    def _relative(self, game: parts.RelativeGame, is_unfinished: bool) -> None:
        database, count, score, state = self._database, self.merged.relative_games, game.score, game.state
        here = database.rows(
            "SELECT name, rank, tie, clock_ms, revision FROM relative_games WHERE profile = ? AND id = ?",
            *(self._profile, game.id),
        )
        if game.name in FIELD_GAMES and score and -score.rank[0] <= self._best_in_field:
            count.note(False)
            return
        name, rank, tie, clock_ms, revision = here[0] if here else (game.name, None, 0, None, 0)
        our_rank, their_rank = None if rank is None else (rank, tie), score.rank if score else None
        theirs = _progress(their_rank, state.clock_ms if state else None)
        if here and (name != game.name or theirs <= _progress(our_rank, clock_ms)):
            count.note(False)
            return
        order = self._room_for(game, is_unfinished) if state else None
        if order is None and is_unfinished:
            self.merged.notes.append(
                f"The backup's game of {CATALOG[game.name].title} was left out, since you have one under "
                "way here. To play it, finish yours and restore the backup again."
            )
        if order is None and their_rank == our_rank:
            count.already += bool(here)
            return
        state = state if order else None
        count.updated += bool(here)
        count.added += not here
        player = self._player.profile.name() if is_unchosen(game.player) else game.player
        played = (
            (state.seed, state.seed_given, state.clock_ms, bytes(state.game)) if state else ("", 0, 0, b"")
        )
        scored = (score.category, *score.rank, score.text, score.earned) if score else [None] * 5
        database.execute(
            "REPLACE INTO relative_games VALUES (?, ?, ?, ?, ?, ?, ?, ?, '', ?, ?, ?, ?, ?, ?, ?, 1)",
            *(game.id, self._profile, game.name, revision + 1, order or 0, *played, player, *scored),
        )

    def _room_for(self, game: parts.RelativeGame, is_unfinished: bool) -> int | None:
        """The `saved` that makes a game the latest, or None if that would displace another."""
        relatives, name = self._player.relatives, game.name
        latest = relatives.latest(name)
        if latest and latest.id == game.id:
            return relatives.next_order(name)
        if latest and latest.clock_ms is not None and not (latest.game.outcome and is_unfinished):
            return None
        if latest and latest.score is None:
            relatives.forget(latest)
        return relatives.next_order(name)


def _progress(rank: tuple[int, int] | None, clock_ms: int | None) -> tuple[int, ...]:
    """Of two states of one game, the one with the better score is the later, and then the longer played."""
    return *((0, 0, 0) if rank is None else (1, -rank[0], -rank[1])), clock_ms or 0
