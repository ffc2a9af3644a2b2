"""Tests, in a real browser, that what is due is offered on the Table page and that a tap deals with it."""

from playwright.sync_api import expect

from tests.support.tapping import card, choose, kind


def test_each_thing_that_is_due_goes_with_a_tap(duel, screen):
    duel.play("add imp --hd 1 --hp 4 --secret\nlight brom\nwait 6 turns\nattack imp brom 2")
    page = screen.gm("/")
    for words in ("still secret", "In the dark"):
        due = page.get_by_role("button", name=words)
        due.click()
        expect(due).to_have_count(0)
    assert duel.json("status")["due"] == []


def test_morale_surprise_and_an_owed_blow_are_on_the_board(duel, screen):
    duel.play("leave orc\nmeet goblin --count 4 --hp 3\nsurprise 5 1")
    page = screen.gm("/")
    expect(page.locator("#due")).to_contain_text("foes surprised")
    duel.play("round 5 2\nround 3 3\nattack brom goblin1 19 6")
    expect(page.locator("#recent")).to_contain_text("rolled 3")
    expect(card(page, "goblin1")).to_contain_text("may still strike")
    choose(page, card(page, "goblin2"))
    page.locator("#buttons").get_by_role("button", name="Morale", exact=True).click()
    expect(page.locator("#recent li").first).to_contain_text("goblin2")
    expect(page.locator("#due")).to_contain_text("Morale due: foes")


def test_sleepers_who_are_sent_off_are_worth_their_xp(duel, screen):
    duel.play("leave orc\nmeet goblin --count 4 --hp 3\nround 5 2\nmark goblins asleep")
    page = screen.gm("/")
    choose(page, kind(page, "goblin"))
    page.get_by_role("button", name="Send off").click()
    page.locator("dialog .primary").click()
    page.locator("#next-up", has_text="End the fight").click()
    expect(page.locator("#due")).to_contain_text("20 XP to award")


def test_wanderers_and_the_routed_keep_the_table_from_being_quiet(duel, screen):
    duel.play("leave orc\nadd Wat --hireling --hp 4 --morale 7\nfight start\nmorale wat 6 6\nfight end\nrest night")
    page = screen.gm("/")
    expect(page.locator("#board h2")).to_have_text("Still routed")
    duel('explore 2 --table "level 1" -d wandering=1 -d encounter=6')
    page.locator("#due").get_by_role("button", name="Wandering monsters").click()
    expect(kind(page, "goblin")).to_be_visible()


def test_the_first_character_under_dungeons_of_olde_joins_the_party(gm, serve, screen_of):
    gm("init --rules olde")
    page = screen_of(serve(gm.path)).gm("/")
    page.get_by_role("button", name="Add someone").click()
    for field, value in {"name": "Tam", "brawn": "8", "finesse": "6", "nerve": "6"}.items():
        page.locator(f"#field-{field}").fill(value)
    page.locator("dialog .primary").click()
    expect(page.locator("#side-party")).to_contain_text("Tam")
