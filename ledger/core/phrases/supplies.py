"""Describes what someone has earned and has left to spend: XP, gold, spells and items."""

from collections import Counter
from collections.abc import Iterable

from ledger.core import levels
from ledger.core.phrases import things
from ledger.core.presets import tables_of
from ledger.model.combatant import XP, Combatant
from ledger.model.rulebook import Rulebook


def slots_left(rules: Rulebook, one: Combatant) -> list[int]:
    return levels.slots_left(tables_of(rules), one) if one.sheet.class_name else []


def next_level_xp(rules: Rulebook, one: Combatant) -> int | None:
    row = levels.next_level(tables_of(rules), one) if one.sheet.class_name else None
    return row.xp if row else None


def for_a_fight(rules: Rulebook, one: Combatant) -> list[str]:
    """Return phrases for the supplies that matter in a fight: spell slots and ammunition."""
    slots = [f"slots {'/'.join(map(str, left))}"] if (left := slots_left(rules, one)) else []
    ammunition = {row.item for row in tables_of(rules).ammunition.values()} if one.items else set()
    return slots + [things.some(count, item) for item, count in one.items.items() if item in ammunition]


def in_full(rules: Rulebook, one: Combatant) -> list[str]:
    """Return a line each for XP, tallies, slots, prepared spells, ready spells and items. Any may be empty."""
    needed, slots = next_level_xp(rules, one), slots_left(rules, one)
    tallies = (f"{amount:,} {word}" for word, amount in one.tallies.items() if word != XP or needed is None)
    by_level = ", ".join(f"{left} of level {level}" for level, left in enumerate(slots, 1))
    return [
        "" if needed is None else _experience(one, needed),
        ", ".join(tallies),
        f"Slots left: {by_level}" if slots else "",
        f"Prepared: {_spells(one.prepared)}" if one.prepared else "",
        f"Still ready: {_spells(one.ready) or 'none'}" if one.prepared else "",
        ", ".join(things.some(count, item) for item, count in one.items.items()),
    ]


def _experience(one: Combatant, needed: int) -> str:
    earned = one.tallies.get(XP, 0)
    outlook = f"{needed - earned:,} to go" if earned < needed else "can level up"
    return f"{earned:,} xp; level {one.sheet.level + 1} needs {needed:,}: {outlook}"


def _spells(names: Iterable[str]) -> str:
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in Counter(names).items())
