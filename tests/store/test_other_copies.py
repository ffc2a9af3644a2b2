"""Tests a campaign that has been rolled back, or played on in two places."""

import json
import re
import shlex
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

import affray
from ledger.app import automatic_backups
from ledger.store import backups
from tests.support.forgery import behind_the_triggers, rows
from tests.support.gm import GM, call

EVENING = "session start\nhurt brom 1\nsession end"
LOST = Path("test-backups/auto-0002.affray")
CONFLICTED = "test (Ada's conflicted copy).affray"


@pytest.fixture
def rolled_back(duel):
    """Two evenings were played and backed up, and then a copy from before the second was put in its place."""
    duel.play(EVENING)
    older = duel.path.read_bytes()
    duel.play("session start\nhurt orc 3\nsession end")
    duel.path.write_bytes(older)
    return duel


def told(gm):
    return gm.call("status").err


def offered(text, after):
    """Return the words of the command that the text offers next, as a system shell would split them."""
    return shlex.split(re.search(f"{after}[^:]*: affray (.*)", text)[1].replace("\\", "/"))


def names():
    return sorted(path.stem for path in Path("test-backups").glob("*.affray"))


def test_the_lost_evening_is_never_pruned_and_five_others_are_kept(rolled_back):
    lost = LOST.read_bytes()
    for _ in range(backups.KEPT + 2):
        rolled_back.play(EVENING)
    assert LOST.read_bytes() == lost
    assert names() == [f"auto-{number:04}" for number in (2, 5, 6, 7, 8, 9)]


def test_a_backup_that_is_as_long_but_differs_is_not_pruned_nor_is_a_damaged_one(rolled_back):
    behind_the_triggers("test-backups/auto-0001.affray", "UPDATE events SET hash = 'x' WHERE action = 6")
    for _ in range(backups.KEPT + 1):
        rolled_back.play(EVENING)
    assert names()[:2] == ["auto-0001", "auto-0002"] and "auto-0001" not in told(rolled_back)


def test_the_gm_is_told_what_each_side_has(rolled_back):
    said = told(rolled_back)
    assert "is older than another copy" in said and "the same through action #6" in said
    assert re.search(r"auto-0002.affray has 3 actions \(#7 to #9\) and 1 new session, recorded \d{4}-\d\d-\d\d", said)
    rolled_back("hurt brom 2")
    assert "both been played on" in told(rolled_back) and "test.affray has 1 action (#7) and" in told(rolled_back)


def test_an_amendment_is_counted_by_its_own_number(duel):
    duel.play("hurt orc 1\nhurt orc 1")
    older = duel.path.read_bytes()
    duel("amend 4 --yes -- hurt orc 2")
    duel("backup")
    duel.path.write_bytes(older)
    assert "1 action (#6)" in told(duel)


def test_it_is_said_once_in_every_front_end_and_spoils_no_json(rolled_back):
    result = rolled_back.call("--json status")
    assert json.loads(result.out)["campaign"] and result.err.count("Warning") == 1
    assert rolled_back.call("shell", b"status\nhurt orc 1\n").err.count("Warning") == 1
    assert "Warning" in rolled_back.call("verify").err and "Warning" in rolled_back.call("hurt nobody 1").err
    with affray.open(rolled_back.path) as campaign:
        assert [len(campaign.do("status").notes) for _ in range(2)] == [1, 0]


def test_players_are_never_told(rolled_back):
    assert rolled_back.call("status --players").err == ""
    with affray.open(rolled_back.path) as campaign:
        assert campaign.do("status", players=True).notes == campaign.do("roll d6", players=True).notes == []
        assert LOST.name in campaign.do("status").notes[0]


def test_nothing_is_said_of_an_ordinary_campaign_or_of_a_backup_that_is_looked_at(duel):
    for _ in range(2):
        duel.play(EVENING)
    duel("undo")
    GM("other.affray").play(f"init Other\nadd Brom --hp 9\n{EVENING}\n{EVENING}\n{EVENING}")
    assert told(duel) == told(GM("test-backups/auto-0001.affray")) == ""


def test_the_way_back_works_and_keeps_both_sides(rolled_back):
    rolled_back.play(EVENING)
    left = rows(rolled_back.path)
    result = call(offered(told(rolled_back), "To go back"))
    assert (result.status, result.err) == (0, "") and rows(rolled_back.path) == rows(LOST)
    for _ in range(backups.KEPT + 1):
        rolled_back.play(EVENING)
    assert told(rolled_back) == "" and rows("test-backups/auto-0003.affray") == left


def test_going_on_without_it_ends_the_warning_until_something_else_is_lost(rolled_back):
    assert f"{LOST.name} still holds 3 actions" in call(offered(told(rolled_back), "To go on")).out
    older = rolled_back.path.read_bytes()
    for _ in range(backups.KEPT + 1):
        rolled_back.play(EVENING)
    assert told(rolled_back) == "" and LOST.exists()
    rolled_back.path.write_bytes(older)
    assert told(rolled_back).count("Warning") == 1 and "auto-0008" in told(rolled_back)


