"""Counts the uses of a power that has so many a day."""

from ledger.model.combatant import Combatant
from ledger.model.effects import Power
from ledger.model.state import State


def daily_uses_left(state: State, one: Combatant, power: Power) -> int | None:
    """Return how many more times the power can be used today, or None if there is no limit."""
    if power.a_day is None:
        return None
    yesterday = state.clock - state.rounds_in_a_day
    return max(0, power.a_day - sum(name == power.name and when > yesterday for name, when in one.uses))
