"""Tests the Report page."""

from playwright.sync_api import expect

from ledger.app.app import App
from tests.support.screen import PHONE, assert_accessible

SLOW = {"timeout": 60_000}
HOSTILE = "<script>alert('x')</script>"


def test_before_any_session_it_says_what_to_do(duel, served):
    text = served.gm.get("/report").text
    assert "no story to tell yet" in text and "Make a backup" in text


def test_reading_copying_and_downloading(duel, served, screen, tmp_path):
    for line in ("attack brom orc 17 4", f"tell {HOSTILE}", "note mimic"):
        assert served.do(line).is_success
    page = screen.gm("/report", permissions=["clipboard-read", "clipboard-write"])
    story = page.frame_locator("#story").locator("body")
    expect(story).to_contain_text(HOSTILE, **SLOW)
    expect(story).not_to_contain_text("mimic")
    policy = served.gm.get(page.locator("#story").get_attribute("src")).headers["content-security-policy"]
    assert policy.startswith("sandbox; default-src 'none'")

    page.get_by_role("button", name="Copy the recap").click()
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == served.do("report").json()["recap"]

    page.get_by_label("The GM's version").check()
    expect(story).to_contain_text("mimic", **SLOW)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the GM's page").click()
    assert download.value.suggested_filename == "GM-ONLY-test-report-6.html"
    expect(page.locator("#recap h2")).to_have_text("Recap, for you only: it holds secrets")
    assert "mimic" in download.value.path().read_text(encoding="utf-8")
    assert_accessible(page)

    page.set_viewport_size(PHONE)
    page.get_by_role("button", name="Make a backup").click()
    with page.expect_download(**SLOW) as download:
        page.get_by_role("link", name="Download the backup").click(**SLOW)
    download.value.save_as(copy := tmp_path / "copies" / download.value.suggested_filename)
    backup = App(str(copy))
    assert (copy.name, backup.head()) == ("test-backup-6.affray", served.site.app.head())
    backup.close()
    assert page.evaluate("main.scrollWidth <= main.clientWidth")
    assert_accessible(page)
