"""Looks up levels, spell slots and monsters' XP in the tables."""

from ledger.model.combatant import XP, Combatant, HitDice, Sheet
from ledger.model.tables import Level, Tables


def level_row(tables: Tables, class_name: str | None, level: int) -> Level | None:
    career = tables.classes.get(class_name or "")
    return career.levels.get(str(level)) if career else None


def level_reached(tables: Tables, sheet: Sheet) -> Level | None:
    """Return the table's row for the sheet's level, or its last row if the level is past the end."""
    for level in range(sheet.level, 0, -1):
        if row := level_row(tables, sheet.class_name, level):
            return row
    return None


def next_level(tables: Tables, one: Combatant) -> Level | None:
    return level_row(tables, one.sheet.class_name, one.sheet.level + 1)


def can_level_up(tables: Tables, one: Combatant) -> bool:
    row = next_level(tables, one)
    return row is not None and not one.dead and one.tallies.get(XP, 0) >= row.xp


def slots_left(tables: Tables, one: Combatant) -> list[int]:
    """Return how many unspent slots the caster has at each spell level."""
    row = level_reached(tables, one.sheet)
    return [max(0, slots - one.slots_spent.count(level)) for level, slots in enumerate(row.slots if row else (), 1)]


def spell_list(tables: Tables, sheet: Sheet) -> str:
    """Return the name of the spell list that the sheet's class casts from, or "" if it has none."""
    career = tables.classes.get(sheet.class_name or "")
    return career.spells if career else ""


def monster_xp(tables: Tables, dice: HitDice, stars: int) -> int:
    """Return the XP for defeating a monster. 1−1 HD counts as under 1 HD, and any other minus is ignored."""
    whole = 0 if dice.whole == 1 and dice.plus < 0 else dice.whole
    reached = [row for row in tables.monster_xp if (row.whole_hd, row.plus) <= (whole, dice.plus > 0)]
    row = max(reached, key=lambda row: (row.whole_hd, row.plus), default=tables.monster_xp[0])
    beyond = max(0, whole - max(each.whole_hd for each in tables.monster_xp)) * tables.xp_past_table
    return row.base + beyond + stars * (row.each_star + beyond)
