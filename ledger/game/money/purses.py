"""Coins going into and out of a purse. Wherever a purse is named by an id, None stands for the party's fund."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec.structs import replace

from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.knowledge import known_fund
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.ids import Id
from ledger.model.money import Coins, added, change_from_paying, coins_among, in_words, worth
from ledger.model.redacted import only
from ledger.model.state import State
from ledger.text.quoting import quoted

Why: TypeAlias = Literal["purchase", "sale", "payment", "wages", "town", "award"]


class PurseChanged(GameEvent, frozen=True, kw_only=True, tag="PurseChanged"):
    """Someone, or the fund, paid a sum or received one."""

    who: Id | None
    amount: Coins
    """The sum, as it was named."""
    paid: bool
    change: Coins
    """How many more or fewer they have of each coin, once any change has been given."""
    why: Why

    warehouse_table = "purses"

    def apply(self, state: State) -> State:
        if self.who is None:
            return replace(state, fund=added(state.fund, self.change))
        return changed(state, self.who, tallies=added(state.on_stage[self.who].tallies, self.change))

    def change_to(self, purse: dict[str, int]) -> Coins:
        """Return the change that it would make to another purse, such as the one that players believe in."""
        return change_from_paying(purse, self.amount) if self.paid else self.amount

    def for_players(self, redactor: Redactor) -> Event | None:
        if self.who is None:
            known = known_fund(redactor.step.before)
        elif redactor.knows(self.who) and (one := redactor.before(self.who)):
            known = one.tallies
        else:
            return None
        # The coins that were really used could give away some that were gained in secret.
        for each in redactor.events.all(PurseChanged):
            if each is self:
                break
            if each.who == self.who:
                known = added(known, each.change_to(known))
        return only(self, "who amount paid why", change=self.change_to(known))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        purpose = {"wages": " in wages", "town": " for bed and board"}.get(self.why, "")
        text = f" {'pays' if self.paid else 'gets'} {in_words(self.amount)}{purpose}, and has "
        if self.who is None:
            yield Said(f"The fund{text}{in_words(narrator.after.fund)}")
        else:
            left = in_words(narrator.now(self.who).tallies)
            yield from narrator.about(self.who, text + left)


def purse_of(decision: Decision, who: Id | None) -> Coins:
    return coins_among(decision.state.fund if who is None else decision.who(who).tallies)


def charge(decision: Decision, who: Id | None, amount: Coins, why: Why = "payment") -> None:
    """Take a sum from someone, or from the fund if `who` is None, and make change. Refuse if they have too little."""
    if not worth(amount):
        return
    purse = purse_of(decision, who)
    if worth(purse) < worth(amount):
        name = "The fund" if who is None else decision.who(who).name
        to_add = "pay NAME N gp --to fund" if who is None else f"give {quoted(name)} N gp"
        raise Refusal(f"{name} has {in_words(purse)}, and cannot pay {in_words(amount)}.", f"To add more: {to_add}")
    decision.emit(PurseChanged(who=who, amount=amount, paid=True, change=change_from_paying(purse, amount), why=why))


def credit(decision: Decision, who: Id | None, amount: Coins, why: Why = "payment") -> None:
    """Give a sum to someone, or to the fund if `who` is None."""
    if worth(amount):
        for coin, count in added(purse_of(decision, who), amount).items():
            limits.at_most(limits.NUMBER, count, coin)
        decision.emit(PurseChanged(who=who, amount=amount, paid=False, change=amount, why=why))
