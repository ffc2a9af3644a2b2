"""Runs what `balance` was asked for: the field under one rulebook, or under each value of a setting."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from analytics.balance.field import shop, situations, solving
from analytics.balance.field.findings import MARGIN, FieldFindings, findings
from analytics.balance.field.situations import Situation
from ledger.core.games import ruleset_of
from ledger.core.phrases.rules_in_force import changes_in_words
from ledger.kernel.progress import Watcher
from ledger.kernel.refusal import Refusal
from ledger.model.rulebook import Rulebook
from ledger.readers.settings.rule_changes import from_pairs, house_rules
from ledger.readers.words import values

MOST_VALUES = 8
_NO_BREAKAGE = "The field leaves random breakage out"


class Sweep(NamedTuple):
    """A setting, and the values that it is tried at."""

    key: str
    values: list[str]


class Study(NamedTuple):
    """Everything that one run of `balance` found."""

    rules: str
    """A description of the rules, before any sweep."""
    field: list[Situation]
    results: dict[str, FieldFindings]
    """The keys are the sweep's KEY=VALUE pairs. With no sweep, the only key is the empty string."""
    warnings: list[str]
    sweep: Sweep | None

    def document(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "margin": MARGIN,
            "field": [{"situation": each.name, "buyer": str(each.buyer), "foe": each.about} for each in self.field],
            "results": [{"sweep": name or None} | found.document() for name, found in self.results.items()],
            "warnings": self.warnings,
        }


def study(today: Rulebook, changes: Sequence[str], sweep: str | None, watch: Watcher) -> Study:
    """Solve the field under today's rules with those changes, and for each value of the sweep if there is one."""
    before = _solvable(today)
    rules, field = _solvable(from_pairs(before, changes)), situations.standard()
    swept = None if sweep is None else _read_sweep(sweep)
    books = _rulebooks(rules, swept) if swept else {"": rules}
    if not all(any(weapon.cost_gp for weapon in shop.on_sale(each).values()) for each in books.values()):
        raise Refusal("No melee weapon has a price.", "Give some, as in: rules set weapons.sword.cost_gp=10")
    solved = zip(books.items(), solving.solve([*books.values()], field, watch), strict=True)
    results = {name: findings(outcomes, shop.on_sale(book)) for (name, book), outcomes in solved}
    idle = [each for each in changes if _differ_only_in_breakage([before, _solvable(from_pairs(before, [each]))])]
    own = changes_in_words(house_rules(rules))
    warnings = [f"{_NO_BREAKAGE}, so {each} changes nothing here." for each in idle]
    return Study(f"{rules.preset}{f', with {own}' if own else ''}", field, results, warnings, swept)


def _solvable(rules: Rulebook) -> Rulebook:
    """Return the rules, or refuse them if their duels cannot be solved exactly."""
    if ruleset_of(rules).dice_explode():
        raise Refusal("`balance` is for the d20 games.", "For Dungeons of Olde, try `simulate`.")
    return rules


def _read_sweep(text: str) -> Sweep:
    key, listed = values.pair(text, "disarm_target=9,11,13")
    tried = [*dict.fromkeys(value.strip() for value in listed.split(",") if value.strip())]
    if not 2 <= len(tried) <= MOST_VALUES:
        raise Refusal(f"A sweep takes from 2 to {MOST_VALUES} values.", "List them so: --sweep disarm_target=9,11,13")
    return Sweep(key, tried)


def _rulebooks(rules: Rulebook, sweep: Sweep) -> dict[str, Rulebook]:
    """Return a rulebook for each value of the sweep, keyed by KEY=VALUE."""
    pairs = [f"{sweep.key}={value}" for value in sweep.values]
    books = {pair: _solvable(from_pairs(rules, [pair])) for pair in pairs}
    if _differ_only_in_breakage([*books.values()]):
        raise Refusal(f"{_NO_BREAKAGE}, so that sweep would show nothing.", "Try `calibrate`, or `duel --set`.")
    return books


def _differ_only_in_breakage(books: list[Rulebook]) -> bool:
    first, *others = books
    alike = all(situations.as_played(each) == situations.as_played(first) for each in others)
    return alike and any(each != first for each in others)
