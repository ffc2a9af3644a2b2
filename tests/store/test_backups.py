import shutil
from pathlib import Path
from unittest import mock

import pytest

from ledger.store import backups
from tests.support.forgery import behind_the_triggers, query, rewrite, rows
from tests.support.gm import GM, ROOT, call


def kept():
    return sorted(path.name for path in Path("test-backups").iterdir())


def as_first_schema(path):
    query(path, "DROP TABLE snapshots")
    query(path, "UPDATE alembic_version SET version_num = '0001'")


def test_a_backup_made_while_another_terminal_writes_holds_only_what_is_saved(duel):
    saved, other = rows(duel.path), duel.open()
    with other.writing():
        other.undo("undo", other.log.version((2, 1)).declared.remarks)
        other.log.flush()
        made = duel.json("backup")["file"]
    assert rows(made) == saved != rows(duel.path)
    assert GM(made).json("verify")["ok"]


def test_a_backup_never_overwrites(duel):
    assert "already exists" in duel.refused(["backup", duel.path])


def test_session_end_backs_up_and_keeps_the_last_few_and_those_made_by_hand(duel):
    duel("backup")
    for _ in range(backups.KEPT + 2):
        duel.play("session start\nsession end")
    assert kept() == [*(f"auto-{number:04}.affray" for number in range(3, 8)), "backup-0001.affray"]
    assert rows("test-backups/auto-0007.affray") == rows(duel.path)


def test_the_receipt_is_printed_before_the_backup_and_outlasts_its_interruption(duel, monkeypatch):
    def interrupted(log, progress):
        print("(copying)")
        raise KeyboardInterrupt

    duel("session start")
    monkeypatch.setattr(backups, "automatic", interrupted)
    result = duel.call("session end")
    assert result.status == 0 and result.out.index("Receipt") < result.out.index("(copying)")
    assert "NO BACKUP" in result.err and "`backup` makes one" in result.err


def test_the_backup_is_made_though_printing_is_interrupted(duel, monkeypatch):
    monkeypatch.setattr("ledger.cli.terminal.write", mock.Mock(side_effect=KeyboardInterrupt))
    assert duel.call("run -", b"session start\nsession end").status == 130
    assert kept() == ["auto-0001.affray"]


def test_only_the_campaigns_own_backups_are_pruned(duel):
    duel.play("session start\nsession end")
    shutil.copy(ROOT / "tests/release/golden/olde.affray", "test-backups/auto-0002.affray")
    Path("test-backups/auto-0003.affray").write_bytes(b"Whose this was, nobody can tell.")
    others = {path: path.read_bytes() for path in Path("test-backups").iterdir()}
    duel.path.unlink()
    duel("init Another")
    for _ in range(backups.KEPT + 2):
        duel.play("session start\nsession end")
    assert kept() == [f"auto-{number:04}.affray" for number in (1, 2, 3, 6, 7, 8, 9, 10)]
    assert others == {path: path.read_bytes() for path in others}


def test_the_campaigns_backups_from_the_first_release_are_pruned_in_turn(gm):
    Path("test-backups").mkdir()
    for path in (gm.path, "test-backups/auto-0001.affray"):
        shutil.copyfile(ROOT / "tests/release/golden/olde.affray", path)
    for _ in range(backups.KEPT):
        gm.play("round\nsession end")
    assert kept() == [f"auto-{number:04}.affray" for number in range(2, 7)]


def test_a_missing_campaign_points_to_its_backups_if_it_has_any(duel):
    duel("backup")
    duel.path.unlink()
    for said in (duel.refused("status"), duel.refused("verify"), call(["status"]).err):
        assert "test-backups" in said and "affray restore" in said
    assert "backups in" not in GM("other.affray").refused("status")


@pytest.mark.parametrize(("line", "ending"), [("run - --dry-run", ""), ("run -", "attack nobody orc")])
def test_a_session_end_that_was_not_recorded_makes_no_backup(duel, line, ending):
    duel.call(line, f"session start\nsession end\n{ending}".encode())
    assert not Path("test-backups").exists()


def test_damage_never_pushes_out_a_sound_backup(example):
    example("session start")
    behind_the_triggers(example.path, "UPDATE events SET body = body || ' ' WHERE seq = 9")
    result = example.call("session end")
    assert (result.status, kept()) == (0, []) and "NO BACKUP" in result.err and "event 9" in result.err


def test_an_older_schema_is_backed_up_and_upgraded_on_opening(duel):
    before = rows(duel.path)
    as_first_schema(duel.path)
    assert duel.status("orc")["hp"] == 8
    assert query(duel.path, "SELECT * FROM alembic_version") == [("0002",)]
    assert rows(duel.path) == before and duel.json("verify")["ok"]
    assert query("test-backups/auto-0001.affray", "SELECT * FROM alembic_version") == [("0001",)]


def test_a_newer_schema_is_refused_by_name_and_untouched(duel):
    query(duel.path, "UPDATE alembic_version SET version_num = '0099'")
    for line in ("status", "note hi", "verify"):
        assert "newer Affray: its schema is 0099" in duel.refused(line)


def test_a_newer_format_or_event_is_refused_by_name_and_untouched(duel):
    rewrite(duel.path, lambda record: record["event"].update(v=2) if record["event"]["type"] == "Joined" else None)
    assert "Joined v2" in duel.refused("note hi")
    rewrite(duel.path, lambda record: record["event"].update(format=2) if record["seq"] == 1 else None)
    assert "its format is 2" in duel.refused("note hi")
