"""The tables of the file of games. A released migration never changes: add another after it."""

from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection

from demine.storage.backfills import fill_days, fill_standings


@dataclass(frozen=True)
class Schema:
    application_id: int
    migrations: tuple[tuple[str | Callable[[Connection], None], ...], ...]
    """`PRAGMA user_version` counts how many of these a file has had."""


_VERSION_1 = (
    "CREATE TABLE profiles (id INTEGER PRIMARY KEY, name TEXT NOT NULL)",
    "INSERT INTO profiles VALUES (1, 'Player')",
    """CREATE TABLE categories (  -- Games are compared only within one.
        id INTEGER PRIMARY KEY,
        board TEXT NOT NULL,
        rules TEXT NOT NULL,
        first_click TEXT NOT NULL,
        mode TEXT NOT NULL
    )""",
    "CREATE UNIQUE INDEX categories_by_name ON categories (board, rules, first_click, mode)",
    """CREATE TABLE history (  -- One row each time that a game ends. Only ever added to.
        id INTEGER PRIMARY KEY,
        fingerprint TEXT NOT NULL,  -- Keeps an ending from being added twice.
        profile INTEGER NOT NULL REFERENCES profiles,
        category INTEGER NOT NULL REFERENCES categories,
        player TEXT NOT NULL,  -- The profile's name at the time.
        ended INTEGER NOT NULL,  -- Unix milliseconds.
        status TEXT NOT NULL,
        ms INTEGER NOT NULL,
        bbbv INTEGER,
        solved_bbbv INTEGER,
        clicks INTEGER,
        no_flags INTEGER,
        unranked TEXT NOT NULL,  -- The reasons, separated by spaces; empty for a ranked game.
        layout BLOB  -- A digest, by which a replay is known when it is imported again.
    )""",
    "CREATE UNIQUE INDEX history_by_fingerprint ON history (profile, fingerprint)",
    "CREATE INDEX history_by_category ON history (profile, category, ended)",
    "CREATE INDEX history_by_date ON history (profile, ended)",
    "CREATE INDEX history_by_layout ON history (layout)",
    "CREATE INDEX best_times ON history (profile, category, ms) WHERE status = 'won' AND unranked = ''",
    """CREATE TABLE records (  -- Each ending's whole game, apart so that the history stays small.
        id INTEGER PRIMARY KEY REFERENCES history,
        format TEXT NOT NULL,
        data BLOB NOT NULL
    )""",
    """CREATE TABLE tallies (  -- Running totals of the history.
        profile INTEGER NOT NULL REFERENCES profiles,
        category INTEGER NOT NULL REFERENCES categories,
        games INTEGER NOT NULL DEFAULT 0,
        played INTEGER NOT NULL DEFAULT 0,  -- This and the rest count ranked games only.
        won INTEGER NOT NULL DEFAULT 0,
        streak INTEGER NOT NULL DEFAULT 0,
        best_streak INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (profile, category)
    ) WITHOUT ROWID""",
    """CREATE TABLE reviews (  -- The games that have been searched for drills.
        id INTEGER PRIMARY KEY REFERENCES history,
        accuracy REAL
    )""",
    """CREATE TABLE drills (
        profile INTEGER NOT NULL REFERENCES profiles,
        id TEXT NOT NULL,
        game INTEGER NOT NULL REFERENCES history,
        owed INTEGER NOT NULL,  -- How many more times it has to be solved without a slip.
        due INTEGER,  -- When it comes back, in Unix milliseconds; NULL until it has been failed.
        data BLOB NOT NULL,
        UNIQUE (profile, id)
    )""",
    "CREATE INDEX drills_by_standing ON drills (profile, owed, due, game)",
    """CREATE TABLE seen (  -- The boards that have been played, as digests of their layouts or their days.
        profile INTEGER NOT NULL REFERENCES profiles,
        board BLOB NOT NULL,
        PRIMARY KEY (profile, board)
    ) WITHOUT ROWID""",
    """CREATE TABLE seats (  -- Each holds the game of one process, which keeps a lock on the seat.
        id INTEGER PRIMARY KEY,
        profile INTEGER NOT NULL REFERENCES profiles,
        game TEXT NOT NULL,
        edition TEXT NOT NULL,  -- While it stays the same, saving only adds moves.
        move_count INTEGER NOT NULL,
        clock_ms INTEGER,  -- NULL until the clock starts.
        paused INTEGER NOT NULL,
        in_progress INTEGER NOT NULL,
        bookmark TEXT NOT NULL,
        updated INTEGER NOT NULL
    )""",
    """CREATE TABLE seat_records (  -- A seat's game without its moves.
        seat INTEGER PRIMARY KEY REFERENCES seats,
        format TEXT NOT NULL,
        data BLOB NOT NULL
    )""",
    """CREATE TABLE seat_moves (
        seat INTEGER NOT NULL REFERENCES seats,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (seat, number)
    ) WITHOUT ROWID""",
)

