"""Taps on the Table page, as a GM would make them."""

from playwright.sync_api import expect

LAPTOP, TABLET, UPRIGHT_TABLET = ({"width": w, "height": h} for w, h in ((1280, 720), (1180, 820), (820, 1180)))
_COUNTING = "() => { window.taps = 0; addEventListener('click', () => taps++, true) }"


def card(page, name):
    return page.locator("#board .card", has=page.get_by_text(name, exact=True))


def kind(page, name):
    return page.locator("#board .kind > .group").filter(has=page.get_by_text(f"{name} ×")).first


def choose(page, button):
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


def chip(page, row, label):
    choose(page, page.get_by_role("group", name=row).get_by_role("button", name=label, exact=True))


def aim(page, attacker, target):
    choose(page, card(page, attacker))
    card(page, target).click()


def face(page, asked, number):
    expect(page.locator("#question h2")).to_contain_text(asked)
    page.locator("#question").get_by_role("button", name=str(number), exact=True).click()


def typed(page, line):
    page.locator("#line").fill(line)
    page.keyboard.press("Enter")


def count_taps(page):
    """Start counting, and return a function that gives the taps since."""
    page.evaluate(_COUNTING)
    return lambda: page.evaluate("taps")
