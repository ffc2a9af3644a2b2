"""The chances of an attack or a power, before it is made."""

from fractions import Fraction
from typing import NamedTuple

from ledger.core.blow import first_blow
from ledger.core.games import ruleset_of
from ledger.core.ruleset import Odds
from ledger.game.effects import reach
from ledger.game.powers import UsePower, power_of
from ledger.kernel.refusal import Refusal
from ledger.model.attack import AttackDetails
from ledger.model.combatant import Combatant
from ledger.model.effects import Power
from ledger.model.state import State


class PowerOdds(NamedTuple):
    """The chance that a power works on one target."""

    user: Combatant
    target: Combatant
    power: Power
    chance: Fraction | str | None
    """This is the chance of its full effect, or the reason why it can have none, or None if it is left to the GM."""


def odds(state: State, command: AttackDetails, hit_made: bool = False) -> Odds:
    """Return the chances of an attack's first blow. With `hit_made`, the blow is taken to have hit."""
    ruleset, blow = ruleset_of(state.rules), first_blow(state, command)
    if not hit_made and (against := ruleset.against_blow(blow)):
        raise Refusal(against.cause, against.hint)
    ward = ruleset.turns_aside(blow)
    powers = tuple(
        (power.name, ward or reach.chance(state.rules, power.effect, blow.target, blow.attacker))
        for power in blow.arm.powers
        if power.effect
    )
    return ruleset.odds(blow, hit_made)._replace(turned_aside=ward, powers=powers)


def power_odds(state: State, command: UsePower) -> PowerOdds:
    """Return the chance that a power works on the first of its targets."""
    user, target = state.on_stage[command.who], state.on_stage[command.targets[0]]
    power = power_of(user, command.power)
    chance = reach.chance(state.rules, power.effect, target, user) if power.effect else None
    return PowerOdds(user, target, power, chance)
