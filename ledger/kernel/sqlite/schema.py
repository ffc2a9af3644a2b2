"""The tables as the migrations leave them."""

from sqlalchemy import Column, Integer, LargeBinary, MetaData, Table, Text

REVISIONS = ("0001", "0002")
APPLICATION_ID = int.from_bytes(b"AFRY")

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
_NEXT_IN_LINE = "(SELECT coalesce(max(seq), 0) + 1 FROM events)"
TRIGGERS = {
    "events_no_update": f"BEFORE UPDATE ON events {_REFUSE}",
    "events_no_delete": f"BEFORE DELETE ON events {_REFUSE}",
    "events_in_order": f"BEFORE INSERT ON events WHEN NEW.seq IS NOT {_NEXT_IN_LINE} {_REFUSE}",
}

metadata = MetaData()

events = Table(
    "events",
    metadata,
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
    Column("hash", Text, nullable=False),
    # Derived from the body, to find things by.
    Column("action", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("type", Text, nullable=False),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("state", LargeBinary, nullable=False),
    Column("seal", Text, nullable=False),
)
