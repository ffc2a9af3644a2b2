"""Resolves one blow in a d20 game, from the attack roll to its last consequence."""

from msgspec.structs import replace

from ledger.core.checks import foregone
from ledger.core.decision import Decision
from ledger.core.objection import Objection
from ledger.dice.formula import D20
from ledger.game.attack.attempts import PassedOver
from ledger.game.attack.blows import Attacked
from ledger.game.attack.choosing import ChoiceOffered, OpeningFound
from ledger.game.hands.losing import WeaponDropped, lose_weapon
from ledger.model.attack import Choice
from ledger.rulesets.d20 import breakage, damage, immunity, maneuvers, missiles, second_weapon, specials, to_hit
from ledger.rulesets.d20.lookups import weapon_of
from ledger.rulesets.d20.swing import Swing


def objection(swing: Swing) -> Objection | None:
    """Return the objection to making this blow at all, if there is one."""
    if swing.command.kind or swing.command.defense_mod:
        return Objection(None, "--kind and --defense-mod belong to Dungeons of Olde.", "Use --mod or --ac-mod.")
    if swing.arm.item and not swing.weapon and not (swing.command.damage or swing.arm.item.damage):
        return Objection(None, f"The tables give no damage for {swing.arm.name}.", "Give some, as in --damage 1d4.")
    return missiles.objection(swing)


def strike(decision: Decision, swing: Swing, first: bool) -> bool:
    """Resolve the blow, and return True if it struck home, so that any powers that come with a hit apply.

    A manoeuvre that was asked for must be possible on the action's `first` blow. Later blows fall back on damage.
    """
    if against := objection(swing):
        against.raise_in(decision, swing.attacker)
    choice = swing.command.choice
    if choice in maneuvers.BOTH and (against := maneuvers.objection(swing, choice, swing.command.aim)):
        if first:
            against.raise_in(decision, swing.attacker)
        else:
            choice = "damage"

    missiles.load(decision, swing)
    hit, natural = _attack_roll(decision, swing)
    if missiles.is_thrown(swing) and swing.arm.item:
        lose_weapon(decision, WeaponDropped(swing.attacker.id, swing.arm.item, swing.arm.hand, "thrown"))
    if extra := second_weapon.extra_blow(swing):
        if natural == extra.natural:
            second_weapon.strike(decision, extra)
            swing = replace(swing, target=decision.who(swing.target.id))
            if swing.target.dead:
                breakage.risk(decision, extra.swing)
                return False
        elif natural is None and not to_hit.is_automatic(swing):
            decision.emit(PassedOver("offhand", "face_unknown", swing.attacker.id, swing.target.id))

    if not hit:
        if natural == 1:
            breakage.risk(decision, swing)
        return False
    _find_openings(decision, swing, choice)
    if choice is None:
        command = replace(swing.command, attackers=(swing.attacker.id,), targets=(swing.target.id,))
        decision.emit(ChoiceOffered(command.details(), natural))
        return False
    return follow_through(decision, swing, choice, natural)


def follow_through(decision: Decision, swing: Swing, choice: Choice, natural: int | None) -> bool:
    """Deal damage or try a manoeuvre after a hit. Return True if the blow struck home."""
    struck_home = choice == "damage" and _deal_damage(decision, swing)
    if choice != "damage":
        maneuvers.attempt(decision, swing, choice)
    if natural == 1 or decision.who(swing.target.id).dead:
        breakage.risk(decision, swing)
    return struck_home


def _attack_roll(decision: Decision, swing: Swing) -> tuple[bool, int | None]:
    """Roll to hit. Return whether it hit, and the d20's face if one was rolled and is known."""
    rules, attacker, target = swing.rules, swing.attacker, swing.target
    if to_hit.is_automatic(swing):
        decision.emit(Attacked(attacker.id, target.id, swing.arm.name, swing.missile, foregone(True)))
        return True, None
    roll = decision.roll("hit", attacker, D20, judged=True)
    ruling = to_hit.check(swing).judge(roll)
    decision.emit(Attacked(attacker.id, target.id, swing.arm.name, swing.missile, ruling))
    if special := specials.of_weapon(rules, swing.weapon):
        special.after_attack_roll(decision, swing)
    if ruling.passed and (special := specials.of_weapon(rules, weapon_of(rules, target.hands.main))):
        special.when_hit(decision, swing)
    if not roll.faces and not ruling.passed and rules.settings.breakage and swing.weapon and not swing.missile:
        decision.emit(PassedOver("breakage", "face_unknown", attacker.id, target.id))
    return ruling.passed, roll.total if roll.faces else None


def _find_openings(decision: Decision, swing: Swing, choice: Choice | None) -> None:
    """Record which manoeuvres this hit allowed, and why it did not allow the others."""
    attacker, target, allowed = swing.attacker.id, swing.target.id, []
    for maneuver in maneuvers.BOTH:
        if maneuver == choice:
            allowed.append(maneuver)
        elif maneuvers.in_force(swing.rules.settings, maneuver):
            if reason := maneuvers.bar_either_hand(swing, maneuver):
                decision.emit(PassedOver(maneuver, reason, attacker, target))
            else:
                allowed.append(maneuver)
    if allowed:
        decision.emit(OpeningFound(attacker, target, swing.arm.name, tuple(allowed)))


def _deal_damage(decision: Decision, swing: Swing) -> bool:
    """Roll and deal the damage. Return False if the target is immune to the blow."""
    dice = damage.dice(swing)
    if (dice is not None or swing.arm.powers) and (ward := immunity.proof(swing)):
        decision.emit(PassedOver("damage", ward, swing.attacker.id, swing.target.id))
        return False
    if dice is not None:
        roll = decision.roll("damage", swing.attacker, dice)
        damage.suffer(decision, damage.dealt(swing, roll, damage.bonuses(swing), swing.command.times, "attack"))
        if special := specials.of_weapon(swing.rules, swing.weapon):
            special.after_damage(decision, swing, dice, roll)
    return True