_VERSION_2 = (
    """CREATE TABLE browsers (  -- Those that a server with guests has met.
        token BLOB PRIMARY KEY,  -- The SHA-256 of its cookie.
        profile INTEGER NOT NULL REFERENCES profiles,
        joined INTEGER NOT NULL  -- Unix milliseconds.
    ) WITHOUT ROWID""",
    "CREATE TABLE cookie (name TEXT NOT NULL)",  # Cookies ignore ports, so each file names its own.
    "INSERT INTO cookie VALUES ('demine-' || lower(hex(randomblob(6))))",
    # Whether the player has yet to be asked for a name.
    "ALTER TABLE profiles ADD COLUMN newcomer INTEGER NOT NULL DEFAULT 0",
    """CREATE TABLE relative_games (  -- Each player's latest game of each relative, and all that scored.
        id TEXT PRIMARY KEY,
        profile INTEGER NOT NULL REFERENCES profiles,
        name TEXT NOT NULL,
        revision INTEGER NOT NULL,  -- By this a process sees that another has played on.
        saved INTEGER NOT NULL,  -- Highest for the latest game.
        seed TEXT NOT NULL,
        seed_given INTEGER NOT NULL,
        clock_ms INTEGER,  -- NULL until the first move.
        bookmark TEXT NOT NULL,
        data BLOB NOT NULL,  -- The game's fields as JSON, compressed with zlib.
        player TEXT NOT NULL,
        category TEXT,  -- This and the rest are NULL without a score.
        rank INTEGER,
        tie INTEGER,
        score TEXT,
        earned INTEGER  -- Unix milliseconds.
    )""",
    "CREATE INDEX latest_relatives ON relative_games (profile, name, saved)",
    "CREATE INDEX best_relatives ON relative_games (profile, name, category, rank, tie, earned)",
)

_VERSION_3 = (
    "ALTER TABLE profiles ADD COLUMN options TEXT NOT NULL DEFAULT '{}'",  # The page's, as a JSON object.
    "ALTER TABLE profiles ADD COLUMN odds INTEGER NOT NULL DEFAULT 0",  # Whether they are switched on.
    "ALTER TABLE profiles ADD COLUMN usual TEXT",  # What the player last chose to play, as JSON.
    """CREATE TABLE own_names (  -- The names in imported replays that a player has said are theirs.
        profile INTEGER NOT NULL REFERENCES profiles,
        name TEXT NOT NULL,
        PRIMARY KEY (profile, name)
    ) WITHOUT ROWID""",
    "CREATE INDEX imports_by_player ON history (profile, player, category) WHERE unranked GLOB 'imported*'",
    "CREATE INDEX drills_by_game ON drills (game)",
    # An id is never used again, or a link to a deleted game would lead to another.
    "CREATE TABLE deleted (highest_id INTEGER NOT NULL)",
    "INSERT INTO deleted VALUES (0)",
    """CREATE TABLE deleted_games (  -- Ranked games that were deleted, and still count in the tallies.
        profile INTEGER NOT NULL REFERENCES profiles,
        fingerprint TEXT NOT NULL,  -- It is also in the history if a backup has brought the game back.
        category INTEGER NOT NULL REFERENCES categories,
        ended INTEGER NOT NULL,
        won INTEGER NOT NULL,
        restored INTEGER NOT NULL,
        PRIMARY KEY (profile, fingerprint)
    ) WITHOUT ROWID""",
    # Whether it came from a backup, so that nothing shows that it was played here.
    "ALTER TABLE history ADD COLUMN restored INTEGER NOT NULL DEFAULT 0",
    # Whether restored games have come between the others since the streaks were counted.
    "ALTER TABLE tallies ADD COLUMN stale INTEGER NOT NULL DEFAULT 0",
    # A restored game can be older than one with a lower id.
    "DROP INDEX best_times",
    """CREATE INDEX best_times ON history (profile, category, ms, ended)
        WHERE status = 'won' AND unranked = ''""",
    # Two players may restore one backup, so an id is now unique only to its player.
    "ALTER TABLE relative_games RENAME TO old_relative_games",
    """CREATE TABLE relative_games (  -- As before, but a restored score may have no game: `data` is empty.
        id TEXT NOT NULL,
        profile INTEGER NOT NULL REFERENCES profiles,
        name TEXT NOT NULL,
        revision INTEGER NOT NULL,
        saved INTEGER NOT NULL,
        seed TEXT NOT NULL,
        seed_given INTEGER NOT NULL,
        clock_ms INTEGER,
        bookmark TEXT NOT NULL,
        data BLOB NOT NULL,
        player TEXT NOT NULL,
        category TEXT,
        rank INTEGER,
        tie INTEGER,
        score TEXT,
        earned INTEGER,
        restored INTEGER NOT NULL,
        PRIMARY KEY (profile, id)
    )""",
    "INSERT INTO relative_games SELECT *, 0 FROM old_relative_games",
    "DROP TABLE old_relative_games",
    "CREATE INDEX latest_relatives ON relative_games (profile, name, saved)",
    "CREATE INDEX best_relatives ON relative_games (profile, name, category, rank, tie, earned)",
    # The owner is now known by a key that lasts until the server stops.
    "DELETE FROM browsers WHERE profile = 1",
    """UPDATE profiles SET name = name || ' (' || id || ')'
        WHERE id NOT IN (SELECT min(id) FROM profiles GROUP BY name COLLATE NOCASE)""",
)

