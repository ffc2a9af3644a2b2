"""Lets a weapon in the off hand strike too, when the attack roll shows one particular face."""

from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.blow import Arm, BlowInHand, Rolls
from ledger.core.damage_plan import DamagePlan
from ledger.core.decision import Decision
from ledger.dice.formula import Dice
from ledger.game.attack.attempts import PassedOver
from ledger.game.attack.damage import dealt
from ledger.game.suffering import suffer
from ledger.model.state import State
from ledger.rulesets.d20 import damage, immunity, styles
from ledger.rulesets.d20.lookups import weapon_of
from ledger.rulesets.d20.swing import Swing
from ledger.standing.forecast import about_a_blow, sure_changes


class ExtraBlow(NamedTuple):
    """The off hand's blow, which lands if the d20 shows `natural`."""

    natural: int
    swing: Swing
    plan: DamagePlan


def extra_blow(swing: Swing) -> ExtraBlow | None:
    """Return the blow that the off hand might add to this attack, if the rules give it one."""
    rules, item = swing.rules, swing.attacker.hands.offhand
    rule = rules.settings.two_weapons
    if item is None or rule not in ("styles", "natural20") or swing.missile or swing.arm.hand != "main":
        return None
    weapon = weapon_of(rules, item)
    if weapon is None or weapon.use == "missile" or styles.holds_case(rules, swing.attacker):
        return None
    second = replace(
        swing, arm=Arm(item.name, item, "offhand"), weapon=weapon, command=replace(swing.command, damage=None)
    )
    if rule == "styles":
        return ExtraBlow(7, second, DamagePlan(Dice(1, 3), ()))
    dice = damage.dice_once(second)
    by_marks = sure_changes(about_a_blow(State(rulebook=rules), "hit", second.blow), only=lambda borne: borne.mark)
    return None if dice is None else ExtraBlow(20, second, DamagePlan(dice, damage.bonuses(second, by_marks)))


def strike(decision: Decision, extra: ExtraBlow) -> None:
    """Roll and deal the off hand's damage, unless the target is immune to it."""
    swing = extra.swing
    if ward := immunity.proof(swing):
        decision.emit(PassedOver("offhand", ward, swing.attacker.id, swing.target.id))
        return
    roll = decision.roll("offhand", swing.attacker, extra.plan.dice or 0)
    suffer(decision, dealt(decision, swing.blow, extra.plan, roll, "offhand"), BlowInHand(swing.blow, Rolls(hit=True)))
