"""Taps on a seated phone, as a player would make them, and the GM's taps that answer them."""

from playwright.sync_api import expect


def tap(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def sit(gm_page, phone, name):
    """Ask for a character's seat from the phone, grant it from the GM's page, and return the phone."""
    phone.locator("#me").select_option(label=name)
    tap(phone, "Roll from this phone")
    tap(gm_page.locator(".proposal", has_text=name), "Grant")
    expect(phone.locator("#call")).to_be_visible()
    return phone


def aim_at(phone, target):
    phone.locator(".targets button", has=phone.get_by_text(target, exact=True)).click()
    expect(phone.locator("#first-die h2")).to_contain_text(target)


def roll(phone, asked, face):
    tap(phone.locator("#seat .asked", has_text=asked), str(face))


def take(gm_page, words):
    tap(gm_page.locator(".proposal", has_text=words), "Take")
