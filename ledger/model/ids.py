"""The type of a combatant's id."""

from typing import TypeAlias

Id: TypeAlias = str
"""A combatant's creating action and index, such as "12.0". A counter would shift when an `add` is voided."""
