"""A log that is rolled back under a running server, and phones that notice."""

import re

from playwright.sync_api import expect


def expect_witnessed(phone, action):
    """Wait until the phone has kept the receipt for that action."""
    phone.wait_for_function("(start) => (localStorage.receipts ?? '').includes(start)", arg=f'"A{action}-')


def roll_back_while_phones_watch(gm, phones):
    """Back up, play on, and restore the backup. Assert that each phone says so, and return the receipt that is lost.

    The campaign ends as it began, but for one `tell`. The phones' warnings are left showing.
    """
    backup = gm.path.with_name("before-the-roll-back.backup")
    kept = gm.json("tell the door holds")["action"]
    gm(["backup", backup])
    for phone in phones:
        expect_witnessed(phone, kept)
    lost = gm.json("tell the door gives way")["action"]
    for phone in phones:
        expect_witnessed(phone, lost)
    gm(["restore", backup])
    for phone in phones:
        warning = phone.locator("#testimony .loss")
        expect(warning).to_contain_text("no longer holds what this phone saw", timeout=15_000)
        expect(warning).to_contain_text(f"saw as far as action #{lost}, on ")
        expect(warning).to_contain_text(f"unchanged at least as far as action #{kept}.")
    return re.search(rf"A{lost}(-[0-9a-f]{{5}}){{4}}", warning.inner_text())[0]
