"""Applies range, cover and ammunition to shots and throws."""

from ledger.core.decision import Decision
from ledger.core.objection import Objection
from ledger.game.supplies import use_up
from ledger.model.attack import Band
from ledger.model.rulebook import Weapon
from ledger.model.rulings import Modifier, modifiers
from ledger.model.tables import by_score
from ledger.rulesets.d20.swing import Swing


def objection(swing: Swing) -> Objection | None:
    """Return the objection to the attack's range or cover, if there is one."""
    weapon, command, name = swing.weapon, swing.command, swing.arm.name
    if not swing.missile:
        if command.cover or command.formation:
            return Objection(None, "Cover and formation count only against missiles.", "Add --range, or use --ac-mod.")
        return None
    if isinstance(command.range, int) and not (weapon and weapon.long):
        return Objection(None, f"The tables give no ranges in feet for {name}.", "Use --range short, medium or long.")
    if weapon and weapon.use == "melee":
        return Objection("range", f"The {name} is not made for throwing.")
    if weapon and isinstance(command.range, int) and command.range > weapon.long:
        return Objection("range", f"{command.range} ft is beyond the {name}'s long range of {weapon.long} ft.")
    return None


def band(swing: Swing) -> Band:
    """Return the range band of the attack. It is medium if no range was given."""
    distance, weapon = swing.command.range, swing.weapon
    if not isinstance(distance, int):
        return distance or "medium"
    assert weapon is not None
    return "short" if distance <= weapon.short else "medium" if distance <= weapon.medium else "long"


def to_hit(swing: Swing) -> tuple[Modifier, ...]:
    """Return the modifiers to a missile's attack roll."""
    rules, weapon = swing.rules, swing.weapon
    return modifiers(
        dexterity=by_score(rules.base.dexterity_missile, swing.attacker.sheet.dexterity),
        range=getattr(rules.base, band(swing)),
        cover=-swing.command.cover,
        bow_bonus=1 if rules.settings.bow_bonus and weapon and "bow-bonus" in weapon.traits else 0,
    )


def is_shot(weapon: Weapon) -> bool:
    """Return True for a weapon, such as a bow, that stays in the hand when it is used at range."""
    return weapon.use == "missile" and "thrown" not in weapon.traits


def is_thrown(swing: Swing) -> bool:
    """Return True if the weapon leaves the attacker's hand with this attack."""
    return swing.missile and not swing.stray and swing.weapon is not None and not is_shot(swing.weapon)


def load(decision: Decision, swing: Swing) -> None:
    """Use up one piece of the weapon's ammunition, if the attacker's is being counted."""
    if swing.attacker.items and swing.weapon and is_shot(swing.weapon) and not swing.stray:
        fitting = {word: row for word, row in decision.tables().ammunition.items() if word in swing.arm.name}
        if fitting:
            use_up(decision, swing.attacker, fitting[max(fitting, key=len)].item)
