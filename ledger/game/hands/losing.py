"""Weapons that are dropped, thrown or broken, and `drop`."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, public_if_seen
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed, without_one
from ledger.game.hands.finding import check_can_let_go
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.attack import Aim
from ledger.model.combatant import Dropped, Hand, Hands, Item
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.state import State
from ledger.text.quoting import quoted


class WeaponDropped(GameEvent, frozen=True, tag="WeaponDropped"):
    """A weapon or shield left someone's hand."""

    who: Id
    item: Item
    hand: Hand
    how: Literal["dropped", "thrown", "disarmed"]
    direction: int | None = None
    distance: int | None = None

    def apply(self, state: State) -> State:
        one = state.on_stage[self.who]
        lying = Dropped(self.item, self.hand, one.hands.two_hands, self.direction, self.distance)
        return changed(
            state, one.id, hands=_hands_without(one.hands, self.hand, self.item), dropped=(*one.dropped, lying)
        )

    def for_players(self, redactor: Redactor) -> Event | None:
        if not (self.how == "disarmed" or redactor.sees(self.who)):
            return None
        weapon = redactor.weapon(self.who, self.item)
        return only(self, "how direction distance", who=redactor.id(self.who), item=weapon)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        name, item = narrator.name(self.who), self.item
        if self.how == "disarmed":
            yield Said(f"DISARMED: {name}'s {item} flies {self.distance} ft toward {self.direction} o'clock", "notable")
        elif self.how == "thrown":
            yield Said(f"the {item} is thrown, and out of hand", "quiet")
        else:
            yield Said(f"{name} drops the {item}")


class WeaponBroke(GameEvent, frozen=True, tag="WeaponBroke"):
    """A weapon or shield broke."""

    who: Id
    item: Item
    hand: Hand

    def apply(self, state: State) -> State:
        one = state.on_stage[self.who]
        broken = (*(item for item in one.broken if item != self.item), self.item)
        return changed(state, one.id, hands=_hands_without(one.hands, self.hand, self.item), broken=broken)

    def for_players(self, redactor: Redactor) -> Event | None:
        return only(self, who=redactor.id(self.who), item=redactor.weapon(self.who, self.item))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f"BROKEN: {narrator.name(self.who)}'s {self.item}", "notable")


class HandsSwitched(GameEvent, frozen=True, tag="HandsSwitched"):
    """The second weapon became the main one."""

    who: Id

    for_players = public_if_seen()

    def apply(self, state: State) -> State:
        hands = state.on_stage[self.who].hands
        return changed(state, self.who, hands=replace(hands, main=hands.offhand, offhand=None), stand_in=True)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f"{narrator.name(self.who)} fights on with the {narrator.one(self.who).hands.offhand}")


class Drop(GameCommand, frozen=True, tag="drop"):
    """Let fall what is in one hand."""

    who: Id
    hand: Aim = "main"

    def decide(self, decision: Decision) -> None:
        one = decision.who(self.who)
        item = one.hands.main if self.hand == "main" else one.hands.offhand
        if item is None:
            raise Refusal(f"{one.name} has nothing in that hand to drop.", f"See: status {quoted(one.name)}")
        check_can_let_go(decision, one, item)
        lose_weapon(decision, WeaponDropped(one.id, item, self.hand, "dropped"))

    def doers(self, state: State) -> Sequence[str | None]:
        return [self.who]


def lose_weapon(decision: Decision, loss: WeaponDropped | WeaponBroke) -> None:
    """Record the loss. One who loses the main weapon fights on with the second."""
    decision.emit(loss)
    second = decision.who(loss.who).hands.offhand
    if loss.hand == "main" and second and second.name in decision.state.rules.weapons:
        decision.emit(HandsSwitched(loss.who))


def _hands_without(hands: Hands, hand: Hand, item: Item) -> Hands:
    """Return the hands without the item."""
    if hand == "main":
        return replace(hands, main=None, two_hands=False)
    if hand == "offhand":
        return replace(hands, offhand=None)
    return replace(hands, carried=without_one(hands.carried, item))
