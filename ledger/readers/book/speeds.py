"""Reads a monster's movement rate from the book."""

import re

from ledger.model.state import State
from ledger.readers.catalogue.entries import entries, lineage
from ledger.readers.words.name_matching import by_whole_name

_MOVEMENT = re.compile(r"(?i)\b(?:mv|move(?:ment)?)\b:? *([0-9]{1,4})")


def speed_of(state: State, kind: str) -> int | None:
    """Return the first movement rate that the monster's entry gives, or None if it has no entry or gives none."""
    known = entries(state.book, "monsters")
    if not (names := by_whole_name(kind, known)):
        return None
    stated = (_MOVEMENT.search(entry.text) for entry in reversed(lineage(known[names[0]], known)))
    return next((int(found[1]) for found in stated if found), None)
