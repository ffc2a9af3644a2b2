"""What the Prep page shows: the book, what is pasted into it, and the planned rooms."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.app.screen.buttons import Button, button, form_button
from ledger.app.screen.danger import Danger, of_room
from ledger.app.screen.forms import form_for
from ledger.app.use_cases.book import with_rules_for_the_book
from ledger.core.games import ruleset_of
from ledger.game.combatants.add import try_adding
from ledger.game.plans import described, plan_lines
from ledger.grammar.forms import Field, Form
from ledger.kernel.refusal import Refusal
from ledger.model.book import Encounter, Entry, Room
from ledger.model.state import State
from ledger.model.words import normalize, singular
from ledger.queries import book
from ledger.readers.book.meeting import words_for_monster
from ledger.readers.files.books import loading
from ledger.readers.words.name_matching import find_titles
from ledger.readers.words.splitting import line_of
from ledger.text.lines import Line

BOOK = "book load"
"""The line that loads a book. The file's name completes it."""
PASTED = "pasted.txt"
"""The name under which a paste is read and loaded."""


class FoundEntry(NamedTuple):
    """An entry that a search found, and whether it is the GM's own."""

    entry: Entry
    own: bool


class EntryReading(NamedTuple):
    """How Affray reads an entry."""

    entry: Entry
    lines: list[Line]


class MonsterGroup(NamedTuple):
    """One kind of monster in a planned room."""

    who: str
    details: list[str]


class RoomReading(NamedTuple):
    """How Affray reads a keyed room."""

    title: str
    groups: list[MonsterGroup]
    notes: tuple[str, ...]


class Pasted(NamedTuple):
    """The entries and rooms that were read from a paste or a file, with notes on the reading."""

    readings: list[EntryReading]
    rooms: list[RoomReading]
    notes: list[str]


class PlannedRoom(NamedTuple):
    """A planned room, with its buttons."""

    title: str
    met: bool
    groups: list[MonsterGroup]
    notes: tuple[str, ...]
    meet: Button
    buttons: list[Button]
    danger: Danger | None
    removals: list[str]
    """For each group and then each note, the line that takes it out."""


class Revision(NamedTuple):
    """What changes or drops one of the GM's own entries."""

    form: Form
    drop: str


def search(state: State, words: str, section: str = "") -> list[FoundEntry]:
    """Return the entries that match. Those that match by name come first, and the GM's own before the rest."""
    every = [each for each in book.all_entries(state) if section in ("", each.section)]
    wanted, own = [normalize(word) for word in words.split()], {*state.book}
    named = {*find_titles(words, [each.name for each in every])}

    def has_the_words(text: str) -> bool:
        return all(word in normalize(text) or singular(word) in normalize(text) for word in wanted)

    found = [each for each in every if each.name in named or has_the_words(f"{each.name} {each.text}")]
    found.sort(
        key=lambda each: (each.name not in named, not has_the_words(each.name), each not in own, normalize(each.name))
    )
    return [FoundEntry(each, each in own) for each in found]


def reading(state: State, section: str, name: str) -> EntryReading:
    entry = next((each for each in book.all_entries(state) if (each.section, each.name) == (section, name)), None)
    if entry is None:
        raise Refusal(f'The book has no "{name[:80]}".', "Search for it again.")
    return _reading(with_rules_for_the_book(state), entry)


def _reading(state: State, entry: Entry) -> EntryReading:
    return EntryReading(entry, book.whole(state, entry)[1][1:])


def pasted(state: State, data: bytes, name: str) -> Pasted:
    """Return what `book load` would make of a file, or of pasted text if it has no name. Nothing is recorded."""
    notes: list[str] = []
    loaded = loading.from_bytes(state, data, name or PASTED, None, notes, try_adding)
    after = loading.with_entries(state, loaded.entries)
    keyed = [RoomReading(title, [*map(_group, room.encounters)], room.notes) for title, room in loaded.rooms]
    return Pasted([_reading(after, each) for each in loaded.entries], keyed, notes)


