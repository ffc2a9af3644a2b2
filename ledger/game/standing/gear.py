"""The deeds that work on weapons, shields, helmets and armour."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec.structs import replace

from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.game.hands.losing import WeaponBroke, WeaponDropped, lose_weapon
from ledger.game.supplies import Counted
from ledger.game.things.spending import item_to_use, spend
from ledger.kernel.events import Event
from ledger.model import limits
from ledger.model.combatant import Combatant, Item
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.standing import Deed
from ledger.model.state import State
from ledger.model.words import normalize
from ledger.standing.asking import shield
from ledger.standing.firing import Firing
from ledger.standing.situation import Held

Place: TypeAlias = Literal["main", "offhand", "carried", "armor", "helmet"]
_HELMET = Item("helmet")


class GearChanged(GameEvent, frozen=True, tag="GearChanged"):
    """A piece of gear lost a plus or had a count changed or, if there is no `new`, something worn was ruined."""

    who: Id
    place: Place
    old: Item
    new: Item | None

    def apply(self, state: State) -> State:
        one = state.on_stage[self.who]
        if self.place in ("armor", "helmet"):
            sheet = replace(one.sheet, armor=self.new) if self.place == "armor" else replace(one.sheet, helm=False)
            return changed(state, one.id, sheet=sheet)
        if self.place != "carried":
            return changed(state, one.id, hands=replace(one.hands, **{self.place: self.new}))
        carried = [*one.hands.carried]
        carried[carried.index(self.old)] = self.new or self.old
        return changed(state, one.id, hands=replace(one.hands, carried=tuple(carried)))

    def for_players(self, redactor: Redactor) -> Event | None:
        if redactor.knows(self.who):
            old, new = (item and redactor.weapon(self.who, item) for item in (self.old, self.new))
            return only(self, "who place", old=old, new=new) if old != new else None
        is_seen = self.new is None and redactor.sees(self.who)
        return only(self, "who place", old=_HELMET if self.place == "helmet" else Item("armour")) if is_seen else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        whose = f"{narrator.name(self.who)}'s {self.old}"
        if self.new is None:
            yield Said(f"RUINED: {whose}", "notable")
        elif self.new.plus != self.old.plus:
            yield Said(f"{whose} loses a plus", "notable")
        else:
            counts = dict.fromkeys(dict(self.old.counts), 0) | dict(self.new.counts)
            moved = (f"{name} {count}" for name, count in counts.items() if (name, count) not in self.old.counts)
            yield Said(f"{whose}: {', '.join(moved)}", "quiet")


def drop(firing: Firing, deed: Deed, one: Combatant) -> None:
    if held := _held(firing, deed.name, one):
        lose_weapon(firing.decision, WeaponDropped(one.id, held.item, held.hand, "dropped"))


def break_(firing: Firing, deed: Deed, one: Combatant) -> None:
    decision, sheet = firing.decision, one.sheet
    if deed.name == "helmet" and sheet.helm:
        decision.emit(GearChanged(one.id, "helmet", _HELMET, None))
    elif deed.name == "armour" and sheet.armor:
        decision.emit(GearChanged(one.id, "armor", sheet.armor, None))
    elif held := _held(firing, deed.name, one):
        lose_weapon(decision, WeaponBroke(one.id, held.item, held.hand))


def lose_a_plus(firing: Firing, deed: Deed, one: Combatant) -> None:
    held = _held(firing, deed.name, one)
    place, item = held or ("armor", one.sheet.armor if deed.name == "armour" else None)
    if item and item.plus > 0:
        _change(firing, one, place, item, replace(item, plus=item.plus - 1))


def count_on_the_weapon(firing: Firing, deed: Deed, one: Combatant) -> None:
    if held := _held(firing, "weapon", one):
        amount, counts = firing.amount(deed.amount, "amount"), dict(held.item.counts)
        count = counts.get(deed.name, 0) + (amount if deed.word == "weapon count up" else -amount)
        counts[deed.name] = max(0, min(limits.RULE_NUMBER, count))
        _change(
            firing, one, *held, replace(held.item, counts=tuple(each for each in sorted(counts.items()) if each[1]))
        )


def use_one_up(firing: Firing, deed: Deed, one: Combatant) -> None:
    for name, count in one.items.items():
        if normalize(name) == normalize(deed.name) and count > 0:
            firing.decision.emit(Counted(one.id, name, -1))
            return
    if (item := item_to_use(one, deed.name)) and not (item.magic and item.magic.charges == 0):
        spend(firing.decision, one, deed.name)


def _held(firing: Firing, what: str, one: Combatant) -> Held | None:
    if what == "weapon":
        return firing.now.weapon_of(one)
    item = shield(firing.now, one) if what == "shield" else None
    return Held("offhand", item) if item else None


def _change(firing: Firing, one: Combatant, place: Place, old: Item, new: Item) -> None:
    """Record the change, unless it is none, or the weapon was only borrowed for the blow."""
    if new != old and (place != "carried" or old in one.hands.carried):
        firing.decision.emit(GearChanged(one.id, place, old, new))
