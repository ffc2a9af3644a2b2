"""Applies `two_weapons=styles`: sixteenth-century fighting styles, which follow from what is in the hands."""

from ledger.core.blow import Arm
from ledger.model.combatant import Combatant
from ledger.model.rulebook import D20Rules, Weapon
from ledger.model.rulings import Modifier, modifiers
from ledger.rulesets.d20.lookups import weapon_of

_LONG_WEAPON_IN = 36


def is_case(main: Weapon | None, second: Weapon | None) -> bool:
    """Return True if the two weapons are a matched pair, known as a case of rapiers."""
    return all(weapon and "paired" in weapon.traits for weapon in (main, second))


def holds_case(rules: D20Rules, one: Combatant) -> bool:
    """Return True if the rule is on and the combatant holds a case of rapiers."""
    held = (weapon_of(rules, one.hands.main), weapon_of(rules, one.hands.offhand))
    return rules.settings.two_weapons == "styles" and is_case(*held)


def longest_second(main: Weapon) -> int:
    """Return the length in inches of the longest second weapon that can go with this one."""
    return main.length_in * 2 // 3 if main.length_in >= _LONG_WEAPON_IN else main.length_in


def has_style(rules: D20Rules, one: Combatant, facing: Weapon | None) -> bool:
    """Return True if the combatant makes use of both hands against an opponent with the `facing` weapon."""
    main, other = weapon_of(rules, one.hands.main), one.hands.offhand
    if main is None or main.use == "missile":
        return False
    if other is None:
        return one.hands.two_hands
    if other.name in rules.weapons:
        return True
    kind = rules.offhand[other.name].kind if other.name in rules.offhand else "idle"
    return (facing is not None and "slender" in facing.traits) if kind == "hat" else kind != "idle"


def parrying(rules: D20Rules, one: Combatant) -> tuple[Modifier, ...]:
    """Return what a case of rapiers adds to AC."""
    return modifiers(rapiers=-2) if holds_case(rules, one) else ()


def to_hit(rules: D20Rules, attacker: Combatant, arm: Arm, target: Combatant) -> tuple[Modifier, ...]:
    """Return the bonus for having a style against someone who has none, and the penalty for a case of rapiers."""
    if rules.settings.two_weapons != "styles" or arm.strike:
        return ()
    beast = target.hands.main is None and any(not (each.armed or each.alternative) for each in target.sheet.strikes)
    edge = (
        not beast
        and has_style(rules, attacker, weapon_of(rules, target.hands.main))
        and not has_style(rules, target, weapon_of(rules, arm.item))
    )
    return modifiers(style=1 if edge else 0, rapiers=-2 if holds_case(rules, attacker) else 0)
