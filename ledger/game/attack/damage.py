"""Rolls a hit's damage by its plan, under the attacker's rules."""

from collections.abc import Callable

from ledger.core.blow import Blow, BlowInHand
from ledger.core.changes import changed_figure
from ledger.core.damage_plan import DamagePlan
from ledger.core.decision import Decision, amount_of
from ledger.core.rolls import Rolled
from ledger.game.harm import Cause, Damaged
from ledger.game.suffering import suffer
from ledger.model.rulings import Modifier, total_of
from ledger.model.standing import Change
from ledger.standing.firing import fire, with_dice_rolled


def plan_the_hit(
    decision: Decision, in_hand: BlowInHand, plan_under: Callable[[tuple[Change, ...]], DamagePlan | None]
) -> DamagePlan | None:
    """Fire the attacker's rules for a hit, and return the game's plan for the damage under their changes."""
    blow = in_hand.blow
    hit = fire(decision, "hit", blow.attacker, blow.target, in_hand)
    in_hand.moments.append("hit")
    in_hand.later += hit.later
    in_hand.plan = plan_under(hit.changes)
    return in_hand.plan


def roll_damage(decision: Decision, in_hand: BlowInHand, plan: DamagePlan) -> Rolled | None:
    """Roll the blow's own damage dice, if the plan has any, and keep what they showed."""
    if plan.dice is None:
        return None
    roll = decision.roll("damage", in_hand.blow.attacker, plan.dice, face_by_face=bool(plan.each_die))
    if not roll.announced:
        top = plan.top()
        in_hand.rolls.shown, in_hand.rolls.top = roll.total, top is not None and roll.total == top[0]
    return roll


def dealt(decision: Decision, blow: Blow, plan: DamagePlan, roll: Rolled | None, cause: Cause = "attack") -> Damaged:
    """Return the event for a damage roll. An announced total already includes all that the attacker adds."""
    shown, terms, extra = amount_of(roll) if roll else 0, plan.terms, list[Change]()
    if roll and roll.announced:
        terms = ()
    elif plan.extra:
        extra = with_dice_rolled(decision, plan.extra, "damage", blow.attacker)
    if roll and plan.each_die:
        terms += plan.per_die([face.value for face in roll.faces if face.kept] or plan.even_faces(shown))
    total = changed_figure(shown + total_of(terms), extra)
    if (short := plan.least.amount - total) > 0:
        terms, total = (*terms, Modifier(plan.least.rule, short)), total + short
    amount = max(0, changed_figure(total * plan.times, plan.changes))
    return Damaged(
        blow.target.id,
        amount,
        cause,
        blow.attacker.id,
        blow.arm.name,
        roll.id if roll else None,
        terms,
        plan.times,
        element=blow.element,
        changes=(*extra, *plan.changes),
    )


def deal(decision: Decision, in_hand: BlowInHand, damaged: Damaged) -> bool:
    """Have the target suffer a blow's damage. Return False if rules stopped all of it."""
    if decision.who(damaged.who).dead:
        return False
    taken = in_hand.rolls.damage = suffer(decision, damaged, in_hand)
    in_hand.rolls.killed = decision.who(damaged.who).dead
    return taken > 0 or not (damaged.amount or damaged.changes)
