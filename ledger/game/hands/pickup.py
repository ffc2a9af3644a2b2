"""`pickup`: fetching a dropped weapon."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.game.acting import spend_round
from ledger.game.hands import fetching
from ledger.game.hands.holding import Wielded, against_offhand, hands_after
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant, Dropped, Hands, Item
from ledger.model.details import Grasp
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.state import State
from ledger.text.quoting import quoted


class PickedUp(GameEvent, frozen=True, tag="PickedUp"):
    """Someone picked a weapon up."""

    who: Id
    item: Item
    owner: Id

    def apply(self, state: State) -> State:
        lying = state.on_stage[self.owner].dropped
        at = fetching.index_of_latest(lying, self.item)
        state = changed(state, self.owner, dropped=lying[:at] + lying[at + 1 :])
        hands = state.on_stage[self.who].hands
        return changed(state, self.who, hands=replace(hands, carried=(*hands.carried, self.item)))

    def for_players(self, redactor: Redactor) -> Event | None:
        return only(self, "who", item=redactor.weapon(self.who, self.item)) if redactor.sees(self.who) else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield from narrator.about(self.who, f" picks up the {self.item}")


class PickUp(GameCommand, frozen=True, tag="pickup"):
    """Spend the round fetching a dropped weapon. With no item named, it is the last that they dropped."""

    who: Id
    item: Item | None = None

    def decide(self, decision: Decision) -> None:
        (one,) = decision.living((self.who,))
        owner, lying = _find_on_the_ground(decision, one, self.item)
        if one.helpless:
            decision.forbid("fallen", one, f"{one.name} is in no state to pick anything up.")
        fetching.check_in_play(decision, one, lying)
        spend_round(decision, one.id)
        # The feet are counted from its owner. How far off anyone else stands is not known.
        if owner.id == one.id and fetching.falls_short(decision, one, lying):
            return
        decision.emit(PickedUp(one.id, lying.item, owner.id))
        if lying.hand != "carried":
            _take_in_hand(decision, decision.who(one.id), lying)

    def doers(self, state: State) -> Sequence[str | None]:
        return [self.who]

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        # Picking it up says that it is in hand.
        return () if isinstance(event, Wielded) else event.tell(narrator)


def _find_on_the_ground(decision: Decision, one: Combatant, wanted: Item | None) -> tuple[Combatant, Dropped]:
    """Return a dropped weapon and its owner, or refuse. Other people's are searched only for an item that is named."""
    others = [other for other in decision.state.on_stage.values() if other.id != one.id] if wanted else []
    for owner in (one, *others):
        for lying in reversed(owner.dropped):
            if wanted is None or str(lying.item) == str(wanted):
                return owner, lying
    broken = f" The {one.broken[-1]} is broken for good." if one.broken else ""
    cause = f"No {wanted} is on the ground." if wanted else f"{one.name} has nothing on the ground to pick up."
    raise Refusal(cause + broken, f"Take another weapon with: wield {quoted(one.name)} WEAPON")


def _take_in_hand(decision: Decision, one: Combatant, lying: Dropped) -> None:
    """Put a weapon that has been picked up back in the hand that it left, as far as the rules allow."""
    ruleset = ruleset_of(decision.state.rules)
    held, item = one.hands, lying.item
    if lying.hand == "offhand":
        if not against_offhand(ruleset, one.sheet, replace(held, offhand=item)):
            decision.emit(Wielded(one.id, hands_after(decision, one, Grasp(offhand=item))))
        return
    hands = Hands(item, two_hands=lying.two_hands)
    if ruleset.against_grip(one.sheet, hands):
        hands = Hands(item, two_hands=ruleset.needs_two_hands(item))
    # A second weapon that stood in for the main one goes back to the off hand.
    second = held.offhand or (held.main if one.stand_in else None)
    fits = not against_offhand(ruleset, one.sheet, replace(hands, offhand=second))
    decision.emit(Wielded(one.id, hands_after(decision, one, Grasp(item, second if fits else None, hands.two_hands))))
