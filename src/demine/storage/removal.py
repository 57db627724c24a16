"""Taking a guest out of the file of games. It follows the foreign keys, so a new table needs nothing here."""

from demine.storage.database import Database

GAMES_AT_ONCE = 500


def delete_some_games(database: Database, profile: int) -> bool:
    """A long history goes in parts, so that others can play meanwhile. Says whether there were any."""
    some = f"SELECT id FROM history WHERE profile = {profile:d} ORDER BY ended, id LIMIT {GAMES_AT_ONCE}"
    with database.writing():
        database.execute(
            "UPDATE deleted SET highest_id = max(highest_id, coalesce((SELECT max(id) FROM history), 0))"
        )
        return _delete(database, "history", f"id IN ({some})") > 0


def delete_profile(database: Database, profile: int) -> None:
    with database.writing():
        database.execute("UPDATE deleted SET highest_profile = max(highest_profile, ?)", profile)
        _delete(database, "profiles", f"id = {profile:d}")


def _delete(database: Database, table: str, condition: str) -> int:
    """Some rows, and first those that refer to them. A key that has an `ON DELETE` is left to SQLite."""
    keys: dict[tuple[str, int], list[tuple[str, str]]] = {}
    for child, key, column, target in database.rows(
        'SELECT child.name, key.id, key."from", coalesce(key."to", '
        "(SELECT name FROM pragma_table_info(?1) WHERE pk = key.seq + 1)) "
        "FROM sqlite_master AS child, pragma_foreign_key_list(child.name) AS key "
        "WHERE child.type = 'table' AND key.\"table\" = ?1 AND child.name != ?1 AND on_delete = 'NO ACTION'",
        table,
    ):
        keys.setdefault((child, key), []).append((f'"{column}"', f'"{target}"'))
    for (child, _), pairs in keys.items():
        columns, targets = map(", ".join, zip(*pairs, strict=True))
        _delete(database, child, f'({columns}) IN (SELECT {targets} FROM "{table}" WHERE {condition})')
    return database.execute(f'DELETE FROM "{table}" WHERE {condition}').rowcount
