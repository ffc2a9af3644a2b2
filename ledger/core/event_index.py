"""An index of one action's events, which saves reading through them all for each look-up."""

from collections.abc import Iterable
from typing import Any, TypeVar

from ledger.kernel.events import Event
from ledger.model.ids import Id

E = TypeVar("E", bound=Event)


class EventIndex:
    """Finds events by their type, and by whom they name. Each list is in the order of the events."""

    def __init__(self, events: Iterable[Event]) -> None:
        self._by_type: dict[type, list[Any]] = {}
        self._by_role: dict[tuple[type, str], dict[Id, list[Any]]] = {}
        for event in events:
            self._by_type.setdefault(type(event), []).append(event)

    def all(self, kind: type[E]) -> list[E]:
        return self._by_type.get(kind, [])

    def about(self, kind: type[E], who: Id, role: str = "who") -> list[E]:
        """Return the events of that type whose field `role` holds that id."""
        if (kind, role) not in self._by_role:
            groups = self._by_role[kind, role] = {}
            for event in self.all(kind):
                groups.setdefault(getattr(event, role), []).append(event)
        return self._by_role[kind, role].get(who, [])

    def last(self, kind: type[E], who: Id, role: str = "who") -> E | None:
        found = self.about(kind, who, role)
        return found[-1] if found else None
