"""Checks what a combatant may hold in their two hands."""

from ledger.core.objection import Objection
from ledger.model.combatant import Hands, Sheet
from ledger.model.rulebook import D20Rules
from ledger.rulesets.d20 import stances, styles
from ledger.rulesets.d20.lookups import weapon_of

_STRONG_ENOUGH = 13


def against_grip(rules: D20Rules, sheet: Sheet, hands: Hands) -> Objection | None:
    """Return the objection to holding the main weapon in that many hands, if there is one."""
    main = weapon_of(rules, hands.main)
    if main is None or hands.two_hands == (main.hands == 2):
        return None
    if hands.two_hands:
        return Objection(None, f"The {hands.main} is not a two-handed weapon.", "Leave out --grip two.")
    if main.use == "missile":
        return Objection("one_hand", f"The {hands.main} needs both hands.")
    if rules.settings.damage != "hands":
        return Objection("one_hand", f"The {hands.main} can be held in one hand only under damage=hands.")
    if sheet.strength < _STRONG_ENOUGH:
        return Objection(
            "one_hand", f"Holding the {hands.main} in one hand takes STR 13; {sheet.name} has {sheet.strength}."
        )
    return None


def against_second_weapon(rules: D20Rules, sheet: Sheet, hands: Hands) -> Objection | None:
    """Return the objection to the weapon in the off hand, if there is one."""
    main, second = weapon_of(rules, hands.main), weapon_of(rules, hands.offhand)
    if second is None:
        return None
    if second.hands == 2:
        return Objection("second_weapon", f"The {hands.offhand} is two-handed, so it cannot be a second weapon.")
    if rules.settings.two_weapons == "stances" and not stances.qualifies(rules, sheet):
        cause = f"{sheet.name} cannot use a second weapon: that takes DEX 13, or a fighter of level 3."
        return Objection("second_weapon", cause)
    if rules.settings.two_weapons == "styles" and main and not styles.is_case(main, second):
        longest = styles.longest_second(main)
        if second.length_in > longest:
            cause = (
                f"The {hands.offhand} is {second.length_in} in long; the {hands.main} allows a second of {longest} in."
            )
            return Objection("second_weapon", cause)
    return None
