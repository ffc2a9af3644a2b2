"""Tells when a simulated fight can never end, since nobody can hurt anybody, and whom no weapon can hurt."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from analytics.balance import abilities, arming, powers
from analytics.balance.arming import ANY_ATTACK
from analytics.balance.fights.fates import outlasts_the_fight
from ledger.core.blow import Arm, Blow, arm_for, is_weapon, routine
from ledger.core.games import ruleset_of
from ledger.core.sides import rivals_of
from ledger.game.attack.attack import Attack
from ledger.model.combatant import Combatant
from ledger.model.standing import Condition
from ledger.model.state import State
from ledger.standing.forecast import foreseen

_ANY_DAMAGE = Attack((), (), damage="1")


def is_harmless(state: State) -> bool:
    """Return True if nobody can hurt anybody, and no timer is running that could change that in time."""
    cast = state.on_stage.values()
    timers = (ends for one in cast for mark, ends in one.conditions if not _is_only_a_light(mark))
    if any(one.wakes_at is not None for one in cast) or not all(outlasts_the_fight(state, ends) for ends in timers):
        return False
    return not any(_is_dangerous(state, one) for one in cast if one.fighting)


def is_proof_against(state: State, foe: Combatant, attackers: Sequence[Combatant]) -> bool:
    """Return True if the foe turns aside every blow of theirs, with any weapon that they carry."""
    ruleset = ruleset_of(state.rules)
    return all(
        ruleset.turns_aside(foreseen(state, Blow(one, foe, arm, ANY_ATTACK)))
        for one in attackers
        for arm in (*_own_arms(one), *_arms_to_take_up(state, one), *_in_the_off_hand(state, one))
    )


def _is_only_a_light(mark: Condition) -> bool:
    return mark.light and not mark.cannot_attack


def _is_dangerous(state: State, one: Combatant) -> bool:
    if any(powers.ready(state, one, rivals_of(state, one))) or abilities.actions(one):
        return True
    if any(abilities.harms_in(rule, one) for rule in abilities.at_close_quarters(one)):
        return True
    can_attack = not any(mark.cannot_attack for mark in one.marks)
    return can_attack and any(_can_harm(state, blow) for blow in _blows(state, one))


def _can_harm(state: State, blow: Blow) -> bool:
    # A touch with no damage of its own brings its power wherever damage would get through.
    potent = any(powers.can_harm(power, blow.attacker, blow.target) for power in blow.arm.powers)
    potent = potent or any(abilities.after_a_hit(state, blow))
    return ruleset_of(state.rules).can_hurt(replace(blow, command=_ANY_DAMAGE) if potent else blow)


def _blows(state: State, one: Combatant) -> Iterator[Blow]:
    """Yield each blow that they could strike at each foe, with any routine, and any weapon that they could take up."""
    arms = _own_arms(one) + (_arms_to_take_up(state, one) if one.hands.main is None else [])
    return (foreseen(state, Blow(one, foe, arm, ANY_ATTACK)) for foe in rivals_of(state, one) for arm in arms)


def _own_arms(one: Combatant) -> list[Arm]:
    return [arm_for(one, means) for attack in arming.routines(one) for means in routine(one, attack)]


def _arms_to_take_up(state: State, one: Combatant) -> list[Arm]:
    return [Arm(item.name, item) for item in (*arming.spares(state, one), *arming.lying(state, one))]


def _in_the_off_hand(state: State, one: Combatant) -> list[Arm]:
    item = one.hands.offhand
    return [Arm(item.name, item)] if item and is_weapon(state, item) else []
