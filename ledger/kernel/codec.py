"""Turns records into bytes and back, and upcasts events that were stored in an older shape."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias, Union

import msgspec

from ledger.kernel.events import Command, Correct, Corrected, Declared, Event, LogBegun
from ledger.kernel.faults import Damage, NewerLog, StoreFault
from ledger.kernel.records import FORMAT, Record

Fields: TypeAlias = dict[str, Any]
Upgrade: TypeAlias = Callable[[Fields], Fields]


class Upgrades(NamedTuple):
    """The functions that bring old shapes up to date."""

    events: Mapping[tuple[str, int], Upgrade] = {}
    """By an event's tag and `v`: gives its fields in the next `v`."""
    commands: Mapping[str, Upgrade] = {}
    """By a command's tag: gives its fields in today's shape, since a command has no `v`."""
    values: Upgrade = lambda fields: fields
    """Gives any object's fields in today's shape. It is for a value that is stored inside many kinds of event."""


_NOT_AN_EVENT = (ValueError, TypeError, LookupError, RecursionError)


class Codec:
    """Reads and writes the records of one domain."""

    def __init__(
        self, events: Iterable[type[Event]], commands: Iterable[type[Command]], upgrades: Upgrades | None = None
    ) -> None:
        any_command: Any = Union[(Correct, *commands)]
        any_event: Any = Union[(LogBegun, Declared[any_command], Corrected, *events)]
        self._record = Record[any_event]
        self._upgrades = upgrades or Upgrades()
        self.encode: Callable[[Record], bytes] = msgspec.json.Encoder().encode
        self.decode: Callable[[bytes], Record] = msgspec.json.Decoder(self._record).decode

    def read_older_shape(self, seq: int, body: bytes, problem: Exception) -> Record:
        """Return a record that `decode` could not read, with its event upcast. The stored bytes never change."""
        try:
            return self._upcast(body)
        except _NOT_AN_EVENT:
            raise _why_unreadable(seq, body, problem) from None

    def _upcast(self, body: bytes) -> Record:
        record = json.loads(body, object_hook=self._upgrades.values)
        event = record["event"]
        while upgrade := self._upgrades.events.get((event["type"], event["v"])):
            event = upgrade(event) | {"v": event["v"] + 1}
        if event["type"] == "Declared" and (upgrade := self._upgrades.commands.get(event["command"]["type"])):
            event = event | {"command": upgrade(event["command"])}
        return msgspec.convert(record | {"event": event}, self._record)


def _why_unreadable(seq: int, body: bytes, problem: Exception) -> StoreFault:
    """Return the fault for a record whose hash is sound. If it has an event's shape, a later release wrote it."""
    try:
        event = msgspec.json.decode(body)["event"]
        name = f"{event['type']} v{event['v']}"
    except _NOT_AN_EVENT:
        return Damage(f"event {seq} is not an event", seq)
    if event["type"] == "LogBegun" and event.get("format") != FORMAT:
        return NewerLog(f"its format is {event.get('format')}, and this one reads {FORMAT}")
    return NewerLog(f"event {seq} is a {name} that this one cannot read ({problem})")
