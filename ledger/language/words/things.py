"""Reads the names of counted things."""

from ledger.language.words.names import new_name
from ledger.model.combatant import GP
from ledger.model.state import State
from ledger.model.tables import SUPPLIES
from ledger.model.words import fold, singular

_OTHER_NAMES = SUPPLIES | {GP: ("gold", "gold piece")}


def thing_name(state: State, text: str) -> str:
    """Return the singular name under which a thing is counted, keeping the spelling of any that someone has."""
    name = singular(new_name(text, "thing's name").lower())
    known = {fold(thing): thing for one in state.cast.values() for thing in one.items}
    known |= {fold(other): thing for thing, others in _OTHER_NAMES.items() for other in others}
    return known.get(fold(text)) or known.get(fold(name), name)
