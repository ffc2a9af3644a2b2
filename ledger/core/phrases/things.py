"""Words for a number of items."""

from ledger.model.tables import UNCOUNTABLE
from ledger.model.words import counted, plural


def some(count: int, item: str) -> str:
    """Return a count with its item, which is in the plural if it has one: "3 torches", "3 oil"."""
    return f"{count:,} {item}" if item in UNCOUNTABLE else counted(count, item)


def none(item: str) -> str:
    """Return "no torches", or "no oil"."""
    return f"no {item if item in UNCOUNTABLE else plural(item)}"
