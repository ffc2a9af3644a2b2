"""The one list of what someone has: what they hold, wear and carry, and what is only counted."""

from collections import Counter
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from ledger.model.combatant import Combatant, Item
from ledger.model.standing import Ability
from ledger.model.tables import SUPPLIES
from ledger.model.words import singular

Place: TypeAlias = Literal["held", "worn", "carried"]

CURSED = "cursed"
"""The mark of someone who cannot be rid of the cursed things that they are using."""


class Thing(NamedTuple):
    """One line of the list."""

    name: str
    number: int
    place: Place
    item: Item | None = None
    """None for what is only counted."""


def things_of(one: Combatant) -> list[Thing]:
    """Return all that someone has, with things that are alike on one line. What is used up is left out."""
    placed = Counter[tuple[Place, Item]](("held", item) for item in held(one))
    placed.update(("worn", item) for item in worn(one))
    placed.update(("carried", item) for item in one.hands.carried if not item.worn)
    things = [Thing(str(item), number, place, item) for (place, item), number in placed.items()]
    return things + [Thing(name, number, "carried") for name, number in counts_of(one).items() if number > 0]


def counts_of(one: Combatant) -> dict[str, int]:
    """Return their counts, with any that an old campaign kept by `tally` added in."""
    counts = dict(one.items)
    for word, thing in tallied_things(one).items():
        counts[thing] = max(0, counts.get(thing, 0) + one.tallies[word])
    return counts


def tallied_things(one: Combatant) -> dict[str, str]:
    """Return each of their tallies that is really a count of a thing, with that thing's name."""
    return {word: singular(word) for word in one.tallies if singular(word) in SUPPLIES or singular(word) in one.items}


def running_totals(one: Combatant) -> dict[str, int]:
    """Return the tallies that are not of things."""
    of_things = tallied_things(one)
    return {word: amount for word, amount in one.tallies.items() if word not in of_things}


def held(one: Combatant) -> list[Item]:
    return [item for item in (one.hands.main, one.hands.offhand) if item]


def worn(one: Combatant) -> list[Item]:
    return [*filter(None, [one.sheet.armor]), *(item for item in one.hands.carried if item.worn)]


def in_use(one: Combatant) -> list[Item]:
    return held(one) + worn(one)


def items_of(one: Combatant) -> list[Item]:
    """Return each thing that is more than a count. Spares come first, since they are the first to be parted with."""
    return [*(item for item in one.hands.carried if not item.worn), *reversed(held(one)), *worn(one)]


def item_abilities(one: Combatant, *drawn: Item | None) -> tuple[Ability, ...]:
    """Return the rules of what they wield, wear or have `drawn`. A second thing of one kind adds nothing."""
    hands = one.hands
    found: tuple[Ability, ...] = ()
    # Every blow asks this, and few things are magic.
    for item in (hands.main, hands.offhand, one.sheet.armor, *hands.carried):
        if item and item.magic and item in (*drawn, *in_use(one)):
            found += tuple(each for each in item.magic.abilities if each not in found)
    return found


def is_disguised(item: Item) -> bool:
    return item.magic is not None and item.magic.seems is not None


def as_seen(item: Item) -> Item:
    """Return a thing as the party knows it: what it seems to be until it is identified, and never its charges."""
    if item.magic is None:
        return item
    if item.magic.seems:
        return replace(item.magic.seems, counts=item.counts, worn=item.worn)
    return replace(item, magic=replace(item.magic, charges=None))
