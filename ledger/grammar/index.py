"""Lists every command by section, so that `--help` and completion need import none of them."""

import json
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_suffix(".json")
"""`make docs` writes it from the commands' declarations."""


class IndexEntry(NamedTuple):
    """The commands that begin with one word."""

    declared: dict[str, str]
    """Where each is declared, as module:name, by its whole name."""
    summary: str
    example: str
    usual: str | None
    """The second word that may be left out."""
    by_players: bool


SECTIONS = {
    title: {word: IndexEntry(**entry) for word, entry in entries.items()}
    for title, entries in json.loads(FILE.read_bytes()).items()
}
"""The entries under each section's title. No title is also a command, so that `help` can take either."""
ENTRIES = {name: entry for section in SECTIONS.values() for name, entry in section.items()}

COMMONEST = {
    "meet ghouls --count 3": "Bring in monsters from the book",
    "r 5 2": "Next round: the party rolled 5, the foes 2",
    "a brom g1 17 4": "Brom attacks ghoul1: 17 to hit, 4 damage",
    "h brom 1d6": "Hurt Brom. Affray rolls any dice you leave out",
    "explore 3": "Go on for three turns",
    "s": "Status: who stands how",
    "u": "Undo the last action",
}

SHORT_FORMS = {
    "a": "attack",
    "h": "hurt",
    "l": "log",
    "m": "mark",
    "n": "note",
    "o": "odds",
    "r": "round",
    "s": "status",
    "t": "then",
    "u": "undo",
    "w": "wield",
}
"""Fixed, since a prefix that is unique today might not be in a later release."""

ELSEWHERE = {
    "start end stop": "Type `fight start`, `fight end`, `session start` or `session end`.",
    "spell sleep charm bless": "A spell is a `cast`: cast mira sleep orcs",
    "damage kill": "Damage that is not an attack is a `hurt`: hurt brom 4",
    "hit miss shoot throw disarm break": "That is part of an `attack`: attack brom o1 17 4",
}
"""Words that a GM may well try, and where to find what was meant."""
