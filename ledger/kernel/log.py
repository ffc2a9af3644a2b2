"""The log of events: append to it, and read it back with every link checked."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain as joined
from pathlib import Path
from typing import Any, Generic
from uuid import uuid4

import msgspec
from sqlalchemy import LargeBinary, bindparam, cast, func, literal_column, select

from ledger.kernel import chain
from ledger.kernel.domain import Domain
from ledger.kernel.events import Corrected, Key, LogBegun
from ledger.kernel.faults import Damage
from ledger.kernel.records import FORMAT, Head, Record, Version, group_into_versions
from ledger.kernel.refusal import Refusal
from ledger.kernel.sqlite.database import Database
from ledger.kernel.sqlite.schema import events
from ledger.kernel.transition import S, T
from ledger.kernel.values import tag_of

_FIRST_PAGE, _LARGEST_PAGE = 16, 1024
_MOST_UNWRITTEN = 5000

# As bytes, because the bytes are what was hashed.
ROW = (events.c.seq, cast(events.c.body, LargeBinary), cast(events.c.hash, LargeBinary))
_PAGE = select(*ROW).where(events.c.seq.between(bindparam("first"), bindparam("last"))).order_by(events.c.seq)
_HEAD_SEQ = select(func.max(events.c.seq)).correlate(None).scalar_subquery()
_LAST_TWO = select(*ROW).where(events.c.seq >= _HEAD_SEQ - 1).order_by(events.c.seq)
# SQLite uses a partial index only for a literal.
_OPENINGS = select(events.c.seq, _HEAD_SEQ).where(events.c.type == literal_column("'Declared'"))
_OPENINGS_OF_ACTION = _OPENINGS.where(events.c.action == bindparam("action")).order_by(events.c.version)
_OPENING_OF_VERSION = _OPENINGS_OF_ACTION.where(events.c.version == bindparam("version"))
_before = events.alias()
_CORRECTIONS = (
    select(*ROW, cast(_before.c.hash, LargeBinary))
    .join_from(events, _before, _before.c.seq == events.c.seq - 1)
    .where(events.c.type == literal_column("'Corrected'"), events.c.seq.between(bindparam("first"), bindparam("last")))
    .order_by(events.c.seq)
)
_COUNT_CORRECTIONS = select(func.count()).where(
    events.c.type == literal_column("'Corrected'"), events.c.seq <= bindparam("last")
)
_INSERT = f"INSERT INTO {events.name} ({', '.join(events.c.keys())}) VALUES (?, ?, ?, ?, ?, ?)"


class Log(Generic[S, T]):
    """The append-only table of events. Every row that it reads is checked against the hash chain."""

    def __init__(self, database: Database, domain: Domain[S, T]) -> None:
        self.database = database
        self.domain = domain
        self._unwritten: list[tuple[Any, ...]] = []
        self._head: Head | None = None

    @property
    def path(self) -> Path:
        return self.database.path

    # Writing

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Append all that is written inside in one transaction."""
        with self.database.lock:
            try:
                with self.database.transaction():
                    self._head = self.head()
                    yield
                    self.flush()
            finally:
                self._head = None
                self._unwritten.clear()

    def begin(self, recorded: str, played: str) -> None:
        """Append the first event of a new log, which gives its format and its id."""
        opening = LogBegun(FORMAT, chain.RECIPE, str(uuid4()))
        self._append(Record(1, 0, 1, True, recorded, played, opening))

    def append(self, versions: Sequence[Version], recorded: str) -> None:
        """Append all the versions that one command writes."""
        seq = self.head().seq
        last = seq + sum(1 + len(version.events) for version in versions)
        for version in versions:
            for event in (version.declared, *version.events):
                seq += 1
                self._append(Record(seq, version.action, version.version, seq == last, recorded, version.played, event))

    def _append(self, record: Record) -> None:
        try:
            body = self.domain.codec.encode(record)
            # What could not be read back would shut the campaign for good.
            self.domain.codec.decode(body)
        except (msgspec.ValidationError, UnicodeError, OverflowError) as problem:
            raise Refusal(f"That cannot be stored: {problem}.", "Check the numbers and the text.") from None
        self.append_body(record, body)

    def append_body(self, record: Record, body: bytes) -> None:
        """Append a record that is already encoded, and link it into the hash chain."""
        assert self._head is not None, "append only while writing"
        hash_ = chain.link(self._head.hash.encode(), body).decode()
        self._unwritten.append((record.seq, body.decode(), hash_, *derived(record)))
        self._head = Head(record.seq, hash_, record.action)
        if len(self._unwritten) >= _MOST_UNWRITTEN:
            self.flush()

    def flush(self) -> None:
        """Insert the rows that have been appended so far. They are committed only when `writing` ends."""
        if self._unwritten:
            self.database.run(_INSERT, self._unwritten)
            self._unwritten = []

    # Reading

    def _read(self, statement: Any, **parameters: int) -> Sequence[Any]:
        with self.database.lock:
            self.flush()
            return self.database.run(statement, parameters)

    def head(self) -> Head:
        """Return the number, hash and action of the last event."""
        with self.database.lock:
            if self._head:
                return self._head
            rows = self._read(_LAST_TWO)
            return self._head_in(rows, rows[-1][0]) if rows else Head()

    def holds(self, head: Head) -> bool:
        """Return True if the log once ended at that head. Every log holds the empty head."""
        return not head.seq or any(
            row[2] == head.hash.encode() for row in self._read(_PAGE, first=head.seq, last=head.seq)
        )

    def head_at(self, seq: int) -> Head:
        """Return the head as it was when the log ended at that event."""
        return self._head_in(self._read(_PAGE, first=seq - 1, last=seq), seq)

    def _head_in(self, rows: Sequence[Any], seq: int) -> Head:
        (record,) = self._checked(rows, seq - 1, seq)
        if not record.ends:
            raise Damage(f"the log stops in the middle of action #{record.action}", seq)
        return Head(seq, rows[-1][2].decode(), record.action)

    def records(self, after: int, last: int) -> Iterator[Record]:
        """Yield the records with a `seq` above `after`, up to and including `last`."""
        return joined.from_iterable(self._pages(after, last))

    def _pages(self, after: int, last: int) -> Iterator[Iterator[Record]]:
        size = _FIRST_PAGE
        while after < last:
            until = min(last, after + size)
            yield self._checked(self._read(_PAGE, first=after, last=until), after, until)
            after, size = until, min(_LARGEST_PAGE, size * 8)

    def _checked(self, rows: Sequence[Any], after: int, last: int) -> Iterator[Record]:
        """Yield the records after `after`. `rows` begin one early, for the hash that the first one links to."""
        wanted = range(after or 1, last + 1)
        if len(rows) != len(wanted):
            found = {row[0] for row in rows}
            missing = next((seq for seq in wanted if seq not in found), after + 1)
            raise Damage(f"event {missing} is missing", missing)
        own, previous = (rows[1:], rows[0][2] or b"") if after else (rows, b"")
        return chain.checked(self.domain.codec, own, after, previous)

    def versions(self, after: int, last: int) -> Iterator[tuple[int, Version]]:
        """Yield the versions that those records make up, each with the `seq` of its last event."""
        return group_into_versions(self.records(after, last))

    def versions_of(self, action: int) -> list[tuple[int, Version]]:
        """Return an action's versions, each with the `seq` of its first event."""
        found = self._read(_OPENINGS_OF_ACTION, action=action)
        return [(seq, self._version_at(seq, last, action)) for seq, last in found]

    def version(self, key: Key) -> Version:
        """Return the version with that action and version number."""
        for seq, last in self._read(_OPENING_OF_VERSION, action=key[0], version=key[1]):
            if (version := self._version_at(seq, last, key[0])).key == key:
                return version
        raise Damage(f"action #{key[0]} cannot be found")

    def _version_at(self, seq: int, last: int, action: int) -> Version:
        for _, version in self.versions(seq - 1, last):
            if version.action == action:
                return version
            break
        raise Damage(f"action #{action} is not where the index says", seq)

    def count_corrections(self, last: int) -> int:
        return int(self._read(_COUNT_CORRECTIONS, last=last)[0][0])

    def corrections(self, after: int, last: int) -> list[tuple[Record, Corrected]]:
        """Return the corrections with a `seq` above `after`, up to and including `last`."""
        found = []
        for seq, body, hash_, previous in self._read(_CORRECTIONS, first=after + 1, last=last):
            (record,) = chain.checked(self.domain.codec, [(seq, body, hash_)], seq - 1, previous or b"")
            if isinstance(record.event, Corrected):
                found.append((record, record.event))
        return found


def derived(record: Record) -> tuple[int, int, str]:
    """Return the values of the columns that repeat the body, so that rows can be found by them."""
    return record.action, record.version, tag_of(type(record.event))
