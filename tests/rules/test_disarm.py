"""Tests disarming."""

import pytest

from ledger.core.rolls import Rolled
from ledger.game.acting import RoundSpent
from ledger.game.attack.attempts import ManeuverTried, SpecialTried
from ledger.game.attack.choosing import OpeningFound
from ledger.game.hands.losing import WeaponDropped
from ledger.game.harm import Damaged
from ledger.model.rulings import CERTAIN
from tests.support.table import Table, of, only, terms

POUNDS = {
    "dagger": 1, "silver dagger": 1, "ballock knife": 1, "short sword": 3, "sword": 3, "backsword": 3, "rapier": 2,
    "two-handed sword": 8, "hand axe": 2, "military axe": 4, "battle axe": 5, "spear": 4, "pole arm": 7, "halberd": 7,
    "black-bill": 6, "forest bill": 6, "pike": 9, "lance": 8, "club": 3, "mace": 4, "war hammer": 4, "morning star": 5,
    "flail": 8, "maul": 10, "staff": 4,
}  # fmt: skip


def duel(mine="sword", theirs="sword", *settings, hp=4, orc="", rules="house"):
    given = f"""
        add Kit --class fighter --hp 9 --wield "{mine}"
        add orc --hd 1 --ac 9 --hp {hp} --wield "{theirs}" {orc}
    """
    return Table(rules, *settings, given=given)


def working(table, options=""):
    """Return the modifiers of an attempt that fails."""
    return terms(only(ManeuverTried, table.do(f"attack Kit orc 19 fail --disarm {options}")).ruling.modifiers)


@pytest.mark.parametrize(("dice", "held"), [("10", "sword"), ("11 3 9", None)])
@pytest.mark.parametrize("ahead", [True, False])
def test_a_disarm_needs_11_and_takes_the_place_of_damage_win_or_lose(dice, held, ahead):
    table = duel()
    if not ahead:
        assert not of(Damaged | ManeuverTried, table.do("attack Kit orc 19 --choose"))
    events = table.do(f"attack Kit orc 19 {dice} --disarm" if ahead else f"then disarm {dice}")
    assert only(ManeuverTried, events).ruling.passed is (held is None)
    assert (table["orc"]["main"], table["orc"]["hp"]) == (held, 4)


@pytest.mark.parametrize(("dice", "held"), [("13", "sword"), ("14 3 9", None)])
def test_the_number_needed_is_a_setting(dice, held):
    table = duel("sword", "sword", "disarm_target=14")
    table.do(f"attack Kit orc 19 {dice} --disarm")
    assert table["orc"]["main"] == held


def test_the_attacker_may_choose_damage_after_all():
    table = duel()
    table.do("attack Kit orc 19 --choose")
    assert not of(ManeuverTried, table.do("then damage 3"))
    assert (table["orc"]["main"], table["orc"]["hp"]) == ("sword", 1)


def test_a_miss_is_neither_an_attempt_nor_an_opportunity():
    table = duel()
    assert not of(ManeuverTried | OpeningFound, table.do("attack Kit orc 9 --disarm"))
    assert "No hit" in table.refused("then disarm 20")


def test_a_missile_cannot_disarm():
    assert "melee" in duel("dagger").refused("attack Kit orc 19 20 --disarm --range short")


@pytest.mark.parametrize("who", ["Kit", "orc"])
def test_both_need_a_weapon_in_hand(who):
    table = duel()
    table.do(f"drop {who}")
    assert "weapon in hand" in table.refused("attack Kit orc 19 20 --disarm")


@pytest.mark.parametrize("pair", ["Kit wolf", "wolf Kit"])
def test_teeth_neither_disarm_nor_are_disarmed(pair):
    table = duel()
    table.do("add wolf --hd 2 --hp 9 --damage 1d6")
    assert "weapon in hand" in table.refused(f"attack {pair} 19 20 --disarm")


def test_the_weapon_that_made_the_hit_is_the_one_that_disarms():
    table = duel()
    table.do("wield Kit maul")
    assert working(table) == {"weight": -7}
    assert working(table, "--with sword") == {}


