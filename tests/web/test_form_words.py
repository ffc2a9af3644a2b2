"""Tests that forms, refusals and hints reach the screen in a GM's words."""

import ast
import html
import re

import pytest
from playwright.sync_api import expect

from ledger.grammar.index import ENTRIES
from ledger.grammar.plain_words import cause_for_the_screen, for_the_screen
from tests.support.gm import ROOT
from tests.support.screen import press

COMMANDS = [name for entry in ENTRIES.values() for name in entry.declared]
FOR_TYPISTS = re.compile(r"`|--[a-z]|\w\|\w|\b(?:N|NAMES?|WEAPON|AMOUNT|TARGETS|ITEM|SPELL|FILE|KEY|VALUE|MV)\b|Befall")


@pytest.mark.parametrize("rules", ["house", "olde"])
def test_no_form_of_any_command_has_a_flag_or_a_placeholder(gm, served, rules):
    gm(f"init --rules {rules}")
    gm("add Ann --hp 5" + (" --brawn 8 --finesse 6" if rules == "olde" else " --class cleric --level 3"))
    found = []
    for command in COMMANDS:
        page = served.gm.get("/form", params={"start": command})
        assert page.is_success, command
        text = html.unescape(re.sub(r"<output.*?</output>|<[^>]*>", "\n", page.text, flags=re.DOTALL))
        found += [(command, line) for line in text.splitlines() if FOR_TYPISTS.search(line)]
    assert found == []


def _as_text(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(each.value if isinstance(each, ast.Constant) else "Ann" for each in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def test_no_hint_or_note_of_the_rules_keeps_a_flag_or_a_placeholder():
    files = [file for folder in ("game", "core", "rulesets") for file in (ROOT / "ledger" / folder).rglob("*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    calls = (node for node in nodes if isinstance(node, ast.Call))
    said = [call for call in calls if re.search(r"(Refusal|\.note|\.forbid|notes\.append)$", ast.unparse(call.func))]
    texts = [text for call in said for each in call.args if (text := _as_text(each))]
    assert len(texts) > 200
    assert [shown for text in texts if FOR_TYPISTS.search(shown := for_the_screen(text))] == []


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("`rest` restores them. To overrule this, add --force.", "“Rest” restores them."),
        ("Draw another with: wield Brom WEAPON.", "Draw another with “Wield”."),
        ("To bring back the dead: set NAME hp=1", "To bring back the dead, use “Edit”."),
        ("Type: rest 1 day --town", "Use “Rest › Town”."),
        ("For treasure add --gp N, and for the rest --xp N.", "For treasure add “Gold”, and for the rest “XP”."),
        ("`status` shows who is.", "The Table page shows who is."),
        ("For example: hurt brom 4   (--help tells more)", ""),
        ("Backed up to /home/ann/Affray/backups/monday.affray", "Backed up to monday.affray"),
        ("Use `restore`.", "Use “affray restore” (in a terminal)."),
        ("D'Arcy's sword is 'Biter'.", "D'Arcy's sword is 'Biter'."),
        ("Ann: turn 2 of 6, at 3/4 speed.", "Ann: turn 2 of 6, at 3/4 speed."),
    ],
)
def test_a_hint_names_buttons_and_boxes(typed, shown):
    assert for_the_screen(typed) == shown


def test_a_cause_keeps_what_the_gm_typed():
    assert cause_for_the_screen('Nobody here is called "--force. NAME".') == 'Nobody here is called "--force. NAME".'
    assert cause_for_the_screen("Missing argument 'NAMES'.") == "Missing argument “Who”."


def test_a_button_is_answered_in_plain_words_and_a_typed_line_in_its_own(gm, screen):
    gm.play("init\nadd Ann --class fighter --hp 5")
    page = screen.gm("/party")
    press(page, "Award XP…")
    expect(page.locator("#dialog-title")).to_have_text("Award XP")
    press(page.get_by_role("dialog"), "Record")
    expect(page.locator(".refusal")).to_contain_text("For treasure add “Gold”")
    page.keyboard.press("Escape")
    page.get_by_label("Command line").fill("award")
    page.keyboard.press("Enter")
    expect(page.locator(".refusal")).to_contain_text("For treasure add --gp N")
