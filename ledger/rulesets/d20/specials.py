"""Plays the standing rules that settings switch on: the axe's bonus, knockouts, bleeding and random breakage.

They are written in specials.toml. Their tries are recorded as the events that `stats` has always counted.
"""

from fractions import Fraction
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ledger.core.blow import BlowInHand, Rolls
from ledger.core.changes import as_terms
from ledger.core.damage_plan import DamagePlan
from ledger.core.decision import Decision
from ledger.game.attack.attempts import PassedOver, SpecialTried
from ledger.kernel.values import Value
from ledger.model.facts import Fact
from ledger.model.rulebook import D20Rules, Settings, Weapon
from ledger.model.rulings import Modifier, parts
from ledger.model.standing import Adjust, Rule
from ledger.model.state import State
from ledger.rulesets.d20 import immunity
from ledger.rulesets.d20.gate import gate
from ledger.rulesets.d20.swing import Swing
from ledger.standing.bearing import Borne
from ledger.standing.chances import chance_of
from ledger.standing.facts import first_that_fails
from ledger.standing.firing import Firing
from ledger.standing.forecast import as_taken, change_for
from ledger.standing.shapes import shape_of
from ledger.standing.situation import NO_ROLLS, Situation

FILE = Path(__file__).with_suffix(".json")


class Special(Value, frozen=True):
    """One of the rules, as specials.toml gives it."""

    key: str
    """Its name in the log, in `odds` and in `stats`."""
    setting: str
    family: str
    rule: Rule
    spares: dict[str, tuple[Fact, ...]]
    unless: dict[str, tuple[Fact, ...]]

    def in_force(self, settings: Settings) -> bool:
        return getattr(settings, self.setting) not in (False, "off")

    @property
    def borne(self) -> Borne:
        return Borne(self.key, 0, self.rule, is_a_setting=True)


@cache
def by_family() -> dict[str, Special]:
    """Return each rule by the family of weapons that it is for. Breakage is for any, and comes under ""."""
    return {special.family: special for special in msgspec.json.decode(FILE.read_bytes(), type=list[Special])}


def of_weapon(rules: D20Rules, weapon: Weapon | None) -> Special | None:
    """Return the weapon's special, if it has one and the settings turn it on."""
    special = by_family().get(weapon.family) if weapon and weapon.family else None
    return special if special and special.in_force(rules.settings) else None


def to_hit(swing: Swing) -> tuple[Modifier, ...]:
    """Return what the weapon's special adds to the attack roll."""
    special = of_weapon(swing.rules, swing.weapon)
    if special is None or special.rule.when != "attack":
        return ()
    now = _situation(special, swing, State(rulebook=swing.rules))
    steps = () if _bar(special, swing, now) else special.rule.steps
    return as_terms("to hit", 0, [change_for(special.borne, step, now) for step in steps if isinstance(step, Adjust)])


def after_attack_roll(decision: Decision, swing: Swing) -> None:
    """Record why the weapon's special added nothing to the roll, if it did not."""
    special = of_weapon(swing.rules, swing.weapon)
    if (
        special
        and special.rule.when == "attack"
        and (reason := _bar(special, swing, _situation(special, swing, decision.state)))
    ):
        decision.emit(PassedOver(special.key, reason, swing.attacker.id, swing.target.id))


def chance_on_a_hit(special: Special, swing: Swing, plan: DamagePlan | None) -> Fraction | str:
    """Return the chance that the special works if damage is rolled, or the reason why it cannot."""
    now = _situation(special, swing, State(rulebook=swing.rules), plan=plan)
    return immunity.proof(swing) or _bar(special, swing, now) or chance_of(special.rule, now)


def after_damage(decision: Decision, in_hand: BlowInHand, swing: Swing) -> None:
    """Try the weapon's special. The swing still shows the target as it was before the damage."""
    special = of_weapon(swing.rules, swing.weapon)
    if special is None or special.rule.when != "after hit":
        return
    now = _situation(special, swing, decision.state, in_hand.rolls, in_hand.plan)
    who, target = swing.attacker.id, swing.target.id
    if reason := _bar(special, swing, now) or (in_hand.rolls.shown is None and "face_unknown"):
        decision.emit(PassedOver(special.key, reason, who, target))
        return
    chance = chance_of(special.rule, now)
    succeeded = _fires(decision, special, now)
    decision.emit(SpecialTried(special.key, who, target, swing.arm.name, parts(chance), succeeded))


def risk_breakage(decision: Decision, swing: Swing, rolls: Rolls) -> None:
    """Try the rule of random breakage, as a blow ends."""
    if not swing.rules.settings.breakage:
        return
    special, target = by_family()[""], decision.who(swing.target.id)
    now = Situation(
        decision.state, special.rule.when, decision.who(swing.attacker.id), target, (), swing.blow, rolls, ac=swing.ac
    )
    shape = shape_of(special.rule)
    if first_that_fails(shape.on_the_dice, now) or first_that_fails(shape.settled, now):
        return
    if reason := _first_reason(special, now):
        decision.emit(PassedOver(special.key, reason, swing.attacker.id, target.id))
    else:
        _fires(decision, special, now)


def _fires(decision: Decision, special: Special, now: Situation) -> bool:
    firing = Firing(decision, special.borne, now)
    if held := firing.facts_hold():
        firing.carry_out(special.rule.steps)
    return held


def _situation(
    special: Special, swing: Swing, state: State, rolls: Rolls = NO_ROLLS, plan: DamagePlan | None = None
) -> Situation:
    return Situation(
        state, special.rule.when, swing.attacker, swing.target, (), swing.blow, rolls, plan=plan, ac=swing.ac
    )


def _bar(special: Special, swing: Swing, now: Situation) -> str | None:
    """Return the reason why the special cannot work on this blow, or None if it can."""
    if reason := gate(swing.rules.settings, swing.attacker, swing.target):
        return reason
    for trait in swing.target.sheet.traits:
        if trait in special.spares and first_that_fails(special.spares[trait], now) is None:
            return trait
    return _first_reason(special, replace(now, plan=as_taken(now, now.plan)))


def _first_reason(special: Special, now: Situation) -> str | None:
    for reason, facts in special.unless.items():
        if first_that_fails(facts, now) is None:
            return reason
    return None
