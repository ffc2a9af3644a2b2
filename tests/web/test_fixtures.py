"""Tests that the checks which every page's tests rely on can fail."""

import pytest

from tests.support.browser import BROWSER
from tests.support.screen import assert_accessible


def test_a_violation_and_an_error_are_both_noticed(duel, screen):
    page = screen.gm("/start")
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)
    assert screen.errors == []
    with page.expect_event("pageerror"):
        page.evaluate("console.error('logged'); setTimeout(() => { throw new Error('thrown') })")
    assert [error.split()[0] for error in screen.errors] == ["logged", "thrown"]
    screen.errors.clear()


def test_a_tab_that_is_used_again_remembers_nothing(duel, screen):
    gm = screen.gm("/start", color_scheme="dark")
    gm.evaluate("localStorage.left = sessionStorage.left = 'over'")
    gm.emulate_media(media="print")
    gm.context.set_offline(True)
    screen.close()
    phone = screen.players()
    assert (phone == gm) == (BROWSER == "chromium")
    assert ["-players-" in each["name"] for each in phone.context.cookies()] == [True]
    assert phone.evaluate("localStorage.left ?? sessionStorage.left") is None
    assert not phone.evaluate("matchMedia('print, (prefers-color-scheme: dark)').matches")
