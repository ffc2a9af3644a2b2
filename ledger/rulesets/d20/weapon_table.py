"""Lists the weapons of a d20 game, for `rules weapons`."""

from ledger.model.combatant import Sheet
from ledger.model.rulebook import D20Rules, Weapon
from ledger.rulesets.d20.damage import weapon_dice

HEADINGS = ("weapon", "hands", "damage", "family", "lb", "in", "range", "notes")


def rows(rules: D20Rules) -> list[list[object]]:
    """Return a row for each weapon, with the damage that a fighter would do."""
    fighter = Sheet("", class_name=next((name for name, row in rules.classes.items() if row.fighter), None))
    found: list[list[object]] = []
    for name, weapon in rules.weapons.items():
        dice = weapon_dice(rules, fighter, weapon, weapon.hands == 2 and weapon.use != "missile")
        ranges = f"{weapon.short}/{weapon.medium}/{weapon.long}" if weapon.long else None
        figures = [weapon.hands, str(dice), weapon.family or None, weapon.weight_lb, weapon.length_in, ranges]
        found.append([name, *figures, _notes(weapon)])
    return found


def _notes(weapon: Weapon) -> str:
    notes = []
    if weapon.wooden_haft:
        notes.append("wood")
    if weapon.breaker:
        notes.append(f"breaks {weapon.break_bonus:+}" if weapon.break_bonus else "breaks")
    if weapon.disarm_bonus:
        notes.append(f"disarm {weapon.disarm_bonus:+}")
    return ", ".join(notes)
