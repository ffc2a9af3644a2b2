"""Finds the ruleset for a rulebook."""

from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import Any

from ledger.core.ruleset import Ruleset
from ledger.model.rulebook import D20Rules, OldeRules, Rulebook

_RULESETS = {
    D20Rules: "ledger.rulesets.d20.ruleset:D20Ruleset",
    OldeRules: "ledger.rulesets.olde.ruleset:OldeRuleset",
}
"""They are named and not imported, since they are built on the features, which are built on this package."""


def ruleset_of(rules: Rulebook) -> Ruleset:
    """Return the ruleset that plays by this rulebook."""
    return _ruleset_class(type(rules))(rules)


@cache
def _ruleset_class(kind: Any) -> Callable[[Rulebook], Ruleset]:
    found: Callable[[Rulebook], Ruleset] = resolve_name(_RULESETS[kind])
    return found


def is_same_game(one: Rulebook, other: Rulebook) -> bool:
    """Return True if a campaign can change from one of these rulebooks to the other."""
    return type(one) is type(other)
