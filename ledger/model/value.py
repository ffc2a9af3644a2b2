"""What all stored data has in common."""

from functools import cache
from typing import TypeAlias

from msgspec import Struct

Id: TypeAlias = str
"""A combatant's creating action and index, such as "12.0". A counter would shift when an `add` is voided."""


class Value(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Immutable, and written with every field, so that neither a new default nor a new field can rewrite history."""


@cache
def tag_of(kind: type[Value]) -> str:
    """The name under which a command or an event is stored."""
    return str(kind.__struct_config__.tag)
