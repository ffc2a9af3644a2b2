"""Applies house rules to a rulebook, and finds which ones a rulebook has."""

from collections.abc import Iterable
from typing import Any

from ledger.core import presets
from ledger.core.games import ruleset_of
from ledger.core.patches import Patch, as_json, difference, in_full, merged, patched
from ledger.kernel.refusal import Refusal
from ledger.model.rulebook import D20Rules, Rulebook, Settings
from ledger.model.words import normalize
from ledger.readers.settings.rule_checks import HouseRuleChecker
from ledger.readers.settings.shapes import figure_names, setting_names, shape_of
from ledger.readers.words import values
from ledger.readers.words.matching import pick_word
from ledger.readers.words.mistakes import HouseRuleMistake


def from_pairs(rules: Rulebook, pairs: Iterable[str]) -> Rulebook:
    """Return the rulebook with each KEY=VALUE applied.

    A key is a setting, or a dotted path into the tables, such as weapons.sword.damage.
    """
    tree: Patch = {}
    for text in pairs:
        key, value = values.pair(text, "disarm=off")
        path = key.split(".")
        if len(path) == 1:
            path = _path_of(rules, key)
        branch: Any = value
        for step in reversed(path):
            branch = {step: branch}
        tree = merged(tree, branch)
    return with_house_rules(rules, tree, typed=True)


def _path_of(rules: Rulebook, key: str) -> list[str]:
    """Return the full path for a key with no dots, which is a setting or a single figure in the tables."""
    figures = figure_names()
    name = pick_word(key, [*setting_names(), *figures], "setting")
    if name not in figures and not isinstance(rules, D20Rules):
        raise Refusal(f"The olde rules have no use for the setting {key}.", "Change a table: weapons.club.damage=1d8")
    return ["tables" if name in figures else "settings", name]


def with_house_rules(rules: Rulebook, tree: Patch, typed: bool = False) -> Rulebook:
    """Check a tree of changes, and return the rulebook with them applied.

    `typed` says that they come from a command line, where every value is text. A file's values have their own types.
    """
    careers = list(presets.own_tables(rules).classes)
    checker = HouseRuleChecker(typed, ruleset_of(rules).weapon_families(), careers)
    settings = next((branch for key, branch in tree.items() if normalize(key) == "settings"), None)
    if settings is not None and not isinstance(rules, D20Rules):
        raise HouseRuleMistake(
            ("settings",), "The olde rules have no use for settings.", "Change their tables instead."
        )
    if isinstance(rules, D20Rules) and isinstance(settings, dict):
        if normalize(str(settings.get("base"))) == "olde":
            raise HouseRuleMistake(
                ("settings", "base"), "A campaign cannot cross to Dungeons of Olde.", "Start a new one."
            )
        base = checker.value(shape_of(Settings), settings, as_json(rules.settings), ("settings",)).get("base")
        rules = _rebased(rules, base) if base else rules
    return patched(rules, checker.value(shape_of(type(rules)), tree, in_full(rules), ()))


def house_rules(rules: Rulebook) -> Patch:
    """Return what differs from the rulebook's preset, leaving out what only follows from a change of base game."""
    if not isinstance(rules, D20Rules):
        return difference(presets.preset(rules.preset), rules)
    patch, base = difference(presets.preset(rules.preset, rules.settings.base), rules), rules.settings.base
    usual_base = as_json(presets.preset(rules.preset))["settings"]["base"]
    return patch if base == usual_base else merged({"settings": {"base": base}}, patch)


def _rebased(rules: D20Rules, base: str) -> Rulebook:
    """Return the same preset and house rules on another base game."""
    return patched(presets.preset(rules.preset, base), merged(house_rules(rules), {"settings": {"base": base}}))
