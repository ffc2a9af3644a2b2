"""Tests what armour and shields stop, and their penalties for the weak."""

import pytest

from ledger.core.rolls import Rolled
from ledger.game.attack.blows import Attacked
from ledger.game.harm import Damaged
from tests.support.table import Table, of, only

ARMOR = [
    ("padded", 1, 6),
    ("leather", 1, 6),
    ("chainmail", 3, 9),
    ("scale", 3, 9),
    ("plate-and-mail", 5, 12),
    ("full plate", 6, 12),
]
SHIELDS = [
    ("buckler", 1, 6),
    ("roundel", 1, 6),
    ("targe", 2, 8),
    ("heater", 2, 8),
    ("kite", 3, 10),
    ("pavise", 3, 10),
    ("tower", 4, 12),
]


def duel(orc, brawn=12, finesse=6):
    return Table(
        "olde",
        given=f"""
        add Lunk --side party --brawn 12 --finesse 6 --hp 50 --wield greatsword
        add orc --brawn {brawn} --finesse {finesse} --hp 50 {orc}
        """,
    )


def damage(table, hit="3,3", face=9, options=""):
    """Return the damage done when the defence dice show 6."""
    return only(Damaged, table.do(f"attack Lunk orc -d hit={hit} -d defense=3,3 -d damage={face} {options}")).amount


def orcs_attack(table):
    """Return the orc's attack die, the sum of its modifiers, and the damage that a roll of 3 does."""
    events = table.do("attack orc Lunk -d hit=1,1 -d defense==99")
    bonus = sum(each.amount for each in only(Attacked, events).ruling.modifiers)
    dealt = only(Damaged, table.do("attack orc Lunk -d hit=hit -d damage=3")).amount
    return of(Rolled, events)[0].faces[0].sides, bonus, dealt


def defense(table):
    """Return the defence die, and the total when it shows two threes."""
    events = table.do("attack Lunk orc -d hit=1,1 -d defense=3,3")
    return of(Rolled, events)[1].faces[0].sides, only(Attacked, events).ruling.needs


@pytest.mark.parametrize(("armor", "value"), [row[:2] for row in ARMOR])
def test_armour_subtracts_from_damage(armor, value):
    assert damage(duel(f'--armor "{armor}"')) == 9 - value


@pytest.mark.parametrize(("face", "hp"), [(2, 50), (3, 50), (4, 49)])
def test_damage_is_never_below_zero(face, hp):
    table = duel("--armor chainmail")
    damage(table, face=face)
    assert table["orc"]["hp"] == hp


@pytest.mark.parametrize(
    ("helm", "margin", "dealt"), [("", 3, 6), ("", 4, 9), ("--helm", 4, 6), ("--helm", 6, 6), ("--helm", 7, 9)]
)
def test_beating_the_defence_by_four_gets_round_armour_or_by_seven_against_a_full_helm(helm, margin, dealt):
    assert damage(duel(f"--armor chainmail {helm}"), f"3,{3 + margin}") == dealt


@pytest.mark.parametrize(("options", "dealt"), [("", 6), ("--kind aimed", 9)])
def test_the_margin_counts_the_shield_and_the_attacks_modifiers(options, dealt):
    assert damage(duel("--armor chainmail --offhand targe"), "5,6", options=options) == dealt


@pytest.mark.parametrize(("shield", "value"), [row[:2] for row in SHIELDS])
def test_a_shield_adds_to_the_defence_and_stops_no_damage(shield, value):
    table = duel(f"--offhand {shield}")
    assert defense(table) == (6, 6 + value)
    assert damage(table, f"3,{3 + value}") == 9


@pytest.mark.parametrize(("armor", "minimum"), [(name, minimum) for name, _, minimum in ARMOR])
@pytest.mark.parametrize(("short", "dice"), [(-1, (8, 6)), (0, (8, 6)), (1, (8, 5)), (2, (6, 6))])
def test_each_point_of_brawn_below_the_armours_minimum_is_a_point_of_finesse(armor, minimum, short, dice):
    assert defense(duel(f'--armor "{armor}"', minimum - short, finesse=8)) == dice


@pytest.mark.parametrize(("brawn", "bonus"), [(12, 0), (11, -1), (10, -2)])
def test_each_point_below_the_armours_minimum_is_minus_one_on_brawn_checks_but_not_on_damage(brawn, bonus):
    assert orcs_attack(duel('--armor "full plate" --wield club', brawn))[1:] == (bonus, 3)


def test_heavy_armour_changes_the_dice_of_a_finesse_attack_and_no_more():
    assert orcs_attack(duel('--armor "full plate" --wield rapier', brawn=10, finesse=8)) == (6, 0, 3)


def test_heavy_armour_changes_the_die_for_action_points():
    table = duel('--armor "full plate"', brawn=10, finesse=8)
    table.do("round -d Lunk=1 -d orc=6,1")
    assert table["orc"]["ap"] == 7


@pytest.mark.parametrize(("brawn", "total"), [(10, 2), (9, 1), (4, 1)])
def test_finesse_never_falls_below_one(brawn, total):
    events = duel('--armor "full plate"', brawn, finesse=4).do("attack Lunk orc -d hit==0 -d defense=1,1")
    assert only(Attacked, events).ruling.needs == total


@pytest.mark.parametrize(("shield", "value", "minimum"), SHIELDS)
@pytest.mark.parametrize("weapon", ["baton", "dagger"])
@pytest.mark.parametrize(("short", "bonus"), [(-1, 0), (0, 0), (1, -1), (2, -2)])
def test_each_point_below_the_shields_minimum_is_minus_one_on_attack_rolls_only(
    shield, value, minimum, weapon, short, bonus
):
    table = duel(f"--wield {weapon} --offhand {shield}", minimum - short)
    assert defense(table) == (6, 6 + value)
    assert orcs_attack(table)[1:] == (bonus, 3)