def test_a_weapon_that_the_defender_only_carries_is_not_in_hand():
    table = duel(orc="--carry dagger")
    table.do("drop orc")
    assert "weapon in hand" in table.refused("attack Kit orc 19 20 --disarm")


def test_a_shield_is_no_weapon_to_disarm():
    assert "no weapon" in duel(orc="--offhand shield").refused("attack Kit orc 19 20 --disarm --aim offhand")


def test_disarming_is_refused_with_the_rule_off():
    assert "off" in duel("sword", "sword", "disarm=off").refused("attack Kit orc 19 20 --disarm")


def test_a_natural_20_can_fail_and_a_natural_1_succeed():
    assert not only(ManeuverTried, duel(hp=50).do("attack Kit orc 19 20 --disarm")).ruling.passed
    assert only(ManeuverTried, duel().do("attack Kit orc 19 1 3 9 --disarm --maneuver-mod 10")).ruling.passed


@pytest.mark.parametrize(
    ("rules", "hp", "penalty"),
    [("house", hp, penalty) for hp, penalty in [(4, 0), (5, -1), (9, -1), (10, -2)]]
    + [("odd-renaissance", hp, penalty) for hp, penalty in [(2, 0), (3, -1), (5, -1), (6, -2)]],
)
def test_each_whole_step_of_the_defenders_hit_points_is_minus_one(rules, hp, penalty):
    assert sum(working(duel(hp=hp, rules=rules)).values()) == penalty


def test_it_is_current_hit_points_that_count():
    table = duel(hp=20)
    table.do("hurt orc 11")
    assert working(table) == {"hp_step": -1}


@pytest.mark.parametrize(("weapon", "pounds"), POUNDS.items())
def test_any_melee_weapon_may_try_at_the_targeted_weapons_weight_minus_its_own(weapon, pounds):
    bill = 4 if weapon in ("black-bill", "forest bill") else 0
    assert sum(working(duel(weapon, "sword")).values()) == 3 - pounds + bill


@pytest.mark.parametrize(
    ("weapon", "pounds"),
    {**POUNDS, "javelin": 2, "sling": 1, "short bow": 2, "long bow": 2, "crossbow": 6, "sword +2": 3}.items(),
)
def test_any_held_weapon_can_be_disarmed(weapon, pounds):
    table = duel("sword", weapon)
    tried = only(ManeuverTried, table.do("attack Kit orc 19 20 3 9 --disarm"))
    assert terms(tried.ruling.modifiers).get("weight", 0) == pounds - 3
    assert table["orc"]["main"] is None


@pytest.mark.parametrize(("weight", "total"), [("lighter", -5), ("heavier", 5), ("off", 0)])
def test_a_two_handed_sword_is_minus_five_against_a_short_sword_unless_the_sign_is_changed(weight, total):
    assert sum(working(duel("two-handed sword", "short sword", f"weight={weight}")).values()) == total


@pytest.mark.parametrize("bill", ["black-bill", "forest bill"])
@pytest.mark.parametrize(("weight", "total"), [("off", 4), ("lighter", 1), ("heavier", 7)])
def test_the_bills_get_four_which_weight_eats_under_lighter_and_adds_to_under_heavier(bill, weight, total):
    assert sum(working(duel(bill, "sword", f"weight={weight}")).values()) == total


@pytest.mark.parametrize(
    ("weapon", "grip", "total"), [("halberd", "", -4), ("halberd", "--str 13 --grip one", 0), ("mace", "", 0)]
)
def test_a_weapon_held_in_two_hands_is_minus_four(weapon, grip, total):
    assert sum(working(duel("sword", weapon, "weight=off", orc=grip)).values()) == total


def test_strength_and_magic_add_nothing_but_the_gm_may():
    table = duel("sword +3")
    table.do("set Kit str=18")
    assert working(table, "--maneuver-mod 2") == {"gm": 2}


def test_the_weapon_lands_toward_1d12_oclock_1d20_feet_away():
    events = duel().do("attack Kit orc 19 11 12 20 --disarm")
    dropped = only(WeaponDropped, events)
    assert (dropped.item.name, dropped.direction, dropped.distance) == ("sword", 12, 20)
    assert [(roll.purpose, roll.dice) for roll in of(Rolled, events)[-2:]] == [
        ("direction", "1d12"),
        ("distance", "1d20"),
    ]


