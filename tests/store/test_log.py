import hashlib
import json
import sqlite3

import pytest
from alembic.script import ScriptDirectory

from ledger.kernel.sqlite.schema import REVISIONS, metadata
from ledger.store import migrate
from tests.support.forgery import query, rows


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET body = '{}' WHERE seq = 2",
        "DELETE FROM events WHERE seq = 2",
        "DELETE FROM events",
        "INSERT OR REPLACE INTO events SELECT * FROM events WHERE seq = 2",
        "INSERT INTO events VALUES (999, '', '', 1, 1, '')",
    ],
)
def test_the_file_itself_refuses_all_but_appending(duel, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        query(duel.path, statement)


def test_each_hash_is_over_the_one_before_and_the_exact_body(example):
    previous = ""
    for _, body, stored in rows(example.path):
        previous = hashlib.sha256((previous + body).encode()).hexdigest()
        assert stored == previous
    assert example.json("verify")["head"] == previous


def test_bodies_name_their_place_type_and_times_and_hold_no_float(example):
    for seq, body, _ in rows(example.path):
        record = json.loads(body, parse_float=pytest.fail)
        assert list(record) == ["seq", "action", "version", "ends", "recorded", "played", "event"]
        assert record["seq"] == seq and record["event"]["v"] >= 1
        assert record["recorded"].endswith("Z") and record["played"][19] in "+-"


def test_the_first_event_names_the_format_the_recipe_and_the_campaign(duel):
    first = json.loads(rows(duel.path)[0][1])["event"]
    assert (first["type"], first["format"], len(first["campaign"])) == ("LogBegun", 1, 36)
    assert first["hash_recipe"].startswith("sha256(")


def test_the_schema_in_code_is_the_one_that_the_migrations_make(duel):
    assert [each.revision for each in ScriptDirectory(str(migrate.FOLDER)).walk_revisions()] == [*reversed(REVISIONS)]
    for table in metadata.tables.values():
        assert [row[1] for row in query(duel.path, f"PRAGMA table_info({table.name})")] == table.c.keys()


def test_a_campaign_is_one_file_that_can_be_copied(duel):
    duel("note hello")
    assert [path.name for path in duel.path.parent.iterdir()] == [duel.path.name]
    assert query(duel.path, "PRAGMA journal_mode") == [("delete",)]
