"""Counted things, and what is due, in a few words."""

from ledger.model.tables import UNCOUNTABLE
from ledger.model.words import counted


def some(count: int, item: str) -> str:
    return f"{count:,} {item}" if item in UNCOUNTABLE else counted(count, item)
