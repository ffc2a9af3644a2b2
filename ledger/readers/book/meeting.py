"""Turns the words of a `meet`, or a planned room, into newcomers."""

from ledger.core.games import ruleset_of
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import Encounter
from ledger.model.details import Newcomer
from ledger.model.state import State
from ledger.readers.book.bringing import newcomers_for, told_apart
from ledger.readers.book.choosing import check_for_a_leading_count, has_own_figures
from ledger.readers.book.options import read_options
from ledger.readers.catalogue import entries
from ledger.readers.words.matching import did_you_mean, same_word
from ledger.readers.words.name_matching import by_whole_name, find_titles


def read_meet(
    state: State, typed: Encounter, notes: list[str], is_a_monster: bool = False
) -> tuple[tuple[Newcomer, ...], str | None]:
    """Return the newcomers that a planned room, a monster's name or a stat line brings, and the room's title."""
    title = None if typed.stat_line or is_a_monster else _find_room(state, typed)
    if title is None:
        check_for_book_monsters(state)
        met = newcomers_for(state, typed, notes)
    else:
        room = state.rooms[title]
        if room.met:
            notes.append(f'"{title}" has been met before.')
        met = [newcomer for each in room.encounters for newcomer in newcomers_for(state, each, notes, typed.options)]
    notes[:] = dict.fromkeys(notes)
    return tuple(told_apart(state, met)), title


def words_for_monster(state: State, name: str) -> list[str]:
    """Return the words after `meet` that mean this monster, even if a room has its name."""
    return [name, "--monster"] if same_word(name, state.rooms) else [name]


def check_for_book_monsters(state: State) -> None:
    """Refuse to meet or plan monsters under rules that have none."""
    if not ruleset_of(state.rules).has_book_monsters():
        cause = "The book's monsters have AC, hit dice and saves, which the olde rules do not use."
        raise Refusal(cause, "Bring one in with `add`, and its --brawn, --finesse and --hp.")


def _find_room(state: State, typed: Encounter) -> str | None:
    """Return the title of the room that is meant, or None if a monster is.

    A room's whole title wins over a monster's name, and a monster's name wins over part of a title. With figures,
    it takes the whole title.
    """
    text = typed.name
    if title := same_word(text, state.rooms):
        return title
    if not state.rooms or has_own_figures(read_options(state, typed.options)):
        return None
    monsters, rooms = entries.entries(state.book, "monsters"), find_titles(text, state.rooms)
    if by_whole_name(text, monsters):
        return None
    if fitting := find_titles(text, monsters):
        if not rooms:
            return None
    elif len(rooms) == 1:
        return rooms[0]
    if rooms:
        raise entries.could_be(text, [*rooms, *fitting], "Type more of the name.")
    check_for_a_leading_count(state, text)
    hint = did_you_mean(text, [*monsters, *state.rooms]) or "`plan` lists the rooms, and `book` the monsters."
    raise Refusal(f'There is no plan or monster "{text[: limits.NAME]}".', hint)
