"""Tampers with a campaign as someone with a database editor could. It uses only the documented format."""

import hashlib
import json
import sqlite3
from contextlib import closing


def query(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, parameters).fetchall()


def behind_the_triggers(path, *statements):
    """Run the statements without the append-only triggers, and then put those back."""
    with closing(sqlite3.connect(path)) as db, db:
        triggers = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        for name, _ in triggers:
            db.execute(f"DROP TRIGGER {name}")
        for statement in statements:
            db.execute(*([statement] if isinstance(statement, str) else statement))
        for _, sql in triggers:
            db.execute(sql)


def rewrite(path, change):
    """Let `change` edit each event's body, and then make every hash valid again."""
    previous, updates = "", []
    for seq, body in query(path, "SELECT seq, body FROM events ORDER BY seq"):
        record = json.loads(body)
        change(record)
        body = json.dumps(record, separators=(",", ":"), ensure_ascii=False)
        previous = hashlib.sha256((previous + body).encode()).hexdigest()
        updates.append(("UPDATE events SET body = ?, hash = ? WHERE seq = ?", (body, previous, seq)))
    behind_the_triggers(path, *updates)


def rows(path):
    return query(path, "SELECT seq, body, hash FROM events ORDER BY seq")
