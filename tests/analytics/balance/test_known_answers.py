"""Tests duels in chain against figures that a separate, plainer solver found by giving the deciders every die."""

import pytest

from analytics.balance.duels.game import Game
from analytics.balance.duels.tactics import NAMED, STRIKE
from tests.support.table import Table


def pair(rules, figures, first, second):
    each = f"--class fighter --armor chain {figures}"
    return Table(*rules.split(), given=f"add Ann {each} --wield {first}\nadd Bob {each} --side foes --wield {second}")


def percent(table, tactic=STRIKE):
    return pytest.approx(100 * Game(table.state, (tactic, STRIKE)).solve((tactic, STRIKE)).score, abs=0.051)


@pytest.mark.parametrize(
    ("reading", "tactic", "wins"), [("same", "damage", 41.6), ("same", "break", 8.4), ("heavier", "break", 48.7)]
)
def test_breaking_a_spear_with_a_two_handed_sword_pays_only_if_weight_helps(reading, tactic, wins):
    table = pair(f"odd-renaissance break_weight={reading}", "--level 3 --hp 12", "greatsword", "spear --offhand shield")
    assert wins == percent(table, NAMED[tactic])


@pytest.mark.parametrize(
    ("weapon", "hp", "wins"),
    [("sword", 6, 50), ("dagger", 6, 50), ("mace", 6, 50), ("spear", 6, 50.6), ("hatchet", 6, 55.9), ("spear", 8, 50)],
)
def test_against_a_club_only_the_axe_is_worth_much(weapon, hp, wins):
    assert wins == percent(pair("house breakage=off", f"--level 1 --hp {hp} --offhand shield", weapon, "club"))
