"""Finds which of someone's things is meant, and says whether they can let go of it."""

from collections.abc import Iterable

from ledger.core.decision import Decision
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant, Item
from ledger.model.things import CURSED, as_seen
from ledger.model.words import listed, normalize, singular
from ledger.readers.catalogue.entries import could_be
from ledger.readers.words.name_matching import find_titles_in_line
from ledger.text.quoting import quoted


def fitting(items: Iterable[Item], name: str) -> list[Item]:
    """Return the items that have that name or else seem to. Failing those, "sword" fits a sword +1."""
    items, wanted = [*items], {normalize(name), normalize(singular(name))}
    for name_of in (str, lambda item: str(as_seen(item)), lambda item: item.name):
        if found := [item for item in items if normalize(name_of(item)) in wanted]:
            return found
    return []


def named(one: Combatant, items: list[Item], text: str, purpose: str) -> Item:
    """Return the item that some or all of its name stands for, or refuse. `purpose` is such as "to wear"."""
    if not (found := partly_named(items, text)):
        choices = f"Choose from {listed([*dict.fromkeys(map(str, items))], 'or')}." if items else ""
        raise Refusal(f"{one.name} has no {text} {purpose}.", choices or f"See: status {quoted(one.name)}")
    return found


def partly_named(items: list[Item], text: str) -> Item | None:
    """Return the item that some or all of its name stands for, if there is one. Refuse if there are several."""
    by_name = {name: item for item in reversed(items) for name in (str(item), str(as_seen(item)))}
    found = fitting(items, text) or [by_name[name] for name in find_titles_in_line(text, by_name)]
    if len(names := [*dict.fromkeys(map(str, found))]) > 1:
        raise could_be(text, names, "Type its whole name.")
    return found[0] if found else None


def check_can_let_go(decision: Decision, one: Combatant, item: Item) -> None:
    """Refuse, unless forced, if a thing that they are using is cursed, and the curse has taken hold."""
    if item.magic and item.magic.cursed and not one.dead and any(mark.label == CURSED for mark in one.marks):
        cause = f"{one.name} cannot be rid of the {as_seen(item)}."
        decision.forbid("cursed", one, cause, "It takes a remove curse.")
