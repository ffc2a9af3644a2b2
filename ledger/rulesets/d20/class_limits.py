"""What a B/X class may not wear, wield or be. The figures are from the Old-School Essentials SRD."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.model.combatant import Combatant
from ledger.model.rulebook import SHIELDS, D20Rules
from ledger.rulesets.d20.lookups import weapon_of


class Limits(NamedTuple):
    weapons: tuple[str, ...] | None = None
    """The only ones allowed, by name or by family."""
    barred_weapons: tuple[str, ...] = ()
    best_armor_class: int | None = None
    has_shield: bool = True
    at_least_9: tuple[str, ...] = ()
    top_level: int | None = None


_TOO_LONG = ("long bow", "two-handed sword")
_BY_CLASS = {
    "cleric": Limits(weapons=("blunt", "club", "staff", "sling")),
    "magic-user": Limits(weapons=("dagger", "silver dagger"), best_armor_class=9, has_shield=False),
    "thief": Limits(best_armor_class=7, has_shield=False),
    "dwarf": Limits(barred_weapons=_TOO_LONG, at_least_9=("constitution",), top_level=12),
    "elf": Limits(at_least_9=("intelligence",), top_level=10),
    "halfling": Limits(barred_weapons=_TOO_LONG, at_least_9=("constitution", "dexterity"), top_level=8),
}
_LEAST_SCORE = 9


def broken_by(rules: D20Rules, one: Combatant) -> Iterator[str]:
    """Yield each limit that a character breaks, in words that can follow "may not"."""
    sheet, hands = one.sheet, one.hands
    if rules.settings.base != "bx" or not (limits := _BY_CLASS.get(sheet.class_name or "")):
        return
    for item in filter(None, (hands.main, hands.offhand)):
        weapon, offhand = weapon_of(rules, item), rules.offhand.get(item.name)
        is_allowed = (
            not weapon or limits.weapons is None or item.name in limits.weapons or weapon.family in limits.weapons
        )
        if item.name in limits.barred_weapons or not is_allowed:
            yield f"wield a {item.name}"
        if offhand and offhand.kind in SHIELDS and not limits.has_shield:
            yield f"carry a {item.name}"
    armor = rules.armor.get(sheet.armor.name) if sheet.armor else None
    if sheet.armor and armor and limits.best_armor_class is not None and armor.ac < limits.best_armor_class:
        yield f"wear {sheet.armor.name}"
    for ability in limits.at_least_9:
        if getattr(sheet, ability) < _LEAST_SCORE:
            yield f"have {ability} below {_LEAST_SCORE}"
    if limits.top_level and sheet.level > limits.top_level:
        yield f"rise above level {limits.top_level}"
