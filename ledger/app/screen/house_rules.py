"""The rules as a page shows them, with the lines that change them."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.core import presets
from ledger.core.games import is_same_game
from ledger.core.patches import Patch
from ledger.core.phrases import rule_texts
from ledger.core.phrases.rules_in_force import changes_in_words, settings_of
from ledger.model.rulebook import Rulebook
from ledger.queries.rule_library import LibraryRule, library_rules
from ledger.queries.settings import ListedRule, rules_by_heading
from ledger.queries.weapons import weapons_table
from ledger.readers.files import rule_files
from ledger.readers.settings import rule_changes
from ledger.readers.words.matching import pick_word
from ledger.readers.words.splitting import line_of
from ledger.standing import wording
from ledger.text.tables import Table

SET = "rules set"
LOAD = "rules load"


class AddedRule(NamedTuple):
    """A standing rule that is in force."""

    name: str
    text: rule_texts.RuleText
    about: str
    remove: str
    try_without: str


class HouseRules(NamedTuple):
    """Everything that the Rules page shows."""

    preset: str
    changes: str
    presets: dict[str, rule_texts.RuleText]
    """The presets that this campaign can change to."""
    rules: dict[str, list[ListedRule]]
    settings_of_a_fight: set[str]
    """The settings that are worth trying on past fights."""
    weapons: Table
    added: list[AddedRule]
    library: list[tuple[LibraryRule, str]]
    """Each rule that this game can play and does not yet, with the line that adds it."""


def presets_in_words() -> dict[str, rule_texts.RuleText]:
    """Return a description of each preset, the default one first."""
    names = sorted(presets.names(), key=lambda name: name != presets.DEFAULT)
    return {name: rule_texts.rule(f"preset={name}", presets.preset(name)) for name in names}


def house_rules(rules: Rulebook) -> HouseRules:
    return HouseRules(
        rules.preset,
        changes_in_words(rule_changes.house_rules(rules)),
        {name: text for name, text in presets_in_words().items() if is_same_game(presets.preset(name), rules)},
        rules_by_heading(rules),
        set(settings_of(rules)),
        weapons_table(rules),
        [
            AddedRule(
                name,
                text,
                rules.standing[name].about,
                line_of(["rules", "remove", "--", name]),
                line_of(["try", "--without", name]),
            )
            for name, text in wording.as_rule_texts(rules)
        ],
        [(each, f"rules add {each.name}") for each in library_rules(rules) if each.playable and not each.in_force],
    )


def line_to_load(preset: str) -> str:
    return line_of([*LOAD.split(), pick_word(preset, presets.names(), "preset")])


def each_change(rules: Rulebook) -> list[str]:
    """Describe every way in which the rules differ from their preset, leaving none out."""
    return [changes_in_words(each) for each in _one_by_one(rule_changes.house_rules(rules))]


def _one_by_one(changes: Patch, depth: int = 2) -> Iterator[Patch]:
    """Yield a patch for each setting, added rule and row of a table that the changes touch."""
    for key, change in changes.items():
        if depth > 1 and isinstance(change, dict):
            yield from ({key: each} for each in _one_by_one(change, depth - 1))
        else:
            yield {key: change}


def as_a_file(rules: Rulebook, whole: bool) -> str:
    """Return the rules as TOML: all of them if `whole`, and otherwise only what differs from the preset."""
    return rule_files.export(rules, whole)
