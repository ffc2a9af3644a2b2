"""Reads sums of money, shares of treasure, and who pays."""

import re
from decimal import Decimal

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.ids import Id
from ledger.model.money import COINS, COPPER_IN_A_GP, METALS, Coins, added, coins_among, in_coins, worth
from ledger.model.words import normalize
from ledger.readers.words import values
from ledger.readers.words.finder import Finder

FUND = "fund"
_COIN_NAMES = {name: coin for coin, metal in METALS.items() for name in (coin, metal, f"{metal}piece")}
_NUMBER = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(?:\.[0-9]{1,2})?"
_PART = re.compile(rf"(?i)({_NUMBER})\s*([a-z]+(?: pieces?)?|$)(?:[\s,+]|and\b)*")
_SHARES = {"none": 0, "no": 0, "quarter": 25, "half": 50, "full": 100, "whole": 100}
_GREATEST_SHARE = 1000


def amount(text: str, what: str) -> Coins:
    """Read a sum such as "5 sp", "3gp 5sp" or "2.5". A number alone is in gold pieces."""
    coins: Coins = {}
    rest = text.strip()
    while True:
        part = _PART.match(rest)
        if not part or (coins and not part[2]):
            raise _no_sum(text, what)
        coin = _COIN_NAMES.get(normalize(part[2] or "gp").removesuffix("s"))
        count = Decimal(part[1].replace(",", ""))
        if coin is None or count * COINS[coin] % 1:
            raise _no_sum(text, what)
        coins = added(added(coins, {coin: int(count)}), in_coins(int(count % 1 * COINS[coin])))
        if not (rest := rest[part.end() :]):
            limits.at_most(limits.NUMBER, worth(coins) // COPPER_IN_A_GP, "gp")
            return coins_among(coins)


def _no_sum(text: str, what: str) -> Refusal:
    hint = 'Write it like 12, "5 sp" or "3 gp 5 sp". The coins are pp, gp, ep, sp and cp.'
    return Refusal(f'{what} must be a sum of money, not "{text[: limits.NAME]}".', hint)


def wage(text: str) -> int:
    """Read a day's wage, and return it in copper."""
    return (
        0 if normalize(text) in ("none", "") else worth(amount(re.sub(r"(?i)(?:/| a | per )day$", "", text), "A wage"))
    )


def share(text: str) -> int | None:
    """Read a share of treasure, such as "half" or "25%", as a percentage of a full one. "usual" gives None."""
    if normalize(text) in ("usual", ""):
        return None
    if normalize(text) in _SHARES:
        return _SHARES[normalize(text)]
    if not text.strip().endswith("%"):
        raise Refusal(f'"{text}" is no share.', "Give none, quarter, half, full, usual, or a percentage such as 30%.")
    return values.number(text.strip()[:-1], "A share's percentage", 0, _GREATEST_SHARE)


def holders(find: Finder, text: str) -> tuple[Id | None, ...]:
    """Return whose purses are meant. None stands for the party's fund, unless someone on stage is called Fund."""
    is_a_name = any(normalize(one.name) == FUND for one in find.state.on_stage.values())
    return (None,) if normalize(text) == FUND and not is_a_name else find.many(text)
