"""The lines that say how dangerous a planned room, or a monster in the book, is to the party."""

from hashlib import sha256
from typing import NamedTuple

from msgspec import msgpack

from ledger.language.book.meeting import read_meet
from ledger.language.words.splitting import line_of
from ledger.model.book import Encounter, Entry
from ledger.model.combatant import PARTY
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.rules.games import ruleset_of

_AT_A_GLANCE = ("--runs", "300", "--seed", "1")
"""Within 6 points, and the same each time."""


class Danger(NamedTuple):
    line: str
    toss_up: str
    key: str
    """It changes only when the answer may have."""


def of_room(state: State, title: str) -> Danger | None:
    room = state.rooms[title]
    return _danger(state, title, title, room) if room.encounters and not room.met else None


def of_entry(state: State, entry: Entry) -> Danger | None:
    """In the numbers that the book gives, or else alone."""
    if entry.section != "monsters":
        return None
    words = [entry.name, "--appearing"]
    try:
        read_meet(state, Encounter(entry.name, "", (("appearing", "on"),), False), [])
    except Refusal:
        words.pop()
    return _danger(state, line_of(words), line_of([entry.name]), entry)


def _danger(state: State, meet: str, counted: str, about: object) -> Danger | None:
    party = [one for one in state.cast.values() if one.side == PARTY]
    if not (ruleset_of(state.rules).has_book_monsters() and any(one.fighting for one in party)):
        return None
    return Danger(
        line_of(["simulate", "--meet", meet, *_AT_A_GLANCE]),
        line_of(["simulate", "--meet", counted, "--even", *_AT_A_GLANCE]),
        sha256(msgpack.encode([meet, about, party, state.rules, state.book])).hexdigest()[:12],
    )
