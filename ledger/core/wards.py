"""What cannot harm whom."""

from collections.abc import Set

from ledger.model.combatant import Combatant, Sheet

MAGIC = "magic"
SILVER = "silver"
_MIGHTY_HD = 5


def ward_trait(sheet: Sheet) -> str | None:
    return SILVER if SILVER in sheet.traits else "magic-only" if "magic-only" in sheet.traits else None


def harmed_only_by(sheet: Sheet) -> tuple[str, ...]:
    trait = ward_trait(sheet)
    return (*sheet.harmed_only_by, *([SILVER] if trait == SILVER else []), *([MAGIC] if trait else []))


def is_mighty(one: Combatant) -> bool:
    """Its claws and its breath harm those whom only magic can."""
    return one.rank >= _MIGHTY_HD or ward_trait(one.sheet) is not None


def is_immune(sheet: Sheet, kind: str | None, magic: bool) -> bool:
    return kind in sheet.immune or (kind in sheet.immune_unless_magic and not magic)


def against_harm(sheet: Sheet, means: Set[str | None]) -> str | None:
    """Why harm that is all these things does nothing, if it does nothing."""
    wards = harmed_only_by(sheet)
    if not wards or not means.isdisjoint(wards):
        return None
    return "warded" if sheet.harmed_only_by else ward_trait(sheet)
