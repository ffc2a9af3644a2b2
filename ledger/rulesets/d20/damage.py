"""Works out which dice a hit rolls and how much damage it does."""

from ledger.core.damage_plan import DamagePlan, added_by_rules, halving
from ledger.dice.formula import D6, Dice, Formula, Twice
from ledger.dice.notation import parse
from ledger.model.combatant import Sheet
from ledger.model.rulebook import D20Rules, Weapon
from ledger.model.rulings import Modifier, modifiers
from ledger.model.standing import Change
from ledger.model.tables import by_score
from ledger.rulesets.d20 import stances
from ledger.rulesets.d20.lookups import is_fighter
from ledger.rulesets.d20.swing import Swing

_FIST = Dice(1, 2)
_D8 = Dice(1, 8)


def dice(swing: Swing) -> Formula | None:
    """Return the damage dice, or None for an attack that does no damage, such as a paralysing touch."""
    once = dice_once(swing)
    twice = not swing.missile and swing.arm.hand != "carried" and stances.rolls_twice(swing.rules, swing.attacker)
    return Twice(once) if twice and once is not None else once


def dice_once(swing: Swing) -> Formula | None:
    """Return the damage dice without the second roll that an offensive stance gives."""
    arm = swing.arm
    own = arm.strike or arm.item
    if stated := swing.command.damage or (own.damage if own else None):
        return parse(stated)
    if swing.weapon is None:
        return None if arm.strike else _FIST
    two_hands = swing.attacker.hands.two_hands if arm.hand == "main" else swing.weapon.hands == 2
    found = weapon_dice(swing.rules, swing.attacker.sheet, swing.weapon, two_hands and not swing.missile)
    return D6 if swing.rules.settings.damage == "hands" and "incorporeal" in swing.target.sheet.traits else found


def weapon_dice(rules: D20Rules, sheet: Sheet, weapon: Weapon, two_hands: bool) -> Formula:
    """Return a weapon's dice under the campaign's `damage` setting."""
    match rules.settings.damage:
        case "hands":
            return _D8 if two_hands else D6
        case "variable":
            return parse(weapon.damage)
        case "fighters" if is_fighter(rules, sheet):
            return parse(weapon.damage)
        case "class" if sheet.class_name:
            row = rules.classes[sheet.class_name]
            return parse(row.two_hands if two_hands else row.one_hand)
    return D6


def bonuses(swing: Swing, changes: tuple[Change, ...]) -> tuple[Modifier, ...]:
    """Return what is added to the damage roll."""
    own = modifiers(
        strength=0 if swing.missile else by_score(swing.rules.base.strength, swing.attacker.sheet.strength),
        magic=swing.arm.item.plus if swing.arm.item else 0,
        weapon_bonus=swing.attacker.sheet.weapon_bonus if swing.arm.item and not swing.arm.item.damage else 0,
    )
    return own + added_by_rules(changes) + modifiers(gm=swing.command.damage_mod)


def plan(swing: Swing, on_a_hit: tuple[Change, ...]) -> DamagePlan | None:
    """Return how a hit's damage is worked out, or None for an attack that does none."""
    rolled, changes = dice(swing), swing.changes + on_a_hit + halving(swing.command)
    return (
        None if rolled is None else DamagePlan(rolled, bonuses(swing, changes), swing.command.times).with_rules(changes)
    )
