"""Converts lengths of time to rounds."""

from ledger.core.calendar import MINUTES_IN_A_TURN
from ledger.core.decision import Decision
from ledger.dice.notation import parse
from ledger.model import limits
from ledger.model.effects import Span
from ledger.model.rulebook import TURNS_IN_A_DAY, Rulebook
from ledger.model.standing import Unit

_MINUTES = {"minutes": 1, "turns": MINUTES_IN_A_TURN, "hours": 60, "days": MINUTES_IN_A_TURN * TURNS_IN_A_DAY}


def rounds_in_a(rules: Rulebook, unit: Unit, amount: int = 1) -> int:
    """Return the number of rounds in `amount` of a unit, which is at least 1."""
    if unit == "rounds":
        return amount
    return max(1, amount * _MINUTES[unit] * rules.base.rounds_per_turn // _MINUTES["turns"])


def rounds_in(decision: Decision, span: Span) -> int:
    """Return the number of rounds in a span, rolling any dice in it."""
    amount = decision.amount("duration", parse(span.amount))
    limits.at_most(limits.WAIT, amount, span.unit)
    rounds = rounds_in_a(decision.state.rules, span.unit, max(1, amount))
    return rounds + rounds_in(decision, span.plus) if span.plus else rounds
