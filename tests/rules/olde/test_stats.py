"""Tests a stat's dice, exploding dice and hit points."""

import re

import pytest

from ledger.core.rolls import Rolled
from ledger.game.attack.attempts import SpecialTried
from ledger.game.attack.blows import Attacked
from ledger.game.harm import Collapsed, Died
from tests.support.table import Table, of, only

CHECKS = (
    "2d2-1 2d2 2d3 2d4 2d6-1 2d6 2d8-1 2d8 2d10-1 2d10 2d12-1 2d12 2d12+1 3d10-1 3d10 3d10+1 3d12-1 3d12 2d20-1 2d20"
)
EFFECTS = "1d2-1 1d2 1d3 1d4 1d4+1 1d6 1d6+1 1d8 1d8+1 1d10 1d10+1 1d12 1d12+1 2d6+1 2d8-1 2d8 2d8+1 3d6 3d6+1 1d20"


def each_die_explodes_once(dice):
    """Return the faces to type so that each die explodes once, and their total."""
    count, sides, flat = (int(part or 0) for part in re.fullmatch(r"(\d)d(\d+)([+-]\d)?", dice).groups())
    return ",".join([f"{sides},1"] * count), count * (sides + 1) + flat


def duel(lunk="--brawn 6 --finesse 6 --wield club", orc="--hp 99"):
    return Table("olde", given=f"add Lunk --side party --hp 20 {lunk}\nadd orc --brawn 6 --finesse 6 {orc}")


@pytest.mark.parametrize(("stat", "dice"), list(enumerate(CHECKS.split(), 1)))
def test_each_stat_has_check_dice_that_all_explode_with_the_flat_adjustment_counted_once(stat, dice):
    faces, total = each_die_explodes_once(dice)
    events = duel(f"--brawn {stat} --finesse 6").do(f"attack Lunk orc -d hit={faces} -d defense==99")
    assert only(Attacked, events).ruling.total == total


@pytest.mark.parametrize(("stat", "dice"), list(enumerate(EFFECTS.split(), 1)))
def test_each_stat_has_effect_dice_that_all_explode_with_the_flat_adjustment_counted_once(stat, dice):
    faces, total = each_die_explodes_once(dice)
    table = duel(f"--brawn 6 --finesse {stat}")
    table.do(f"round -d Lunk={faces} -d orc=1")
    assert table["Lunk"]["ap"] == total


@pytest.mark.parametrize("stat", ["brawn", "finesse", "nerve"])
@pytest.mark.parametrize("value", [0, 21])
def test_a_stat_runs_from_1_to_20(stat, value):
    assert stat in duel().refused(f"set Lunk {stat}={value}").lower()


@pytest.mark.parametrize("explosions", [0, 1, 2, 150])
def test_weapon_damage_explodes_without_limit(explosions):
    table = duel(orc="--hp 999")
    table.do(f"attack Lunk orc -d hit=3,3 -d defense=3,3 -d damage={'6,' * explosions}5")
    assert table["orc"]["hp"] == 999 - 6 * explosions - 5


def test_the_defenders_dice_explode_too():
    assert of(Rolled, duel().do("attack Lunk orc -d hit=3,3 -d defense=6,6,2,3"))[-1].total == 17


@pytest.mark.parametrize(("brawn", "nerve", "hp"), [(9, 6, 12), (9, 7, 12), (9, 8, 13), (1, 1, 1), (20, 20, 30)])
def test_hit_points_are_brawn_plus_half_of_nerve_rounded_down(brawn, nerve, hp):
    table = Table("olde", given=f"add Lunk --brawn {brawn} --finesse 6 --nerve {nerve}")
    assert (table["Lunk"]["hp"], table["Lunk"]["max_hp"]) == (hp, hp)


def test_hit_points_that_are_given_win():
    assert duel(orc="--nerve 10 --hp 3")["orc"]["max_hp"] == 3


@pytest.mark.parametrize(("damage", "state"), [("3", "up"), ("4", "unconscious"), ("6,6,5", "unconscious")])
def test_at_zero_hit_points_or_less_one_is_unconscious_which_is_neither_death_nor_a_knockout(damage, state):
    table = duel(orc="--hp 4")
    events = table.do(f"attack Lunk orc -d hit=3,3 -d defense=3,3 -d damage={damage}")
    assert table["orc"]["state"] == state
    assert bool(of(Collapsed, events)) is (state == "unconscious")
    assert not of(Died | SpecialTried, events)


def test_the_fallen_stay_unconscious_until_healed():
    table = duel(orc="--hp 4")
    table.do("hurt orc 9")
    table.do("wait 3 days")
    assert "unconscious" in table.refused("attack orc Lunk")
    table.do("heal orc 1")
    assert (table["orc"]["state"], table["orc"]["hp"]) == ("up", 1)
