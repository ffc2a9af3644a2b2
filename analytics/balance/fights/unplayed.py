"""Finds what monsters can do that a simulated fight leaves out, and whether that is too much to give a figure."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from analytics.balance import abilities, arming, house_rules, powers
from analytics.balance.best_play import magic
from analytics.balance.best_play.appraisal import average
from analytics.balance.fights.fates import kind_or_name
from analytics.balance.fights.matchups import Matchup
from ledger.core.blow import Arm, arm_for, routine
from ledger.core.phrases.effects import powers_of
from ledger.core.sides import are_opposed
from ledger.dice.notation import parse
from ledger.model.combatant import PARTY, Combatant
from ledger.model.standing import Ability, Deed, Rule, nodes_in
from ledger.model.state import State
from ledger.model.words import listed
from ledger.readers.book.spells import known_by
from ledger.standing.facts import first_that_fails
from ledger.standing.shapes import shape_of
from ledger.standing.situation import Situation

_SAMPLES = 8
"""An encounter is rolled this often to see what it may hold, since only some dragons have spells."""
_FEEBLE = 2
"""A routine that averages no more damage than this, when all of it hits, is not what a monster is feared for."""
_ORDINARY = 5
"""The same, for a monster whose hit dice have a star which nothing that is played accounts for."""
_A_WEAPON = "1d6"


class Unplayed(NamedTuple):
    """What a simulation leaves out."""

    things: list[str]
    """Each power, rule or spell, with whose it is."""
    main_threats: list[str]
    """Those for which a monster is chiefly feared. If there are any, no figure would be true."""
    circumstances: dict[str, list[str]]
    """For each kind of monster, those that its rules ask about, and that never hold."""
    reminders: dict[str, str]
    """Those of the things that are a whole remark, each with a sentence of its own to say so."""

    @property
    def why_no_figure(self) -> str | None:
        return (
            f"No figure, since a main threat is not played: {listed(self.main_threats)}." if self.main_threats else None
        )


def of(matchup: Matchup) -> Unplayed:
    """Return what is left out of a matchup's fights."""
    encounter = matchup.encounter
    starts = [encounter.rolled(Random(seed)) for seed in range(_SAMPLES)] if encounter else [matchup.state]
    things, threats, reminders = [], [], dict[str, str]()
    never, spells = dict[str, list[str]](), dict[str, list[str]]()
    for state in starts:
        for one in state.on_stage.values():
            if not one.dead:
                whose = kind_or_name(one)
                left_out = (*powers.not_played(one, arming.routines(one)), *_rules_left_out(state, one))
                things += [f"{name} ({whose})" for name in left_out]
                threats += [f"{name} ({whose})" for name in _main_threats(state, one)]
                reminders |= {
                    f"{_reminder(each)} ({whose})": f"Not played ({whose}, {each.name}): {each.about.rstrip('.')}."
                    for each in one.sheet.abilities
                    if each.about and _reminder(each) in left_out and each.is_a_reminder
                }
                never.setdefault(whose, []).extend(_never_holding(state, one))
                spells.setdefault(whose, []).extend(_spells_left_out(state, one))
    things += [f"{listed([*dict.fromkeys(names)], most=4)} ({whose})" for whose, names in spells.items() if names]
    circumstances = {whose: [*dict.fromkeys(names)] for whose, names in never.items() if names}
    return Unplayed([*dict.fromkeys(things)], [*dict.fromkeys(threats)], circumstances, reminders)


def _reminder(ability: Ability) -> str:
    return f"{ability.name}: {ability.about}" if ability.about else ability.name


def _spells_left_out(state: State, one: Combatant) -> list[str]:
    if one.sheet.class_name or not one.ready:
        return []
    return [each.name for each in known_by(state, one) if each.name in one.ready and not magic.is_played(each)]


def _rules_left_out(state: State, one: Combatant) -> Iterator[str]:
    """Yield the abilities that only remind the GM, bear on surprise, or offer an action that is not taken."""
    for ability in one.sheet.abilities:
        if ability.is_a_reminder:
            if _would_remind(state, one, ability):
                yield _reminder(ability)
        elif any(_never_comes_into_play(rule, one) for rule in ability.parts):
            yield ability.name
        elif _is_partly_the_gms(ability) and not abilities.at_close_quarters(one):
            yield f"part of {ability.name}"


def _never_comes_into_play(rule: Rule, one: Combatant) -> bool:
    if rule.when == "use":
        return not abilities.harms_in(rule, one)
    return not shape_of(rule).figures.isdisjoint(("surprise", "foes surprise"))


def _would_remind(state: State, one: Combatant, ability: Ability) -> bool:
    """Return False for a reminder that this meeting would not bring, such as of the chief of a far larger band."""
    now = Situation(state, "met", one)
    return any(rule.when != "met" or not first_that_fails(shape_of(rule).settled, now) for rule in ability.parts)


def _is_partly_the_gms(ability: Ability) -> bool:
    return any(isinstance(node, Deed) and node.word == "remind" for node in nodes_in(ability.parts))


def _never_holding(state: State, one: Combatant) -> list[str]:
    return [name for name in house_rules.never_holding(state, abilities.rules_of(one)) if name != abilities.CLOSE]


def _main_threats(state: State, one: Combatant) -> Sequence[str]:
    """Return what is not played of a foe, if what is played gives no idea of its danger.

    That is so if it can charm and has no other way to take someone out at a stroke, or if its blows are feeble.
    """
    if not (are_opposed(PARTY, one.side) and one.fighting):
        return []
    routines = [[arm_for(one, means) for means in routine(one, attack)] for attack in arming.routines(one)]
    played = [*one.sheet.powers, *(power for arms in routines for arm in arms for power in arm.powers)]
    if any(map(powers.is_harmful, played)) or any(abilities.harms_in(rule, one) for rule in abilities.rules_of(one)):
        return []
    if charms := [power.name for power in powers_of(one.sheet) if powers.charms(power)]:
        return charms
    is_unexplained = one.sheet.stars and all(ability.is_a_reminder for ability in one.sheet.abilities)
    if max(map(_damage, routines)) > (_ORDINARY if is_unexplained else _FEEBLE):
        return []
    if left_to_the_gm := [power.name for power in powers_of(one.sheet) if not powers.is_harmful(power)]:
        return left_to_the_gm
    return [*_rules_left_out(state, one)] if arming.has_no_attack(one) else []


def _damage(arms: Sequence[Arm]) -> float:
    """Return the mean damage of a routine in which every blow hits. Fists count for nothing."""
    dice = [arm.strike.damage for arm in arms if arm.strike] + [
        arm.item.damage or _A_WEAPON for arm in arms if arm.item
    ]
    return sum(average(parse(each)) for each in dice if each)
