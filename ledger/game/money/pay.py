"""`pay`: a toll, a bribe, a debt or wages."""

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import FormField, argument, option
from ledger.game.money.hirelings import settle_wages, wages_owed
from ledger.game.money.purses import charge, credit
from ledger.kernel.refusal import Refusal
from ledger.model.ids import Id
from ledger.model.money import Coins, in_coins
from ledger.model.words import normalize
from ledger.readers.words import money
from ledger.readers.words.finder import Finder


class Pay(GameCommand, frozen=True, tag="pay"):
    """Have each payer pay the whole sum to each of `to` or, if that is empty, to the world. None is the fund."""

    who: tuple[Id | None, ...]
    amount: Coins
    to: tuple[Id | None, ...] = ()

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        for payer in _less_the_dead(decision, self.who):
            if not self.to:
                charge(decision, payer, self.amount)
            elif payees := [who for who in _less_the_dead(decision, self.to) if who != payer]:
                charge(decision, payer, {coin: count * len(payees) for coin, count in self.amount.items()})
                for payee in payees:
                    credit(decision, payee, self.amount)
        if not decision.events:
            raise Refusal("Nobody pays themselves.", "Name someone else, or leave out --to.")


class PayWages(GameCommand, frozen=True, tag="pay wages"):
    """Pay hirelings all that they are owed. None is the fund."""

    who: tuple[Id | None, ...]
    to: tuple[Id | None, ...] = ()
    """If this is empty, each payer pays their own hirelings, and the fund pays everyone's."""

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        for payer in _less_the_dead(decision, self.who):
            for one in list(decision.state.on_stage.values()):
                is_theirs = payer in (None, one.sheet.employer) and not one.dead
                is_meant = one.id in self.to if self.to else is_theirs
                if is_meant and one.id != payer and (owed := in_coins(wages_owed(decision.state, one))):
                    charge(decision, payer, owed, "wages")
                    credit(decision, one.id, owed, "wages")
                    settle_wages(decision, one.id)
        if not decision.events:
            hint = "To pay another's hireling, or a dead one, add --to NAME. To agree a wage: set NAME wage=1gp"
            raise Refusal("They owe no wages to anyone on stage.", hint)


@play(
    "pay",
    "pay brom 5 sp",
    "pay party 10 gp --to fund",
    "pay fund wages",
    listed=Listed("Rewards", "Pay a sum, or wages", "pay brom 5 sp"),
    position=26,
    up_front="to",
)
@argument("names", complete=completions.purses)
@argument("words", nargs=-1, required=True, metavar="N COIN|wages", fields=[FormField("sum")])
@option("--to", metavar="NAMES", complete=completions.purses, help="Who gets it: someone on stage, or fund.")
def parse_pay(find: Finder, names: str, words: tuple[str, ...], to: str | None) -> Pay | PayWages:
    """Have each one named, or the party's fund, pay a sum in pp, gp, ep, sp or cp. Change is made.

    With `wages` for the sum, they pay their hirelings what is owed.
    """
    payers, payees, text = money.holders(find, names), money.holders(find, to) if to else (), " ".join(words)
    if normalize(text) in ("wages", "wage"):
        return PayWages(payers, payees)
    if not (amount := money.amount(text, "What is paid")):
        raise Refusal("That pays nothing.", "Give a sum of 1 cp or more.")
    return Pay(payers, amount, payees)


def _less_the_dead(decision: Decision, purses: tuple[Id | None, ...]) -> list[Id | None]:
    """Return the purses of a group's living members. If all are dead they stay, since a body's coins can be taken."""
    return [who for who in purses if who is None or not decision.who(who).dead] or list(purses)
