"""Chooses which of the book's monsters, if any, a newcomer's name brings."""

import msgspec

from ledger.core.games import ruleset_of
from ledger.kernel.refusal import Ambiguous, Refusal
from ledger.model import limits
from ledger.model.book import Entry, MonsterFigures, OptionFigures
from ledger.model.combatant import HitDice
from ledger.model.state import State
from ledger.model.words import listed
from ledger.readers.book.variants import whole_monster
from ledger.readers.catalogue import entries
from ledger.readers.sheets.newcomers import check_for_a_count
from ledger.readers.words.counts import leading_count
from ledger.readers.words.name_matching import by_whole_name, find_near_titles, find_titles
from ledger.text.quoting import quoted

_OWN_FIGURES = {"class", "hd", "ac", "aac", "no_book"}
"""The options that describe someone with no help from the book. Hit points do not, so "gouls --hp 9" is refused."""
_OWN_ARMS = {"wield", "damage"}


def entry_for(state: State, name: str, line: MonsterFigures | None, options: OptionFigures, met: bool) -> Entry | None:
    """Return the entry that the name brings, or None.

    One who is met with no figures must be in the book, and part of a name will do. Otherwise it takes a whole name.
    """
    if not line and not has_own_figures(options):
        if _may_be_from_the_book(state, options):
            check_for_a_leading_count(state, name)
        if met:
            return _by_any_part(state, name)
    if line and line.basics.class_name and not line.basics.hit_dice:
        return None
    found = entries_named(state, name, options)
    if len(found) < 2:
        return found[0] if found else None
    stated = options.sheet.get("hit_dice") or (line and line.basics.hit_dice)
    if not stated:
        raise entries.could_be(name, [each.name for each in found], "Type its whole name, or add --hd or --no-book.")
    wanted = msgspec.convert(stated, HitDice).whole
    return min(found, key=lambda each: abs((whole_monster(state, each).basics.hit_dice or HitDice()).whole - wanted))


def has_own_figures(options: OptionFigures) -> bool:
    """Return True if the options describe someone with no help from the book."""
    return not _OWN_FIGURES.isdisjoint(options.given)


def entries_named(state: State, name: str, options: OptionFigures) -> list[Entry]:
    """Return the entries with this whole name or plural. "Vampire" gives each size of vampire.

    A character's name gives none. With --as, the name is not the character's own, but says what they are.
    """
    if not _may_be_from_the_book(state, options):
        return []
    known = entries.entries(state.book, "monsters")
    if found := by_whole_name(name, known):
        return [known[each] for each in found]
    kinds = by_whole_name(name, {entries.without_bracket(each) for each in known})
    return [entry for entry in known.values() if entries.without_bracket(entry.name) in kinds]


def name_and_line(state: State, first: str, rest: str) -> tuple[str, str]:
    """Return the name and the stat line. The rest is part of the name if that makes a monster's, as in "giant rat"."""
    whole = f"{first} {rest}"
    if rest:
        check_for_a_leading_count(state, whole)
    return (whole, "") if rest and by_whole_name(whole, entries.entries(state.book, "monsters")) else (first, rest)


def check_for_a_leading_count(state: State, text: str) -> None:
    """Refuse "thirty orcs" or "3 orcs" as a name, and show how a count is given."""
    count, name = leading_count(text)
    if count in (None, "1"):
        return
    known = entries.entries(state.book, "monsters")
    if by_whole_name(name, {*known, *map(entries.without_bracket, known)}) and not find_titles(text, known):
        hint = f"Type it in digits, after the name: {quoted(name)} --count {count}"
        raise Refusal(f'"{text[: limits.NAME]}" starts with a count.', hint)


def _may_be_from_the_book(state: State, options: OptionFigures) -> bool:
    is_character = any(options.sheet.get(key) for key in ("class_name", "player", "hireling")) and not options.name
    return not is_character and "no_book" not in options.given and ruleset_of(state.rules).has_book_monsters()


def near_miss(state: State, name: str, options: OptionFigures) -> list[str]:
    """Return a note if a name brings an unarmed nobody, but is part of a monster's or is spelt nearly like one."""
    is_described = has_own_figures(options) or not _OWN_ARMS.isdisjoint(options.given)
    if is_described or not _may_be_from_the_book(state, options):
        return []
    near = find_near_titles(name, entries.entries(state.book, "monsters"))
    has = f"The book has {listed(near, most=12)}, which `meet` brings."
    return [f'No monster is called just "{name}", so this one has only what you gave it. {has}'] if near else []


def _by_any_part(state: State, text: str) -> Entry:
    """Find a monster by part of its name. The 3 of "orcs 3" is refused as a count, but "hydra 7" is a name."""
    known = entries.entries(state.book, "monsters")
    name, _, last = text.rpartition(" ")
    if not find_titles(text, known) and by_whole_name(name, known):
        check_for_a_count(None, last)
    try:
        return entries.find(text, known)
    except Ambiguous:
        raise
    except Refusal as unknown:
        raise Refusal(unknown.cause, f"{unknown.hint} For one of your own, add a stat line, --hd or --class.") from None