def test_a_copy_that_was_declined_and_then_chosen_is_missed_when_it_is_lost_again(rolled_back):
    older = rolled_back.path.read_bytes()
    rolled_back("restore --keep")
    rolled_back(["restore", LOST])
    rolled_back.path.write_bytes(older)
    assert LOST.name in told(rolled_back)


def test_keep_takes_no_file_and_a_damaged_record_of_it_only_asks_again(rolled_back):
    rolled_back("restore --keep")
    assert "takes no file" in rolled_back.refused(["restore", "--keep", LOST])
    Path("test-backups/.choices.json").write_bytes(b"\xff{")
    assert "Warning" in told(rolled_back)


@pytest.mark.parametrize(("choice", "orc", "brom"), [("To go back", 5, 18), ("To go on", 8, 16)])
def test_a_conflicted_copy_beside_it_is_told_of_and_once_settled_needs_no_c(duel, choice, orc, brom):
    other = GM(shutil.copy(duel.path, CONFLICTED))
    other("hurt orc 3")
    duel("hurt brom 2")
    theirs, unchosen = other.path.read_bytes(), call(["status"])
    assert unchosen.status == 1 and "both been played on" in unchosen.err and CONFLICTED in told(duel)
    assert call(offered(unchosen.err, choice)).status == 0
    result = call(["--json", "status"])
    assert result.err == "" and [each["hp"] for each in json.loads(result.out)["combatants"]] == [brom, orc]
    assert other.path.read_bytes() == theirs


def test_a_declined_copy_may_be_played_on_for_a_second_group(duel):
    other = GM(shutil.copy(duel.path, "tuesday.affray"))
    other("hurt orc 1")
    duel("restore --keep")
    other("hurt orc 1")
    assert told(duel) == ""


def test_a_backup_beside_the_campaign_is_not_taken_for_a_second_one(duel):
    older = duel.path.read_bytes()
    duel("hurt orc 1")
    assert duel.call("backup a.affray").err == ""
    assert call(["hurt", "orc", "1"]).status == 0 and duel.status("orc")["hp"] == 6
    duel.path.write_bytes(older)
    assert "a.affray has 1 action" in call(["status"]).err


def test_an_evening_that_never_ended_is_backed_up_as_the_shell_closes(duel):
    duel.call("shell", b"status\n")
    assert not Path("test-backups").exists()
    older = duel.path.read_bytes()
    for _ in range(2):
        duel.call("shell", b"hurt orc 1\n")
    assert names() == ["midplay-0002"]
    duel.path.write_bytes(older)
    assert "midplay-0002.affray has 2 actions" in told(duel)


def test_play_that_has_long_had_no_backup_gets_one_and_the_sessions_takes_its_place(duel, monkeypatch):
    monkeypatch.setattr(automatic_backups, "CHECK_EVERY", 2)
    duel("hurt brom 1")
    assert not Path("test-backups").exists()
    monkeypatch.setattr(automatic_backups, "LONGEST_WITHOUT", timedelta(0))
    for _ in range(4):
        assert duel.call("hurt brom 1").err == ""
    assert names() == ["midplay-0002"] and rows("test-backups/midplay-0002.affray") == rows(duel.path)
    duel("session end")
    assert names() == ["auto-0001"]


def test_restore_puts_no_campaign_over_another():
    alpha, beta = GM("alpha.affray"), GM("beta.affray")
    for gm in (alpha, beta):
        gm.play(f"init {gm.path.stem}\nadd Brom --hp 9\n{EVENING}")
    alphas, betas = alpha.path.read_bytes(), rows(beta.path)
    for words in (offered(call(["restore"]).out, "of beta"), ["restore", "beta-backups/auto-0001.affray"]):
        beta.path.unlink()
        assert call(words).status == 0
        assert (alpha.path.read_bytes(), rows(beta.path)) == (alphas, betas)


@pytest.mark.parametrize("named", [[], ["-c", "test.affray"]])
@pytest.mark.parametrize("is_lost", [False, True])
def test_an_earlier_campaign_of_the_same_name_comes_back_beside_the_later(duel, named, is_lost):
    duel.play(EVENING)
    earlier = rows(duel.path)
    duel.path.unlink()
    duel.play(f"init Later\nadd Brom --hp 9\n{EVENING}")
    later = rows(duel.path)
    if is_lost:
        duel.path.unlink()
    listing = call(["restore", *named]).out
    assert [call(offered(listing, name)).status for name in ("of Later", "of Campaign")] == [0, 0]
    assert sorted(map(rows, Path().glob("*.affray"))) == sorted([earlier, later])
