"""Prepares an entry or a plan for storing: reads its figures, and checks them by building what they describe."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from ledger.model.book import Encounter, Entry, EntryFigures, Section
from ledger.model.combatant import Combatant
from ledger.model.state import State
from ledger.readers.book import items, spells, variants, wandering
from ledger.readers.book.bringing import newcomers_for, read_encounter
from ledger.readers.book.meeting import check_for_book_monsters
from ledger.readers.sheets.trying import TryAdding


class EntryTrial(NamedTuple):
    """What came of building an entry."""

    built: Any
    reminders: list[str]
    """What Affray cannot rule on."""
    notes: list[str]
    """Readings that the GM should be told of."""


def with_figures(state: State, entry: Entry) -> Entry:
    """Return the entry with the figures that its text gives, or raise a Refusal."""
    return replace(entry, figures=_READERS[entry.section](state, entry))


def try_entry(state: State, entry: Entry, try_adding: TryAdding) -> EntryTrial:
    """Build what an entry in the state's book describes, or raise a Refusal."""
    if entry.section == "monsters":
        return _try_monster(state, entry, try_adding)
    return _TRIALS[entry.section](state, entry)


def planned_encounter(state: State, typed: Encounter, notes: list[str], try_adding: TryAdding) -> Encounter:
    """Return the encounter with the figures that its words give. Refuse one that could not be met."""
    check_for_book_monsters(state)
    encounter = replace(typed, figures=read_encounter(_empty_stage(state), typed))
    _try_meeting(state, encounter, notes, try_adding)
    return encounter


def _empty_stage(state: State) -> State:
    """Return the state with nobody in it, since nobody knows who will be there on the day."""
    return State(rulebook=state.rulebook, book=state.book)


def _try_meeting(state: State, encounter: Encounter, notes: list[str], try_adding: TryAdding) -> Combatant:
    """Add an encounter's monsters to an empty stage, and return the first."""
    stage = _empty_stage(state)
    return try_adding(stage, newcomers_for(stage, encounter, notes), 1).everyone[0]


def _try_monster(state: State, entry: Entry, try_adding: TryAdding) -> EntryTrial:
    check_for_book_monsters(state)
    one = _try_meeting(state, Encounter(entry.name), [], try_adding)
    powers = (*(power for strike in one.sheet.strikes for power in strike.on_hit), *one.sheet.powers)
    basics = variants.whole_monster(state, entry).basics
    notes = list(basics.notes or ())
    if basics.ac is UNSET and "immobile" not in one.sheet.traits:
        notes.append("No AC is given, so it is unarmoured.")
    if not basics.hit_dice and not basics.class_name:
        notes.append(f"No HD is given, so it is {one.sheet.hit_dice}.")
    return EntryTrial(one, list(dict.fromkeys(power.name for power in powers if not power.effect)), notes)


def _try_spell(state: State, entry: Entry) -> EntryTrial:
    built = spells.versions(state, entry)
    return EntryTrial(built, list(dict.fromkeys(each.reminder for each in built if each.reminder)), [])


def _try_item(state: State, entry: Entry) -> EntryTrial:
    built = items.item(state, entry)
    return EntryTrial(built, [built.reminder] if built.reminder else [], [])


def _try_table(state: State, entry: Entry) -> EntryTrial:
    built = wandering.table(state, entry)
    return EntryTrial(built, [], [f"It is rolled on {built.dice}."])


_READERS: dict[Section, Callable[[State, Entry], EntryFigures]] = {
    "monsters": variants.figures_of,
    "spells": spells.figures_of,
    "items": items.figures_of,
    "wandering": wandering.figures_of,
}
_TRIALS: dict[Section, Callable[[State, Entry], EntryTrial]] = {
    "spells": _try_spell,
    "items": _try_item,
    "wandering": _try_table,
}
