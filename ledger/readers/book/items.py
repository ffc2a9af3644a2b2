"""Reads an item's entry into figures, and builds from them what using the item does."""

import re
from functools import reduce

from ledger.model.book import Entry, ItemFigures
from ledger.model.effects import Power
from ledger.model.state import State
from ledger.model.words import singular
from ledger.readers.book.entry_rules import read_entry, with_rules
from ledger.readers.catalogue.entries import entries, lineage
from ledger.readers.effects import effects
from ledger.readers.words.name_matching import by_whole_name
from ledger.readers.words.things import thing_name

_USES_UP = re.compile(r"(?i)uses up (?:an? |one |1 )?([^,*]+)")


def figures_of(state: State, entry: Entry) -> ItemFigures:
    """Return the entry's stored figures, or read its text if it has none."""
    if isinstance(entry.figures, ItemFigures):
        return entry.figures
    uses_up, others = None, []
    clauses, rules = read_entry(state, entry)
    for clause in clauses:
        if found := _USES_UP.fullmatch(clause):
            uses_up = found[1]
        else:
            others.append(clause)
    return ItemFigures(uses_up, with_rules(effects.read_clauses(others, has_caster=False), rules))


def named(state: State, thing: str) -> Entry | None:
    """Return the entry for a counted thing. Things are counted in the singular, and an entry's name may be plural."""
    known = entries(state.book, "items")
    in_the_singular = {singular(name): entry for name, entry in known.items()} | known
    found = by_whole_name(thing, in_the_singular)
    return in_the_singular[found[0]] if found else None


def item(state: State, entry: Entry) -> Power:
    """Build an item's power. It is named for the counted thing that it uses up, which is usually the item itself."""
    layers = [figures_of(state, each) for each in lineage(entry, entries(state.book, "items"))]
    used = [thing_name(state, each.uses_up) for each in layers if each.uses_up]
    does = reduce(effects.varied, (each.does for each in layers))
    effect = effects.build_effect(does.figures, entry.name)
    return Power(used[-1] if used else entry.name, effect, "; ".join(effects.reminders(does, effect)))
