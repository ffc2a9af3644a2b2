"""Reads from a monster's standing rules what a simulated fight must know: the harm they do, and what they need."""

from collections.abc import Iterator
from functools import lru_cache

from ledger.core.blow import Blow
from ledger.model.combatant import Combatant
from ledger.model.effects import Power
from ledger.model.facts import Figure
from ledger.model.standing import Ability, Adjust, Condition, Deed, Moment, PutMark, Rule, nodes_in
from ledger.model.state import State
from ledger.standing.bearing import circumstances_in
from ledger.standing.facts import first_that_fails
from ledger.standing.forecast import about_a_blow
from ledger.standing.shapes import shape_of

CLOSE = "close"
"""The circumstance of being near enough for a gaze or an aura. With no map, everyone is."""
_TAKES_OUT = ("die", "die later", "knock out", "drain", "rout")


def rules_of(one: Combatant) -> Iterator[Rule]:
    return (rule for ability in one.sheet.abilities for rule in ability.parts)


def share_taken(mark: Condition) -> float:
    """Return the share of its bearer that a mark takes out of a fight. One who cannot strike must still be beaten."""
    if mark.helpless or mark.cannot_act or mark.fatal:
        return 1
    return 0.5 if mark.stops_blows else 0


def harms_in(rule: Rule, user: Combatant) -> list[Deed | PutMark]:
    """Return the steps of a rule that hurt or disable the other party.

    A mark that the user's own rules take off again, as a mummy's attack ends its terror, wins it nothing.
    """
    return _harms_in(rule, user.sheet.abilities)


@lru_cache(maxsize=1024)
def _harms_in(rule: Rule, own: tuple[Ability, ...]) -> list[Deed | PutMark]:
    ended = {node.name for node in nodes_in(own) if isinstance(node, Deed) and node.word == "unmark"}
    return [
        step
        for step in nodes_in(rule.steps)
        if isinstance(step, Deed | PutMark) and step.who == "other" and _is_harm(step, ended)
    ]


def _is_harm(step: Deed | PutMark, ended: set[str]) -> bool:
    if isinstance(step, Deed):
        return step.word in ("hurt", *_TAKES_OUT)
    for_a_moment = step.condition.does("unmark", "round") or (step.amount, step.unit) == (1, "rounds")
    for_another_day = step.condition.fatal and step.unit == "days"
    return share_taken(step.condition) > 0 and not (for_a_moment or for_another_day or step.condition.label in ended)


def harms_left(rule: Rule, user: Combatant, foe: Combatant) -> list[Deed | PutMark]:
    """Return the rule's harmful steps, without any mark that this foe already bears."""
    borne = [mark.label for mark in foe.marks]
    return [step for step in harms_in(rule, user) if isinstance(step, Deed) or step.condition.label not in borne]


def after_a_hit(state: State, blow: Blow) -> Iterator[Rule]:
    """Yield the attacker's own rules that do more harm when this blow hits, whatever its dice show."""
    for rule in rules_of(blow.attacker):
        if rule.when == "after hit" and harms_left(rule, blow.attacker, blow.target):
            shape = shape_of(rule)
            if not (shape.on_the_dice or first_that_fails(shape.settled, about_a_blow(state, rule.when, blow))):
                yield rule


def forbids(state: State, blow: Blow) -> bool:
    """Return True if an ability of either party forbids the blow, as a manticore's does once its spikes are shot."""
    bans = (*_bans(blow.attacker.sheet.abilities, "attack"), *_bans(blow.target.sheet.abilities, "attacked"))
    return any(not first_that_fails(rule.facts, about_a_blow(state, rule.when, blow)) for rule in bans)


@lru_cache(maxsize=1024)
def _bans(own: tuple[Ability, ...], moment: Moment) -> list[Rule]:
    rules = (rule for ability in own for rule in ability.parts if rule.when == moment and not shape_of(rule).chancy)
    return [rule for rule in rules if any(isinstance(step, Deed) and step.word == "forbid" for step in rule.steps)]


def actions(one: Combatant) -> list[Rule]:
    """Return the harmful actions that their own rules offer in place of an attack."""
    return [rule for rule in rules_of(one) if rule.when == "use" and harms_in(rule, one)]


def at_close_quarters(one: Combatant) -> list[Rule]:
    """Return their rules that ask who is close."""
    return [rule for rule in rules_of(one) if CLOSE in circumstances_in(rule)]


def works_by_itself(power: Power, one: Combatant) -> bool:
    """Return True if a rule of theirs already does each round, to all who are close, what the power does."""
    if (effect := power.effect) is None or power.a_day is not None:
        return False
    steps = [step for rule in at_close_quarters(one) if rule.when == "round" for step in harms_in(rule, one)]
    marks = [step.condition.label for step in steps if isinstance(step, PutMark)]
    elements = [step.name for step in steps if isinstance(step, Deed) and step.word == "hurt"]
    return effect.condition.label in marks if effect.condition else effect.kind in elements


@lru_cache(maxsize=1024)
def choose_the_routine(own: tuple[Ability, ...]) -> bool:
    """Return True if these rules settle which routine is used, as they do for a beast that tramples."""
    return any(isinstance(node, Adjust) and node.figure == "routine" for node in nodes_in(own))


@lru_cache(maxsize=1024)
def need_a_pack(own: tuple[Ability, ...]) -> bool:
    """Return True if these rules share blows out among a group of attackers, as they do for rats."""
    return any(isinstance(node, Figure) and node.word == "place in the attack" for node in nodes_in(own))
