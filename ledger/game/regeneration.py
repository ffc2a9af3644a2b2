"""Monsters that heal by themselves, and the damage that they cannot heal."""

from collections.abc import Iterator

from ledger.core.decision import Decision, amount_of
from ledger.core.event import GameEvent, hidden
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.dice.notation import parse
from ledger.game.harm import Collapsed, Damaged
from ledger.kernel.events import Event
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.state import State


class Scarred(GameEvent, frozen=True, tag="Scarred"):
    """This much of someone's damage will not regenerate."""

    who: Id
    amount: int

    for_players = hidden

    def apply(self, state: State) -> State:
        return changed(state, self.who, scars=state.on_stage[self.who].scars + self.amount)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        if narrator.now(self.who).hp:
            yield Said("that will not regenerate", "quiet")


class Regenerated(GameEvent, frozen=True, tag="Regenerated"):
    """A monster healed by itself."""

    who: Id
    amount: int

    def apply(self, state: State) -> State:
        return changed(state, self.who, hp=state.on_stage[self.who].hp + self.amount, wounded_at=None, excess=0)

    def for_players(self, redactor: Redactor) -> Event | None:
        if not redactor.sees(self.who):
            return None
        return only(self, "who", amount=self.amount if redactor.knows_hp(self.who) else 0)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        # All the rounds of one action share a line, which the last of them gives.
        rounds = narrator.index.about(Regenerated, self.who)
        if self is rounds[-1]:
            now, amount = narrator.now(self.who).hp, sum(each.amount for each in rounds)
            figures = f" {amount}, hp now {now}" if narrator.has_hp(self.who) else ""
            yield from narrator.about(self.who, f": regenerates{figures}", "notable")


def survives(decision: Decision, damaged: Damaged, had: int) -> bool:
    """Record what damage does to a monster that regenerates, and return True if 0 hp does not kill it.

    `had` is its hit points before the damage.
    """
    one = decision.who(damaged.who)
    if (power := one.sheet.regeneration) is None:
        return False
    if damaged.element in power.stopped_by:
        if one.hp and damaged.amount:
            decision.emit(Scarred(one.id, damaged.amount))
        return False
    if power.rises_after is None:
        return False
    if had and not one.hp:
        rounds = max(1, amount_of(decision.roll("duration", one, parse(power.rises_after))))
        decision.emit(Collapsed(one.id, damaged.cause, damaged.by, rounds))
    return True


def hp_to_regain(one: Combatant) -> int:
    """Return how many hit points the combatant can still regenerate. One at 0 hp regains none until it rises."""
    return max(0, one.sheet.max_hp - one.scars - one.hp) if one.sheet.regeneration and one.hp else 0


def regenerate(decision: Decision, one: Combatant) -> None:
    """Give a monster back one round's hit points, once the delay since it was wounded has passed."""
    power = one.sheet.regeneration
    if power and hp_to_regain(one) and (one.wounded_at is None or decision.state.clock > one.wounded_at + power.delay):
        decision.emit(Regenerated(one.id, min(power.hp, hp_to_regain(one))))
