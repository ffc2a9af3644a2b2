"""The `simulate` lines that say how dangerous a planned room, or a monster in the book, is to the party."""

from hashlib import sha256
from typing import NamedTuple

from msgspec import msgpack

from ledger.core.games import ruleset_of
from ledger.kernel.refusal import Refusal
from ledger.model.book import Encounter, Entry
from ledger.model.combatant import PARTY
from ledger.model.state import State
from ledger.readers.book.meeting import read_meet, words_for_monster
from ledger.readers.words.splitting import line_of

_QUICK_ESTIMATE = ("--runs", "300", "--seed", "1")
"""Enough runs to be within 6 points, and a seed so that the answer is the same each time."""


class Danger(NamedTuple):
    """The lines that find the party's chances, and how many of the monster make a toss-up."""

    line: str
    toss_up: str
    key: str
    """A digest of all that the answer depends on, so that a page asks again only when it changes."""


def of_room(state: State, title: str) -> Danger | None:
    """Return the lines for a room, unless it is empty or has been met."""
    room = state.rooms[title]
    return _danger(state, title, title, room) if room.encounters and not room.met else None


def of_entry(state: State, entry: Entry) -> Danger | None:
    """Return the lines for a monster, in the numbers that the book gives or else alone."""
    if entry.section != "monsters":
        return None
    monster = words_for_monster(state, entry.name)
    words = [*monster, "--appearing"]
    try:
        read_meet(state, Encounter(entry.name, "", (("appearing", "on"),), False), [], is_a_monster=True)
    except Refusal:
        words.pop()
    return _danger(state, line_of(words), line_of(monster), entry)


def _danger(state: State, meet: str, counted: str, about: object) -> Danger | None:
    party = [one for one in state.on_stage.values() if one.side == PARTY]
    if not (ruleset_of(state.rules).has_book_monsters() and any(one.fighting for one in party)):
        return None
    return Danger(
        line_of(["simulate", "--meet", meet, *_QUICK_ESTIMATE]),
        line_of(["simulate", "--meet", counted, "--even", *_QUICK_ESTIMATE]),
        sha256(msgpack.encode([meet, about, party, state.rules, state.book])).hexdigest()[:12],
    )
