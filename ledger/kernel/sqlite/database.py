"""The connection: statements, and transactions that are whole or absent."""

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


def _stay_connected(context: ExceptionContext) -> None:
    """SQLAlchemy drops a connection that Ctrl-C has cut into, as a server's would be out of step. A file's is not."""
    context.is_disconnect = False


def uri_of(path: Path) -> str:
    """With even the slashes escaped, or SQLite would take a Windows share's server for a host, and refuse it."""
    return f"file:{quote(os.fsencode(path.absolute()), safe='')}"


class Database:
    def __init__(self, path: Path, known_as: Path | None = None) -> None:
        """`known_as` names a draft's file in messages."""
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
        try:
            yield
        except (DBAPIError, sqlite3.Error, UnicodeDecodeError) as problem:
            fault = faults.of_sqlite(getattr(problem, "orig", problem), self.path, written or self.path)
            if self.in_transaction and not self._driver.in_transaction:
                self._undone_by = fault
            raise fault from None

    def run(self, statement: Executable | str, parameters: Any = None) -> Sequence[Any]:
        """Every row is fetched at once, since a half-read cursor would block the other terminal."""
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
        with self.lock, self.explained(known_as):
            self._check_open()
            self.connection.exec_driver_sql("VACUUM INTO ?", (uri_of(draft),))

    def is_replaced(self) -> bool:
        """Whether another file now has its name, as after a `restore`."""
        with suppress(OSError):
            return not os.path.samestat(self._file.stat(), self._as_last_seen)
        return False

    def _check_open(self) -> None:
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
            # It trusts the pages in memory while a counter is unchanged, and a file copied over may have the same.
            self._driver.execute("PRAGMA shrink_memory")
        self._as_last_seen = now

    @contextmanager
    def impatient(self) -> Iterator[None]:
        """For a glance that must not keep the keyboard waiting on another program's lock."""
        with self.lock:
            self.run("PRAGMA busy_timeout = 100")
            try:
                yield
            finally:
                self.run(f"PRAGMA busy_timeout = {int(1000 * LOCK_WAIT_SECONDS)}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock first, so that nothing is decided on a state that another writer is changing."""
        # The rollback journal keeps a campaign in its one file. EXTRA is FULL, and flushes the journal's removal too.
        self.run("PRAGMA synchronous = EXTRA")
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
                # Nothing, if it has ended. With no call into Python on the way, Ctrl-C cannot leave it open.
                try:  # noqa: SIM105
                    self._driver.rollback()
                except sqlite3.Error:
                    pass
