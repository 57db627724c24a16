"""Races, which belong to all their entrants, and each player's own places in them."""

from collections.abc import Callable, Iterable
from dataclasses import astuple, dataclass

from demine.game.record import Move, MoveKind, Mover
from demine.storage.database import Database

LISTED_PLACES = 50
_RACE = "code, organiser, settings, locked, first_round, updated"
_PLACE = "id, ended, game, rounds, place, racers"
_RESULT = "outcome, ms, mines_hit, percent"


@dataclass
class RaceRow:
    code: str
    organiser: int | None
    """None once that guest has been removed from the server."""
    settings: str
    is_locked: bool
    first_round: int
    """The rounds are numbered on through rematches, and the present match begins with this one."""
    updated: int


@dataclass
class EntrantRow:
    id: int
    profile: int | None
    pace: str | None
    """A robot has this in place of a profile."""
    role: str
    receipts: str


@dataclass
class RoundRow:
    id: int
    number: int
    token: str
    """Tells it from every other round, in any file."""
    start: bytes
    clock_ms: int
    limit_ms: int
    ended: int | None


@dataclass(frozen=True)
class RunResult:
    outcome: str
    ms: int
    """Without the time that the mines cost."""
    mines_hit: int
    percent: int


@dataclass(frozen=True)
class RacePlace:
    id: str
    ended: int
    game: str
    """The board and the mode, in words."""
    rounds: int
    place: int
    racers: int


class RaceStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def try_to_lock(self) -> Callable[[], None] | None:
        """One process at a time runs a folder's races."""
        return self._database.try_to_lock("races")

    def find(self, code: str) -> RaceRow | None:
        return next(iter(self._races("code = ?", code)), None)

    def all(self) -> list[RaceRow]:
        """The one that has been still for longest comes first."""
        return self._races("1 ORDER BY updated")

    def of_player(self, profile: int) -> list[RaceRow]:
        entered = "SELECT race FROM race_entrants WHERE profile = ?1 AND role != 'removed'"
        return self._races(f"organiser = ?1 OR code IN ({entered}) ORDER BY updated DESC", profile)

    def add(self, race: RaceRow) -> None:
        self._database.execute(f"INSERT INTO races ({_RACE}) VALUES (?, ?, ?, ?, ?, ?)", *astuple(race))

    def save(self, race: RaceRow) -> None:
        self._database.execute(
            "UPDATE races SET settings = ?, locked = ?, first_round = ?, updated = ? WHERE code = ?",
            *(race.settings, race.is_locked, race.first_round, race.updated, race.code),
        )

    def delete(self, code: str) -> None:
        self._database.execute("DELETE FROM races WHERE code = ?", code)

    def entrants(self, code: str) -> list[EntrantRow]:
        query = "SELECT id, profile, pace, role, receipts FROM race_entrants WHERE race = ? ORDER BY id"
        return [EntrantRow(*row) for row in self._database.rows(query, code)]

    def add_entrant(self, code: str, profile: int | None, pace: str | None, role: str) -> EntrantRow:
        change = "INSERT INTO race_entrants (race, profile, pace, role) VALUES (?, ?, ?, ?)"
        number = self._database.execute(change, code, profile, pace, role).lastrowid
        return EntrantRow(number or 0, profile, pace, role, "")

    def save_entrants(self, entrants: Iterable[EntrantRow]) -> None:
        rows = [(each.role, each.receipts, each.id) for each in entrants]
        with self._database.writing() as connection:
            connection.executemany("UPDATE race_entrants SET role = ?, receipts = ? WHERE id = ?", rows)

    def delete_entrant(self, entrant: int) -> None:
        self._database.execute("DELETE FROM race_entrants WHERE id = ?", entrant)

    def rounds(self, race: RaceRow) -> list[RoundRow]:
        """Those of the present match."""
        query = (
            "SELECT id, number, token, start, clock_ms, limit_ms, ended FROM race_rounds "
            "WHERE race = ? AND number >= ? ORDER BY number"
        )
        return [RoundRow(*row) for row in self._database.rows(query, race.code, race.first_round)]

    def add_round(self, code: str, row: RoundRow) -> None:
        """It is given its id."""
        change = "INSERT INTO race_rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
        row.id = self._database.execute(change, code, *astuple(row)[1:]).lastrowid or 0

    def save_round(self, row: RoundRow) -> None:
        change = "UPDATE race_rounds SET clock_ms = ?, limit_ms = ?, ended = ? WHERE id = ?"
        self._database.execute(change, row.clock_ms, row.limit_ms, row.ended, row.id)

    def delete_rounds(self, code: str, before: int) -> None:
        self._database.execute("DELETE FROM race_rounds WHERE race = ? AND number < ?", code, before)

    def save_run(self, round_id: int, entrant: int, result: RunResult, record: bytes | None) -> None:
        change = "REPLACE INTO race_runs VALUES (?, ?, ?, ?, ?, ?, ?)"
        self._database.execute(change, round_id, entrant, *astuple(result), record)

    def results(self, round_id: int) -> dict[int, RunResult]:
        rows = self._database.rows(f"SELECT entrant, {_RESULT} FROM race_runs WHERE round = ?", round_id)
        return {entrant: RunResult(*result) for entrant, *result in rows}

    def records(self, round_id: int) -> dict[int, bytes]:
        query = "SELECT entrant, record FROM race_runs WHERE round = ? AND record NOTNULL"
        return dict(self._database.rows(query, round_id))

    def finished_run(self, code: str, number: int, entrant: int) -> tuple[int, RunResult, bytes] | None:
        """When the round ended, the result and the record. None until the round has ended for everyone."""
        for ended, record, *result in self._database.rows(
            f"SELECT ended, record, {_RESULT} FROM race_rounds JOIN race_runs ON round = id "
            "WHERE race = ? AND number = ? AND entrant = ? AND ended NOTNULL AND record NOTNULL",
            *(code, number, entrant),
        ):
            return ended, RunResult(*result), record
        return None

    def add_moves(self, round_id: int, moves: Iterable[tuple[int, Move]]) -> None:
        rows = [
            (round_id, entrant, move.ms, move.kind, move.cell, move.by, move.path) for entrant, move in moves
        ]
        with self._database.writing() as connection:
            connection.executemany("INSERT INTO race_moves VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def moves(self, round_id: int) -> dict[int, list[Move]]:
        query = "SELECT entrant, ms, kind, cell, mover, path FROM race_moves WHERE round = ? ORDER BY rowid"
        moves: dict[int, list[Move]] = {}
        for entrant, ms, kind, cell, mover, path in self._database.rows(query, round_id):
            moves.setdefault(entrant, []).append(Move(ms, MoveKind(kind), cell, Mover(mover), path))
        return moves

    def delete_moves(self, round_id: int) -> None:
        self._database.execute("DELETE FROM race_moves WHERE round = ?", round_id)

    def note_raced(self, boards: Iterable[bytes]) -> None:
        for board in boards:
            self._database.execute("INSERT OR IGNORE INTO raced_boards VALUES (?)", board)

    def _races(self, condition: str, *values: object) -> list[RaceRow]:
        rows = self._database.rows(f"SELECT {_RACE} FROM races WHERE {condition}", *values)
        return [RaceRow(code, who, text, bool(locked), *rest) for code, who, text, locked, *rest in rows]


class RacePlaces:
    """One player's. They outlast the races."""

    def __init__(self, database: Database, profile: int) -> None:
        self._database = database
        self._profile = profile

    def save(self, place: RacePlace) -> None:
        change = "REPLACE INTO race_places VALUES (?, ?, ?, ?, ?, ?, ?)"
        self._database.execute(change, self._profile, *astuple(place))

    def find(self, name: str) -> RacePlace | None:
        return next(iter(self._select("id = ?", name)), None)

    def latest(self) -> list[RacePlace]:
        return self._select("1 ORDER BY ended DESC LIMIT ?", LISTED_PLACES)

    def after(self, name: str, count: int) -> list[RacePlace]:
        """In the order of their ids."""
        return self._select("id > ? ORDER BY id LIMIT ?", name, count)

    def _select(self, condition: str, *values: object) -> list[RacePlace]:
        query = f"SELECT {_PLACE} FROM race_places WHERE profile = ? AND {condition}"
        return [RacePlace(*row) for row in self._database.rows(query, self._profile, *values)]
