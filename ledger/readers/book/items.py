"""Reads an item's entry into figures, and builds from them what using the item does."""

import re
from functools import reduce

from msgspec.structs import replace

from ledger.model.book import Entry, ItemFigures, ItemNature
from ledger.model.effects import Power
from ledger.model.standing import Ability
from ledger.model.state import State
from ledger.model.words import singular
from ledger.readers.book.entry_rules import read_borne, read_entry, with_rules
from ledger.readers.catalogue.entries import entries, lineage
from ledger.readers.effects import building, effects
from ledger.readers.words import values
from ledger.readers.words.name_matching import by_whole_name
from ledger.readers.words.things import thing_name

_USES_UP = re.compile(r"(?i)uses up (?:an? |one |1 )?([^,*]+)")
_CHARGES = re.compile(r"(?i)([0-9][0-9d+]*) charges?")
_SERVES_AS = re.compile(r"(?i)serves as (?:an? )?(.+)")


def figures_of(state: State, entry: Entry) -> ItemFigures:
    """Return the entry's stored figures, or read its text if it has none."""
    if isinstance(entry.figures, ItemFigures):
        return entry.figures
    uses_up, others = None, []
    facts = ItemNature(abilities=read_borne(state, entry))
    clauses, rules = read_entry(state, entry)
    for clause in clauses:
        if found := _USES_UP.fullmatch(clause):
            uses_up = found[1]
        elif found := _CHARGES.fullmatch(clause):
            facts = replace(facts, charges=values.amount(found[1], "The charges"))
        elif found := _SERVES_AS.fullmatch(clause):
            facts = replace(facts, arms=found[1])
        elif clause.lower() == "cursed":
            facts = replace(facts, cursed=True)
        elif clause.lower() in ("never used up", "worn"):
            facts = replace(facts, lasts=True)
        else:
            others.append(clause)
    return ItemFigures(uses_up, with_rules(effects.read_clauses(others, has_caster=False), rules), facts)


def nature(state: State, entry: Entry, name: str = "") -> ItemNature:
    """Return what an item is. A variant adds to its model, and its rules go by its own name or the one given."""
    layers = [figures_of(state, each).nature for each in lineage(entry, entries(state.book, "items"))]
    abilities = [ability for each in layers for ability in each.abilities]
    parts = tuple(part for each in abilities for part in each.parts)
    about = "; ".join(each.about for each in abilities if each.about)
    return ItemNature(
        arms=next((each.arms for each in reversed(layers) if each.arms), ""),
        abilities=(Ability(name or entry.name, parts, about),) if parts else (),
        charges=next((each.charges for each in reversed(layers) if each.charges), ""),
        lasts=bool(parts) or any(each.lasts for each in layers),
        cursed=any(each.cursed for each in layers),
    )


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
    does = reduce(building.varied, (each.does for each in layers))
    effect = building.build_effect(does.figures, entry.name)
    return Power(used[-1] if used else entry.name, effect, "; ".join(building.reminders(does, effect)))
