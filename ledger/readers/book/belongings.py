"""Reads the name of any thing that someone might have: a count, a piece of arms, or a magic item of the book's."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import Entry
from ledger.model.combatant import Item, Magic
from ledger.model.money import METALS
from ledger.model.rulebook import OldeRules
from ledger.model.state import State
from ledger.model.tables import SUPPLIES
from ledger.model.things import CURSED, as_seen, items_of
from ledger.readers.catalogue.entries import entries, without_bracket
from ledger.readers.words import gear, values
from ledger.readers.words.counts import leading_count
from ledger.readers.words.matching import did_you_mean
from ledger.readers.words.name_matching import by_whole_name
from ledger.readers.words.names import new_name
from ledger.readers.words.things import thing_name

_COUNT_AND_THING = re.compile(r"(?i)(?:([-+]?[0-9][0-9,]*)\s*[x×]?|an?)\s+(.+)")
_CURSED_WEAPON = "weapon -1 or -2 (cursed)"
_CURSED_ARMOR = "armour or shield -1 or -2 (cursed)"


class ThingMeant(NamedTuple):
    """The thing that some words name."""

    thing: str | Item
    """A name, if it is only counted."""
    charges: str = ""
    """The number or dice of charges that the book gives a new one."""


def count_and_name(state: State, text: str) -> tuple[int, str]:
    """Split "20 arrows" or "two torches" into its count and its name. The +1 of "+1 sword" is no count."""
    count, name = leading_count(text)
    # Only before a known thing is a word a count, since "seven league boots" are one pair.
    if count and text[0].isalpha() and count.isdecimal() and is_known(state, name) and not is_known(state, text):
        return int(count), name
    found = None if text.startswith("+") and gear.arms(state.rules, text) else _COUNT_AND_THING.fullmatch(text)
    if not found:
        return 1, text
    return values.number(found[1] or "1", "The count", -limits.NUMBER, limits.NUMBER), found[2]


def is_known(state: State, text: str) -> bool:
    """Return True if the text names arms, a supply, a coin or an item of the book's."""
    if gear.arms(state.rules, text):
        return True
    name = thing_name(state, text)
    return name in SUPPLIES or name in METALS or bool(by_whole_name(name, entries(state.book, "items")))


def thing_meant(state: State, text: str) -> ThingMeant:
    """Return the thing that the text names, with all that the book says of it."""
    from ledger.readers.book.items import named

    entry = named(state, text)
    arms = None if entry and "(" in text else gear.arms(state.rules, text)
    if arms:
        return ThingMeant(with_any_curse(state, arms, entry))
    if entry and (meant := _from_the_book(state, entry)):
        return meant
    return ThingMeant(_counted_as(state, text))


def notes_if_unknown(state: State, thing: str | Item) -> list[str]:
    """Return a note if the book does not have the thing, since a misspelt magic item would do nothing."""
    known = entries(state.book, "items")
    if isinstance(thing, Item) or thing in known:
        return []
    return [f'The book has no "{thing}", so Affray rules nothing for it. {did_you_mean(thing, known)}'.strip()]


def check_curse_is_hidden(state: State, thing: str | Item) -> None:
    """Refuse cursed arms that have no minus, since they would not be arms, and players would read the word."""
    seen = str(as_seen(thing)) if isinstance(thing, Item) else thing
    lacks_a_minus = seen in (_CURSED_WEAPON, _CURSED_ARMOR) or (CURSED in seen and gear.arms(state.rules, f"{seen} -1"))
    if lacks_a_minus and not _someone_has(state, seen):
        hint = 'Write it as in "sword -1" or "chain -2". Players then see a plain one.'
        raise Refusal(f'"{seen}" needs a kind and a minus.', hint)


def _someone_has(state: State, name: str) -> bool:
    """Return True if anyone on stage already has a thing that goes by the name."""
    return any(name in [*one.items, *(str(as_seen(item)) for item in items_of(one))] for one in state.on_stage.values())


def disguised(state: State, thing: str | Item, name: str) -> Item:
    """Return the thing as one that players know by another name. To them, arms are plain ones of their kind."""
    item, name = Item(thing) if isinstance(thing, str) else thing, new_name(name, "thing's name")
    is_arms = gear.arms(state.rules, item.name) is not None
    seems = Item(item.name, silver=item.silver, magic=Magic(name)) if is_arms else Item(name)
    return replace(item, magic=replace(item.magic or Magic(), seems=seems))


def _from_the_book(state: State, entry: Entry) -> ThingMeant | None:
    """Return an entry's item, or None if there is nothing to keep of one but a count."""
    from ledger.readers.book.items import nature

    try:
        facts = nature(state, entry)
    except Refusal:
        # Its rules may speak of saves or AC, which Dungeons of Olde lacks. It can still be had.
        if isinstance(state.rules, OldeRules):
            return None
        raise
    arms = gear.arms(state.rules, facts.arms or without_bracket(entry.name))
    if not (arms or facts.abilities or facts.charges or facts.cursed or facts.lasts):
        return None
    plain = Item(arms.name) if arms else Item(entry.name.partition(" of ")[0])
    magic = Magic(entry.name, facts.abilities, None, facts.lasts, facts.cursed, plain if facts.cursed else None)
    return ThingMeant(replace(arms or Item(entry.name), magic=magic), facts.charges)


def with_any_curse(state: State, arms: Item, own_entry: Entry | None) -> Item:
    """Return arms with what their own entry says or, if they have a minus, with the book's curse."""
    from ledger.readers.book.items import named, nature

    if own_entry and own_entry.name == str(arms) and (meant := _from_the_book(state, own_entry)):
        assert isinstance(meant.thing, Item)
        return meant.thing
    if arms.plus >= 0:
        return arms
    entry = named(state, _CURSED_WEAPON if arms.name in state.rules.weapons else _CURSED_ARMOR)
    abilities = nature(state, entry, str(arms)).abilities if entry else ()
    return replace(arms, magic=Magic(abilities=abilities, cursed=True, seems=replace(arms, plus=0)))


def _counted_as(state: State, text: str) -> str:
    """Return the name to count a thing under. That is the book's, unless it is already counted under another."""
    name = thing_name(state, text)
    if not (found := by_whole_name(name, entries(state.book, "items"))):
        return name
    return (by_whole_name(name, [thing for one in state.on_stage.values() for thing in one.items]) or found)[0]
