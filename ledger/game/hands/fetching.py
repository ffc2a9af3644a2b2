"""How long it takes to get a dropped weapon back."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.kernel.events import Event
from ledger.model.combatant import Combatant, Dropped, Item
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.rulebook import Rulebook
from ledger.model.state import State
from ledger.text.quoting import quoted


class WeaponNeared(GameEvent, frozen=True, tag="WeaponNeared"):
    """A dropped weapon's owner went some feet towards it, and is not there yet."""

    who: Id
    item: Item
    feet: int

    def apply(self, state: State) -> State:
        lying = state.on_stage[self.who].dropped
        at = index_of_latest(lying, self.item)
        nearer = replace(lying[at], distance=(lying[at].distance or 0) - self.feet)
        return changed(state, self.who, dropped=(*lying[:at], nearer, *lying[at + 1 :]))

    def for_players(self, redactor: Redactor) -> Event | None:
        return only(self, "who feet", item=redactor.weapon(self.who, self.item)) if redactor.sees(self.who) else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield from narrator.about(self.who, f" goes {self.feet} ft towards the {self.item}, and is not there yet")


def rounds_to_fetch(rules: Rulebook, lying: Dropped) -> int:
    """Return how many `pickup`s the weapon's owner still needs, counting the one that takes it up."""
    feet = ruleset_of(rules).pickup_feet()
    return ceil(lying.distance / feet) if feet and lying.distance else 1


def in_play(state: State, one: Combatant) -> list[Item]:
    """Return what the combatant has dropped and may fetch, oldest first."""
    return [each.item for each in one.dropped if not _is_out_of_play(state, each)]


def check_in_play(decision: Decision, one: Combatant, lying: Dropped) -> None:
    """Refuse, unless forced, if the weapon cannot be fetched until the fight is over."""
    if _is_out_of_play(decision.state, lying):
        cause = f"The {lying.item} is out of reach until the fight is over."
        decision.forbid("pickup=after", one, cause, f"Draw another with: wield {quoted(one.name)} WEAPON.")


def falls_short(decision: Decision, owner: Combatant, lying: Dropped) -> bool:
    """If the weapon is more than a round away, move its owner a round nearer and return True.

    Outside a fight there is always time to reach it.
    """
    rules = decision.state.rules
    feet = ruleset_of(rules).pickup_feet()
    if not (feet and decision.state.fight.open and rounds_to_fetch(rules, lying) > 1):
        return False
    decision.emit(WeaponNeared(owner.id, lying.item, feet))
    return True


def index_of_latest(lying: tuple[Dropped, ...], item: Item) -> int:
    """Return the index of the last such item to be dropped."""
    return max(at for at, each in enumerate(lying) if each.item == item)


def _is_out_of_play(state: State, lying: Dropped) -> bool:
    """Return True if the weapon was sent flying, and the rules leave it there until this fight is over."""
    waits = ruleset_of(state.rules).pickup_waits_for_fight_end()
    return waits and state.fight.open and lying.distance is not None
