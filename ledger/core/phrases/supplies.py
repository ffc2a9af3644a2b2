"""Describes what someone has earned and has left to spend: XP, gold, spells and items."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ledger.core import levels, load
from ledger.core.phrases import sheets, things
from ledger.core.presets import tables_of
from ledger.model.combatant import GP, XP, Combatant, Magic
from ledger.model.money import COINS
from ledger.model.rulebook import Rulebook
from ledger.model.things import Thing, running_totals, things_of
from ledger.model.words import counted


def slots_left(rules: Rulebook, one: Combatant) -> list[int]:
    return levels.slots_left(tables_of(rules), one) if one.sheet.class_name else []


def next_level_xp(rules: Rulebook, one: Combatant) -> int | None:
    row = levels.next_level(tables_of(rules), one) if one.sheet.class_name else None
    return row.xp if row else None


def by_spell_level(slots: Sequence[int]) -> str:
    """Return spell slots in short: "2" if there is only the first level, or else "L1×2 L2×1"."""
    return str(slots[0]) if len(slots) == 1 else " ".join(f"L{level}×{left}" for level, left in enumerate(slots, 1))


def for_a_fight(rules: Rulebook, one: Combatant) -> list[str]:
    """Return phrases for the supplies that matter in a fight: spell slots and ammunition."""
    slots = [f"slots {by_spell_level(left)}"] if (left := slots_left(rules, one)) else []
    ammunition = tables_of(rules).kinds_of_ammunition if one.items else set()
    return slots + [things.some(count, item) for item, count in one.items.items() if item in ammunition]


def totals(one: Combatant) -> dict[str, int]:
    """Return their running totals, less any coin but gold that they have none of."""
    return {word: amount for word, amount in running_totals(one).items() if amount or word == GP or word not in COINS}


def in_full(rules: Rulebook, one: Combatant) -> list[str]:
    """Return a line each for XP, tallies, slots, prepared spells, ready spells and items. Any may be empty."""
    needed, slots = next_level_xp(rules, one), slots_left(rules, one)
    tallies = (f"{amount:,} {word}" for word, amount in totals(one).items() if word != XP or needed is None)
    by_level = ", ".join(f"{left} of level {level}" for level, left in enumerate(slots, 1))
    return [
        "" if needed is None else _experience(one, needed),
        ", ".join(tallies),
        f"Slots left: {by_level}" if slots else "",
        f"Prepared: {_spells(one.prepared)}" if one.prepared else "",
        f"Still ready: {_spells(one.ready) or 'none'}" if one.prepared else "",
        belongings(rules, one),
        f"Load: {words}" if (words := load.in_words(rules, one)) else "",
    ]


def belongings(rules: Rulebook, one: Combatant) -> str:
    """Describe what they have, leaving out the plain arms that their armament names."""
    return ", ".join(described(thing) for thing in things_of(one) if not _is_named_elsewhere(rules, one, thing))


def described(thing: Thing) -> str:
    """Describe one line of someone's list: "12 torches", "ring of protection (worn)"."""
    if thing.item is None:
        return things.some(thing.number, thing.name)
    magic, notes = thing.item.magic or Magic(), ["worn"] if thing.place == "worn" else []
    if magic.charges is not None:
        notes.append(counted(magic.charges, "charge"))
    if magic.cursed:
        notes.append("cursed")
    if magic.seems:
        notes.append(f'known as "{magic.seems}"')
    name = f"{thing.number} × {thing.name}" if thing.number > 1 else thing.name
    return f"{name} ({'; '.join(notes)})" if notes else name


def _is_named_elsewhere(rules: Rulebook, one: Combatant, thing: Thing) -> bool:
    if thing.item is None:
        return False
    magic = thing.item.magic or Magic()
    if magic.charges is not None or magic.cursed or magic.seems:
        return False
    is_the_suit = thing.place == "worn" and thing.item == one.sheet.armor
    return is_the_suit or sheets.is_arms(rules, thing.item) or not (one.sheet.class_name or thing.item.worn)


def _experience(one: Combatant, needed: int) -> str:
    earned = one.tallies.get(XP, 0)
    outlook = f"{needed - earned:,} to go" if earned < needed else "can level up"
    return f"{earned:,} xp; level {one.sheet.level + 1} needs {needed:,}: {outlook}"


def _spells(names: Iterable[str]) -> str:
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in Counter(names).items())
