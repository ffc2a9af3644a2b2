"""`book load`, `edit` and `drop`: the GM's own monsters, spells, items and wandering tables, and a module's rooms."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, hidden
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.declaring import completions
from ledger.declaring.commands import play
from ledger.declaring.options import encoding_option
from ledger.declaring.parameters import FileName, FormField, OneOf, argument, option
from ledger.game.combatants.add import try_adding
from ledger.game.plans import RoomDropped, RoomPlanned
from ledger.kernel.refusal import Refusal
from ledger.model.book import SECTIONS, Entry, Room, Section
from ledger.model.state import State
from ledger.model.words import listed, normalize
from ledger.readers.words.finder import Finder

_section_option = option("--section", type=OneOf(SECTIONS), help="Which, if two of yours have the name.")


class EntriesLoaded(GameEvent, frozen=True, kw_only=True, tag="EntriesLoaded"):
    """The GM's own entries went into the book."""

    entries: tuple[Entry, ...]
    v: Literal[2] = 2  # type: ignore[assignment]

    for_players = hidden

    def apply(self, state: State) -> State:
        entries = {(entry.section, normalize(entry.name)): entry for entry in (*state.book, *self.entries)}
        return replace(state, book=tuple(entries.values()))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f"Into the book: {listed([entry.name for entry in self.entries], most=8)}")


class EntryDropped(GameEvent, frozen=True, tag="EntryDropped"):
    """One of the GM's own entries was taken out of the book."""

    section: Section
    name: str

    for_players = hidden

    def apply(self, state: State) -> State:
        kept = (each for each in state.book if (each.section, each.name) != (self.section, self.name))
        return replace(state, book=tuple(kept))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f"Out of the book: {self.name}")


class DropEntry(GameCommand, frozen=True, tag="book drop"):
    """Take one of the GM's own entries out of the book."""

    section: Section
    name: str

    phase = "set-up"
    always_secret = True

    def decide(self, decision: Decision) -> None:
        if not any((each.section, each.name) == (self.section, self.name) for each in decision.state.book):
            raise Refusal(f'You have no entry called "{self.name}".', "`book` lists them.")
        decision.emit(EntryDropped(self.section, self.name))


class LoadBook(GameCommand, frozen=True, tag="book load"):
    """Put the GM's own entries in the book, and plan rooms. Each replaces any earlier one of the same name."""

    entries: tuple[Entry, ...]
    rooms: tuple[tuple[str, Room], ...] = ()

    phase = "set-up"
    always_secret = True

    def decide(self, decision: Decision) -> None:
        planned = decision.state.rooms
        # A room that has not changed is left alone, so that it stays met.
        unmet = {title: replace(room, met=False) for title, room in planned.items()}
        changed = [(title, room) for title, room in self.rooms if unmet.get(title) != room]
        if not self.entries and not changed:
            raise Refusal("All those rooms are planned already, just as they are.", "`plan` lists them.")
        if self.entries:
            decision.emit(EntriesLoaded(entries=self.entries))
        for title, room in changed:
            if title in planned:
                decision.emit(RoomDropped(title))
            for encounter in room.encounters:
                decision.emit(RoomPlanned(title=title, encounter=encounter, note=None))
            for note in room.notes:
                decision.emit(RoomPlanned(title=title, encounter=None, note=note))


@play("book load", "book load monsters.toml", "book load monsters.csv", position=81, secret=True)
@argument("file", type=FileName())
@encoding_option
def parse_book_load(find: Finder, file: str, encoding: str | None, secret: bool) -> LoadBook:
    """Put your own monsters, spells, items and wandering tables in the book, from a TOML file.

    Monsters and tables may also come from a spreadsheet, text or Markdown, and a module's numbered
    rooms become plans. Yours win over the built-in ones. If the file has any faults, all are listed
    and nothing is loaded.
    """
    from ledger.readers.files.books import loading

    return LoadBook(*loading.load(find.state, find.folder / file, encoding, find.notes, try_adding))


@play("book edit", 'book edit "bog hag" "AC 4, HD 3, Att 2 x claw (1d4)"', position=83, secret=True)
@argument("name", complete=completions.own_entry)
@argument("text", nargs=-1, metavar="[TEXT]", fields=[FormField("text", "prose")])
@option("--like", metavar="NAME|none", help="The entry that it is a variant of, or none.")
@_section_option
def parse_book_edit(
    find: Finder, name: str, text: tuple[str, ...], like: str | None, section: str | None, secret: bool
) -> LoadBook:
    """Write one of your own entries anew. Any who have been met stay as they are."""
    from ledger.readers.book import revising

    old = revising.own_entry(find.state, name, section)
    if like is None:
        like = old.like
    elif normalize(like) == "none":
        like = None
    else:
        like = like.strip()
    new = Entry(old.section, old.name, " ".join(text).strip(), like or None)
    return LoadBook((revising.rewritten(find.state, old, new, find.notes, try_adding),))


@play("book drop", 'book drop "bog hag"', position=84, secret=True)
@argument("name", nargs=-1, required=True, metavar="NAME", complete=completions.own_entry)
@_section_option
def parse_book_drop(find: Finder, name: tuple[str, ...], section: str | None, secret: bool) -> DropEntry:
    """Take one of your own entries out of the book. A built-in one of the same name comes back."""
    from ledger.readers.book import revising

    entry = revising.own_entry(find.state, " ".join(name), section)
    after = EntryDropped(entry.section, entry.name).apply(find.state)
    revising.check_nothing_breaks(find.state, after, try_adding)
    return DropEntry(entry.section, entry.name)
