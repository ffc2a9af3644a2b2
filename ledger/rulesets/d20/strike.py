"""Resolves one blow in a d20 game, from the attack roll to its last consequence."""

from functools import partial

from msgspec.structs import replace

from ledger.core.blow import BlowInHand
from ledger.core.decision import Decision
from ledger.core.objection import Objection
from ledger.game.attack.attempts import PassedOver
from ledger.game.attack.blows import record_attack
from ledger.game.attack.choosing import OpeningFound, offer_choice
from ledger.game.attack.damage import deal, dealt, plan_the_hit, roll_damage
from ledger.game.hands.losing import WeaponDropped, lose_weapon
from ledger.model.attack import MANEUVERS, Choice
from ledger.rulesets.d20 import damage, immunity, maneuvers, missiles, pole, second_weapon, specials, to_hit
from ledger.rulesets.d20.swing import Swing


def objection(swing: Swing) -> Objection | None:
    """Return the objection to making this blow at all, if there is one."""
    if swing.command.kind or swing.command.defense_mod:
        return Objection(None, "--kind and --defense-mod belong to Dungeons of Olde.", "Use --mod or --ac-mod.")
    if swing.arm.item and not swing.weapon and not (swing.command.damage or swing.arm.item.damage):
        return Objection(None, f"The tables give no damage for {swing.arm.name}.", "Give some, as in --damage 1d4.")
    return missiles.objection(swing)


def strike(decision: Decision, in_hand: BlowInHand, swing: Swing, first: bool) -> bool:
    """Resolve the blow, and return True if it struck home, so that any powers that come with a hit apply.

    A manoeuvre that was asked for must be possible on the action's `first` blow. Later blows fall back on damage.
    """
    if against := objection(swing):
        against.raise_in(decision, swing.attacker)
    choice = swing.command.choice
    if choice in MANEUVERS and (against := maneuvers.objection(swing, choice, swing.command.aim)):
        if first:
            against.raise_in(decision, swing.attacker)
        else:
            choice = "damage"

    missiles.load(decision, swing)
    _attack_roll(decision, in_hand, swing)
    rolls = in_hand.rolls
    if missiles.is_thrown(swing) and swing.arm.item:
        lose_weapon(decision, WeaponDropped(swing.attacker.id, swing.arm.item, swing.arm.hand, "thrown"))
    if extra := second_weapon.extra_blow(swing):
        if rolls.natural == extra.natural:
            second_weapon.strike(decision, extra)
            swing = replace(swing, target=decision.who(swing.target.id))
            in_hand.blow = swing.blow
            if swing.target.dead:
                specials.risk_breakage(decision, extra.swing, rolls)
                return False
        elif rolls.natural is None and in_hand.check:
            decision.emit(PassedOver("offhand", "face_unknown", swing.attacker.id, swing.target.id))
    if not rolls.hit:
        specials.risk_breakage(decision, swing, rolls)
        return False
    _find_openings(decision, swing, choice)
    if choice is None:
        offer_choice(decision, in_hand)
        return False
    return follow_through(decision, in_hand, swing, choice)


def follow_through(decision: Decision, in_hand: BlowInHand, swing: Swing, choice: Choice) -> bool:
    """Deal damage or try a manoeuvre after a hit. Return True if the blow struck home."""
    struck_home = choice == "damage" and _deal_damage(decision, in_hand, swing)
    if choice != "damage":
        maneuvers.attempt(decision, swing, choice)
    specials.risk_breakage(decision, swing, in_hand.rolls)
    return struck_home


def _attack_roll(decision: Decision, in_hand: BlowInHand, swing: Swing) -> None:
    """Roll to hit, if the blow takes a roll."""
    if ruling := to_hit.without_a_roll(swing):
        record_attack(decision, in_hand, swing.missile, ruling)
        return
    check = to_hit.check(swing)
    roll = decision.roll("hit", swing.attacker, check.dice, judged=True)
    ruling = check.judge(roll)
    record_attack(decision, in_hand, swing.missile, ruling, check, roll.total if roll.faces else None)
    specials.after_attack_roll(decision, swing)
    if ruling.passed:
        pole.when_hit(decision, swing)
    elif not roll.faces and swing.rules.settings.breakage and swing.weapon and not swing.missile:
        decision.emit(PassedOver("breakage", "face_unknown", swing.attacker.id, swing.target.id))


def _find_openings(decision: Decision, swing: Swing, choice: Choice | None) -> None:
    """Record which manoeuvres this hit allowed, and why it did not allow the others."""
    attacker, target, allowed = swing.attacker.id, swing.target.id, []
    for maneuver in MANEUVERS:
        if maneuver == choice:
            allowed.append(maneuver)
        elif maneuvers.in_force(swing.rules.settings, maneuver):
            if reason := maneuvers.bar_either_hand(swing, maneuver):
                decision.emit(PassedOver(maneuver, reason, attacker, target))
            else:
                allowed.append(maneuver)
    if allowed:
        decision.emit(OpeningFound(attacker, target, swing.arm.name, tuple(allowed)))


def _deal_damage(decision: Decision, in_hand: BlowInHand, swing: Swing) -> bool:
    """Roll and deal the damage. Return False if the target is immune to the blow, or a rule stopped it."""
    if (ward := immunity.proof(swing)) and (damage.dice(swing) is not None or swing.arm.powers):
        decision.emit(PassedOver("damage", ward, swing.attacker.id, swing.target.id))
        return False
    if (plan := plan_the_hit(decision, in_hand, partial(damage.plan, swing))) is None:
        return True
    if not deal(decision, in_hand, dealt(decision, in_hand.blow, plan, roll_damage(decision, in_hand, plan))):
        return False
    specials.after_damage(decision, in_hand, swing)
    return True
