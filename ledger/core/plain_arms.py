"""Reduces a foe's weapons and attacks to what players could see of them."""

import re
from functools import lru_cache

from ledger.model.combatant import Item

_UNSEEN_QUALITY = re.compile(
    r"(?<!\S)(?:poison(?:ed|ous)?|(?:en)?venom(?:ed|ous)?|magic(?:al)?|enchanted|cursed|silver(?:ed)?|[-+−][0-9]+)(?!\S)",
    re.IGNORECASE,
)
"""A stat line may put these in an attack's very name, as in "poisoned dagger"."""


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    """Return the name of a weapon or an attack without any word for what cannot be seen of it."""
    if not _UNSEEN_QUALITY.search(name):
        return name
    return " ".join(_UNSEEN_QUALITY.sub("", name).split()) or "attack"


def plain_item(item: Item) -> Item:
    """Return a weapon without its plus, its silver or its own dice."""
    return Item(plain_name(item.name))
