"""Works out who can act, and whose turn it is. At the table the order is only advice, since the GM is in charge."""

from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple

from ledger.core.games import ruleset_of
from ledger.core.ruleset import Ruleset
from ledger.core.sides import are_opposed, rivals_of
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.state import State


class Turn(NamedTuple):
    """Someone who acts next, and whom they may attack."""

    who: Id
    targets: list[Id]


def order(state: State) -> list[list[Combatant]]:
    """Return the round's order as groups who act together, without the stunned, or any who have fallen or left."""
    steps = [[one for who in step if (one := state.on_stage.get(who)) and _is_ready(one)] for step in state.round.order]
    return [step for step in steps if step]


def yet_to_act(state: State) -> list[Combatant]:
    ruleset = ruleset_of(state.rules)
    return [one for step in order(state) for one in step if ruleset.is_yet_to_act(state, one)]


def owed_a_blow(state: State) -> list[Combatant]:
    """Return those who were felled in a tie, and have yet to strike the blow that it leaves them."""
    felled = (one for one in state.on_stage.values() if one.id in state.round.felled_by and not one.fighting)
    return [one for one in felled if can_strike(state, one) and not one.blows_stopped]


def can_strike(state: State, one: Combatant) -> bool:
    return _is_ready(one) or ruleset_of(state.rules).strikes_while_falling(state, one)


def _is_ready(one: Combatant) -> bool:
    return one.fighting and not (one.conditions and one.stunned)


def can_act(state: State, one: Combatant) -> bool:
    """Return True if they can cast a spell, or use a power or an item, without the GM overruling anything."""
    return can_strike(state, one) or is_fleeing(one)


def able_attackers(state: State, group: Collection[Combatant]) -> list[Combatant]:
    """Return those who strike when the group is told to attack, without the GM overruling anything.

    The routed attack only if nobody else in the group can, and none of the group is held back by a condition.
    """
    if able := [one for one in group if can_strike(state, one) and not one.blows_stopped]:
        return able
    if any(map(is_held_back, group)):
        return []
    return [one for one in group if is_fleeing(one)]


def attackers_due(state: State, group: Collection[Combatant]) -> list[Combatant]:
    """Return exactly those who strike if the group is told to attack now.

    Those who have acted or sit the round out are left out, unless that leaves nobody.
    """
    able, now = able_attackers(state, group), state.round
    if not now.number:
        return able
    ruleset = ruleset_of(state.rules)
    return [one for one in able if ruleset.is_yet_to_act(state, one) and one.id not in now.sitting_out] or able


def is_held_back(one: Combatant) -> bool:
    """Return True if they are on their feet, but a condition stops their blows."""
    return one.blows_stopped and not (one.fallen or one.helpless)


def is_fleeing(one: Combatant) -> bool:
    return one.standing == "routed" and not one.helpless


def has_acted(state: State, one: Combatant) -> bool:
    """Return True if a round is being played, and they have done all that they can in it."""
    return bool(state.round.number) and one.id in state.round.acted and not one.points


def first_against(state: State, one: Combatant) -> Iterator[Combatant]:
    """Yield the foes whom this combatant's pole weapon strikes before, whatever the initiative."""
    ruleset = ruleset_of(state.rules)
    foes = rivals_of(state, one) if _reach(ruleset, state, one) else ()
    return (foe for foe in foes if ruleset.outreaches(one, foe))


def alike_in_reach(state: State) -> list[list[Combatant]]:
    """Group the pole wielders who outreach the same foes, so that a rank of pikes need be judged only once."""
    ruleset, groups = ruleset_of(state.rules), dict[Hashable, list[Combatant]]()
    for one in state.on_stage.values():
        if reach := _reach(ruleset, state, one):
            groups.setdefault(reach, []).append(one)
    return list(groups.values())


def _reach(ruleset: Ruleset, state: State, one: Combatant) -> Hashable | None:
    return ruleset.reach(one) if one.fighting and one.id not in state.round.sitting_out else None


def next_step(state: State, passing: Collection[Id] = ()) -> list[Turn]:
    """Return the turns that come next, all at once. Pole weapons go ahead of those whom they outreach."""
    ruleset = ruleset_of(state.rules)
    waiting = {one.id: one for one in yet_to_act(state) if one.id not in passing}
    steps = ([waiting[who] for who in step if who in waiting] for step in state.round.order)
    step = next(filter(None, steps), [])
    sides = {one.side for one in step}
    poles = (one for one in waiting.values() if sides != {one.side} and ruleset.reach(one) is not None)
    early = [
        Turn(one.id, [foe.id for foe in step if are_opposed(one.side, foe.side) and ruleset.outreaches(one, foe)])
        for one in poles
    ]
    turns = [turn for turn in early if turn.targets]
    if turns:
        return turns
    foes = {side: [foe.id for foe in rivals_of(state, one)] for side, one in {one.side: one for one in step}.items()}
    return [Turn(one.id, foes[one.side]) for one in step]
