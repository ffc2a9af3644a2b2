"""Looks up a combatant's figures in the rulebook's tables."""

from msgspec.structs import astuple, replace

from ledger.model.combatant import Combatant, Item, Sheet
from ledger.model.rulebook import D20Rules, LevelRow, MonsterRow, SaveCategory, Saves, Weapon


def weapon_of(rules: D20Rules, item: Item | None) -> Weapon | None:
    """Return the item's row in the weapons table, or None for an empty hand or anything that is no weapon."""
    return rules.weapons.get(item.name) if item else None


def is_fighter(rules: D20Rules, sheet: Sheet) -> bool:
    return sheet.class_name is not None and rules.classes[sheet.class_name].fighter


def thac0(rules: D20Rules, sheet: Sheet) -> int:
    """Return the THAC0 stated on the sheet, or else the one for its level or hit dice."""
    if sheet.thac0 is not None:
        return sheet.thac0
    if sheet.class_name:
        return _level_row(rules, sheet.class_name, sheet.level).thac0
    row = _monster_row(rules, sheet.hit_dice.whole)
    return row.thac0_with_plus if sheet.hit_dice.plus > 0 else row.thac0


def save_number(rules: D20Rules, one: Combatant, category: SaveCategory) -> int:
    """Return the roll that the combatant needs for a saving throw of this category."""
    number: int = getattr(_saves(rules, one.sheet), category)
    return number


def at_rank(rules: D20Rules, sheet: Sheet, rank: int) -> Sheet:
    """Return the sheet at another level or number of hit dice.

    A stated THAC0, stated saves and the level saved as all change by as much as the tables' figures do.
    """
    new = (
        replace(sheet, level=rank) if sheet.class_name else replace(sheet, hit_dice=replace(sheet.hit_dice, whole=rank))
    )
    was, now = (replace(each, thac0=None, saves=None, save_as=None) for each in (sheet, new))
    if sheet.thac0 is not None:
        new = replace(new, thac0=sheet.thac0 + thac0(rules, now) - thac0(rules, was))
    if sheet.saves:
        stated, old, fresh = (astuple(each)[:5] for each in (sheet.saves, _saves(rules, was), _saves(rules, now)))
        shifted = (own + after - before for own, before, after in zip(stated, old, fresh, strict=True))
        new = replace(new, saves=Saves(*(min(40, max(1, number)) for number in shifted)))
    if sheet.save_as:
        moved = rank - (sheet.level if sheet.class_name else sheet.hit_dice.whole)
        new = replace(new, save_as=replace(sheet.save_as, level=max(0, sheet.save_as.level + moved)))
    return new


def _saves(rules: D20Rules, sheet: Sheet) -> Saves:
    if sheet.saves:
        return sheet.saves
    if sheet.save_as:
        return _level_row(rules, sheet.save_as.class_name, sheet.save_as.level)
    if sheet.class_name:
        return _level_row(rules, sheet.class_name, sheet.level)
    dice = sheet.hit_dice
    return _monster_row(rules, 0 if dice.whole == 1 and dice.plus < 0 else dice.whole)


def _level_row(rules: D20Rules, class_name: str, level: int) -> LevelRow:
    rows = rules.classes[class_name].levels
    for row in reversed(rows):
        if row.from_level <= level:
            return row
    return rows[0]


def _monster_row(rules: D20Rules, whole_hd: int) -> MonsterRow:
    found = rules.monsters[0]
    for row in rules.monsters:
        if row.whole_hd > whole_hd:
            break
        found = row
    return found
