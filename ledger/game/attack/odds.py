"""The chances of an attack or a power, before it is made."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.blow import Blow, Rolls, arm_for, first_blow
from ledger.core.games import ruleset_of
from ledger.core.ruleset import Odds
from ledger.game.attack.choosing import as_it_hit
from ledger.game.effects import reach
from ledger.game.powers import UsePower, power_of
from ledger.kernel.refusal import Refusal
from ledger.model.attack import AttackDetails
from ledger.model.combatant import Combatant
from ledger.model.effects import Power
from ledger.model.standing import Change, Rule
from ledger.model.state import State
from ledger.standing.bearing import bears_any, borne_at, circumstances_in
from ledger.standing.chances import ONLY_ON_A_HIT, chance_of
from ledger.standing.facts import first_that_fails
from ledger.standing.forecast import about_a_blow, blows_of, foreseen, on_the_damage_taken, sure_changes
from ledger.standing.shapes import shape_of
from ledger.standing.situation import AS_ATTACKER, AS_TARGET, NO_ROLLS
from ledger.standing.uses import is_used_up


class PowerOdds(NamedTuple):
    """The chance that a power works on one target."""

    user: Combatant
    target: Combatant
    power: Power
    chance: Fraction | str | None
    """This is the chance of its full effect, or the reason why it can have none, or None if it is left to the GM."""


def odds(
    state: State,
    command: AttackDetails,
    hit_made: bool = False,
    given: tuple[str, ...] = (),
    chosen: tuple[str, ...] = (),
) -> Odds:
    """Return the chances of an attack's first blow. With `hit_made`, the blow is taken to have hit.

    `given` are the circumstances, and `chosen` the rules that their bearers would use.
    """
    ruleset, blow = ruleset_of(state.rules), first_blow(state, command)
    if not hit_made and (against := ruleset.against_blow(blow)):
        raise Refusal(against.cause, against.hint)
    rolls = Rolls()
    if hit_made and state.pending:
        blow = as_it_hit(state, blow, state.pending)
        given = state.pending.carried.given if state.pending.carried else ()
        rolls = Rolls(state.pending.natural, hit=True)
    else:
        means = blows_of(state, blow.attacker, command, [blow.target], given)
        blow = replace(blow, arm=arm_for(blow.attacker, means[0])) if means else blow
        blow = foreseen(state, blow, given, chosen)
    ward = ruleset.turns_aside(blow)
    powers = tuple(
        (power.name, ward or reach.chance(state, power.effect, blow.target, blow.attacker))
        for power in blow.arm.powers
        if power.effect
    )
    found = ruleset.odds(blow, on_any_hit(state, blow, given, chosen, rolls), hit_made)
    rules = () if hit_made else tuple(_rules_in_play(state, found, given, is_warded=bool(ward)))
    return found._replace(turned_aside=ward, powers=powers, rules=rules, taken=on_the_damage_taken(state, blow, given))


def on_any_hit(
    state: State, blow: Blow, given: tuple[str, ...] = (), chosen: tuple[str, ...] = (), rolls: Rolls = NO_ROLLS
) -> tuple[Change, ...]:
    """Return the changes that the attacker's rules are sure to make if the blow hits."""
    if not bears_any(state, given, blow.attacker):
        return ()
    return sure_changes(about_a_blow(state, "hit", blow, given, rolls), chosen)


def circumstances_that_matter(state: State, blow: Blow) -> list[str]:
    """Return the circumstances that a rule would ask about in this blow, and that do not hold already."""
    found = []
    for moment in (*AS_ATTACKER, *AS_TARGET):
        now = about_a_blow(state, moment, blow)
        for borne in borne_at(state.rules, now.bearer, moment, blow):
            asked = circumstances_in(borne.rule)
            others = tuple(fact for fact in shape_of(borne.rule).settled if not circumstances_in(fact))
            if asked and first_that_fails(others, now) is None and not is_used_up(state, now.bearer, borne):
                found += [name for name in asked if name not in (*state.circumstances, *now.bearer.circumstances)]
    return [*dict.fromkeys(found)]


def _rules_in_play(
    state: State, found: Odds, given: tuple[str, ...], is_warded: bool
) -> Iterator[tuple[str, Rule, Fraction]]:
    """Yield each named rule that could fire on the blow, with its chance. A fall is too far off to be counted."""
    if not state.rules.standing:
        return
    blow, check = found.blow, ruleset_of(state.rules).attack_check(found.blow)
    for moment in ("attack", "attacked", *(() if is_warded else ONLY_ON_A_HIT), "blow over", "blow taken"):
        now = replace(about_a_blow(state, moment, blow, given), attack=check, plan=found.damage)
        if check is None and moment not in ("attack", "attacked"):
            now = replace(now, rolls=Rolls(hit=True))
        for borne in borne_at(state.rules, now.bearer, moment, blow):
            if (
                borne.mark
                or first_that_fails(shape_of(borne.rule).settled, now)
                or is_used_up(state, now.bearer, borne)
            ):
                continue
            chance = chance_of(borne.rule, now, before_the_roll=True)
            if check is None and moment in ONLY_ON_A_HIT:
                chance *= found.hit
            if chance:
                yield borne.name, borne.rule, chance


def power_odds(state: State, command: UsePower) -> PowerOdds:
    """Return the chance that a power works on the first of its targets."""
    user, target = state.on_stage[command.who], state.on_stage[command.targets[0]]
    power = power_of(user, command.power)
    chance = reach.chance(state, power.effect, target, user) if power.effect else None
    return PowerOdds(user, target, power, chance)
