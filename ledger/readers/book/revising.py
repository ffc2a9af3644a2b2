"""Finds one of the GM's own entries, and checks that the book stays whole when it is changed or dropped."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from ledger.kernel.refusal import Refusal
from ledger.model.book import Entry
from ledger.model.state import State
from ledger.model.words import listed
from ledger.readers.book.trials import planned_encounter, try_entry, with_figures
from ledger.readers.sheets.trying import TryAdding
from ledger.readers.words.matching import pick_word


def own_entry(state: State, text: str, section: str | None) -> Entry:
    """Return the entry of the GM's that the text names, or refuse."""
    own = [each for each in state.book if section in (None, each.section)]
    if not own:
        raise Refusal(
            f"You have no {section or 'entries'} of your own in the book.", "The built-in ones stay as they are."
        )
    name = pick_word(text, dict.fromkeys(each.name for each in own), "entry of yours")
    found = [each for each in own if each.name == name]
    if len(found) > 1:
        sections = listed([each.section for each in found])
        raise Refusal(f'You have "{name}" under {sections}.', "Say which with --section.")
    return found[0]


def rewritten(state: State, old: Entry, new: Entry, notes: list[str], try_adding: TryAdding) -> Entry:
    """Return the new entry with its figures, or refuse one that could not be used in the old one's place."""
    if not (new.text or new.like):
        raise Refusal(f"{new.name} has no figures.", "Give its stat line, or say what it is like.")
    new = with_figures(state, new)
    after = replace(state, book=tuple(new if each == old else each for each in state.book))
    trial = try_entry(after, new, try_adding)
    notes += trial.notes
    if trial.reminders:
        notes.append(f"Kept only as a reminder, for you to rule: {'; '.join(trial.reminders)}.")
    check_nothing_breaks(state, after, try_adding)
    return new


def check_nothing_breaks(before: State, after: State, try_adding: TryAdding) -> None:
    """Refuse a change to the book that would spoil another entry, or a room that is yet to be met."""
    spoilt = [name for name, trial in _trials(after, try_adding) if _fails(trial, after) and not _fails(trial, before)]
    if spoilt:
        raise Refusal(f"That would spoil {listed([*dict.fromkeys(spoilt)])}.", "Change or drop that first.")


def _trials(state: State, try_adding: TryAdding) -> Iterator[tuple[str, Callable[[State], object]]]:
    """Yield all that may depend on an entry, each with a function that builds it in a given state."""
    for entry in state.book:
        yield entry.name, partial(try_entry, entry=entry, try_adding=try_adding)
    for title, room in state.rooms.items():
        for group in () if room.met else room.encounters:
            yield f"the plan for {title}", partial(planned_encounter, typed=group, notes=[], try_adding=try_adding)


def _fails(trial: Callable[[State], object], state: State) -> bool:
    try:
        trial(state)
    except Refusal:
        return True
    return False
