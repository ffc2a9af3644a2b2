"""Each has a message of its own, and leaves the file as it was."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from ledger.store import database
from tests.support.forgery import query
from tests.support.gm import GM


@pytest.mark.parametrize("line", ["status", "note hi", "verify", "export -o x.jsonl"])
@pytest.mark.parametrize("content", [b"", b"Dear diary, " * 50, None])
def test_a_file_that_is_no_campaign(gm, content, line):
    if content is None:
        query(gm.path, "CREATE TABLE events (seq)")
    else:
        gm.path.write_bytes(content)
    assert "is not an Affray campaign" in gm.refused(line)


@pytest.mark.parametrize("kept", [200, 4096, 20_000])
def test_a_file_that_has_been_cut_off(example, kept):
    example.path.write_bytes(example.path.read_bytes()[:kept])
    assert "the file has been cut off" in example.refused("note hi")
    assert not example.json("verify", status=1)["ok"]


def test_a_read_only_file_can_still_be_looked_at(duel):
    duel.path.chmod(0o444)
    assert "read-only" in duel.refused("note hi")
    assert duel.status("orc")["hp"] == 8


def test_a_full_disk(duel):
    def no_room_to_grow(connection, record):
        connection.execute("PRAGMA max_page_count = 1")

    event.listen(Engine, "engine_connect", listener := lambda connection: no_room_to_grow(connection.connection, None))
    try:
        assert "is full" in duel.refused(["note", "x" * 4000])
    finally:
        event.remove(Engine, "engine_connect", listener)


@pytest.mark.parametrize("line", ["init", "status"])
def test_a_missing_folder(tmp_path, line):
    assert f"The folder {tmp_path / 'gone'} does not exist" in GM(tmp_path / "gone" / "x.affray").refused(line)


@pytest.mark.parametrize("lock", ["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE"])
def test_a_lock_held_by_another_program(duel, monkeypatch, lock):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    before = duel.path.read_bytes()
    with closing(sqlite3.connect(duel.path, isolation_level=None)) as other:
        other.execute(lock)
        result = duel.call("note hi")
    assert (result.status, "locked by another program" in result.err, duel.path.read_bytes()) == (1, True, before)
