"""Chooses which powers a simulated monster uses, and on whom."""

from collections.abc import Iterator, Sequence
from random import Random

from analytics.balance import abilities
from analytics.balance.arming import ANY_ATTACK
from ledger.core.blow import arm_for, routine
from ledger.core.daily_uses import daily_uses_left
from ledger.core.hostility import harms
from ledger.core.phrases.effects import powers_of
from ledger.game.attack.attack import Attack
from ledger.game.effects import reach
from ledger.game.effects.applying import bearing
from ledger.game.powers import UsePower
from ledger.model.combatant import Combatant
from ledger.model.effects import Power
from ledger.model.state import State

CAUGHT_IN_A_BLAST = 3
"""There is no map, so a power that does damage reaches this many, and any other reaches one."""


def is_harmful(power: Power) -> bool:
    """Return True if the power hurts or disables. A charm does not count, since only the GM can play its victim."""
    if (effect := power.effect) is None:
        return False
    disables = effect.condition is not None and abilities.share_taken(effect.condition) > 0
    return harms(effect) or effect.kills or effect.drain > 0 or effect.routs or disables


def can_harm(power: Power, by: Combatant, foe: Combatant) -> bool:
    """Return True if the power could hurt or disable this foe, who is not already under its condition."""
    if not (power.effect and is_harmful(power)) or reach.why_spared(power.effect, foe, by):
        return False
    mark = power.effect.condition
    return bool(power.effect.damage) or not (mark and bearing(foe, mark.label))


def ready(state: State, one: Combatant, foes: Sequence[Combatant]) -> Iterator[tuple[Power, list[Combatant]]]:
    """Yield each harmful power that has uses left, with the foes whom it can harm."""
    for power in used(one):
        if daily_uses_left(state, one, power) != 0 and (
            open_to_it := [foe for foe in foes if can_harm(power, one, foe)]
        ):
            yield power, open_to_it


def choose(
    state: State, one: Combatant, foes: Sequence[Combatant], round_: int, chance: Random | None
) -> UsePower | None:
    """Return the power to use this round, or None to attack instead. With no `chance`, it goes to the first foes.

    A power with no daily limit is used only every other round, or its user would never strike.
    """
    for power, open_to_it in ready(state, one, foes):
        if power.a_day is not None or round_ % 2:
            if chance:
                chance.shuffle(open_to_it)
            most = CAUGHT_IN_A_BLAST if power.effect and power.effect.damage else 1
            return UsePower(one.id, power.name, tuple(foe.id for foe in open_to_it[:most]))
    return None


def used(one: Combatant) -> list[Power]:
    """Return the powers that the simulator uses in place of attacks."""
    return [power for power in one.sheet.powers if is_harmful(power) and not abilities.works_by_itself(power, one)]


def not_played(one: Combatant, routines: Sequence[Attack] = (ANY_ATTACK,)) -> Iterator[str]:
    """Yield the names of the powers that are left out when only those routines are used.

    They are left to the GM, come with another routine, charm, or harm nobody.
    """
    means = (each for attack in routines for each in routine(one, attack))
    with_blows = [power for each in means for power in arm_for(one, each).powers if power.effect and not charms(power)]
    for power in powers_of(one.sheet):
        if power not in (*with_blows, *filter(is_harmful, one.sheet.powers)):
            yield f"charm by {power.name}" if charms(power) and "charm" not in power.name else power.name
        elif power.reminder:
            yield f"part of {power.name}"


def charms(power: Power) -> bool:
    return bool(power.effect and power.effect.condition and power.effect.condition.charmed)