def uses_of(state: State, entry: Entry) -> dict[str, Form]:
    """Return the forms that meet a monster or put it in a room, by the words on each one's button."""
    if entry.section != "monsters" or not ruleset_of(state.rules).has_book_monsters():
        return {}
    meet = form_for(line_of(["meet", *words_for_monster(state, entry.name)]), state)
    plan = form_for("plan", state)
    room = Field(
        "room", choices=tuple(state.rooms), required=True, help="One of these, or a new title." if state.rooms else ""
    )
    monster = Field("monster", "one", choices=(entry.name,), required=True)
    return {
        "Meet now": meet._replace(fields=_how_many(meet)),
        "Put in a room": plan._replace(fields=[room, monster, *_how_many(plan)]),
    }


def _how_many(form: Form) -> list[Field]:
    by_name = {each.name: each for each in form.fields}
    usual = [by_name["count"]._replace(help=""), by_name["appearing"]._replace(help="By the book's dice.")]
    return usual + [by_name[name]._replace(up_front=False) for name in ("as", "hp", "secret") if name in by_name]


def rooms(state: State) -> list[PlannedRoom]:
    """Return the planned rooms. Those that are yet to be met come first."""
    planned = (
        PlannedRoom(
            title,
            room.met,
            [*map(_group, room.encounters)],
            room.notes,
            button("Meet again" if room.met else "Meet", "meet", title),
            [form_button("Add to it", "plan", title), button("Drop", "plan", title, "--drop")],
            of_room(state, title),
            [line_of(["plan", title, "--line", str(at), "--drop"]) for at, _ in enumerate(plan_lines(room), 1)],
        )
        for title, room in state.rooms.items()
    )
    return sorted(planned, key=lambda room: room.met)


def revision_of(state: State, entry: Entry) -> Revision | None:
    """Return what changes or drops an entry, if it is the GM's own."""
    if entry not in state.book:
        return None
    named = [entry.name, "--section", entry.section]
    form = form_for(line_of(["book", "edit", entry.name]), state)
    fields = _filled(form.fields, {"text": entry.text, "like": entry.like or ""})
    shown = [each for each in fields if each.name in ("text", "like")]
    return Revision(
        form._replace(start=line_of(["book", "edit", *named]), fields=shown), line_of(["book", "drop", *named])
    )


def line_form(state: State, title: str, number: int) -> Form:
    """Return the form that changes one line of a room's plan, filled in as that line stands."""
    lines = plan_lines(state.rooms.get(title, Room()))
    if not 1 <= number <= len(lines):
        raise Refusal("That is no longer planned.", "The page now shows what is.")
    form, line = form_for(line_of(["plan", title]), state), lines[number - 1]
    if isinstance(line, str):
        fields = [Field("note", "prose", "--note", required=True, value=line)]
    else:
        fields = _filled([each for each in form.fields if each.name != "note"], _values_of(line))
    return form._replace(start=line_of(["plan", title, "--line", str(number)]), about="", fields=fields)


def _values_of(encounter: Encounter) -> dict[str, str]:
    """Return what each field of the `plan` form would hold to make this encounter."""
    values = {"name": encounter.name, "stat-line": encounter.stat_line, "secret": "yes" if encounter.secret else ""}
    for key, text in encounter.options:
        name = key.replace("_", "-")
        values[name] = f"{values[name]},{text}" if name in values else text
    return values


def _filled(fields: list[Field], values: Mapping[str, str]) -> list[Field]:
    """Return the fields with those values, and with any that has one in view."""

    def filled(field: Field, value: str) -> Field:
        is_a_choice = field.kind in ("one", "several")
        choices = dict.fromkeys([*field.choices, *(value.split(",") if is_a_choice else ())])
        return field._replace(value=value, choices=tuple(choices), up_front=True)

    return [filled(each, values[each.name]) if values.get(each.name) else each for each in fields]


def _group(encounter: Encounter) -> MonsterGroup:
    return MonsterGroup(*described(encounter))
