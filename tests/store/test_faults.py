"""Tests that each fault of the file has a message of its own, and leaves the file as it was."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import pytest
from sqlalchemy import Engine, event

import affray
from ledger.kernel.sqlite import database
from ledger.store import files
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


@pytest.mark.parametrize("code", ["ERROR", "NOLFS", "PROTOCOL", "INTERRUPT", "TOOBIG", "AUTH", "MISUSE", "IOERR_LOCK"])
@pytest.mark.parametrize("line", ["note hi", "verify", "backup", "export -o x.jsonl"])
def test_only_damage_is_called_damage(duel, code, line):
    def fail(*_):
        problem = sqlite3.OperationalError("it went wrong")
        problem.sqlite_errorname = f"SQLITE_{code}"
        raise problem

    event.listen(Engine, "before_cursor_execute", fail)
    try:
        assert "damage" not in duel.refused(line).partition("Hint")[0].replace(str(duel.path), "")
    finally:
        event.remove(Engine, "before_cursor_execute", fail)


def test_a_lost_table_is_damage(duel):
    query(duel.path, "DROP TABLE events")
    assert "is damaged" in duel.refused("status")


def plays_and_is_backed_up(folder):
    gm = GM(Path(folder, "caves #1 100%.affray"))
    gm.play("init\nsession start\nsession end")
    (backup,) = gm.json("restore")["backups"]
    return gm.json(["restore", backup["file"]])["actions"] == 3 and gm.json("verify")["ok"]


@pytest.mark.skipif("AFFRAY_TEST_SHARE" not in os.environ, reason="AFFRAY_TEST_SHARE names no Windows share")
def test_a_campaign_on_a_windows_share():
    with TemporaryDirectory(dir=os.environ["AFFRAY_TEST_SHARE"] + "\\") as folder:
        assert plays_and_is_backed_up(folder)


def test_a_path_that_begins_with_two_slashes_or_holds_signs_from_a_uri(tmp_path):
    assert plays_and_is_backed_up(tmp_path if sys.platform == "win32" else f"/{tmp_path}")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows moves no file that is open")
@pytest.mark.parametrize("fate", ["moved", "deleted", "replaced", "restored"])
def test_a_file_that_goes_while_it_is_open(duel, fate):
    duel("backup spare.db")
    with affray.open(duel.path) as campaign:
        campaign.do("note before")
        match fate:
            case "moved":
                duel.path.rename("elsewhere.affray")
            case "deleted":
                duel.path.unlink()
            case "replaced":
                Path("spare.db").replace(duel.path)
            case "restored":
                duel("restore spare.db")
        before = {path: path.read_bytes() for path in Path().rglob("*.affray")}
        for line in ("note after", "status", "backup"):
            with pytest.raises(affray.Refusal, match=r"moved, replaced or deleted.*open it again"):
                campaign.do(line)
    assert before == {path: path.read_bytes() for path in Path().rglob("*.affray")}


def test_a_file_copied_over_the_open_one_is_read_afresh(duel):
    """Both have been written to equally often, so SQLite's own counter cannot tell them apart."""
    twin = GM(shutil.copy(duel.path, "twin.db"))
    twin("hurt orc 1")
    with affray.open(duel.path) as campaign:
        campaign.do("hurt orc 2")
        campaign.do("status")
        duel.path.write_bytes(twin.path.read_bytes())
        os.utime(duel.path, (1e9, 1e9))
        campaign.do("hurt orc 4")
    assert duel.status("orc")["hp"] == 3 and duel.json("verify")["ok"]


@pytest.mark.parametrize("line", ["export -o held.csv", "report -o held.html", "rules export -o held.toml"])
def test_an_output_that_another_program_holds_open(duel, monkeypatch, line):
    held = Path(line.split()[-1])
    held.write_text("as it was")
    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", mock.Mock(side_effect=PermissionError(13, "Access is denied")))
    with held.open():
        said = duel.refused(line)
    assert f"{held} is open in another program" in said and "read-only" not in said
    assert held.read_text() == "as it was" and not list(Path().glob("*-draft"))


def test_a_backup_that_fills_its_disk_names_that_disk(duel):
    def fail(connection, cursor, statement, *_):
        if statement.startswith("VACUUM"):
            problem = sqlite3.OperationalError("database or disk is full")
            problem.sqlite_errorname = "SQLITE_FULL"
            raise problem

    event.listen(Engine, "before_cursor_execute", fail)
    try:
        assert "holds stick.affray is full" in duel.refused("backup stick.affray")
    finally:
        event.remove(Engine, "before_cursor_execute", fail)


def test_the_next_file_written_clears_away_the_drafts_of_a_program_killed_long_ago():
    abandoned = [Path(f".0123456789ab.affray-draft{end}") for end in ("", "-journal")]
    in_use, not_ours = Path(".ba9876543210.affray-draft"), Path(".mine.affray-draft")
    for each in (*abandoned, in_use, not_ours):
        each.write_text("secrets")
    for each in (*abandoned, not_ours):
        os.utime(each, (0, 0))
    with files.whole_file(Path("new.txt")):
        pass
    assert {*Path().iterdir()} == {in_use, not_ours, Path("new.txt")}
