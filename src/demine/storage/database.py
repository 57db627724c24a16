"""The SQLite file: opening it without harming it, migrating it, and saying what is wrong with it."""

import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from demine.disk import flush_to_disk
from demine.errors import StorageError, UnusableFileError
from demine.storage.schema import GAMES, Schema

PATIENCE_SECONDS = 10.0
# Once another writer has outlasted one player's patience, the others do not each wait for it in turn.
LOCKED_OUT_PATIENCE_SECONDS = 0.001
OLDEST_SQLITE = 3, 24
SMALLEST_PAGE = 512
# Reading more than this at every start would delay the board.
LARGEST_FULL_CHECK = (1 if sys.platform == "emscripten" else 32) * 2**20
CHECKS_ONE_TABLE = sqlite3.sqlite_version_info >= (3, 33)

READ_ONLY = "it or its folder is read-only"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program keeps it locked",
    sqlite3.SQLITE_FULL: "the disk is full",
    # SQLite says no more than this of a quota, a limit on a file's size, or no room for the log's index.
    sqlite3.SQLITE_IOERR: "the disk is full, over a limit or failing",
    sqlite3.SQLITE_READONLY: READ_ONLY,
}


def unix_ms() -> int:
    return time.time_ns() // 1_000_000


def error_code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for an error from elsewhere."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host, so that of a Windows share has to be part of the path."""
    # From Python 3.14, `as_uri` imports a whole HTTP client.
    return f"file:///{quote(os.fsencode(path.as_posix().removeprefix('/')), safe='/:')}"


def _is_protected(path: Path) -> bool:
    return path.exists() and not os.access(path, os.W_OK)


def _names(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}


def _migrate(connection: sqlite3.Connection, schema: Schema, versions: slice) -> None:
    for step in chain(*schema.migrations[versions]):
        if isinstance(step, str):
            connection.execute(step)
        else:
            step(connection)


def _names_at(schema: Schema, version: int) -> set[str]:
    """The tables and indexes that a file of this version has."""
    with closing(sqlite3.connect(":memory:")) as connection:
        _migrate(connection, schema, slice(version))
        return _names(connection)


