"""The GM's preparations."""

from typing import Literal

from ledger.model.book import Encounter, Entry
from ledger.model.events.event import Event


class EntriesLoaded(Event, frozen=True, kw_only=True, tag="EntriesLoaded"):
    entries: tuple[Entry, ...]
    v: Literal[2] = 2  # type: ignore[assignment]


class RoomPlanned(Event, frozen=True, kw_only=True, tag="RoomPlanned"):
    title: str
    encounter: Encounter | None
    note: str | None
    v: Literal[2] = 2  # type: ignore[assignment]


class RoomDropped(Event, frozen=True, tag="RoomDropped"):
    title: str


class RoomMet(Event, frozen=True, tag="RoomMet"):
    title: str
