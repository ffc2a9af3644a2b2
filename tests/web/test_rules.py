"""Tests the Rules page."""

import re

import pytest
from playwright.sync_api import expect

from ledger.core import presets
from ledger.core.phrases.rules_in_force import settings_of
from ledger.queries.settings import rules_by_heading
from ledger.readers.settings.shapes import figure_names
from tests.support.screen import assert_accessible, assert_fits, drop_file, press
from tests.support.sizes import only_in_proofs


@pytest.mark.parametrize("preset", presets.names())
def test_every_setting_is_shown_once_with_a_sentence_and_an_author(preset):
    rules = presets.preset(preset)
    shown = [rule for group in rules_by_heading(rules).values() for rule in group]
    assert sorted(each.name for rule in shown for each in rule.settings) == sorted(
        [*settings_of(rules), *figure_names()]
    )
    for rule in shown:
        texts = [*filter(None, [rule.text, *rule.by_choice.values()])]
        assert texts, rule.key
        assert "unknown" not in {text.author for text in texts}, rule.key


@only_in_proofs
def test_settings_are_changed_downloaded_and_brought_back(gm, screen):
    gm("init")
    page, state = screen.gm("/rules"), screen.served.site.app.state
    disarm = page.locator("#rule-disarm")
    expect(disarm).to_contain_text("Oakes Spalding")
    disarm.get_by_role("textbox").fill("99")
    press(disarm, "Set disarm target")
    expect(disarm.locator(".refusal")).to_contain_text("40")
    expect(disarm.get_by_role("textbox")).to_have_value("99")
    disarm.get_by_role("textbox").fill("12")
    press(disarm, "Set disarm target")
    expect(disarm).to_contain_text("a d20 that reaches 12")
    press(disarm, "off")
    expect(disarm.get_by_role("button", pressed=True)).to_have_text("off")
    press(page.locator("#rule-damage"), "d6")
    expect(page.get_by_role("row", name=re.compile("^two-handed sword"))).to_contain_text("1d6")
    expect(page.locator("#changes")).to_contain_text("damage=d6")
    expect(disarm).to_contain_text("disarm target was 11")
    assert_accessible(page)

    ours = state().rules.settings
    assert (ours.disarm, ours.disarm_target, ours.damage) == (False, 12, "d6")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download your changes").click()
    last = screen.served.site.app.head().action
    press(page.locator("#presets"), "house")
    press(disarm, "off")
    press(page.locator("#presets"), "odd")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_count(3)
    expect(page.get_by_role("dialog")).to_contain_text("damage=d6")
    assert_accessible(page)
    assert screen.served.site.app.head().action == last
    press(page.get_by_role("dialog"), "Drop them")
    expect(page.locator("#changes")).to_contain_text("You play odd, unchanged")
    expect(disarm.get_by_role("textbox")).not_to_have_value("12")
    drop_file(page, download.value.suggested_filename, download.value.path().read_text(encoding="utf-8"))
    expect(page.locator("#changes")).to_contain_text("You play house, with")
    assert state().rules.settings == ours


@only_in_proofs
def test_on_a_phone_a_bad_file_changes_nothing(gm, screen):
    gm("init --rules olde")
    page = screen.gm("/rules", "phone", color_scheme="dark")
    expect(page.locator("#presets button")).to_have_text(["olde"])
    drop_file(page, "ours.toml", "this is no TOML")
    expect(page.locator(".drop .refusal")).to_contain_text("ours.toml")
    expect(page.locator("#changes")).to_contain_text("unchanged")
    assert_accessible(page)
    assert_fits(page)
