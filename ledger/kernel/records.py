"""How events lie in the log, and how they group into versions of actions."""

from collections.abc import Iterable, Iterator
from typing import Generic

from typing_extensions import TypeVar

from ledger.kernel.events import Corrected, Declared, Event, Key, OrderKey
from ledger.kernel.faults import Damage
from ledger.kernel.values import Value

FORMAT = 1

E = TypeVar("E", bound=Event, default=Event)


class Record(Value, Generic[E], frozen=True):
    """One row of the log: an event, and where it belongs. Its JSON is exactly what is hashed."""

    seq: int
    action: int
    version: int
    ends: bool
    """True for the last event that its command wrote. A log that stops anywhere else has been cut."""
    recorded: str
    played: str
    event: E


class Head(Value, frozen=True):
    """The end of the log at some moment."""

    seq: int = 0
    hash: str = ""
    action: int = 0


class Version(Value, frozen=True):
    """A command and the events that came of it. An action has one version, and another each time it is amended."""

    action: int
    version: int
    played: str
    declared: Declared
    events: tuple[Event, ...]

    @property
    def key(self) -> Key:
        return (self.action, self.version)

    @property
    def order_key(self) -> OrderKey:
        """Where it stands in the history. A correction stands where it was made."""
        return self.declared.place or (self.action,)

    @property
    def is_original(self) -> bool:
        """True if no amendment wrote it. It is then live until it is struck; any other waits to be restored."""
        return self.version == 1 and self.declared.place == (self.action,)

    @property
    def correction(self) -> Corrected | None:
        """Its one event, if it is a correction."""
        event = None if self.declared.place else self.events[0]
        return event if isinstance(event, Corrected) else None


def group_into_versions(records: Iterable[Record]) -> Iterator[tuple[int, Version]]:
    """Yield the versions that the records make up, each with the `seq` of its last event."""
    first, declared, seq = None, None, 0
    events: list[Event] = []
    for record in records:
        event = record.event
        if type(event) is Declared:
            if first and declared:
                yield seq, Version(first.action, first.version, first.played, declared, tuple(events))
            first, declared, events = record, event, []
        else:
            events.append(event)
        seq = record.seq
        if record.ends and first and declared:
            yield seq, Version(first.action, first.version, first.played, declared, tuple(events))
            first = None
    if first:
        raise Damage(f"the log stops in the middle of action #{first.action}", first.seq)
