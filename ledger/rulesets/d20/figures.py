"""A d20 sheet in words."""

from msgspec.structs import astuple

from ledger.model.combatant import Combatant, Sheet
from ledger.model.rulebook import D20Rules
from ledger.rulesets.d20 import lookups
from ledger.text.lines import signed

_AVERAGE_SCORE = 10


def in_words(rules: D20Rules, one: Combatant, ac: int | None) -> dict[str, str]:
    """Return each part of the sheet. A part that goes without saying is empty."""
    sheet = one.sheet
    scores = {
        "STR": sheet.strength,
        "DEX": sheet.dexterity,
        "INT": sheet.intelligence,
        "WIS": sheet.wisdom,
        "CON": sheet.constitution,
    }
    return {
        "rank": f"{sheet.class_name} {sheet.level}" if sheet.class_name else f"HD {sheet.hit_dice}{'*' * sheet.stars}",
        "hp": f"hp {sheet.max_hp}",
        "ac": "hit without a roll" if "immobile" in sheet.traits else f"AC {ac}",
        "thac0": f"THAC0 {lookups.thac0(rules, sheet)}",
        **{name: "" if score == _AVERAGE_SCORE else f"{name} {score}" for name, score in scores.items()},
        "bonus to saves": f"saves {signed(sheet.save_mod)}" if sheet.save_mod else "",
        "saves": _saves(sheet),
        "helm": "helmet" if sheet.helm else "",
    }


def _saves(sheet: Sheet) -> str:
    if sheet.saves:
        return f"saves {'/'.join(map(str, astuple(sheet.saves)))}"
    return f"saves as {sheet.save_as.class_name} {sheet.save_as.level}" if sheet.save_as else ""
