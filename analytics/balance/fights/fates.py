"""Says what has become of someone when a simulated fight ends."""

from typing import Literal, TypeAlias

from ledger.model.combatant import Combatant
from ledger.model.standing import Condition, PutMark, nodes_in
from ledger.model.state import State

ROUND_LIMIT = 200

LooseEnd: TypeAlias = Literal["doomed", "rising", "helpless"]


def is_doomed(one: Combatant) -> bool:
    """Return True if they live, but will die when a mark runs out."""
    return not one.dead and any(mark.fatal for mark, _ in one.conditions)


def may_turn_fatal(mark: Condition) -> bool:
    """Return True for a mark such as a sea snake's venom, whose ending may bring another that kills."""
    steps = nodes_in(rule.steps for rule in mark.rules if rule.when == "mark ends")
    return any(isinstance(step, PutMark) and step.condition.fatal for step in steps)


def outlasts_the_fight(state: State, ends: int | None) -> bool:
    return ends is None or ends > state.clock + ROUND_LIMIT


def is_down(end: State, one: Combatant, has_won: bool) -> bool:
    """Return True if they are dead, doomed or out of the fight. Short of a win, so are those who can strike no more."""
    if not one.fighting or is_doomed(one):
        return True
    return not has_won and any(mark.stops_blows and outlasts_the_fight(end, ends) for mark, ends in one.conditions)


def kind_or_name(one: Combatant) -> str:
    return one.sheet.kind or one.name


def loose_end(one: Combatant, at_the_start: Combatant) -> LooseEnd | None:
    """Return the way in which a power has left this combatant's fate unsettled as the fight ends, if it has."""
    if is_doomed(one):
        return "doomed"
    if one.sheet.regeneration and not (one.hp or one.fighting or one.dead):
        return "rising"
    if one.dead:
        return None
    if any(mark.helpless or mark.cannot_act for mark, _ in set(one.conditions) - set(at_the_start.conditions)):
        return "helpless"
    return None
