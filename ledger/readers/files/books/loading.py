"""Reads a file of book entries or keyed rooms, and checks all of it before any is loaded."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.games import ruleset_of
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import SECTIONS, Entry, Room
from ledger.model.state import State
from ledger.model.words import counted, listed, normalize
from ledger.readers.book.trials import planned_encounter, try_entry, with_figures
from ledger.readers.catalogue import entries as book
from ledger.readers.files import formats, text_files, workbooks
from ledger.readers.files.books import documents, room_contents, spreadsheets, toml_books, wandering_tables
from ledger.readers.files.books.found import EntryAtLine, EntryOrFault, FaultAtLine, RoomAtLine
from ledger.readers.files.decoding import decode
from ledger.readers.sheets.trying import TryAdding
from ledger.readers.words import values

_MOST_NAMED = 30


class Loaded(NamedTuple):
    """All that a file holds, with its figures."""

    entries: tuple[Entry, ...]
    rooms: tuple[tuple[str, Room], ...]
    """Each title, with what is planned under it."""


def load(state: State, path: Path, encoding: str | None, notes: list[str], try_adding: TryAdding) -> Loaded:
    """Return what a file holds, as `read` does."""
    return from_bytes(state, text_files.contents(path, limits.BOOK_BYTES), path.name, encoding, notes, try_adding)


def from_bytes(
    state: State, data: bytes, name: str, encoding: str | None, notes: list[str], try_adding: TryAdding
) -> Loaded:
    """Return what a workbook or a text file holds, as `read` does."""
    if workbooks.is_workbook(data):
        return _checked(state, list(_in_workbook(data, name, notes)), name, notes, try_adding)
    return read(state, decode(data, name, encoding, notes), name, notes, try_adding)


def read(state: State, text: str, name: str, notes: list[str], try_adding: TryAdding) -> Loaded:
    """Return the entries and rooms in a file's text, or raise one Refusal that lists every fault."""
    limits.at_most(limits.BOOK_LINES, text.count("\n"), f"lines in {name}")
    formats.refuse_markup(text, name, "Save it as TOML, CSV, .xlsx, or stat blocks in plain text.")
    return _checked(state, list(_parts_of(text, name, notes)), name, notes, try_adding)


def _checked(
    state: State, parts: list[EntryOrFault | RoomAtLine], name: str, notes: list[str], try_adding: TryAdding
) -> Loaded:
    keyed = [each for each in parts if isinstance(each, RoomAtLine)]
    found = [each for each in parts if not isinstance(each, RoomAtLine)]
    limits.at_most(limits.BOOK_ENTRIES, len(keyed), f"rooms in {name}")
    limits.at_most(limits.BOOK_ENTRIES, sum(isinstance(each, EntryAtLine) for each in found), f"entries in {name}")
    if not parts:
        raise Refusal(f"{name} holds no entries.", "Write one a line, as in: ghast: AC 4, HD 4, Att 1 x bite (1d8)")
    found = list(_with_names_checked(found))
    faults = [each for each in found if isinstance(each, FaultAtLine)]
    written = [
        EntryAtLine(each.line, _read_if_sound(state, each.entry)) for each in found if isinstance(each, EntryAtLine)
    ]
    loaded = tuple(each.entry for each in written)
    after = with_entries(state, loaded)
    in_force, reminders = _in_force(after), []
    for line, entry in written:
        try:
            if entry not in in_force:
                raise Refusal("Another of your entries has that name, spelt another way.", "Spell them alike.")
            trial = try_entry(after, entry, try_adding)
        except Refusal as refusal:
            faults.append(FaultAtLine(line, f"{entry.name}: {refusal}"))
            continue
        if trial.reminders:
            reminders.append(f"{entry.name} ({'; '.join(trial.reminders)})")
        notes += [f"{entry.name}: {note}" for note in trial.notes]
    rooms = []
    for room in keyed:
        try:
            rooms.append((room.title, _planned(after, room, notes, try_adding)))
        except Refusal as refusal:
            faults.append(FaultAtLine(room.line, f"{room.title}: {refusal}"))
    if faults:
        each_fault = (f"line {line}: {fault}" for line, fault in sorted(faults))
        cause = "\n".join([f"{name} has {counted(len(faults), 'fault')}, so nothing was loaded.", *each_fault])
        raise Refusal(cause, "Mend those lines and load it again.")
    replaced, own = _as_written(_in_force(state)) - _as_written(in_force), _as_written(state.book)
    said = {
        "In place of the built-in": sorted(entry.name for entry in replaced - own),
        "In place of what you loaded before": sorted(entry.name for entry in replaced & own),
        "In place of what was planned": [
            title for title, room in rooms if title in state.rooms and replace(state.rooms[title], met=False) != room
        ],
        "Kept only as a reminder, for you to rule": reminders,
    }
    notes += [f"{what}: {listed(names, most=_MOST_NAMED)}." for what, names in said.items() if names]
    return Loaded(loaded, tuple(rooms))


