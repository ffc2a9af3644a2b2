"""Decides who is immune to what, and who can be harmed only by silver, magic or an element."""

from collections.abc import Set

from ledger.model.combatant import Combatant, Sheet

MAGIC = "magic"
SILVER = "silver"
_MIGHTY_HD = 5


def ward_trait(sheet: Sheet) -> str | None:
    """Return "silver" or "magic-only" if the sheet has that trait."""
    return SILVER if SILVER in sheet.traits else "magic-only" if "magic-only" in sheet.traits else None


def harmed_only_by(sheet: Sheet) -> tuple[str, ...]:
    """Return the only things that can harm this creature. It is empty if anything can."""
    trait = ward_trait(sheet)
    return (*sheet.harmed_only_by, *([SILVER] if trait == SILVER else []), *([MAGIC] if trait else []))


def is_mighty(one: Combatant) -> bool:
    """Return True if its natural attacks can harm those whom only magic harms."""
    return one.rank >= _MIGHTY_HD or ward_trait(one.sheet) is not None


def is_immune(sheet: Sheet, kind: str | None, magic: bool) -> bool:
    return kind in sheet.immune or (kind in sheet.immune_unless_magic and not magic)


def against_harm(sheet: Sheet, means: Set[str | None]) -> str | None:
    """Return the key of the reason why harm with these qualities does nothing, or None if it gets through."""
    wards = harmed_only_by(sheet)
    if not wards or not means.isdisjoint(wards):
        return None
    return "warded" if sheet.harmed_only_by else ward_trait(sheet)
