"""Shrinks the work of the commands that solve or simulate fights. Here they only have to answer."""

from contextlib import contextmanager
from unittest import mock

from analytics.balance import cores
from analytics.balance.duels import positions
from analytics.balance.field import shop, situations
from analytics.balance.field.situations import Buyer, Situation
from analytics.balance.fights import toss_up
from analytics.balance.trying import lineup, replaying

RUNS = ["--runs", "2"]
"""To end a `simulate` line with. It wins over any --runs before it."""


@contextmanager
def quick_figures():
    rat = Situation("rat", Buyer(1, 2), '"AC 9, HD 1 (2 hp), Att 1 × bite (1d3)"', "a rat")
    on_sale = shop.on_sale
    with (
        mock.patch.object(situations, "standard", lambda: [rat]),
        mock.patch.object(shop, "on_sale", lambda rules: {"dagger": on_sale(rules)["dagger"]}),
        # Under several rules, a duel can take a minute to find that it is too large.
        mock.patch.object(positions, "_MOST_RULINGS", 3_000),
        mock.patch.multiple(toss_up, MOST=4, _PROBE=2),
        mock.patch.object(lineup, "MOST_FIGHTS", 2),
        mock.patch.object(replaying, "usual_runs", lambda fights: 2),
        # These patches would not reach a worker process.
        mock.patch.object(cores, "_cores", lambda: 1),
    ):
        yield
