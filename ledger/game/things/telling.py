"""Tells of things that are gained, lost or handed over."""

from collections import Counter
from collections.abc import Iterator

from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.game.hands.holding import Wielded
from ledger.game.supplies import Counted
from ledger.model.things import items_of


def tell_gain(narrator: Narrator, event: GameEvent, parts_with: str = "no longer has") -> Iterator[Said]:
    """Tell an event of a command that moves things. They are read from the list, since players are not shown it."""
    if isinstance(event, Counted):
        yield from event.tell(narrator, used_up=False)
    elif isinstance(event, Wielded):
        had, has = (Counter(map(str, items_of(one))) for one in (narrator.one(event.who), narrator.now(event.who)))
        for verb, items in (("takes", has - had), (parts_with, had - has)):
            for name, count in items.items():
                yield from narrator.about(event.who, f" {verb} {count} × {name}" if count > 1 else f" {verb} {name}")
    else:
        yield from event.tell(narrator)
