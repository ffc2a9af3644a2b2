"""Reads a spell's entry into figures, and builds from them the spell that each list has."""

import re
from contextlib import suppress
from functools import reduce

from msgspec import UNSET
from msgspec.structs import replace

from ledger.core import levels
from ledger.core.presets import tables_of
from ledger.kernel.refusal import Refusal
from ledger.model.book import EffectFigures, Entry, Section, SpellFigures, SpellListing
from ledger.model.combatant import Combatant
from ledger.model.effects import Effect, Spell
from ledger.model.state import State
from ledger.model.words import listed
from ledger.readers.book.entry_rules import read_entry, with_rules
from ledger.readers.catalogue.entries import entries, lineage
from ledger.readers.catalogue.spell_lists import listings_in, listings_of, names_of_lists
from ledger.readers.effects import building, effects
from ledger.readers.words.name_matching import by_whole_name

_FIELDS: dict[str, tuple[str, Section]] = {"reverse of": ("reverse", "spells"), "brings one": ("brings", "monsters")}
_NAMES_ANOTHER = re.compile(rf"(?i)({'|'.join(_FIELDS)}) (.+)")
_ON_A_FOE = re.compile(r"(?i)on (?:a foe|foes)[:,]? ")

# Reading


def figures_of(state: State, entry: Entry) -> SpellFigures:
    """Return the entry's stored figures, or read its text if it has none."""
    if isinstance(entry.figures, SpellFigures):
        return entry.figures
    list_names = names_of_lists(state)
    lists: dict[str, SpellListing] = {}
    usual, on_a_foe, named = [], [], {}
    clauses, rules = read_entry(state, entry)
    for clause in dict.fromkeys(clauses):
        if listings := listings_in(clause, list_names):
            lists |= listings
        elif heading := _ON_A_FOE.match(clause):
            on_a_foe.append(clause[heading.end() :])
        elif (other := _NAMES_ANOTHER.fullmatch(clause)) and (found := _entry_named(state, *other.groups())):
            named[_FIELDS[other[1].lower()][0]] = found
        else:
            usual.append(clause)
    does = with_rules(effects.read_clauses(usual), rules)
    return SpellFigures(lists, does, effects.read_clauses(on_a_foe), **named)


def _entry_named(state: State, words: str, name: str) -> str | None:
    return next(iter(by_whole_name(name, entries(state.book, _FIELDS[words.lower()][1]))), None)


# Building


def versions(state: State, entry: Entry) -> list[Spell]:
    """Build the spell once for each list that it is on."""
    whole = reduce(_varied, (figures_of(state, each) for each in lineage(entry, entries(state.book, "spells"))))
    if not whole.lists:
        lists = listed(sorted(set(names_of_lists(state).values())), "or")
        hint = f'Start with {lists}, as in "cleric 2, 6 turns; +1 to hit".'
        raise Refusal("It does not say whose spell it is, and of what level.", hint)
    return [_spell(entry.name, list_name, whole) for list_name in whole.lists]


def on_list(state: State, one: Combatant) -> list[Spell]:
    """Return the spells that someone has a slot for on a fresh day, the lowest level first."""
    tables = tables_of(state.rules)
    list_name, highest = levels.spell_list(tables, one.sheet), len(levels.slots_left(tables, one))
    if not highest:
        return []
    list_names, found = names_of_lists(state), []
    for entry in entries(state.book, "spells").values():
        # One entry that cannot be built must not hide the rest. Casting it says what is wrong.
        with suppress(Refusal):
            # Reading what a spell does is slow, and most are on another list or too high.
            lists = listings_of(entry, list_names)
            if lists and not (list_name in lists and lists[list_name].level <= highest):
                continue
            found += [each for each in versions(state, entry) if each.list == list_name and each.level <= highest]
    return sorted(found, key=lambda each: each.level)


def known_by(state: State, one: Combatant) -> list[Spell]:
    """Return the spells on someone's list or, for a monster with no class, those that it has prepared."""
    if one.sheet.class_name:
        return on_list(state, one)
    book, found = entries(state.book, "spells"), []
    for name in dict.fromkeys(one.prepared):
        with suppress(Refusal):
            found += versions(state, book[name])[:1] if name in book else []
    return found


def _varied(model: SpellFigures, variant: SpellFigures) -> SpellFigures:
    """Lay a variant over its model. If it gives a level and no time, it keeps the model's time."""
    does, lists = model.does, {}
    for name, listing in variant.lists.items():
        lasts = listing.lasts
        if lasts is not UNSET:
            does = replace(does, figures=replace(does.figures, lasts=UNSET))
        elif model.lists:
            lasts = model.lists.get(name, next(iter(model.lists.values()))).lasts
        lists[name] = SpellListing(listing.level, lasts)
    return SpellFigures(
        lists or model.lists,
        building.varied(does, variant.does),
        building.varied(model.on_a_foe, variant.on_a_foe),
        variant.reverse,
        variant.brings or model.brings,
    )


def _spell(name: str, list_name: str, whole: SpellFigures) -> Spell:
    listing = whole.lists[list_name]
    figures = EffectFigures(lasts=listing.lasts).overlaid(whole.does.figures)
    effect, on_a_foe = _effect(figures, name), None
    if effect and whole.on_a_foe.figures.stated():
        on_a_foe = _effect(EffectFigures(lasts=figures.lasts).overlaid(whole.on_a_foe.figures), name)
    reminders = building.reminders(whole.does, effect)
    reminders += [f"on a foe: {each}" for each in building.reminders(whole.on_a_foe, on_a_foe)]
    if not (effect or reminders or whole.brings):
        reminders.append(effects.UNRULED)
    return Spell(
        name,
        list_name,
        listing.level,
        effect,
        on_a_foe,
        figures.missiles or (),
        "; ".join(reminders),
        whole.brings,
        whole.reverse,
    )


def _effect(figures: EffectFigures, name: str) -> Effect | None:
    effect = building.build_effect(figures, name)
    if effect and effect.condition:
        return replace(effect, condition=replace(effect.condition, caster_level=1))
    return effect
