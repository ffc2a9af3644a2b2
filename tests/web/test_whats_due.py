"""Tests, in a real browser, that what is due is offered on the Table page and that a tap deals with it."""

from playwright.sync_api import expect


def test_each_thing_that_is_due_goes_with_a_tap(duel, screen):
    duel.play("add imp --hd 1 --hp 4 --secret\nlight brom\nwait 6 turns\nattack imp brom 2")
    page = screen.gm("/")
    for words in ("still secret", "In the dark"):
        due = page.get_by_role("button", name=words)
        due.click()
        expect(due).to_have_count(0)
    assert duel.json("status")["due"] == []
