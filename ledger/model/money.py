"""The five coins, what they are worth, and how change is made."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, TypeAlias

from ledger.kernel.values import Value

Coin: TypeAlias = Literal["pp", "gp", "ep", "sp", "cp"]
Coins: TypeAlias = dict[str, int]
"""How many there are of each coin."""

COINS = {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
"""What each is worth in copper pieces, the greatest first. Every sum is reckoned in copper, so none is rounded."""
METALS = {"pp": "platinum", "gp": "gold", "ep": "electrum", "sp": "silver", "cp": "copper"}
COPPER_IN_A_GP = COINS["gp"]
_GIVEN_AS_CHANGE = ("gp", "sp", "cp")


class Wages(Value, frozen=True):
    """A hireling's account: the copper that was owed when it was last reckoned, and the first day not yet counted."""

    owed: int = 0
    from_day: int = 0


def coins_among(tallies: Mapping[str, int]) -> Coins:
    """Return the coins among someone's tallies, the greatest first."""
    return {coin: tallies[coin] for coin in COINS if tallies.get(coin)}


def worth(coins: Mapping[str, int]) -> int:
    """Return what some coins are worth in copper. Any other tally is worth nothing."""
    return sum(coins.get(coin, 0) * copper for coin, copper in COINS.items())


def worth_in_gp(coins: Mapping[str, int]) -> float:
    """Return what some coins are worth in gold pieces, as a whole number if it is one."""
    whole, odd = divmod(worth(coins), COPPER_IN_A_GP)
    return worth(coins) / COPPER_IN_A_GP if odd else whole


def in_coins(copper: int) -> Coins:
    """Return a sum as the fewest gold, silver and copper pieces."""
    coins = {}
    for coin in _GIVEN_AS_CHANGE:
        coins[coin], copper = divmod(copper, COINS[coin])
    return coins_among(coins)


def added(counts: Mapping[str, int], change: Coins) -> dict[str, int]:
    """Return the counts with a change made to them."""
    return {**counts, **{coin: counts.get(coin, 0) + amount for coin, amount in change.items()}}


def change_from_paying(purse: Mapping[str, int], price: Coins) -> Coins:
    """Return how a purse changes when it pays a price. One that holds too little is emptied.

    The coins that the price names go first, and then the greatest that fit. For any rest, the least coin is changed.
    """
    left = Counter({coin: count for coin, count in coins_among(purse).items() if count > 0})
    before, owed = left.copy(), worth(price)
    for coin, wanted in [*price.items(), *before.items()]:
        count = min(wanted, left[coin], owed // COINS[coin])
        left[coin] -= count
        owed -= count * COINS[coin]
    if owed and (least := next((coin for coin in reversed(COINS) if left[coin]), None)):
        left[least] -= 1
        left.update(in_coins(COINS[least] - owed))
    left.subtract(before)
    return coins_among(left)


def in_words(coins: Mapping[str, int]) -> str:
    """Return some coins as "37 gp 5 sp", or "nothing"."""
    return " ".join(f"{count:,} {coin}" for coin, count in coins_among(coins).items()) or "nothing"
