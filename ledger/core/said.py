"""The sentence that an event's `tell` yields."""

from typing import NamedTuple

from ledger.model.combatant import Combatant
from ledger.text.lines import Tone


class Said(NamedTuple):
    """One sentence. Neighbours that differ only in whom they are `about` become one line."""

    text: str
    tone: Tone = "plain"
    about: Combatant | None = None
