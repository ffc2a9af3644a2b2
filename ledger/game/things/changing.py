"""The events that change a thing which someone goes on having."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core.event import GameEvent, hidden
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import with_one
from ledger.kernel.events import Event
from ledger.model.combatant import Combatant, Item
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.state import State
from ledger.model.things import as_seen
from ledger.model.words import counted
from ledger.standing.forecast import armor_class


class Worn(GameEvent, frozen=True, tag="Worn"):
    """Someone put on a thing that they carried, or took it off."""

    who: Id
    item: Item
    on: bool
    is_armor: bool

    def apply(self, state: State) -> State:
        one = state.on_stage[self.who]
        if not self.is_armor:
            return with_one(state, _swapped(one, self.item, replace(self.item, worn=self.on)))
        carried = [*one.hands.carried]
        if self.on:
            carried.remove(self.item)
            # A stated AC stood for armour that was never named.
            sheet = replace(one.sheet, armor=self.item, ac_adjustment=0)
        else:
            carried.append(self.item)
            sheet = replace(one.sheet, armor=None)
        return with_one(state, replace(one, sheet=sheet, hands=replace(one.hands, carried=tuple(carried))))

    def for_players(self, redactor: Redactor) -> Event | None:
        return only(self, "who on is_armor", item=as_seen(self.item)) if redactor.knows(self.who) else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        rules = narrator.after.rules
        was, now = (armor_class(rules, one) for one in (narrator.one(self.who), narrator.now(self.who)))
        change = f": AC {was} → {now}" if was != now and not ruleset_of(rules).has_action_points() else ""
        yield from narrator.about(self.who, f" {'puts on' if self.on else 'takes off'} the {self.item}{change}")


class ChargeSpent(GameEvent, frozen=True, tag="ChargeSpent"):
    """A thing lost one of its charges."""

    who: Id
    item: Item
    left: int

    for_players = hidden

    def apply(self, state: State) -> State:
        assert self.item.magic
        new = replace(self.item, magic=replace(self.item.magic, charges=self.left))
        return with_one(state, _swapped(state.on_stage[self.who], self.item, new))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f"{self.item}: {counted(self.left, 'charge')} left", "quiet" if self.left else "notable")


class Identified(GameEvent, frozen=True, tag="Identified"):
    """The party learned what a thing really is."""

    who: Id
    old: Item
    new: Item

    def apply(self, state: State) -> State:
        return with_one(state, _swapped(state.on_stage[self.who], self.old, self.new))

    def for_players(self, redactor: Redactor) -> Event | None:
        return only(self, "who", old=as_seen(self.old), new=as_seen(self.new)) if redactor.knows(self.who) else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        curse = ", and cursed" if self.new.magic and self.new.magic.cursed else ""
        yield Said(f"{narrator.name(self.who)}'s {as_seen(self.old)} is identified: {self.new}{curse}", "notable")


def _swapped(one: Combatant, old: Item, new: Item) -> Combatant:
    """Return the combatant with one thing in place of another, wherever they have it."""
    hands = one.hands
    if hands.main == old:
        return replace(one, hands=replace(hands, main=new))
    if hands.offhand == old:
        return replace(one, hands=replace(hands, offhand=new))
    if one.sheet.armor == old:
        return replace(one, sheet=replace(one.sheet, armor=new))
    carried = [*hands.carried]
    carried[carried.index(old)] = new
    return replace(one, hands=replace(hands, carried=tuple(carried)))