def test_picking_the_weapon_up_takes_a_round():
    table = duel()
    table.do("round -d party=6 -d foes=1")
    table.do("attack Kit orc 19 11 3 9 --disarm")
    assert of(RoundSpent, table.do("pickup orc"))
    assert table["orc"]["main"] == "sword"
    table.do("attack orc Kit 2")
    assert "already acted" in " ".join(table.notes)


@pytest.mark.parametrize(("aim", "weight", "left"), [("", 1, "dagger"), ("--aim offhand", -2, "mace")])
def test_against_two_weapons_the_attacker_picks_one_and_the_other_fights_on_as_the_main(aim, weight, left):
    table = duel("sword", "mace", orc="--dex 13 --offhand dagger")
    tried = only(ManeuverTried, table.do(f"attack Kit orc 19 20 3 9 --disarm {aim}"))
    assert terms(tried.ruling.modifiers) == {"weight": weight}
    assert (table["orc"]["main"], table["orc"]["offhand"]) == (left, None)


def test_a_shield_does_not_become_the_main_weapon():
    table = duel(orc="--offhand shield")
    table.do("attack Kit orc 19 20 3 9 --disarm")
    assert (table["orc"]["main"], table["orc"]["offhand"]) == (None, "shield")


@pytest.mark.parametrize(("hp", "twentieths"), [(4, 10), (10, 8), (45, 1), (50, 0)])
def test_an_attempt_is_the_d20_with_its_own_chance_and_sets_off_no_special(hp, twentieths):
    events = duel(hp=hp).do("attack Kit orc 19 2 --disarm")
    tried = only(ManeuverTried, events)
    assert (tried.maneuver, tried.ruling.chance) == ("disarm", twentieths * CERTAIN // 20)
    assert not of(SpecialTried, events)


@pytest.mark.parametrize("choice", ["1", "2 --disarm", "--choose"])
def test_a_hit_on_which_it_was_allowed_is_an_opportunity_taken_or_not(choice):
    assert only(OpeningFound, duel().do(f"attack Kit orc 19 {choice}")).maneuvers == ("disarm",)


def test_a_choice_made_afterwards_is_no_second_opportunity():
    table = duel()
    table.do("attack Kit orc 19 --choose")
    assert not of(OpeningFound, table.do("then disarm 2"))


@pytest.mark.parametrize(
    ("before", "options"),
    [("drop orc", ""), ("drop Kit", ""), ("rules set disarm=off", ""), ("wield Kit dagger", "--range short")],
)
def test_a_hit_on_which_it_was_not_allowed_is_no_opportunity(before, options):
    table = duel()
    table.do(before)
    assert not of(OpeningFound, table.do(f"attack Kit orc 19 1 {options}"))
    assert table["orc"]["hp"] == 3


@pytest.mark.parametrize(
    ("foe", "gear", "weight", "expected"),
    [
        ("ogre", "", "lighter", {"weight": 2, "big_weapon": -3}),
        ("ogre", "", "heavier", {"weight": -2, "big_weapon": -3}),
        ("ogre", "", "off", {}),
        ('"hill giant"', "", "lighter", {"weight": 2, "big_weapon": -9}),
        ("minotaur", "--wield sword", "lighter", {"weight": 2}),
        ("bugbear", "--wield club", "lighter", {"weight": 2}),
    ],
)
def test_a_big_monsters_own_weapon_is_harder_to_take_under_either_reading_of_weight(foe, gear, weight, expected):
    given = f"add Kit --class fighter --hp 9 --wield dagger\nmeet {foe} {gear} --hp 4\nset {foe} name=orc"
    assert working(Table("house", f"weight={weight}", given=given)) == expected


def test_a_big_monsters_own_weapon_helps_it_to_disarm():
    table = Table("house", given="add Kit --class fighter --hp 4 --wield sword\nmeet ogre --hp 19")
    tried = only(ManeuverTried, table.do("attack ogre Kit 19 fail --disarm"))
    assert terms(tried.ruling.modifiers) == {"big_weapon": 3}
