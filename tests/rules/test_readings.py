"""Tests the settings that choose between readings of an author."""

import pytest

from ledger.game.acting import RoundSpent
from ledger.game.attack.attempts import BreakageTested, ManeuverTried, ReachLost
from ledger.game.attack.blows import Attacked
from ledger.game.hands.fetching import WeaponNeared, rounds_to_fetch
from ledger.game.hands.pickup import PickedUp
from tests.support.table import Table, of, only


def disarmed(feet, *settings):
    given = f"""
        add Kit --class fighter --hp 9 --wield sword
        add Lir --class fighter --hp 9
        add orc --hd 1 --ac 9 --hp 4 --wield sword
        attack Kit orc 19 20 3 {feet} --disarm
    """
    return Table("house", *settings, given=given)


def lying(table):
    (orc,) = (one for one in table.state.on_stage.values() if one.name == "orc")
    return orc.dropped[0]


@pytest.mark.parametrize(
    ("settings", "feet", "rounds"),
    [
        ((), 20, 1),
        (("pickup_feet=5",), 20, 1),
        (("pickup=distance",), 10, 1),
        (("pickup=distance",), 11, 2),
        (("pickup=distance",), 20, 2),
        (("pickup=distance", "pickup_feet=5"), 16, 4),
    ],
)
def test_fetching_takes_as_many_rounds_as_the_feet_call_for(settings, feet, rounds):
    table = disarmed(feet, *settings)
    for left in range(rounds, 0, -1):
        assert table["orc"]["main"] is None
        assert rounds_to_fetch(table.state.rules, lying(table)) == left
        table.do("round 1 6")
        assert of(RoundSpent, table.do("pickup orc"))
    assert table["orc"]["main"] == "sword"


def test_the_feet_that_are_left_are_kept():
    table = disarmed(14, "pickup=distance")
    assert only(WeaponNeared, table.do("pickup orc")).feet == 10
    assert (lying(table).distance, lying(table).direction) == (4, 3)


@pytest.mark.parametrize(
    "lines", [["pickup Lir sword"], ["fight end", "enter orc", "pickup orc"], ["drop Kit", "pickup Kit"]]
)
def test_the_feet_hold_up_only_the_disarmed_and_only_in_a_fight(lines):
    table = disarmed(20, "pickup=distance")
    *_, last = map(table.do, lines)
    assert of(PickedUp, last)


@pytest.mark.parametrize("line", ["pickup orc", "wield orc sword", "pickup Lir sword"])
def test_under_pickup_after_a_weapon_sent_flying_stays_out_of_the_fight_unless_the_gm_insists(line):
    table = disarmed(1, "pickup=after")
    assert "out of reach until the fight is over" in table.refused(line)
    assert of(PickedUp, table.do(f"{line} --force"))


@pytest.mark.parametrize("lines", [["fight end", "enter orc", "pickup orc"], ["drop Kit", "pickup Kit"]])
def test_under_pickup_after_it_can_be_fetched_afterwards_and_one_let_fall_at_any_time(lines):
    *_, last = map(disarmed(20, "pickup=after").do, lines)
    assert of(PickedUp, last)


@pytest.mark.parametrize(
    ("settings", "to_disarm", "to_break"),
    [
        ((), -1, -1),
        (("weight=heavier",), 1, 1),
        (("break_weight=heavier",), -1, 1),
        (("break_weight=off",), -1, 0),
        (("weight=off", "break_weight=lighter"), 0, -1),
    ],
)
def test_break_weight_follows_weight_unless_set_and_leaves_disarming_alone(settings, to_disarm, to_break):
    given = 'add Kit --class fighter --hp 9 --wield "battle axe"\nadd orc --hd 1 --ac 9 --hp 4 --wield spear'
    table = Table("house", *settings, given=given)
    tried = [only(ManeuverTried, table.do(f"attack Kit orc 19 5 --{each}")) for each in ("disarm", "break")]
    assert [each.ruling.total - 5 for each in tried] == [to_disarm, to_break]


@pytest.mark.parametrize(
    ("target", "by_ac", "by_armor"),
    [
        ("--class thief --dex 18 --offhand shield", 3, 1),
        ("--class fighter --armor plate --dex 3", 2, 4),
        ('--class fighter --armor "leather +3"', 3, 2),
        ("--hd 4 --ac 2", 4, 4),
    ],
)
def test_hardness_goes_by_the_whole_ac_or_by_armour_alone(target, by_ac, by_armor):
    given = f"add Kit --class fighter --hp 9 --wield rapier\nadd Foe --side foes --hp 9 {target}"
    tables = (Table("house", *settings, given=given) for settings in ((), ("breakage_by=armor",)))
    assert [only(BreakageTested, table.do("attack Kit Foe 1 999")).hardness for table in tables] == [by_ac, by_armor]


def spear_against_two(reach):
    given = """
        add Kit --class fighter --hp 30 --wield spear
        add orc --hd 1 --hp 4 --wield mace
        add goblin --hd 1 --hp 4 --wield sling
    """
    return Table("house", f"reach={reach}", given=given)


@pytest.mark.parametrize(
    ("reach", "hit", "still_first"),
    [
        ("all", "attack orc Kit 19 2", []),
        ("all", "attack goblin Kit 19 2", []),
        ("each", "attack orc Kit 19 2", ["goblin"]),
        ("each", "attack goblin Kit 19 2", ["orc", "goblin"]),
    ],
)
def test_a_hit_ends_the_first_strike_against_all_or_in_melee_against_the_one_who_hit(reach, hit, still_first):
    table = spear_against_two(reach)
    table.do(hit)
    assert table["Kit"]["first_against"] == still_first
    assert not of(ReachLost, table.do(hit))
    table.do("fight end")
    table.do("enter orc,goblin")
    table.do("round 1 6")
    assert table["Kit"]["first_against"] == ["orc", "goblin"]


def test_two_spears_that_different_foes_got_past_are_not_judged_as_one():
    table = spear_against_two("each")
    table.do("add Lir --class fighter --hp 30 --wield spear")
    table.do("attack orc Kit 19 2")
    assert (table["Kit"]["first_against"], table["Lir"]["first_against"]) == (["goblin"], ["orc", "goblin"])


@pytest.mark.parametrize(("ac", "bonus"), [(6, 0), (5, 1)])
def test_axe_ac_is_where_the_axes_bonus_begins(ac, bonus):
    given = f"add Kit --class fighter --hp 9 --wield hatchet\nadd orc --hd 1 --ac {ac} --hp 4"
    assert only(Attacked, Table("house", "axe_ac=5", given=given).do("attack Kit orc 5")).ruling.total == 5 + bonus
