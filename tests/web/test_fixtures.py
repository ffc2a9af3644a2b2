"""Tests that the checks which every page's tests rely on can fail."""

import pytest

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
