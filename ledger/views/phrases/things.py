"""Counted things, and what is due, in a few words."""

from ledger.model.tables import UNCOUNTABLE
from ledger.model.words import counted
from ledger.rules.due import Due


def some(count: int, item: str) -> str:
    return f"{count:,} {item}" if item in UNCOUNTABLE else counted(count, item)


def due(one: Due) -> str:
    name = one.who.name if one.who else ""
    return {
        "light": f"{name}'s {one.what} is failing",
        "rest": "rest due",
        "award": f"{one.what} to award",
        "level": f"{name} can level up",
    }[one.kind]
