"""Counts the uses of rules that have a limit."""

from ledger.model.combatant import Combatant
from ledger.model.standing import Period, RuleUse
from ledger.model.state import State
from ledger.standing.bearing import Borne


def use_now(state: State, name: str, per: Period) -> RuleUse:
    return RuleUse(name, per, {"fight": state.fight.number, "session": state.session.number}.get(per, state.clock))


def still_counted(state: State, one: Combatant) -> tuple[RuleUse, ...]:
    """Return the uses that still count against someone. A day's use comes back a day later, or after a night's rest."""
    yesterday = state.clock - state.rounds_in_a_day
    return tuple(
        use
        for use in one.rule_uses
        if (use.at > yesterday if use.per == "day" else use == use_now(state, use.rule, use.per))
    )


def is_used_up(state: State, one: Combatant, borne: Borne) -> bool:
    """Return True if the rule has a limit, and they have reached it. All its parts share their uses."""
    limit = borne.rule.limit
    if limit is None or not one.rule_uses:
        return False
    return sum((use.rule, use.per) == (borne.name, limit.per) for use in still_counted(state, one)) >= limit.times
