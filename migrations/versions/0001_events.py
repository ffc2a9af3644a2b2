"""The append-only table of events."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"


def upgrade() -> None:
    op.execute(f"PRAGMA application_id = {int.from_bytes(b'AFRY')}")
    op.create_table(
        "events",
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("hash", sa.Text, nullable=False),
        sa.Column("action", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("type", sa.Text, nullable=False),
    )
    op.execute("CREATE INDEX events_declared ON events (action, version) WHERE type = 'Declared'")
    op.execute("CREATE INDEX events_corrected ON events (seq) WHERE type = 'Corrected'")
    op.execute(f"CREATE TRIGGER events_no_update BEFORE UPDATE ON events {_REFUSE}")
    op.execute(f"CREATE TRIGGER events_no_delete BEFORE DELETE ON events {_REFUSE}")
    # INSERT OR REPLACE gets round both of those, so an insert may only come next in line.
    next_in_line = "(SELECT coalesce(max(seq), 0) + 1 FROM events)"
    op.execute(f"CREATE TRIGGER events_in_order BEFORE INSERT ON events WHEN NEW.seq IS NOT {next_in_line} {_REFUSE}")
