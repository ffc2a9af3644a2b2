"""Which game a rulebook is for. No other rule asks."""

from ledger.model.refusal import Refusal
from ledger.model.rulebook import D20Rules, Rulebook
from ledger.rules.d20.ruleset import D20Ruleset
from ledger.rules.ruleset import Ruleset


def ruleset_of(rules: Rulebook) -> Ruleset:
    if isinstance(rules, D20Rules):
        return D20Ruleset(rules)
    from ledger.rules.olde.ruleset import OldeRuleset

    return OldeRuleset(rules)


def is_same_game(one: Rulebook, other: Rulebook) -> bool:
    """Return True if a campaign can change from one of these rulebooks to the other."""
    return type(one) is type(other)


def d20_only(rules: Rulebook, otherwise: Refusal) -> D20Rules:
    if not isinstance(rules, D20Rules):
        raise otherwise
    return rules
