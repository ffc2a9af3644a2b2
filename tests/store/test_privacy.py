"""Tests that no file made from a campaign is less private than it is, or outlives its purpose."""

import os
import sys
from pathlib import Path

import pytest

from analytics.warehouse import loading
from ledger.store import backups, files
from tests.support.gm import GM

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")


@pytest.fixture(autouse=True)
def _usual_umask_and_a_cache_for_any_campaign(monkeypatch):
    monkeypatch.setattr(loading, "WORTH_KEEPING", 1)
    was = os.umask(0o022)
    yield
    os.umask(was)


def mode(path):
    return Path(path).stat().st_mode & 0o777


@posix_only
@pytest.mark.parametrize("wanted", [0o600, 0o640])
def test_all_that_holds_secrets_is_as_private_as_the_campaign(duel, wanted):
    duel.path.chmod(wanted)
    duel.play("hurt orc 1\nsession end")
    for line in (
        "backup",
        "backup spare.affray",
        "export -o a.jsonl",
        "export -o a.csv",
        "export -o a.parquet",
        "rules export -o rules.toml",
        "book export -o book.toml",
        "report --gm -o gm.html",
        "explain 2 --gm -o why.html",
        "restore test-backups/auto-0001.affray",
        "stats",
    ):
        duel(line)
    GM("imported.affray")("import a.jsonl")
    GM("lost.affray")("restore spare.affray")
    modes = {str(path): mode(path) for path in Path().rglob("*") if path.is_file()}
    assert modes == dict.fromkeys(modes, wanted) and "test.affray-cache" in modes
    duel("report -o players.html")
    assert mode("players.html") == 0o644


@posix_only
def test_a_draft_is_private_from_the_start(duel):
    duel.path.chmod(0o600)
    with files.draft_for(Path("new.txt"), [duel.path]) as draft:
        assert mode(draft) == 0o600


@posix_only
def test_another_group_is_not_let_in(duel):
    groups = [os.getegid() + 1] if os.geteuid() == 0 else [each for each in os.getgroups() if each != os.getegid()]
    if not groups:
        pytest.skip("this user is in only one group")
    os.chown(duel.path, -1, groups[0])
    duel.path.chmod(0o640)
    assert mode(duel.json("backup")["file"]) == 0o600


@posix_only
def test_older_backups_and_caches_follow_a_campaign_that_is_made_private(duel):
    old = duel.json("backup")["file"]
    GM(old)("stats")
    duel.path.chmod(0o600)
    duel.play("hurt orc 1\nsession end")
    assert mode(old) == mode(f"{old}-cache") == 0o600
    Path(old).chmod(0o644)
    duel(["restore", old])
    assert mode(duel.path) == 0o600


def test_a_cache_goes_with_the_file_that_it_was_made_for(duel):
    duel.play("hurt brom 1\nsession end")
    by_hand = Path(duel.json("backup")["file"])
    for each in (duel, GM("test-backups/auto-0001.affray"), GM(by_hand)):
        each("stats")
    Path("test-backups/auto-0001.affray-index").touch()
    assert len([*Path().rglob("*.affray-cache")]) == 3
    by_hand.unlink()
    for _ in range(backups.KEPT):
        duel.play("hurt brom 1\nsession end")
    duel("restore test-backups/auto-0002.affray")
    assert [*Path().rglob("*.affray-*")] == []


def test_a_stale_search_index_goes_when_its_campaign_is_opened(duel):
    own, of_another = Path(f"{duel.path}-index"), Path("other.affray-index")
    for each in (own, of_another):
        each.write_text("a secret")
    duel("status")
    assert not own.exists() and of_another.exists()