class Database:
    """One connection. Every failure is a StorageError, and after any sign of damage nothing is written."""

    def __init__(self, path: Path, schema: Schema = GAMES, *, is_exclusive: bool = False) -> None:
        """`is_exclusive` says that no other process can reach the folder, as in a browser."""
        self.is_exclusive = is_exclusive
        self._held: set[str] = set()
        self._schema = schema
        self.path = path.absolute()
        self.patience = PATIENCE_SECONDS
        """How many seconds a write waits for other writers, unless it says otherwise."""
        self._damage: str | None = None
        self._is_locked_out = False
        self._log = self.path.with_name(f"{self.path.name}-wal")
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            needed = ".".join(map(str, OLDEST_SQLITE))
            raise StorageError(f"demine needs SQLite {needed}, and this Python has {sqlite3.sqlite_version}")
        with self.explaining("open"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.is_read_only = _is_protected(self.path) or (
                _is_protected(self.path.parent) and not self._log.exists()
            )
            checked = self._inspect()
            self._connection = self._connect(read_only=self.is_read_only)
            try:
                self._identity = self.path.stat()
                if not checked:
                    self._check(self._connection)
                self._prepare()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        with ExitStack() as afterwards:
            if self._damage is not None:
                # The last connection to close folds the log into the file, unless it cannot write.
                with suppress(sqlite3.Error):
                    _names(afterwards.enter_context(closing(self._connect(read_only=True))))
            self._connection.close()

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.reading() as connection:
            return connection.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:  # noqa: ANN401 - a column can be of any type
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(query, *values)), None)

    def execute(self, statement: str, *values: object) -> sqlite3.Cursor:
        with self.writing() as connection:
            return connection.execute(statement, values)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A transaction that sees the file at one moment. Within another, it is part of that one."""
        if self._connection.in_transaction:
            yield self._connection
            return
        with self.explaining("read"), self._transaction("BEGIN"):
            self._version(self._connection)
            yield self._connection

    @contextmanager
    def writing(self, patience: float | None = None) -> Iterator[sqlite3.Connection]:
        """A transaction that is saved whole or not at all. Within another, it is part of that one."""
        if self._connection.in_transaction:
            yield self._connection
            return
        patience = patience or self.patience
        if self._damage is not None:
            raise self.damaged(self._damage)
        with self.explaining("save to"):
            # SQLite would go on writing to a file that has been deleted.
            if not (self.path.exists() and os.path.samestat(self._identity, self.path.stat())):
                raise UnusableFileError(f"{self.path} has been moved, replaced or deleted.")
            if self._is_locked_out and patience < PATIENCE_SECONDS:
                patience = LOCKED_OUT_PATIENCE_SECONDS
            self._connection.execute(f"PRAGMA busy_timeout = {round(patience * 1000)}")
            self._is_locked_out = True
            with self._transaction("BEGIN IMMEDIATE"):
                self._is_locked_out = False
                # A newer demine may have migrated the file since it was opened.
                self._version(self._connection)
                yield self._connection

    def make_durable(self) -> None:
        """Commits already survive a killed process. This takes them to the disk, to survive a power cut."""
        # A checkpoint would not do: a reader can hold it back, and before SQLite 3.51.3 one that races with
        # another process's write can damage the file. SQLite has no lock on the log for this to undo.
        with suppress(OSError), self._log.open("r+b") as log:
            flush_to_disk(log)

    def try_to_lock(self, name: str) -> Callable[[], None] | None:
        """The way to release a lock, which also ends with the process, or None if another has it."""
        if self.is_exclusive:
            return self._lock_within_process(name)
        from filelock import FileLock, Timeout

        with self.explaining("open"):
            lock = FileLock(self.path.with_name("locks") / name, blocking=False, thread_local=False)
            try:
                with suppress(PermissionError):
                    if not self.is_read_only:
                        return lock.acquire().lock.release
            except Timeout:
                return None
            raise PermissionError(READ_ONLY)

    def _lock_within_process(self, name: str) -> Callable[[], None] | None:
        if name in self._held:
            return None
        self._held.add(name)
        return lambda: self._held.discard(name)

    def damaged(self, detail: str) -> UnusableFileError:
        self._damage = detail
        return UnusableFileError(
            f"{self.path} is damaged ({detail}).",
            advice="It has been left as it is. Move it away, with any -wal and -shm files beside it, to "
            "start a new history. `demine restore` can then bring in a backup.",
        )

    @contextmanager
    def explaining(self, action: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self.damaged(str(error)) from error
            cause = _CAUSES.get(error_code(error), error)
            if error_code(error) == sqlite3.SQLITE_CANTOPEN and _is_protected(self.path.parent):
                cause = READ_ONLY
            advice = "DEMINE_HOME chooses another folder." if action == "open" else ""
            raise StorageError(f"cannot {action} {self.path}: {cause}.", advice=advice) from error

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        self._connection.execute(begin)
        try:
            yield
            self._connection.commit()
        finally:
            self._connection.rollback()

    def _connect(self, *, read_only: bool) -> sqlite3.Connection:
        if not read_only:
            return sqlite3.connect(self.path, timeout=PATIENCE_SECONDS, isolation_level=None)
        # Even a reader makes a log, unless it is told that the file cannot change.
        is_fixed = self.is_read_only and not self._log.exists()
        address = f"{uri_of(self.path)}?mode=ro&immutable={is_fixed:d}"
        return sqlite3.connect(address, timeout=PATIENCE_SECONDS, isolation_level=None, uri=True)

    def _inspect(self) -> bool:
        """Check the file without writing: merely closing a writable connection would fold the log into it."""
        size = self.path.stat().st_size if self.path.is_file() else 0
        if size == 0:
            # SQLite would delete the log. Look again, as another process may just have made both files.
            if self._log.exists() and not (self.path.exists() and self.path.stat().st_size):
                raise self.damaged(f"it is empty or missing, but {self._log.name} remains")
            return False
        if size < SMALLEST_PAGE:
            raise self.damaged("it is too short to be a database")
        with closing(self._connect(read_only=True)) as connection:
            try:
                self._check(connection)
            except sqlite3.OperationalError as error:
                # Only a writer can tidy up after a process that was killed while it made the file.
                if error_code(error) == sqlite3.SQLITE_READONLY:
                    return False
                raise
        return True

    def _check(self, connection: sqlite3.Connection) -> None:
        connection.execute("BEGIN")
        missing = _names_at(self._schema, self._version(connection)) - _names(connection)
        if missing:
            raise self.damaged(f"it lacks {', '.join(sorted(missing))}")
        parts = ["1"]  # The whole file, up to its first fault.
        if CHECKS_ONE_TABLE and self.path.stat().st_size > LARGEST_FULL_CHECK:
            tables = "SELECT quote(name) FROM sqlite_master WHERE type = 'table' AND name != 'records'"
            parts = [name for (name,) in connection.execute(tables)]
        for part in parts:
            (verdict,) = connection.execute(f"PRAGMA quick_check({part})").fetchall()[0]
            if verdict != "ok":
                raise self.damaged(verdict.splitlines()[-1])
        connection.rollback()

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        application_id: int = connection.execute("PRAGMA application_id").fetchone()[0]
        is_ours = application_id == self._schema.application_id and version > 0
        if not is_ours and (version or _names(connection)):
            raise UnusableFileError(
                f"{self.path} is a database, but not one of demine's.",
                advice="It has been left as it is. Move it away, or set DEMINE_HOME to another folder.",
            )
        if version > len(self._schema.migrations):
            raise UnusableFileError(
                f"{self.path} was written by a newer demine (format {version}; this one reads up to "
                f"{len(self._schema.migrations)}).",
                advice="It has been left as it is. Upgrade demine, or set DEMINE_HOME to another folder.",
            )
        return version

    def _prepare(self) -> None:
        if not self.is_read_only:
            self._use_write_ahead_log()
        self._connection.execute("PRAGMA synchronous = NORMAL")
        self._connection.execute("PRAGMA fullfsync = ON")
        self._connection.execute("PRAGMA foreign_keys = ON")
        with self.reading() as connection:
            if self._version(connection) == len(self._schema.migrations):
                return
        with self.writing() as connection:
            _migrate(connection, self._schema, slice(self._version(connection), None))
            connection.execute(f"PRAGMA application_id = {self._schema.application_id}")
            connection.execute(f"PRAGMA user_version = {len(self._schema.migrations)}")

    def _use_write_ahead_log(self) -> None:
        # When two processes switch a new file at once, SQLite fails one of them without waiting.
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL").fetchall()
                return
            except sqlite3.OperationalError as error:
                if error_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
