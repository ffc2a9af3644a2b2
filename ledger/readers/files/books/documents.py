"""Sorts a text or Markdown file into its parts: statblocks, tables, keyed rooms and plain stat blocks."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import PurePath

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import Entry
from ledger.readers.files.books import keyed_text, markdown, pasted_blocks, spreadsheets, wandering_tables
from ledger.readers.files.books.found import EntryAtLine, EntryOrFault, FaultAtLine, RoomAtLine
from ledger.readers.stat_lines import fantasy_statblocks

_MOST_WORDS_IN_A_TITLE = 8


def read(text: str, name: str, notes: list[str]) -> Iterator[EntryOrFault | RoomAtLine]:
    """Yield all that the file holds. Each reader blanks the lines that it takes, and leaves the rest to the next."""
    lines = text.split("\n")
    limits.at_most(limits.BOOK_LINES, len(lines), f"lines in {name}")
    limits.at_most(limits.LINE, max(map(len, lines)), f"characters in a line of {name}")
    yield from _statblocks(text, lines)
    yield from _tables(lines, name, notes)
    for room, taken in list(keyed_text.rooms(lines)):
        yield room
        _blank(lines, taken)
    yield from pasted_blocks.read(lines, name, notes)


def _blank(lines: list[str], taken: range) -> None:
    lines[taken.start : taken.stop] = [pasted_blocks.TAKEN] * len(taken)


def _statblocks(text: str, lines: list[str]) -> Iterator[EntryOrFault]:
    for count, block in enumerate(fantasy_statblocks.BLOCK.finditer(text), 1):
        limits.at_most(limits.BOOK_ENTRIES, count, "entries in one file")
        at = text.count("\n", 0, block.start())
        try:
            monster = fantasy_statblocks.reworded(block)
            # A block that only shows another monster is no entry.
            if monster.text or monster.name != monster.like:
                name = monster.name or _title_above(lines, at)
                yield EntryAtLine(at + 1, Entry("monsters", name, monster.text, monster.like))
        except Refusal as refusal:
            yield FaultAtLine(at + 1, str(refusal))
        _blank(lines, range(at, at + block[0].count("\n") + 1))


def _tables(lines: list[str], name: str, notes: list[str]) -> Iterator[EntryOrFault]:
    for at, line in enumerate(lines):
        starts_a_grid = at == 0 or any(bar in line and bar not in lines[at - 1] for bar in "|\t")
        if starts_a_grid and wandering_tables.is_header(line):
            table, title = [*takewhile(str.strip, lines[at:])], _title_above(lines, at) or PurePath(name).stem
            table = [*takewhile(lambda each: "|" in each, table)] or table
            if wandering_tables.is_about_other_things(title, line):
                notes.append(f'The table "{title}", on line {at + 1}, is not of wandering monsters, and was left out.')
            else:
                yield from wandering_tables.from_grid(table, title, name, at)
                _blank_title(lines, at, title)
            _blank(lines, range(at, at + len(table)))
        elif spreadsheets.is_header(line):
            table = [*takewhile(lambda each: "|" in each, lines[at:])] or lines[at:]
            yield from spreadsheets.read("\n".join(table), name, notes, above=at)
            _blank(lines, range(at, at + len(table)))
        elif listed := wandering_tables.from_list(lines, at):
            yield listed[0]
            _blank(lines, range(at, at + listed[1]))


def _title_above(lines: list[str], at: int) -> str:
    """Return the short line just above this one, or else the nearest heading."""
    above = (lines[each] for each in reversed(range(at)) if lines[each].strip())
    for distance, line in enumerate(above):
        title = markdown.unmarked(line).rstrip(":")
        is_short = distance == 0 and len(title.split()) <= _MOST_WORDS_IN_A_TITLE and not title.endswith(".")
        if title and (markdown.HEADING.match(line) or (is_short and "|" not in line)):
            return title
    return ""


def _blank_title(lines: list[str], at: int, title: str) -> None:
    """Take the title too if it is just above, so that it is not reported as left out."""
    last = next((each for each in reversed(range(at)) if lines[each].strip()), at)
    if markdown.unmarked(lines[last]).rstrip(":") == title:
        _blank(lines, range(last, at))
