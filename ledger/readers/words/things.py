"""Reads the names of counted things."""

from ledger.model.money import METALS
from ledger.model.state import State
from ledger.model.tables import SUPPLIES
from ledger.model.words import normalize, singular
from ledger.readers.words.names import new_name

_OTHER_NAMES = SUPPLIES | {coin: (metal, f"{metal} piece") for coin, metal in METALS.items()}


def thing_name(state: State, text: str) -> str:
    """Return the singular name under which a thing is counted, keeping the spelling of any that someone has."""
    name = singular(new_name(text, "thing's name").lower())
    known = {normalize(thing): thing for one in state.on_stage.values() for thing in one.items}
    known |= {normalize(other): thing for thing, others in _OTHER_NAMES.items() for other in others}
    return known.get(normalize(text)) or known.get(normalize(name), name)
