"""Lists every setting with the rule that it belongs to. They come from the rulebook's fields, so none is missed."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.core import presets
from ledger.core.games import ruleset_of
from ledger.core.phrases import rule_texts
from ledger.core.phrases.rule_texts import RuleText
from ledger.core.phrases.rules_in_force import fixed_rules, settings_of, spoken
from ledger.model.rulebook import Rulebook
from ledger.readers.settings.shapes import choices_of_settings, figure_names

_OFF = "off"


class RuleSetting(NamedTuple):
    """One setting, with its value in words."""

    name: str
    value: str
    usual: str
    """The preset's value."""
    choices: tuple[str, ...] = ()
    """The values that it can take. It is empty for a number or dice."""


class ListedRule(NamedTuple):
    """A rule, with the settings that belong to it."""

    key: str
    title: str
    settings: list[RuleSetting]
    text: RuleText | None
    """The rule's description, or None if each choice has its own."""
    by_choice: dict[str, RuleText | None]
    """The description of each choice. The choice that turns the rule off has None."""

    @property
    def is_off(self) -> bool:
        return any(each.value == _OFF for each in self.settings)


def rules_by_heading(rules: Rulebook) -> dict[str, list[ListedRule]]:
    usual = presets.preset(rules.preset)
    now, before = presets.tables_of(rules), presets.tables_of(usual)
    figures = [RuleSetting(name, str(getattr(now, name)), str(getattr(before, name))) for name in figure_names()]
    fixed = [ListedRule(name, _title(name), [], text, {}) for name, text in fixed_rules(rules)]
    return {
        "Combat": [*_grouped(rules, [*_settings(rules, usual)]), *fixed],
        "Exploring and experience": _grouped(rules, figures),
    }


def _settings(rules: Rulebook, usual: Rulebook) -> Iterator[RuleSetting]:
    for name, value in settings_of(rules).items():
        yield RuleSetting(name, spoken(value), spoken(settings_of(usual)[name]), choices_of_settings()[name])


def _grouped(rules: Rulebook, settings: list[RuleSetting]) -> list[ListedRule]:
    """Group the settings into rules. A number goes with the rule whose sentence mentions it."""
    groups: dict[str, list[RuleSetting]] = {}
    for each in settings:
        groups.setdefault(each.name if each.choices else rule_texts.key_giving(each.name), []).append(each)
    return [_rule(rules, key, group) for key, group in groups.items()]


def _rule(rules: Rulebook, key: str, settings: list[RuleSetting]) -> ListedRule:
    first = settings[0]
    if {*first.choices} <= {"on", _OFF}:
        return ListedRule(key, _title(key), settings, rule_texts.rule(key, rules), {})

    def text_if(choice: str) -> RuleText:
        chosen = ruleset_of(rules).with_setting(key, choice)
        return rule_texts.rule(own if rule_texts.is_known(own := f"{key}={choice}") else key, chosen)

    return ListedRule(
        key, _title(key), settings, None, {each: None if each == _OFF else text_if(each) for each in first.choices}
    )


def _title(key: str) -> str:
    return key.replace("_", " ")
