"""Tests the Party page."""

from playwright.sync_api import expect

from ledger.app.screen.party import handling, party
from tests.support.gm import ROOT
from tests.support.party_page import fill, sheet_of, state_of
from tests.support.screen import assert_accessible, assert_fits, drop_file, press
from tests.support.sizes import only_in_proofs

HOSTILE = "<b onclick='x'>Al & Co"


@only_in_proofs
def test_from_an_empty_campaign_to_a_caster_who_is_ready(gm, screen):
    gm("init --rules bx")
    page = screen.gm("/party")
    expect(page.locator(".empty")).to_contain_text("Add a character")
    press(page, "Add a character…")
    fill(page, {"Name": "Mira Vell", "Class": "magic-user", "Level": "3", "INT": "61", "Hit points": "7"})
    fill(page, {"Weapon": "dagger", "Player": HOSTILE})
    press(page, "Add")
    expect(page.locator("dialog .refusal")).to_contain_text("INT")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Mira Vell")
    assert_accessible(page)
    fill(page, {"INT": "16"})
    press(page, "Add")
    mira = sheet_of(page, "Mira Vell")
    expect(mira).to_contain_text(f"magic-user 3 · played by {HOSTILE}")

    press(mira, "Spells…")
    fill(page, {"Level 1, slot 1": "sleep", "Level 1, slot 2": "sleep", "Level 2, slot 1": "web"})
    press(page, "Prepare")
    expect(mira).to_contain_text("web")
    press(mira, "Spells…")
    expect(page.get_by_label("Level 1, slot 2")).to_have_value("sleep")
    fill(page, {"Level 1, slot 1": ""})
    press(page, "Prepare")
    expect(mira).not_to_contain_text("2 of 2")

    press(mira, "Give…")
    press(page.get_by_role("dialog"), "6")
    press(page.get_by_role("dialog"), "torches")
    press(page, "Record")
    press(mira, "6 torches")
    press(page, "Lose one")
    expect(mira.locator(".things li")).to_have_text(["dagger", "5 torches"])

    press(mira, "Edit")
    fill(mira, {"XP so far": "10000", "Weapon": "dagger +1"})
    expect(mira.locator("output")).to_have_text('set "Mira Vell" earned=10000 "wield=dagger +1"')
    press(mira, "Record")
    press(mira, "Go up to level 4")
    expect(mira).to_contain_text("magic-user 4")
    (one,) = state_of(screen.served).everyone
    assert (one.sheet.intelligence, str(one.hands.main), one.prepared) == (16, "dagger +1", ("sleep", "web"))
    assert_accessible(page)


def test_a_roster_is_dropped_or_chosen_and_the_absent_and_fallen_stand_apart(gm, screen):
    gm("init")
    page = screen.gm("/party", "phone", color_scheme="dark")
    drop_file(page, "bad.csv", "Name,Class\nAnn,fighter\nBo,astronaut\n")
    expect(page.locator(".drop .refusal")).to_contain_text("astronaut")
    assert state_of(screen.served).everyone == []
    page.locator("input[type=file]").set_input_files(ROOT / "examples" / "party.csv")
    expect(page.locator("#members .sheet")).to_have_count(4)
    drop_file(page, "more.csv", "Name,HP\nMule,9\n")
    expect(page.locator("#members .sheet")).to_have_count(5)

    gm("set hild state=dead")
    expect(page.locator("#members section", has_text="The fallen")).to_contain_text("Hild")
    press(sheet_of(page, "Sly"), "Send off")
    expect(page.locator("#members h2")).to_have_text(["On stage", "Off stage", "The fallen"])
    assert_accessible(page)
    assert_fits(page)
    press(sheet_of(page, "Sly"), "Bring on stage")
    expect(page.locator("#members h2")).to_have_text(["On stage", "The fallen"])


def test_every_button_on_a_sheet_is_accepted(gm, served):
    gm.play(
        "init\nadd Ann --class cleric --earned 1500\nadd Bo --class thief\nadd Cy --class elf\nadd Di --class elf\n"
        "give ann 3 potions of healing\ngive ann 2 arrows\nleave bo\nset cy,di state=dead\nleave di"
    )
    members = [each for group in party(state_of(served)).groups.values() for each in group]
    forms = [handling(state_of(served), members[0].sheet.id, thing.name) for thing in members[0].things]
    buttons = [button for each in (*members, *forms) for button in each.buttons] + members[0].due
    lines = [button.line for button in buttons if not button.opens_form]
    assert len(lines) == 12
    for line in lines:
        assert served.do(line).status_code == 200, line
        assert served.do("undo").status_code == 200


def test_a_sheet_that_is_gone_is_refused_and_players_have_no_such_pages(duel, served):
    assert "no longer in the party" in served.gm.get("/party/9.9/sheet").json()["cause"]
    brom = state_of(served).everyone[0]
    assert "no longer has that" in served.gm.get(f"/party/{brom.id}/thing?name=yacht").json()["cause"]
    assert {served.players.get(address).status_code for address in ("/party", "/prep", "/rules")} == {403}
