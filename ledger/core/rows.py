"""Finds the rows of a rulebook's tables that a combatant depends on."""

from collections.abc import Iterator

from ledger.model.combatant import Combatant

ROW_TABLES = ("weapons", "offhand", "armor", "classes", "stats", "attacks", "standing")
"""The tables whose rows a GM may add and remove."""


def rows_used(one: Combatant) -> Iterator[tuple[str, str]]:
    """Yield the table and the row for each piece of their gear, and for their class."""
    sheet, hands = one.sheet, one.hands
    for item in (hands.main, hands.offhand, *hands.carried, *(lying.item for lying in one.dropped)):
        if item:
            yield from (("weapons", item.name), ("offhand", item.name))
    if sheet.armor:
        yield "armor", sheet.armor.name
    for name in (sheet.class_name, sheet.save_as and sheet.save_as.class_name):
        if name:
            yield "classes", name
