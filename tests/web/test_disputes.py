"""Tests, in a real browser, that a dispute reaches the GM's page and that phones are told how it ended."""

from playwright.sync_api import expect

from tests.support.sizes import only_in_proofs


@only_in_proofs
def test_a_dispute_is_upheld_from_the_top_of_the_table_page(duel, screen):
    duel("attack orc brom 19 2")
    page, phone = screen.gm("/"), screen.players()
    duel('dispute 4 "my <b>shield</b> was up" --by brom')
    expect(page.locator("#undo")).to_have_text("Undo dispute #5")
    page.locator("#due").get_by_role("button", name="#4 disputed by Brom").click()
    expect(page.locator("dialog")).to_contain_text("my <b>shield</b> was up")
    expect(page.locator("#dialog-title")).to_be_in_viewport()
    page.get_by_role("button", name="Uphold").click()
    expect(page.locator("dialog")).to_contain_text("Give the players a reason.")
    page.locator("#uphold-reason").fill('it was "on your back"')
    page.get_by_role("button", name="Uphold").click()
    expect(page.locator("#disputed-4")).to_have_count(0)
    expect(page.locator("#dialog")).to_be_hidden()
    expect(phone.locator("#latest")).to_contain_text('Reason: it was "on your back"')
    page.locator("#undo").click()
    expect(phone.locator("#latest")).to_contain_text("takes back the upholding of #4")
    expect(page.locator("#undo")).to_have_text("Undo dispute #5")
    page.locator("#undo").press("Enter")
    expect(page.get_by_text("That took back Brom's dispute of #4, and no play.")).to_be_visible()
    expect(phone.locator("#latest")).to_contain_text("takes back Brom's dispute of #4")


def test_phones_are_told_of_an_amendment_to_an_old_ruling_and_of_the_dispute_that_it_settles(duel, screen):
    duel.play("attack orc brom 19 2\ndispute 4 too hard --by brom\nsession end\n" + "tell time passes\n" * 15)
    phone = screen.players()
    duel("amend 4 -d damage=1 --yes")
    expect(phone.locator("#latest")).to_contain_text("damage 1, not 2")
    expect(phone.locator("#latest")).to_contain_text("That settles Brom's dispute of #4.")
    duel("undo")
    expect(phone.locator("#latest")).to_contain_text("That opens Brom's dispute of #4 again.")
