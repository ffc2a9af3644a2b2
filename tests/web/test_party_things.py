"""Tests moving things between characters on the Party page."""

from playwright.sync_api import expect

from ledger.app.screen import party
from tests.support.party_page import fill, sheet_of, state_of
from tests.support.screen import assert_accessible, assert_fits, press
from tests.support.sizes import only_in_proofs

PARTY = """init
add "Ann Lee" --class fighter --wield "sword +1" --carry dagger
add Bo --class thief
add Cy --class cleric --wield mace
add Di --class elf --wield spear
give "ann lee" 20 arrows
give "ann lee" 1200 gp
set cy state=dead
leave di"""


def things(sheet):
    return sheet.locator(".things li")


def thing(sheet, text):
    return sheet.get_by_role("button", name=text, exact=True)


@only_in_proofs
def test_things_are_dragged_to_the_living_and_from_the_fallen(gm, screen):
    gm.play(PARTY)
    page = screen.gm("/party", {"width": 1366, "height": 1300})
    ann, bo, cy, di = (sheet_of(page, name) for name in ("Ann Lee", "Bo", "Cy", "Di"))
    for nobody in (ann, cy, di):
        thing(ann, "dagger").drag_to(nobody)
    thing(ann, "sword +1").drag_to(bo)
    expect(things(bo)).to_have_text(["sword +1"])

    thing(ann, "20 arrows").drag_to(bo)
    expect(page.get_by_label("How many")).to_be_focused()
    page.keyboard.type("7")
    expect(page.locator("dialog output")).to_have_text('give Bo 7 arrow --from "Ann Lee"')
    page.keyboard.press("Enter")
    expect(things(bo)).to_have_text(["sword +1", "7 arrows"])

    thing(cy, "mace").drag_to(bo)
    expect(things(bo)).to_have_text(["sword +1", "mace", "7 arrows"])
    expect(things(ann)).to_have_text(["dagger", "13 arrows", "1,200 gp"])
    expect(things(cy)).to_have_count(0)
    expect(things(di)).to_have_text(["spear"])
    expect(page.locator(".may-take")).to_have_count(0)


def test_things_move_by_taps_on_a_phone_and_by_the_keyboard(gm, screen):
    gm.play(f"{PARTY}\nenter di")
    page = screen.gm("/party", "phone", has_touch=True, color_scheme="dark")
    ann, bo, di = (sheet_of(page, name) for name in ("Ann Lee", "Bo", "Di"))
    thing(ann, "1,200 gp").tap()
    expect(page.locator("dialog fieldset label")).to_have_text(["Bo", "Di"])
    page.get_by_role("radio", name="Di").tap()
    thing(page, "600").tap()
    assert_accessible(page)
    assert_fits(page)
    thing(page, "Hand over").tap()
    expect(things(di)).to_have_text(["spear", "600 gp"])

    thing(ann, "20 arrows").press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.get_by_role("radio", name="Bo").press("Space")
    page.keyboard.press("Tab")
    page.keyboard.type("21")
    page.keyboard.press("Enter")
    expect(page.locator("#how-many:invalid")).to_be_visible()
    fill(page, {"How many": "5"})
    page.keyboard.press("Enter")
    expect(things(bo)).to_have_text(["5 arrows"])
    expect(thing(ann, "15 arrows")).to_be_focused()


@only_in_proofs
def test_the_weapon_that_an_edit_replaces_can_be_removed(gm, screen):
    gm.play("init\nadd Ann --class fighter --wield sword")
    page = screen.gm("/party")
    ann = sheet_of(page, "Ann")
    press(ann, "Edit")
    fill(ann, {"Weapon": "mace"})
    press(ann, "Record")
    expect(things(ann)).to_have_text(["mace", "sword"])
    press(ann, "sword")
    press(page, "Lose it")
    expect(things(ann)).to_have_text(["mace"])


def test_armour_is_put_on_and_taken_off_by_its_buttons(gm, served):
    gm.play("init\nadd Ann --class fighter\ngive ann plate")
    for label, ac in (("Put on", 3), ("Take off", 9)):
        state = state_of(served)
        first = party.handling(state, state.everyone[0].id, "plate").buttons[0]
        gm(first.line)
        assert (first.label, gm.status("Ann")["ac"]) == (label, ac)
