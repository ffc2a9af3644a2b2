"""Tests that what is due is offered on the Table page and that a tap deals with it."""

from playwright.sync_api import expect

from tests.support.sizes import only_in_proofs
from tests.support.table_over_http import TableOverHttp, text_of
from tests.support.tapping import choose, kind


def test_each_thing_that_is_due_goes_with_a_tap(duel, served):
    duel.play("add imp --hd 1 --hp 4 --secret\nlight brom\nwait 6 turns\nattack imp brom 2")
    page = TableOverHttp(served)
    for words in ("still secret", "In the dark"):
        page.tap("due", words)
        assert not page.buttons("main", words)
    assert duel.json("status")["due"] == []


def test_morale_surprise_and_an_owed_blow_are_on_the_board(duel, served):
    duel.play("leave orc\nmeet goblin --count 4 --hp 3\nsurprise 5 1")
    page = TableOverHttp(served)
    assert "foes surprised" in page.text("due")
    duel.play("round 5 2\nround 3 3\nattack brom goblin1 19 6")
    assert "rolled 3" in page.text("recent")
    assert "may still strike" in text_of(page.card("goblin1"))
    page.choose("goblin2")
    page.tap("buttons", "Morale")
    assert "goblin2" in text_of(page.part("recent").all("li")[0])
    assert "Morale due: foes" in page.text("due")


@only_in_proofs
def test_sleepers_who_are_sent_off_are_worth_their_xp(duel, screen):
    duel.play("leave orc\nmeet goblin --count 4 --hp 3\nround 5 2\nmark goblins asleep")
    page = screen.gm("/")
    choose(page, kind(page, "goblin"))
    page.get_by_role("button", name="Send off").click()
    page.locator("dialog .primary").click()
    page.locator("#next-up", has_text="End the fight").click()
    expect(page.locator("#due")).to_contain_text("20 XP to award")


def test_wanderers_and_the_routed_keep_the_table_from_being_quiet(duel, served):
    duel.play("leave orc\nadd Wat --hireling --hp 4 --morale 7\nfight start\nmorale wat 6 6\nfight end\nrest night")
    page = TableOverHttp(served)
    assert [each.text for each in page.part("board").all("h2")] == ["Still routed"]
    duel('explore 2 --table "level 1" -d wandering=1 -d encounter=6')
    page.tap("due", "Wandering monsters")
    assert page.buttons("board", "goblin ×")


@only_in_proofs
def test_the_first_character_under_dungeons_of_olde_joins_the_party(gm, serve, screen_of):
    gm("init --rules olde")
    page = screen_of(serve(gm.path)).gm("/")
    page.get_by_role("button", name="Add someone").click()
    for field, value in {"name": "Tam", "brawn": "8", "finesse": "6", "nerve": "6"}.items():
        page.locator(f"#field-{field}").fill(value)
    page.locator("dialog .primary").click()
    expect(page.locator("#side-party")).to_contain_text("Tam")
