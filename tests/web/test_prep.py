"""Tests the Prep page."""

from unittest import mock

import pytest
from playwright.sync_api import expect

from ledger.app.screen import prep
from ledger.app.serving.jobs import Jobs
from ledger.kernel.refusal import Refusal
from tests.support.screen import assert_accessible, assert_fits, drop_file, press
from tests.support.sizes import only_in_proofs

ROOM = "<img src=x> Ann's crypt"


@pytest.fixture(autouse=True)
def _danger_is_not_judged(monkeypatch):
    """Each room and monster would start a simulation that no test here reads. test_danger.py has those."""
    monkeypatch.setattr(Jobs, "start", mock.Mock(side_effect=Refusal("Not now.", "Ask later.")))


def test_a_monster_is_found_read_planned_and_met(duel, screen):
    page, state = screen.gm("/prep"), screen.served.site.app.state
    dialog = page.get_by_role("dialog")
    expect(page.locator("#rooms")).to_contain_text("Nothing is planned")
    page.get_by_label("Search the book").fill("ghouls")
    page.keyboard.press("Enter")
    expect(dialog).to_contain_text("paralysed for 2d4 turns")
    form = dialog.locator("form", has_text="Put in a room")
    form.get_by_label("Room").fill(ROOM)
    press(form, "3")
    press(form, "Put in a room")
    room = page.get_by_role("article", name=ROOM)
    expect(room).to_contain_text("3 × ghoul")
    expect(page.get_by_label("Search the book")).to_have_value("ghouls")

    press(room, "Add to it…")
    dialog.get_by_label("Note").fill("the third tomb is trapped")
    press(dialog, "Record")
    expect(room).to_contain_text("the third tomb is trapped")
    press(room, "Meet")
    expect(room).to_contain_text("✓ met")
    assert_accessible(page)

    page.locator("#found button").first.click()
    expect(dialog).to_be_visible()
    assert_accessible(page)
    press(dialog, "Meet now")
    expect(dialog).to_be_hidden()
    assert sum(one.sheet.kind == "ghoul" for one in state().everyone) == 4
    press(room, "Drop")
    expect(room).to_have_count(0)


@only_in_proofs
def test_a_paste_is_shown_before_it_is_added_and_a_book_is_dropped(duel, screen):
    page, state = screen.gm("/prep?section=monsters", "phone", color_scheme="dark"), screen.served.site.app.state
    paste = page.get_by_label("Stat blocks", exact=True)
    paste.fill("Bog hag: AC 5, HD many")
    press(page, "See how it is read")
    expect(page.locator("#paste .refusal")).to_contain_text("line 1")
    expect(paste).to_have_value("Bog hag: AC 5, HD many")

    paste.fill("Bog hag\nAC 5, HD 3, Att 2 x claw (1d4), ML 9, Special: sings <3 & sulks")
    press(page, "See how it is read")
    expect(page.get_by_role("dialog")).to_contain_text("2 × claw 1d4")
    expect(page.get_by_role("dialog")).to_contain_text("sings <3 & sulks")
    assert state().book == ()
    press(page, "Add to the book")
    expect(page.locator("#found li").first).to_contain_text("Bog hag yours")
    expect(paste).to_have_value("")

    drop_file(page, "mine.csv", "name,ac,hd\nash rat,8,1\n")
    expect(page.locator("#found li").first).to_contain_text("ash rat yours")
    page.get_by_label("Search the book").fill("rat")
    expect(page.locator("#found")).not_to_contain_text("Bog hag")
    assert_accessible(page)
    assert_fits(page)


def test_a_dropped_key_is_shown_before_its_rooms_are_planned(duel, screen):
    page, state = screen.gm("/prep", "phone"), screen.served.site.app.state
    drop_file(page, "key.txt", "1. PORCH. Dark <hr> & damp.\n2 Bog men: AC 7, HD 1\n\n2. STORE. 3 ghouls lurk.")
    expect(page.get_by_role("dialog")).to_contain_text("2 × Bog man")
    expect(page.get_by_role("dialog")).to_contain_text("Dark <hr> & damp.")
    assert not state().rooms
    press(page, "Plan these rooms")
    expect(page.locator("#rooms")).to_contain_text("3 × ghouls")
    assert [*state().rooms] == ["1. Porch", "2. Store"]


def test_a_search_gives_names_before_mentions(duel, served):
    def found(*search):
        return [each.entry.name for each in prep.search(served.site.app.state(), *search)]

    assert found("sleep")[0] == "sleep"
    assert "ghoul" in found("sleep")
    assert "ghoul" not in found("sleep", "spells")
    assert "dire wolf" in found("wolves")
    assert found("zzz") == []


def test_under_the_olde_rules_the_book_is_only_read(gm, served):
    gm("init --rules olde")
    assert served.gm.get("/prep").status_code == 200
    entry = served.gm.get("/prep/entry", params={"section": "monsters", "name": "ghoul"}).text
    assert "paralysis" in entry
    assert "<form" not in entry
    assert served.gm.get("/prep/entry", params={"section": "spells", "name": "ghoul"}).status_code == 422


@only_in_proofs
def test_a_room_with_a_monsters_name_is_mended_and_leaves_the_monster_alone(duel, screen):
    duel.play(
        'plan Troll kobold --count 2 --hp 1 --trait big --secret\nplan Troll --note "wet"\nplan Troll --note "dark"'
    )
    page, state = screen.gm("/prep?words=troll"), screen.served.site.app.state
    room, dialog = page.get_by_role("article", name="Troll"), page.get_by_role("dialog")
    press(room, "Change 2 × kobold")
    expect(dialog.get_by_role("button", pressed=True)).to_have_text(["kobold", "2", "1"], ignore_case=True)
    dialog.get_by_label("Count").fill("3")
    press(dialog, "Record")
    expect(room).to_contain_text("3 × kobold hp 1 · trait big · secret")
    press(room, "Change wet")
    dialog.get_by_label("Note").fill("dry")
    press(dialog, "Record")
    expect(room).to_contain_text("dry")
    press(room, "Remove dark")
    expect(room).not_to_contain_text("dark")
    assert state().rooms["Troll"].notes == ("dry",)

    page.locator("#found button").first.click()
    assert "troll --monster" in dialog.locator("[data-job-unasked]").get_attribute("data-job-unasked")
    press(dialog, "Meet now")
    expect(dialog).to_be_hidden()
    assert [one.name for one in state().everyone][2:] == ["troll"] and not state().rooms["Troll"].met


@only_in_proofs
def test_an_entry_of_ones_own_is_changed_and_removed(duel, screen):
    page, state = screen.gm("/prep?words=hag", "phone"), screen.served.site.app.state
    drop_file(page, "mine.txt", "Bog hag\nAC 5, HD 3,\nAtt 2 x claw (1d4)")
    dialog, entry = page.get_by_role("dialog"), page.locator("#found button", has_text="Bog hag")
    entry.click()
    dialog.get_by_text("Change it, or remove it").click()
    expect(dialog.get_by_label("Text")).to_have_value(state().book[0].text)
    dialog.get_by_label("Text").fill("AC 2, HD 3,\nAtt 1 x bite (1d8)")
    assert_accessible(page)
    press(dialog, "Save the change")
    expect(entry).to_contain_text("AC 2")
    entry.click()
    dialog.get_by_text("Change it, or remove it").click()
    press(dialog, "Remove it from the book")
    expect(entry).to_have_count(0)
    assert state().book == ()
