"""Brings old shapes of events up to date as they are read. The stored bytes never change, so their hashes hold."""

from collections.abc import Callable
from typing import Any, TypeAlias

EventFields: TypeAlias = dict[str, Any]


def _with_no_figures(event: EventFields) -> EventFields:
    """Mark the book entries or the plan in a v1 event as having only their text, which is read when they are used.

    Reading it here would make the state depend on today's readers, and would slow every replay.
    The command in the action's `Declared` needs no step, since `figures` is None by default.
    """
    if "entries" in event:
        return event | {"entries": [entry | {"figures": None} for entry in event["entries"]]}
    if event["encounter"]:
        return event | {"encounter": event["encounter"] | {"figures": None}}
    return event


UPGRADES: dict[tuple[str, int], Callable[[EventFields], EventFields]] = {
    ("EntriesLoaded", 1): _with_no_figures,
    ("RoomPlanned", 1): _with_no_figures,
}
"""Maps an event's type and `v` to the function that gives its fields in the next `v`."""
