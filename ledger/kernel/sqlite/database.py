"""The connection to a SQLite file, with transactions that are written whole or not at all."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event, RLock
from typing import Any
from urllib.parse import quote

from sqlalchemy import Executable, NullPool, create_engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DBAPIError

from ledger.kernel import faults

LOCK_WAIT_SECONDS = 20.0
SYNCHRONOUS = "EXTRA"
"""The rollback journal keeps a campaign in its one file. EXTRA is FULL, and flushes the journal's removal too."""


def _stay_connected(context: ExceptionContext) -> None:
    """Stop SQLAlchemy from dropping a connection that Ctrl-C has interrupted, which only a server's would need."""
    context.is_disconnect = False


def uri_of(path: Path) -> str:
    """Return a file's URI for SQLite.

    Even the slashes are escaped, or SQLite would take a Windows share's server for a host, and refuse it.
    """
    return f"file:{quote(os.fsencode(path.absolute()), safe='')}"


class Database:
    """One connection, which threads may share. It raises each of SQLite's errors as a StoreFault."""

    def __init__(self, path: Path, known_as: Path | None = None) -> None:
        """Connect to an existing file. `known_as` is the name to use in messages, if the file is a temporary draft."""
        self.path = known_as or path
        self.lock = RLock()
        """Held for each statement, and all through a transaction, so that no thread sees another's half done."""
        self.closed = Event()
        self.in_transaction = False
        self._undone_by: faults.StoreFault | None = None

        def connect() -> sqlite3.Connection:
            # With no isolation level the driver begins nothing by itself, and so rolls back DDL like all else.
            uri = f"{uri_of(path)}?mode=rw"
            self._driver = sqlite3.connect(
                uri, uri=True, check_same_thread=False, isolation_level=None, timeout=LOCK_WAIT_SECONDS
            )
            return self._driver

        engine = create_engine("sqlite://", creator=connect, poolclass=NullPool, isolation_level="AUTOCOMMIT")
        event.listen(engine, "handle_error", _stay_connected)
        try:
            self._file = path.absolute()
            self._as_last_seen = self._file.stat()
        except OSError as problem:
            raise faults.StoreFault(f"{self.path} cannot be opened: {problem.strerror}.", "Check the path.") from None
        with self.explained():
            self.connection = engine.connect()
            # On macOS a plain flush stops at the drive's own cache. Playing back a journal needs this too.
            self._driver.execute("PRAGMA fullfsync = ON")

    def close(self) -> None:
        with self.lock:
            self.closed.set()
            self.connection.close()

    @contextmanager
    def explained(self, written: Path | None = None) -> Iterator[None]:
        """Turn any SQLite error in the block into a StoreFault.

        `written` is the file being written, if it is another.
        """
        try:
            yield
        except (DBAPIError, sqlite3.Error, UnicodeDecodeError) as problem:
            fault = faults.of_sqlite(getattr(problem, "orig", problem), self.path, written or self.path)
            if self.in_transaction and not self._driver.in_transaction:
                self._undone_by = fault
            raise fault from None

    def run(self, statement: Executable | str, parameters: Any = None) -> Sequence[Any]:
        """Run a statement, and return all its rows at once, since a half-read cursor would block other writers."""
        with self.lock, self.explained():
            self._check_open()
            if self._undone_by:
                # SQLite rolled back by itself. If a caller passed over the fault, each later row would commit alone.
                raise self._undone_by
            if isinstance(statement, str):
                result = self.connection.exec_driver_sql(statement, parameters)
            else:
                result = self.connection.execute(statement, parameters)
            # Plain tuples: making a Row of each, and unpacking it, is a fifth of a replay.
            with closing(result):
                return result.cursor.fetchall() if result.returns_rows else ()

    def copy_into(self, draft: Path, known_as: Path) -> None:
        """Write a consistent copy of the database to `draft`."""
        with self.lock, self.explained(known_as):
            self._check_open()
            self.connection.exec_driver_sql("VACUUM INTO ?", (uri_of(draft),))

    def is_replaced(self) -> bool:
        """Return True if another file now has this one's name, as after a `restore`."""
        with suppress(OSError):
            return not os.path.samestat(self._file.stat(), self._as_last_seen)
        return False

    def _check_open(self) -> None:
        """Raise a StoreFault if the connection is closed, or its file has been moved or replaced."""
        if self.closed.is_set():
            raise faults.Closed(f"{self.path} has been closed.", "Open it again.")
        if self.in_transaction:
            return
        # SQLite would read on in a file that has lost its name, and take the journal of the one that has it now.
        try:
            now = self._file.stat()
        except OSError:
            raise faults.moved(self.path) from None
        if not os.path.samestat(now, self._as_last_seen):
            raise faults.moved(self.path)
        if now.st_mtime_ns != self._as_last_seen.st_mtime_ns:
            # SQLite trusts its cached pages while a counter is unchanged, and a file copied over may match it.
            self._driver.execute("PRAGMA shrink_memory")
        self._as_last_seen = now

    @contextmanager
    def impatient(self) -> Iterator[None]:
        """Wait only 0.1 s for another program's lock inside the block, so that a quick read cannot hold up typing."""
        with self.lock:
            self.run("PRAGMA busy_timeout = 100")
            try:
                yield
            finally:
                self.run(f"PRAGMA busy_timeout = {int(1000 * LOCK_WAIT_SECONDS)}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Run the block as one transaction.

        It takes the write lock first, so no other writer can change what it reads.
        """
        self.run(f"PRAGMA synchronous = {SYNCHRONOUS}")
        if not self._as_last_seen.st_mode & 0o222:
            raise faults.read_only(self.path)
        with self.lock:
            try:
                self.run("BEGIN IMMEDIATE")
                self.in_transaction = True
                yield
                self.run("COMMIT")
            finally:
                self.in_transaction, self._undone_by = False, None
                # This does nothing after a commit. It calls no Python code first, so Ctrl-C cannot skip it.
                try:  # noqa: SIM105
                    self._driver.rollback()
                except sqlite3.Error:
                    pass
