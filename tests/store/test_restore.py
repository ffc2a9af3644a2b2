import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

import affray
from ledger.kernel.sqlite import database
from tests.support.forgery import behind_the_triggers, rows
from tests.support.gm import GM, ROOT, call

BACKUP = str(Path("test-backups/backup-0001.affray"))


@pytest.fixture
def played_on(duel):
    """Back the campaign up after action 3, and then hurt the orc."""
    duel("backup")
    duel("hurt orc 3")
    return duel


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def crash(path):
    """Leave the file half written, with the journal that undoes that."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; DROP TABLE events; CREATE TABLE x AS SELECT zeroblob(500000)")
        shutil.copy(f"{path}-journal", "journal")
        shutil.copy(path, "half")
    Path("half").replace(path)
    return Path("journal").rename(f"{path}-journal")


def test_the_replaced_file_is_kept_and_can_be_restored_in_turn(played_on):
    before, backup = played_on.path.read_bytes(), Path(BACKUP).read_bytes()
    (kept,) = played_on.json(["restore", BACKUP])["kept"]
    assert (Path(kept).read_bytes(), Path(BACKUP).read_bytes()) == (before, backup)
    assert played_on.status("orc")["hp"] == 8
    for _ in range(7):
        played_on.play("session start\nsession end")
    assert "replaced-0002.affray" in played_on(["restore", kept])
    assert played_on.status("orc")["hp"] == 5


@pytest.mark.parametrize("content", [b"", b"Dear diary, " * 500, 5000], ids=["empty", "no campaign", "cut off"])
def test_a_file_that_cannot_be_read_is_kept_too(played_on, content):
    content = played_on.path.read_bytes()[:content] if isinstance(content, int) else content
    played_on.path.write_bytes(content)
    (kept,) = played_on.json(["restore", BACKUP])["kept"]
    assert Path(kept).read_bytes() == content and rows(played_on.path) == rows(BACKUP)


def test_a_crashed_campaign_is_recovered_before_it_is_set_aside(played_on):
    saved, journal = rows(played_on.path), crash(played_on.path)
    (kept,) = played_on.json(["restore", BACKUP])["kept"]
    assert not journal.exists() and rows(kept) == saved
    assert played_on.json("verify")["ok"] and rows(played_on.path) == rows(BACKUP)


def test_a_journal_without_its_campaign_is_set_aside(played_on):
    journal = crash(played_on.path)
    left = journal.read_bytes()
    played_on.path.unlink()
    assert "affray restore" in played_on.refused("init")
    (kept,) = played_on.json(["restore", BACKUP])["kept"]
    assert not journal.exists() and Path(kept).read_bytes() == left
    assert played_on.json("verify")["ok"] and rows(played_on.path) == rows(BACKUP)
    assert "replaced-0002.affray" in played_on(["restore", BACKUP])


def test_a_lost_campaign_comes_back_under_its_own_name(played_on):
    played_on.path.unlink()
    advice = call(["restore"]).out.splitlines()[-1].partition("affray ")[2]
    assert call(advice.split()).status == 0
    assert rows(played_on.path) == rows(BACKUP)


def test_with_no_file_the_backups_are_listed_and_nothing_changes(played_on):
    shutil.copy(ROOT / "tests/release/golden/olde.affray", "test-backups/auto-0001.affray")
    Path("test-backups/auto-0002.affray").write_bytes(b"?")
    before = everything()
    listed = {Path(each["file"]).stem: each["actions"] for each in played_on.json("restore")["backups"]}
    assert listed["backup-0001"] == 3 < listed["auto-0001"] and listed["auto-0002"] is None
    assert everything() == before
    assert "no backups" in GM("other.affray").refused("restore")


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (BACKUP, "backup-0001.affray is damaged"),
        ("test.affray", "the campaign itself"),
        ("gone.affray", "no backup at"),
        ("test-backups", "no backup at"),
        ("saved.jsonl", "affray import"),
    ],
)
def test_what_is_no_sound_backup_changes_nothing(played_on, file, said):
    played_on("export -o saved.jsonl")
    behind_the_triggers(BACKUP, "UPDATE events SET body = body || ' ' WHERE seq = 4")
    before = everything()
    assert said in played_on.refused(["restore", file])
    assert everything() == before


def test_a_writer_is_waited_for(played_on, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    with closing(played_on.open()) as other, other.writing():
        assert "locked" in played_on.call(["restore", BACKUP]).err
    assert played_on.status("orc")["hp"] == 5


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere an open file can be moved")
def test_windows_asks_for_the_other_shell_to_be_closed(played_on):
    with affray.open(played_on.path):
        assert "open in another program" in played_on.refused(["restore", BACKUP])
