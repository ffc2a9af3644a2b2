"""Works out which dice a hit rolls and how much damage it does."""

from ledger.core.decision import Decision, amount_of
from ledger.core.rolls import Rolled
from ledger.dice.formula import D6, Dice, Formula, Twice
from ledger.dice.notation import parse
from ledger.game.harm import Cause, Damaged, Died
from ledger.game.regeneration import survives
from ledger.model.combatant import Sheet
from ledger.model.rulebook import D20Rules, Weapon
from ledger.model.rulings import Modifier, modifiers, total_of
from ledger.rulesets.d20 import stances
from ledger.rulesets.d20.lookups import adjustment, is_fighter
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


def bonuses(swing: Swing) -> tuple[Modifier, ...]:
    """Return what is added to the damage roll."""
    return modifiers(
        strength=0 if swing.missile else adjustment(swing.rules.base.strength, swing.attacker.sheet.strength),
        magic=swing.arm.item.plus if swing.arm.item else 0,
        condition=sum(mark.damage_mod for mark in swing.attacker.marks),
        gm=swing.command.damage_mod,
    )


def amount(shown: int, terms: tuple[Modifier, ...], times: int) -> int:
    """Return the damage for a roll, which is at least 1 before it is multiplied."""
    return max(1, shown + total_of(terms)) * times


def dealt(swing: Swing, roll: Rolled, terms: tuple[Modifier, ...], times: int, cause: Cause) -> Damaged:
    """Return the event for a damage roll. An announced total already includes its bonuses."""
    shown = amount_of(roll)
    if roll.announced:
        terms = ()
    if (short := 1 - shown - total_of(terms)) > 0:
        terms += (Modifier("least_damage", short),)
    total = amount(shown, terms, times)
    return Damaged(
        swing.target.id, total, cause, swing.attacker.id, swing.arm.name, roll.id, terms, times, element=swing.element
    )


def suffer(decision: Decision, damaged: Damaged) -> None:
    """Record the damage, and the victim's death if it leaves them at 0 hp and they cannot regenerate."""
    had = decision.who(damaged.who).hp
    decision.emit(damaged)
    if not survives(decision, damaged, had) and decision.who(damaged.who).hp == 0:
        decision.emit(Died(damaged.who, damaged.cause, damaged.by))
