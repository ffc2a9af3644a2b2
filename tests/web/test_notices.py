"""Tests what the screen and /api/do say about the campaign's file."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.forgery import rows
from tests.support.gm import GM
from tests.support.screen import assert_accessible, assert_fits, press
from tests.support.sizes import only_in_proofs


@pytest.fixture
def forked(duel):
    """A copy beside the campaign has a wounded orc, and the campaign a wounded Brom."""
    GM(shutil.copy(duel.path, "test (conflicted copy).affray"))("hurt orc 3")
    duel("hurt brom 2")
    return duel


def test_api_do_reports_a_failed_backup_until_one_is_made(duel, served):
    Path("test-backups").touch()
    assert "notices" not in served.do("hurt orc 1").json()
    for _ in range(2):
        answer = served.do("session end", "a").json()
        assert answer["receipt"] and "NO BACKUP" in answer["notices"][0] and "Rename it" in answer["notices"][0]
    assert "BACKUP" not in served.players.get("/players").text
    Path("test-backups").unlink()
    duel("backup")
    assert "notices" not in served.do("status").json()


def test_the_screen_reports_a_failed_backup_and_tries_again(duel, screen):
    Path("test-backups").touch()
    duel("hurt orc 1")
    page = screen.gm()
    press(page, "End the session")
    expect(page.locator("#notices")).to_contain_text("NO BACKUP")
    Path("test-backups").unlink()
    press(page, "Try the backup again")
    expect(page.locator(".notice")).to_have_count(0)
    assert rows("test-backups/auto-0001.affray") == rows(duel.path)


@only_in_proofs
@pytest.mark.parametrize(
    ("button", "size", "orc"), [("Go back to that copy", "laptop", 5), ("Go on without it", "phone", 8)]
)
def test_the_screen_tells_of_another_copy_and_settles_it(forked, screen, button, size, orc):
    page = screen.gm("/party", size)
    expect(page.locator("#notices")).to_contain_text("(conflicted copy).affray has 1 action (#4)")
    assert_accessible(page)
    assert_fits(page)
    press(page, button)
    expect(page.locator(".notice")).to_have_count(0)
    expect(page.locator("#notes")).to_contain_text("still holds 1 action")
    assert forked.status("orc")["hp"] == orc and forked.call("status").err == ""


def test_the_start_page_tells_of_it_and_players_neither_hear_nor_choose(forked, serve):
    assert "both been played on" in serve().gm.get("/", follow_redirects=True).text
    served = serve(forked.path)
    assert "conflicted copy" in served.do("status").json()["notices"][0]
    assert all("conflicted" not in served.players.get(path).text for path in ("/players", "/api/status"))
    for route in ("keep", "use-copy", "back-up"):
        assert served.players.post(f"/notices/{route}", json={}).status_code == 403


def test_only_a_copy_on_offer_can_be_restored_from_a_page(forked, served):
    backup, before = forked.json("backup")["file"], forked.path.read_bytes()
    assert served.gm.post("/notices/use-copy", json={"copy": backup}).status_code == 422
    assert forked.path.read_bytes() == before


def test_an_evening_that_never_ended_is_backed_up_as_the_server_stops(duel, served):
    served.do("hurt orc 1")
    served.stop()
    assert rows("test-backups/midplay-0001.affray") == rows(duel.path)
