"""The base class of all stored data."""

from functools import cache

from msgspec import Struct


class Value(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Immutable data. Every field is written out, so that a changed default cannot rewrite history."""


@cache
def tag_of(kind: type[Value]) -> str:
    """Return the name under which a command or an event is stored."""
    return str(kind.__struct_config__.tag)
