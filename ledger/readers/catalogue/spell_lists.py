"""Reads which lists a spell is on, and at what level."""

import re
from collections.abc import Mapping

from msgspec import UNSET

from ledger.core.presets import tables_of
from ledger.kernel.refusal import Refusal
from ledger.model.book import Entry, SpellFigures, SpellListing
from ledger.model.state import State
from ledger.model.words import normalize
from ledger.readers.catalogue.entries import entries
from ledger.readers.catalogue.written_rules import without_rules
from ledger.readers.effects import effect_phrases, effects

USUAL_LISTS = ("cleric", "magic-user")
_LIST_AND_LEVEL = re.compile(r"([^\W\d][^\d,]*?)(?: level)? ?([1-9])(?:,? and |, ?|$)")


def names_on_a_list(state: State, list_name: str, level: int) -> tuple[str, ...]:
    """Return the spells of one level of a list, without reading what they do."""
    list_names, found = names_of_lists(state), []
    for entry in entries(state.book, "spells").values():
        listing = listings_of(entry, list_names).get(list_name)
        found += [entry.name] if listing and listing.level == level else []
    return tuple(found)


def listings_of(entry: Entry, list_names: Mapping[str, str]) -> Mapping[str, SpellListing]:
    """Return the lists that an entry itself names, without reading what it does. A variant may name none."""
    if isinstance(entry.figures, SpellFigures):
        return entry.figures.lists
    clauses = effects.clauses(without_rules(entry.text)[0])
    return {name: listing for clause in clauses for name, listing in listings_in(clause, list_names).items()}


def names_of_lists(state: State) -> dict[str, str]:
    """Map the folded name of each list, and of each class that casts from one, to the list's name."""
    names = {name: career.spells for name, career in tables_of(state.rules).classes.items() if career.spells}
    names |= {name: name for name in (*USUAL_LISTS, *names.values())}
    return {normalize(word): name for word, name in names.items()}


def listings_in(clause: str, list_names: Mapping[str, str]) -> dict[str, SpellListing]:
    """Read a clause such as "cleric 1, magic-user 2, 6 turns". The result is empty if it is about something else."""
    text, level_on = effect_phrases.normalised(clause), {}
    while (found := _LIST_AND_LEVEL.match(text)) and normalize(found[1]) in list_names:
        level_on[list_names[normalize(found[1])]] = int(found[2])
        text = text[found.end() :]
    span = re.fullmatch(effect_phrases.SPAN, text)
    if level_on and text and not span:
        raise Refusal(f'"{text[:80]}" is not a length of time.', "Put a ; before whatever follows the level and time.")
    return {
        name: SpellListing(level, effects.read_span(span["lasts"]) if span else UNSET)
        for name, level in level_on.items()
    }
