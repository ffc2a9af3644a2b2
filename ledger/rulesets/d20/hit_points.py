"""Works out which dice a newcomer rolls for hit points."""

from ledger.core.decision import Decision
from ledger.core.levels import level_row
from ledger.core.presets import tables_of
from ledger.dice.formula import Dice, Formula, plus
from ledger.model.combatant import Sheet
from ledger.model.rulebook import D20Rules
from ledger.model.tables import Tables, by_score


def dice(decision: Decision, rules: D20Rules, sheet: Sheet) -> Formula:
    """Return a character's dice by class, level and CON, or a monster's by hit dice."""
    if sheet.class_name and sheet.level:
        count, flat = sheet.level, 0
        # `Decision.tables` puts the tables in the log, so it is called only at a level that needs them.
        if rules.settings.base == "bx" and _dice_and_flat_hp(tables_of(rules), sheet.class_name, sheet.level)[1]:
            count, flat = _dice_and_flat_hp(decision.tables(), sheet.class_name, sheet.level)
        per_die = by_score(rules.base.strength, sheet.constitution)
        return plus(Dice(count, rules.classes[sheet.class_name].hit_die), flat + count * per_die)
    if sheet.class_name or not sheet.hit_dice.whole:
        return Dice(1, max(1, rules.base.hit_die // 2))
    return plus(Dice(sheet.hit_dice.whole, rules.base.hit_die), sheet.hit_dice.plus)


def _dice_and_flat_hp(tables: Tables, class_name: str, level: int) -> tuple[int, int]:
    """Return how many hit dice a B/X character has, and the flat hit points that high levels give in place of more.

    Past the end of the table, each level adds as much as the last one did.
    """
    top = min(level, len(tables.classes[class_name].levels)) if class_name in tables.classes else 0
    last, before = level_row(tables, class_name, top), level_row(tables, class_name, top - 1)
    if not (last and before and last.flat_hp):
        return level, 0
    return last.hit_dice, last.flat_hp + (last.flat_hp - before.flat_hp) * (level - top)
