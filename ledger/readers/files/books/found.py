"""What the readers of book files yield: entries and faults, each with its line number."""

from typing import NamedTuple, TypeAlias

from ledger.model.book import Entry


class EntryAtLine(NamedTuple):
    """An entry whose text has yet to be read and checked."""

    line: int
    entry: Entry


class FaultAtLine(NamedTuple):
    """Something wrong in the file, in words for the GM."""

    line: int
    text: str


EntryOrFault: TypeAlias = EntryAtLine | FaultAtLine
