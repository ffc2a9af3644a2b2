"""What the readers of book files yield: entries, rooms and faults, each with its line number."""

from typing import NamedTuple, TypeAlias

from ledger.model.book import Entry


class EntryAtLine(NamedTuple):
    """An entry whose text has yet to be read and checked."""

    line: int
    entry: Entry


class RoomAtLine(NamedTuple):
    """A keyed room whose text has yet to be read."""

    line: int
    title: str
    lines: tuple[str, ...]


class FaultAtLine(NamedTuple):
    """Something wrong in the file, in words for the GM."""

    line: int
    text: str


EntryOrFault: TypeAlias = EntryAtLine | FaultAtLine
