"""Looks up what things cost."""

from fractions import Fraction
from math import ceil

from ledger.model.money import COINS, Coins, in_coins
from ledger.model.rulebook import D20Rules, Rulebook
from ledger.model.tables import Price, Tables

DAY_IN_TOWN = "day in town"
"""The row of the price list for one person's bed and board."""


def price_list(rules: Rulebook, tables: Tables) -> dict[str, Price]:
    """Return every price. A cost in the weapons' or the off hand's table wins over the list's."""
    if not isinstance(rules, D20Rules):
        return tables.prices
    arms = {name: row.cost_gp for table in (rules.offhand, rules.weapons) for name, row in table.items()}
    return tables.prices | {name: Price(cost) for name, cost in arms.items() if cost}


def cost_of(price: Price, count: int) -> Coins:
    """Return what so many single things cost. Part of a bundle is rounded up to a copper piece."""
    return in_coins(ceil(Fraction(price.cost * COINS[price.coin] * count, price.bundle)))