_VERSION_4 = (
    """CREATE TABLE puzzles (  -- Those that a player has been dealt, or has answered through a link.
        profile INTEGER NOT NULL REFERENCES profiles,
        code TEXT NOT NULL,  -- It holds the position.
        mode TEXT NOT NULL,  -- `rated`, `streak`, `link`, or the pattern that was being practised.
        rating INTEGER NOT NULL,
        ended INTEGER,  -- Its first answer, in Unix milliseconds. This and `solved` are NULL until then.
        solved INTEGER,
        score INTEGER NOT NULL DEFAULT 0,  -- The player's rating or streak after that answer.
        change INTEGER NOT NULL DEFAULT 0,
        owed INTEGER NOT NULL DEFAULT 0,  -- A missed puzzle is a drill, and these are as in that table.
        due INTEGER,
        PRIMARY KEY (profile, code)
    )""",
    "CREATE INDEX puzzles_by_mode ON puzzles (profile, mode, ended, score)",
    "CREATE INDEX puzzles_by_outcome ON puzzles (profile, solved)",
    """CREATE TABLE spare_puzzles (  -- Found ahead of need, and not yet shown. Backups leave them out.
        profile INTEGER NOT NULL REFERENCES profiles,
        code TEXT NOT NULL,
        rating INTEGER NOT NULL,
        pattern TEXT NOT NULL,
        UNIQUE (profile, code)
    )""",
    "ALTER TABLE categories ADD COLUMN bbbv_range TEXT NOT NULL DEFAULT ''",  # Such as 30-40, or empty.
    "DROP INDEX categories_by_name",
    "CREATE UNIQUE INDEX categories_by_name ON categories (board, rules, first_click, mode, bbbv_range)",
    """CREATE TABLE races (
        code TEXT PRIMARY KEY,
        organiser INTEGER REFERENCES profiles ON DELETE SET NULL,
        settings TEXT NOT NULL,  -- As JSON.
        locked INTEGER NOT NULL,
        first_round INTEGER NOT NULL,  -- Of the present match. A rematch numbers its rounds on.
        updated INTEGER NOT NULL  -- Unix milliseconds.
    )""",
    """CREATE TABLE race_entrants (
        id INTEGER PRIMARY KEY,
        race TEXT NOT NULL REFERENCES races ON DELETE CASCADE,
        profile INTEGER REFERENCES profiles ON DELETE CASCADE,
        pace TEXT,  -- A robot has this in place of a profile.
        role TEXT NOT NULL,  -- racer, watcher or removed.
        receipts TEXT NOT NULL DEFAULT '',
        UNIQUE (race, profile)
    )""",
    "CREATE INDEX race_entrants_by_profile ON race_entrants (profile)",
    """CREATE TABLE race_rounds (
        id INTEGER PRIMARY KEY,
        race TEXT NOT NULL REFERENCES races ON DELETE CASCADE,
        number INTEGER NOT NULL,
        token TEXT NOT NULL,
        start BLOB NOT NULL,  -- The record that everyone begins with.
        clock_ms INTEGER NOT NULL,  -- Below zero during the countdown.
        limit_ms INTEGER NOT NULL,
        ended INTEGER,  -- Unix milliseconds; NULL while it runs.
        UNIQUE (race, number)
    )""",
    """CREATE TABLE race_runs (  -- One entrant's game in one round.
        round INTEGER NOT NULL REFERENCES race_rounds ON DELETE CASCADE,
        entrant INTEGER NOT NULL REFERENCES race_entrants ON DELETE CASCADE,
        outcome TEXT NOT NULL,
        ms INTEGER NOT NULL,
        mines_hit INTEGER NOT NULL,
        percent INTEGER NOT NULL,
        record BLOB,  -- While the round runs, only a robot has one: the game that it is going to play.
        PRIMARY KEY (round, entrant)
    )""",
    "CREATE INDEX race_runs_by_entrant ON race_runs (entrant)",
    """CREATE TABLE race_moves (  -- Of the rounds that are running. With no index, a group fills one page.
        round INTEGER NOT NULL REFERENCES race_rounds ON DELETE CASCADE,
        entrant INTEGER NOT NULL,
        ms INTEGER NOT NULL,
        kind TEXT NOT NULL,
        cell INTEGER,
        mover TEXT NOT NULL,
        path TEXT NOT NULL  -- The mouse's, or empty.
    )""",
    """CREATE TABLE race_places (  -- Where each player stood in each match, which outlasts the race.
        profile INTEGER NOT NULL REFERENCES profiles,
        id TEXT NOT NULL,
        ended INTEGER NOT NULL,
        game TEXT NOT NULL,
        rounds INTEGER NOT NULL,
        place INTEGER NOT NULL,
        racers INTEGER NOT NULL,
        PRIMARY KEY (profile, id)
    ) WITHOUT ROWID""",
    # As `seen`, but for every player, since anyone may have been shown a race's board.
    "CREATE TABLE raced_boards (board BLOB PRIMARY KEY) WITHOUT ROWID",
    # The milliseconds of each move by pattern, as JSON. NULL until the game is reviewed again.
    "ALTER TABLE reviews ADD COLUMN patterns TEXT",
    # A daily board's date, as 2027-03-01. It is NULL for other games, and for imported ones.
    "ALTER TABLE history ADD COLUMN day TEXT",
    "ALTER TABLE deleted_games ADD COLUMN day TEXT",
    "ALTER TABLE deleted_games ADD COLUMN accuracy REAL",
    fill_days,
    "CREATE INDEX history_by_day ON history (profile, day) WHERE day NOTNULL",
    "CREATE INDEX dailies_by_board ON history (category, day) WHERE day NOTNULL",
    "CREATE INDEX deleted_dailies ON deleted_games (category, day) WHERE day NOTNULL",
    """CREATE TABLE standings (  -- As the tallies, but only of games played here. A deletion changes nothing.
        category INTEGER NOT NULL REFERENCES categories,
        profile INTEGER NOT NULL REFERENCES profiles,
        games INTEGER NOT NULL,
        played INTEGER NOT NULL,
        won INTEGER NOT NULL,
        streak INTEGER NOT NULL,
        best_streak INTEGER NOT NULL,
        ended INTEGER NOT NULL,  -- The latest game, in Unix milliseconds.
        PRIMARY KEY (category, profile)
    ) WITHOUT ROWID""",
    fill_standings,
    "CREATE INDEX standings_by_profile ON standings (profile)",
    """CREATE INDEX best_times_here ON history (category, profile, ms, ended)
        WHERE status = 'won' AND unranked = '' AND NOT restored""",
    "CREATE INDEX ranked_here ON history (profile, ended) WHERE unranked = '' AND NOT restored",
    # Nor is a removed guest's id used again, since other files and running jobs may still hold it.
    "ALTER TABLE deleted ADD COLUMN highest_profile INTEGER NOT NULL DEFAULT 0",
    # So that such a browser is told, and is not taken for a newcomer.
    "CREATE TABLE removed_browsers (token BLOB PRIMARY KEY) WITHOUT ROWID",
)

GAMES = Schema(int.from_bytes(b"dmin"), (_VERSION_1, _VERSION_2, _VERSION_3, _VERSION_4))
