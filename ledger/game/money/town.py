"""The cost of a stay in town."""

from ledger.core.decision import Decision
from ledger.core.prices import DAY_IN_TOWN, cost_of
from ledger.game.money.hirelings import is_partner
from ledger.game.money.purses import charge, purse_of
from ledger.kernel.refusal import Refusal
from ledger.model.ids import Id
from ledger.model.money import in_coins, in_words, worth
from ledger.text.quoting import quoted


def pay_for_a_stay(decision: Decision, days: int) -> None:
    """Charge the party for bed and board. Employers pay for their hirelings, and the fund for what anyone lacks."""
    each = worth(cost_of(decision.tables("prices").prices[DAY_IN_TOWN], days))
    guests = {one.id: one for one in decision.state.on_stage.values() if is_partner(one) and not one.dead}
    bills: dict[Id, int] = {}
    for one in guests.values():
        payer = one.sheet.employer if one.sheet.employer in guests else one.id
        bills[payer] = bills.get(payer, 0) + each
    from_the_fund = 0
    for who, bill in bills.items():
        own = min(bill, max(0, worth(purse_of(decision, who))))
        from_the_fund += bill - own
        if own < bill and from_the_fund > worth(decision.state.fund):
            name, lacking = guests[who].name, in_words(in_coins(bill - own))
            raise Refusal(
                f"{name} is {lacking} short for the stay, and the fund cannot make it up.",
                f"Have another help (pay NAME {lacking} --to {quoted(name)}), or leave out --town.",
            )
        charge(decision, who, in_coins(own), "town")
    charge(decision, None, in_coins(from_the_fund), "town")
