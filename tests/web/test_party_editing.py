"""Tests editing a sheet where it stands on the Party page."""

import pytest
from playwright.sync_api import expect

from ledger.app.screen import sheet_forms
from ledger.readers.sheets import sheet_fields
from ledger.readers.words.splitting import line_of
from tests.support.party_page import fill, sheet_of, state_of
from tests.support.screen import assert_accessible, assert_fits, press

ELF = 'init\nadd Ann --class elf --level 2 --str 13 --armor "chain +1" --wield "silver dagger" --offhand shield'
STATED = "init\nadd Ann --class fighter --dex 16 --ac 2 --offhand shield --wield sword --damage 1d10 --thac0 15"
MULE = "init\nadd Ann --side party --hd 2+1 --ac 7 --damage 1d4 --save-as F2 --trait animal --morale 8 --xp 25"
OLDE = "init --rules olde\nadd Ann --side party --brawn 12 --finesse 9 --hp 20 --helm --training axe=1 --wield club"


def boxes_of(served):
    state = state_of(served)
    form = sheet_forms.revision(state, state.everyone[0])
    return [each for row in (*form.rows.values(), form.more) for each in row.values()]


@pytest.mark.parametrize(
    ("script", "unused"),
    [
        (ELF, "brawn finesse nerve training"),
        (OLDE, "class level hd str int wis dex con ac aac thac0 save_as save_mod trait"),
    ],
)
def test_each_field_that_set_takes_has_a_box_which_shows_its_value(gm, served, script, unused):
    """If this fails for a new field, lay it out in `_boxes`. Until then its box is always empty."""
    gm.play(script)
    state = state_of(served)
    wanted = set(sheet_fields.FIELDS) - set(unused.split())
    assert sorted(each.name for each in boxes_of(served)) == sorted(wanted)
    assert wanted - {box.field.name for box in sheet_forms._boxes(state, state.everyone[0])} == set()


def test_a_field_that_is_new_to_set_gets_a_box(gm, served, monkeypatch):
    gm.play(ELF)
    monkeypatch.setitem(sheet_fields.FIELDS, "home_town", lambda draft, text: None)
    editor = served.gm.get(f"/party/{state_of(served).everyone[0].id}/sheet").text
    assert 'data-prefix="home_town="' in editor and "Home town" in editor


@pytest.mark.parametrize("script", [ELF, STATED, MULE, OLDE])
def test_a_form_shows_the_sheet_as_it_is(gm, served, script):
    gm.play(script)
    (ann,) = state_of(served).everyone
    filled = [each for each in boxes_of(served) if each.value]
    assert all(each.value in each.choices for each in filled if each.choices)
    answer = served.do(line_of(["set", "Ann", *(each.prefix + each.value for each in filled)]))
    assert answer.status_code == 200, answer.text
    assert state_of(served).everyone == [ann]
    for address in ("/party", "/party/new", f"/party/{ann.id}/sheet"):
        assert served.gm.get(address).status_code == 200


def test_a_sheet_is_edited_where_it_stands_while_play_goes_on(gm, screen):
    gm.play(f"{STATED} --save-as D4\nadd Bo --class thief --hp 4")
    page = screen.gm("/party", "phone")
    ann, bo = sheet_of(page, "Ann"), sheet_of(page, "Bo")
    ann.get_by_text("STR", exact=True).click()
    expect(ann.get_by_label("STR", exact=True)).to_be_focused()
    page.keyboard.type("61")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(ann.get_by_label("AC", exact=True)).to_have_value("2")

    press(bo, "Edit")
    fill(bo, {"Player": "never recorded"})
    page.keyboard.press("Escape")
    expect(bo.get_by_role("button", name="Edit")).to_be_focused()
    press(bo, "Edit")
    press(bo, "Record")
    expect(bo.locator("form")).to_have_count(0)

    press(ann, "Record")
    expect(ann.locator(".refusal")).to_contain_text("STR")
    ann.get_by_text("More", exact=True).click()
    fill(ann, {"STR": "16", "AC": "", "THAC0": "", "Saves as": ""})
    ann.get_by_label("big").check()
    assert_accessible(page)
    assert_fits(page)

    gm("hurt bo 1")
    expect(bo).to_contain_text("3/4")
    expect(ann.locator("output")).to_have_text("set Ann str=16 ac=none thac0=none save_as=none trait=big")
    press(ann, "Record")
    expect(ann.locator("form")).to_have_count(0)
    # Unarmoured 9, less 1 for the shield and 2 for DEX 16.
    expect(ann.locator("[data-figure=ac] dd")).to_have_text("6")
    sheet, other = (each.sheet for each in state_of(screen.served).everyone)
    assert (sheet.strength, sheet.thac0, sheet.save_as, sheet.traits, other.player) == (16, None, None, ("big",), None)


def test_an_ac_that_was_stated_is_shown_though_the_gear_gives_the_same_and_coins_are_shown_once(gm, screen):
    gm.play("init\nadd Ann --class fighter --hp 8 --armor chain --ac 5\ngive ann 37 gp")
    ann = sheet_of(screen.gm("/party"), "Ann")
    expect(ann.get_by_text("37 gp")).to_have_count(1)
    press(ann, "Edit")
    expect(ann.get_by_label("AC", exact=True)).to_have_value("5")
