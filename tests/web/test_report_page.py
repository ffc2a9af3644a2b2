"""Tests the Report page."""

import re

from playwright.sync_api import expect

from ledger.app.app import App
from tests.support.screen import PHONE, assert_accessible
from tests.support.sizes import only_in_proofs

SLOW = {"timeout": 60_000}
HOSTILE = "<script>alert('x')</script>"


def test_before_any_session_it_says_what_to_do(duel, served):
    text = served.gm.get("/report").text
    assert "no story to tell yet" in text and "Make a backup" in text


@only_in_proofs
def test_reading_copying_and_downloading(duel, served, screen, tmp_path):
    for line in ("attack brom orc 17 4", f"tell {HOSTILE}", "note mimic"):
        assert served.do(line).is_success
    page = screen.gm("/report", permissions=["clipboard-read", "clipboard-write"])
    story = page.frame_locator("#story").locator("body")
    expect(story).to_contain_text(HOSTILE, **SLOW)
    expect(story).not_to_contain_text("mimic")
    for shade in ("dark", "light"):
        page.locator("#theme").click()
        expect(story).to_have_css("color-scheme", shade)
    policy = served.gm.get(page.locator("#story").get_attribute("src")).headers["content-security-policy"]
    assert policy.startswith("sandbox allow-same-origin; default-src 'none'")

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


def test_it_follows_the_log_prints_whole_and_outlasts_a_restart(duel, served, screen):
    page = screen.gm("/report")
    served.do("attack brom orc 17 4")
    expect(page.locator("#recap-text")).to_have_value(re.compile("Brom"), **SLOW)
    for number in range(12):
        served.do(f"tell Tale {number} went on {'and on ' * 60}")
    story = page.frame_locator("#story").locator("body")
    expect(story).to_contain_text("Tale 11", **SLOW)
    expect(page.locator("#recap")).to_contain_text("This was cut to fit")
    page.get_by_label("The whole recap").check()
    expect(page.locator("#recap-text")).to_have_value(served.do("report --full").json()["recap"], **SLOW)
    expect(page.locator("#recap")).not_to_contain_text("This was cut to fit")
    expect(story).to_contain_text("Receipt")

    page.emulate_media(media="print")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) > 1
    expect(page.locator("#paper").get_by_text("Tale 11").first).to_be_visible()
    expect(page.locator("#top")).to_be_hidden()
    page.emulate_media(media="screen")

    served.stop()
    served.start()
    with page.expect_download(**SLOW) as download:
        page.get_by_role("link", name="Download the page").click()
    assert download.value.suggested_filename == "test-report-16.html"
    assert "Tale 11" in download.value.path().read_text(encoding="utf-8")
