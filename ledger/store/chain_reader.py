"""A quick, read-only look at the hash chain in any campaign file, for comparing one copy with another.

Every command does this for every backup, so it uses the plain driver: an SQLAlchemy engine costs ten times as much.
"""

import sqlite3
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ledger.kernel import chain
from ledger.kernel.records import Head
from ledger.kernel.sqlite.database import uri_of

_LOCK_WAIT_SECONDS = 1.0


class Unreadable(Exception):
    """The file is missing, locked, damaged or no campaign."""


class Stretch(NamedTuple):
    """The actions from some point to the end of a log."""

    first_action: int
    last_action: int
    sessions: int
    """How many sessions began in it."""
    began: datetime
    ended: datetime


class _Envelope(msgspec.Struct):
    """A record without its event, since a newer release may have written an event that this one cannot read."""

    action: int
    ends: bool
    recorded: datetime


class ChainReader:
    """Reads the hashes in one campaign file. Its methods raise Unreadable."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def identity(self) -> str:
        """Return the first hash. It covers the campaign's UUID, so all copies of a campaign share it."""
        return self.hash_at(1)

    def hash_at(self, seq: int) -> str:
        """Return the hash of that event, or "" if the log has no such event."""
        return str(self._value("SELECT hash FROM events WHERE seq = ?", seq) or "")

    def holds(self, head: Head) -> bool:
        """Return True if this log contains the whole of a log that has that head."""
        return self.hash_at(head.seq) == head.hash

    def head(self) -> Head:
        seq = self._value("SELECT max(seq) FROM events") or 0
        hash_ = self.hash_at(seq)
        if hash_.encode() != chain.link(self.hash_at(seq - 1).encode(), self._body(seq)):
            raise Unreadable
        return Head(seq, hash_, self._envelope(seq).action)

    def last_shared(self, other: "ChainReader") -> Head:
        """Return the end of the last whole action that both logs have."""
        both = range(1, min(self.head().seq, other.head().seq) + 1)
        seq = bisect_left(both, True, key=lambda each: self.hash_at(each) != other.hash_at(each))
        while not (envelope := self._envelope(seq)).ends:
            seq -= 1
        return Head(seq, self.hash_at(seq), envelope.action)

    def after(self, start: Head) -> Stretch | None:
        """Summarise the actions after that head, or return None if the log ends there."""
        head = self.head()
        if head.seq <= start.seq:
            return None
        query = "SELECT count(*) FROM events WHERE seq > ? AND type = 'SessionBegan' AND version = 1"
        began, ended = (self._envelope(seq).recorded for seq in (start.seq + 1, head.seq))
        return Stretch(start.action + 1, head.action, self._value(query, start.seq), began, ended)

    def _envelope(self, seq: int) -> _Envelope:
        try:
            return msgspec.json.decode(self._body(seq), type=_Envelope)
        except (ValueError, RecursionError):
            raise Unreadable from None

    def _body(self, seq: int) -> bytes:
        return self._value("SELECT CAST(body AS BLOB) FROM events WHERE seq = ?", seq) or b""

    def _value(self, query: str, *parameters: int) -> Any:
        try:
            rows = self._connection.execute(query, parameters).fetchall()
        except (sqlite3.Error, UnicodeDecodeError, OverflowError):
            raise Unreadable from None
        return rows[0][0] if rows else None


@contextmanager
def read_chain(path: Path) -> Iterator[ChainReader]:
    """Open a campaign file to read its hashes. Raise Unreadable if that cannot be done."""
    with closing(_connect(path, "mode=ro")) as connection:
        yield ChainReader(connection)


def identity_of(path: Path) -> str | None:
    """Return the hash that identifies the campaign in a file, or None if it cannot be read.

    It can often be read from a file that is locked, cut off or half written.
    """
    with suppress(Unreadable, sqlite3.Error), closing(_connect(path, "immutable=1&mode=ro")) as connection:
        connection.execute("PRAGMA writable_schema = ON")
        return ChainReader(connection).identity() or None
    return None


def _connect(path: Path, options: str) -> sqlite3.Connection:
    try:
        if path.is_file():
            return sqlite3.connect(f"{uri_of(path)}?{options}", uri=True, timeout=_LOCK_WAIT_SECONDS)
    except (sqlite3.Error, OSError):
        pass
    raise Unreadable
