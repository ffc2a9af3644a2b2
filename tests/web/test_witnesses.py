import re

from playwright.sync_api import expect

from tests.support.screen import assert_accessible
from tests.support.witnessing import expect_witnessed, roll_back_while_phones_watch


def shown(served):
    return re.search('data-latest="(.*?)"', served.players.get("/players").text)[1]


def holds(served, receipt):
    return served.players.get("/players/receipt", params={"text": receipt}).json()


def test_the_receipt_follows_the_players_news_and_no_secret(duel, served):
    duel("attack brom orc 19 1")
    receipt, page = shown(served), served.players.get("/players").text
    assert receipt.startswith("A4-")
    duel.play("note xyzzy\nundo\nroll d20\nadd Lurker --hp 9 --secret")
    assert served.players.get("/players").text == page
    duel("tell a draught")
    assert shown(served).startswith("A9-")


def test_corrections_keep_every_receipt_for_phones_and_for_verify(duel, served):
    receipts = []
    for line in ("attack brom orc 19 1", "amend 4 -d damage=2 --yes", "tell x", "undo", "redo", "undo --secret"):
        duel(line)
        receipts.append(shown(served))
    duel("amend 4 --yes --before -- tell a draught")
    receipts += [str(served.site.app.view(True).action_receipt(action)) for action in (1, 10, 11)]
    for receipt in receipts:
        assert holds(served, receipt) == {"holds": True}
        assert duel.json(["verify", "--receipt", f"it failed: {receipt}"])["receipt_holds"]
    told = duel(f"verify --receipt {receipts[0]}")
    assert "actions #1 to #4 are as they were" in told and "by #5: amend of #4" in told


def test_a_wrong_receipt_is_told_nothing_but_that(duel, served):
    digits = shown(served).removeprefix("A3")
    duel("note xyzzy")
    for action, why in ((2, "does not match action #2"), (4, "does not match action #4"), (5, "ends at action #4")):
        assert holds(served, f"A{action}{digits}") == {"holds": False}
        assert why in duel.json(f"verify --receipt A{action}{digits}", status=1)["problems"][0]
    for text in ("", "A3", f"A0{digits}", f"3{digits}", f"A3{digits[:-1]}", f"A{'9' * 13}{digits}", f"A3{digits}" * 2):
        assert holds(served, text)["cause"] == "That is not a phone's receipt."


def test_a_phone_notices_a_log_that_was_rolled_back(duel, served, screen):
    phone = screen.players()
    duel.play("tell a slip\nundo")
    expect_witnessed(phone, 5)
    lost = roll_back_while_phones_watch(duel, [phone])
    assert duel.json(f"verify --receipt {lost}", status=1)["receipt_holds"] is False

    expect_witnessed(phone, duel.json("tell play goes on")["action"])
    phone.reload()
    warning = phone.locator("#testimony section")
    expect(warning).to_have_count(1)
    assert_accessible(phone)
    warning.get_by_role("button", name="Dismiss").click()
    phone.reload()
    phone.get_by_role("button", name="Receipts").click()
    expect(phone.get_by_role("dialog")).to_contain_text(lost)
    expect(warning).to_have_count(0)


def test_a_phone_that_was_away_notices_a_rewrite_and_another_campaign_is_no_loss(duel, served, screen):
    duel("backup earlier.backup")
    duel("tell the door holds")
    phone = screen.players()
    expect_witnessed(phone, 4)
    phone.goto("about:blank")
    duel("restore earlier.backup")
    duel("tell the door gives way")
    phone.goto("/players")
    expect(phone.locator(".loss")).to_contain_text("saw as far as action #4")
    phone.get_by_role("button", name="Dismiss").click()

    served.gm.post("/start", json={"name": "The Mill", "preset": "house"})
    expect(phone.locator("#testimony")).to_contain_text("The GM has opened another campaign.This is The Mill")
    expect(phone.locator(".loss")).to_have_count(0)