def _planned(state: State, keyed: RoomAtLine, notes: list[str], try_adding: TryAdding) -> Room:
    """Return a keyed room with its figures, checked as `plan` checks it."""
    known = book.entries(state.book, "monsters") if ruleset_of(state.rules).has_book_monsters() else {}
    about: list[str] = []
    room = room_contents.read(keyed, known, about)
    encounters = tuple(planned_encounter(state, each, about, try_adding) for each in room.encounters)
    notes += [f"{keyed.title}: {note}" for note in dict.fromkeys(about)]
    # Its title is worth keeping even if it says no more.
    return Room(encounters, room.notes if room.notes or encounters else (keyed.title,))


def with_entries(state: State, loaded: tuple[Entry, ...]) -> State:
    """Return the state as it would be once the entries were loaded."""
    return replace(state, book=tuple({_key(entry): entry for entry in (*state.book, *loaded)}.values()))


def _parts_of(text: str, name: str, notes: list[str]) -> Iterator[EntryOrFault | RoomAtLine]:
    """Split the text into entries, in the way that suits its format."""
    suffix = Path(name).suffix.lower()
    if suffix == ".toml" or toml_books.is_toml(text):
        return toml_books.read(text)
    if suffix in (".csv", ".tsv"):
        return _in_sheet(text, Path(name).stem, name, notes)
    return documents.read(text, name, notes)


def _in_sheet(text: str, title: str, name: str, notes: list[str]) -> Iterator[EntryOrFault]:
    """Read a spreadsheet as wandering tables if it has a column of rolls, and otherwise as monsters."""
    lines = text.split("\n")
    at = _header_at(lines)
    if at is not None and wandering_tables.is_header(lines[at]):
        return wandering_tables.from_grid(lines[at:], title, name, at)
    return spreadsheets.read(text, name, notes)


def _header_at(lines: list[str]) -> int | None:
    headers = (at for at, line in enumerate(lines) if wandering_tables.is_header(line) or spreadsheets.is_header(line))
    return next(headers, None)


def _in_workbook(data: bytes, name: str, notes: list[str]) -> Iterator[EntryOrFault]:
    sheets = workbooks.sheets(data, name, limits.BOOK_BYTES, notes)
    tables = [sheet for sheet in sheets if _header_at(sheet.text.split("\n")) is not None] or sheets[:1]
    notes += [
        f'The sheet "{each.title}" has no table that is known, and was left out.'
        for each in sheets
        if each not in tables
    ]
    for title, text in tables:
        for each in _in_sheet(text, title, name, notes):
            yield each._replace(text=f"{title}: {each.text}") if isinstance(each, FaultAtLine) else each


def _read_if_sound(state: State, entry: Entry) -> Entry:
    """Return the entry with its figures. One that cannot be read stays as it is, and its trial reports the fault."""
    try:
        return with_figures(state, entry)
    except Refusal:
        return entry


def _key(entry: Entry) -> tuple[str, str]:
    return entry.section, normalize(entry.name)


def _with_names_checked(found: list[EntryOrFault]) -> Iterator[EntryOrFault]:
    """Yield each entry with its spaces tidied, or a fault if it is empty, has no name or repeats one."""
    lines: dict[tuple[str, str], int] = {}
    for each in found:
        try:
            yield each if isinstance(each, FaultAtLine) else EntryAtLine(each.line, _tidied(each, lines))
        except Refusal as refusal:
            yield FaultAtLine(each.line, str(refusal))


def _tidied(written: EntryAtLine, lines: dict[tuple[str, str], int]) -> Entry:
    line, entry = written
    name, like = values.prose(" ".join(entry.name.split()), "name", limits.NAME), (entry.like or "").strip()
    if not any(map(str.isalnum, name)):
        raise Refusal("This entry has no name.", "Put one before its figures.")
    if _key(entry) in lines:
        raise Refusal(f"{name} is on line {lines[_key(entry)]} already.", "Rename one, or remove it.")
    lines[_key(entry)] = line
    if not (like or entry.text.strip()):
        raise Refusal(f"{name} has no figures.", "Give its stat line, or say what it is like.")
    return Entry(entry.section, name, entry.text.strip(), like or None)


def _in_force(state: State) -> set[Entry]:
    return {entry for section in SECTIONS for entry in book.entries(state.book, section).values()}


def _as_written(entries: Iterable[Entry]) -> set[Entry]:
    """Return the entries without their figures, so that loading the same text again counts as no change."""
    return {replace(entry, figures=None) for entry in entries}
