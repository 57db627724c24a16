"""The steps of migrations that SQL cannot take. Once released, they never change."""

import json
import zlib
from contextlib import suppress
from datetime import date
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection


def day_in(data: bytes) -> str | None:
    """The date of a stored game's daily board, read without laying the board out."""
    with suppress(zlib.error, ValueError, TypeError, KeyError):
        return date.fromisoformat(json.loads(zlib.decompress(data))["daily"]).isoformat()
    return None


def fill_days(connection: Connection) -> None:
    games = connection.execute(
        "SELECT history.id, data FROM history JOIN categories ON categories.id = category "
        "JOIN records ON records.id = history.id WHERE mode = 'daily' AND unranked NOT GLOB 'imported*'"
    )
    days = [(day_in(data), number) for number, data in games]
    connection.executemany("UPDATE history SET day = ? WHERE id = ?", days)


def fill_standings(connection: Connection) -> None:
    games = connection.execute(
        "SELECT category, profile, ended, fingerprint, unranked = '', status = 'won' FROM history "
        "WHERE NOT restored AND unranked NOT GLOB 'imported*' UNION ALL "
        "SELECT category, profile, ended, fingerprint, 1, won FROM deleted_games WHERE NOT restored "
        "ORDER BY 1, 2, 3, 4"
    )
    for key, group in groupby(games, itemgetter(0, 1)):
        own = list(group)
        results = bytes(won for *_, is_ranked, won in own if is_ranked)
        runs = [len(run) for run in results.split(b"\0")]
        row = *key, len(own), len(results), sum(runs), runs[-1], max(runs), own[-1][2]
        connection.execute("INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
