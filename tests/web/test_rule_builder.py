"""Adopting, building and playing standing rules on the screen."""

import pytest
from playwright.sync_api import expect

from ledger.app.screen.rule_builder import draft, rows
from ledger.app.screen.rule_builder.choices import Choices
from ledger.readers.rules import library, sections
from ledger.standing.step_words import MOMENTS
from tests.support.screen import assert_accessible, assert_fits, press
from tests.support.sizes import only_in_proofs, sized
from tests.support.table import Table
from tests.support.tapping import chip


@pytest.mark.parametrize("name", sized(library.names()[::4], library.names()))
def test_a_rule_that_is_opened_and_left_alone_stays_the_same(name):
    table = Table("house", "damage=variable", given=f"rules add {name}")
    opened = draft.draft(table.state, draft.choices_for(table.state, name))
    assert opened.example
    before = table.state.rules.standing[name].parts
    table.do(opened.line)
    after = table.state.rules.standing[name].parts
    assert [(each.when, each.facts, each.steps, each.may, each.limit) for each in after] == [
        (each.when, each.facts, each.steps, each.may, each.limit) for each in before
    ]


@pytest.mark.parametrize("when", MOMENTS)
def test_every_choice_in_the_lists_makes_a_rule(when):
    state = Table("house").state
    choices, refused = Choices(sections.names_for(state.rules, ()), when), []
    # In a small run, each moment takes another part of the lists.
    step = sized(len(MOMENTS), 1)
    start = [*MOMENTS].index(when) % step
    for form, path in ((rows.FACT, "0.if.0"), (rows.STEP, "0.then.1")):
        first = rows.first_field(form, path, choices)
        for choice in first.choices[start:-1:step]:
            chosen = {"0.when": when, "0.then.0/1step": "roll on a table", first.name: choice.label}
            blanks = rows.filled(form, path, chosen, choices).fields
            chosen |= {each.name: "pluck" for each in blanks if not each.value}
            if (lacking := draft.checked(state, chosen).lacking) != "Give it a name.":
                refused.append(f"{choice.label}: {lacking}")
    assert not refused, " | ".join(refused)


@only_in_proofs
def test_a_rule_is_adopted_from_the_library_and_removed(gm, screen):
    gm("init")
    page = screen.gm("/rules")
    page.get_by_text("The library").click()
    press(page.locator("#library-cleave"), "Add")
    expect(page.locator("#added-cleave")).to_contain_text("they attack again")
    expect(page.locator("#library-cleave")).to_have_count(0)
    assert_accessible(page)
    press(page.locator("#added-cleave"), "Remove")
    expect(page.locator("#added-cleave")).to_have_count(0)
    assert gm.json("rules library cleave")["in_force"] is False


def test_a_rule_is_built_from_lists_read_back_and_changed(gm, screen):
    gm("init --rules bx")
    page = screen.gm("/rules")
    press(page, "Write a rule…")
    read_back = page.locator("#read-back")
    page.get_by_label("Add a condition…").select_option("attack die")
    page.get_by_label("comparison").select_option("is at least")
    expect(page.get_by_label("A number, dice or level")).to_have_count(1)
    page.get_by_label("Add what happens…").select_option("double damage")
    expect(read_back).to_contain_text("is at least 1")
    page.get_by_label("A number, dice or level").fill("19")
    expect(read_back).to_contain_text("if the attack die is at least 19: double damage")
    expect(page.locator("#example")).to_contain_text("Hero hits raider1")
    expect(page.get_by_role("button", name="Add the rule")).to_be_disabled()
    page.get_by_label("Name", exact=True).fill("<b>Mighty")
    expect(page.locator("#example")).to_contain_text("by <b>mighty")
    assert_accessible(page)
    press(page, "Add the rule")
    expect(page.locator("#added")).to_contain_text("at least 19: double damage")

    page.set_viewport_size({"width": 360, "height": 700})
    press(page.locator("#added"), "Change…")
    expect(page.get_by_label("A number, dice or level")).to_have_value("19")
    page.get_by_label("What happens", exact=True).select_option("triple damage")
    expect(read_back).to_contain_text("triple damage")
    assert_fits(page)
    press(page, "Take out: natural at least 19")
    expect(read_back).not_to_contain_text("attack die")
    press(page, "Change the rule")
    expect(page.locator("#added")).to_contain_text("still to be rolled: triple damage")
    gm.play("add Ann --hp 20\nadd Bob --hp 20 --side party\nattack Ann Bob 12 2")
    assert gm.status("Bob")["hp"] == 14


def test_the_table_offers_a_circumstance_that_matters_and_asks_a_rules_question(gm, screen):
    cast = "add Ann --class fighter --hp 9 --wield sword --offhand shield\nadd Bob --hp 9 --wield spear --offhand torch"
    gm.play(f"init --rules bx\nrules add shields\nrules add spear\nrules add firing\n{cast}")
    page = screen.gm()
    page.locator("#board .card", has_text="Bob").click()
    expect(page.locator("#picks-If button")).to_have_text(["braced", "from behind", "retreating", "subduing"])
    chip(page, "If", "braced")
    page.locator("#board .card", has_text="Ann").click()
    for asked, said in (("d20", "19"), ("d6", "3")):
        expect(page.locator("#question h2")).to_contain_text(asked)
        page.keyboard.type(f"{said}\n")
    expect(page.locator("#question h2")).to_contain_text("Ann: use shields-shall-be-splintered against 6 damage")
    press(page.locator("#question"), "Yes")
    expect(page.locator("#recent")).to_contain_text("BROKEN: Ann's shield")
    assert gm.status("Ann")["hp"] == 9
