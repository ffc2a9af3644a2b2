"""Tests breaking a weapon on purpose."""

import pytest

from ledger.game.attack.attempts import BreakageTested, ManeuverTried
from ledger.game.attack.choosing import OpeningFound
from ledger.model.rulings import CERTAIN
from tests.support.table import Table, of, only

BREAKERS = ["military axe", "battle axe", "halberd", "two-handed sword"]
WOODEN = [
    "hand axe", "military axe", "battle axe", "spear", "pole arm", "halberd", "black-bill", "forest bill", "pike",
    "lance", "club", "war hammer", "morning star", "flail", "maul", "staff",
]  # fmt: skip
METAL = [
    "dagger", "silver dagger", "ballock knife", "short sword", "sword", "backsword", "rapier", "two-handed sword",
    "mace",
]  # fmt: skip


def duel(mine="military axe", theirs="spear", *settings, hp=4, orc=""):
    """Set up a duel. By default both weapons weigh 4 lb, so that nothing modifies the roll."""
    given = f"""
        add Kit --class fighter --hp 9 --wield "{mine}"
        add orc --hd 1 --ac 9 --hp {hp} --wield "{theirs}" {orc}
    """
    return Table("house", *settings, given=given)


def modifier(table):
    return only(ManeuverTried, table.do("attack Kit orc 19 2 --break")).ruling.total - 2


@pytest.mark.parametrize(("face", "held"), [(15, "spear"), (16, None)])
@pytest.mark.parametrize("ahead", [True, False])
def test_a_break_needs_16_and_takes_the_place_of_damage_win_or_lose(face, held, ahead):
    table = duel()
    if not ahead:
        table.do("attack Kit orc 19 --choose")
    table.do(f"attack Kit orc 19 {face} --break" if ahead else f"then break {face}")
    assert (table["orc"]["main"], table["orc"]["hp"]) == (held, 4)


@pytest.mark.parametrize(("face", "held"), [(11, "spear"), (12, None)])
def test_the_number_needed_is_a_setting(face, held):
    table = duel("military axe", "spear", "break_target=12")
    table.do(f"attack Kit orc 19 {face} --break")
    assert table["orc"]["main"] == held


@pytest.mark.parametrize("weapon", BREAKERS)
def test_the_military_axe_battle_axe_halberd_and_two_handed_sword_may_try(weapon):
    assert only(ManeuverTried, duel(weapon).do("attack Kit orc 19 20 --break")).ruling.passed


@pytest.mark.parametrize("weapon", [each for each in WOODEN + METAL if each not in BREAKERS])
def test_no_other_weapon_may_try(weapon):
    assert "not made for breaking" in duel(weapon).refused("attack Kit orc 19 20 --break")


@pytest.mark.parametrize("weapon", [*WOODEN, "javelin", "short bow", "long bow", "crossbow", "spear +3"])
def test_any_wooden_haft_can_be_broken_a_magic_one_too(weapon):
    table = duel(theirs=weapon)
    table.do("attack Kit orc 19 20 --break")
    assert table["orc"]["main"] is None


@pytest.mark.parametrize("weapon", [*METAL, "sling"])
def test_a_weapon_with_no_wooden_haft_cannot_be_broken(weapon):
    assert "no wooden haft" in duel(theirs=weapon).refused("attack Kit orc 19 20 --break")


@pytest.mark.parametrize("who", ["Kit", "orc"])
def test_both_need_a_weapon_in_hand(who):
    table = duel()
    table.do(f"drop {who}")
    assert "weapon in hand" in table.refused("attack Kit orc 19 20 --break")


def test_breaking_is_refused_with_the_rule_off():
    assert "off" in duel("military axe", "spear", "break=off").refused("attack Kit orc 19 20 --break")


@pytest.mark.parametrize(
    ("step", "hp", "penalty"), [(5, 4, 0), (5, 5, -1), (5, 9, -1), (5, 10, -2), (3, 2, 0), (3, 3, -1)]
)
def test_each_whole_step_of_the_defenders_hit_points_is_minus_one(step, hp, penalty):
    assert modifier(duel("military axe", "spear", f"hp_step={step}", hp=hp)) == penalty


@pytest.mark.parametrize(("theirs", "difference"), [("hand axe", -2), ("lance", 4)])
@pytest.mark.parametrize(("weight", "sign"), [("lighter", 1), ("heavier", -1), ("off", 0)])
def test_weight_counts_as_for_a_disarm(theirs, difference, weight, sign):
    assert modifier(duel("military axe", theirs, f"weight={weight}")) == sign * difference


@pytest.mark.parametrize("weapon", BREAKERS)
def test_only_the_two_handed_sword_gets_four(weapon):
    assert modifier(duel(weapon, "spear", "weight=off")) == (4 if weapon == "two-handed sword" else 0)


@pytest.mark.parametrize(("weight", "total"), [("lighter", 0), ("heavier", 8)])
def test_weight_cancels_the_two_handed_swords_four_under_lighter_only(weight, total):
    assert modifier(duel("two-handed sword", "spear", f"weight={weight}")) == total


def test_a_two_handed_grip_is_no_defence():
    assert modifier(duel(theirs="staff")) == 0


def test_a_natural_20_can_fail_and_a_natural_1_succeed():
    assert not only(ManeuverTried, duel(hp=25).do("attack Kit orc 19 20 --break")).ruling.passed
    assert only(ManeuverTried, duel().do("attack Kit orc 19 1 --break --maneuver-mod 15")).ruling.passed


def test_a_broken_weapon_is_broken_for_good():
    table = duel()
    table.do("attack Kit orc 19 16 --break")
    assert "broken" in table.refused("pickup orc")
    assert "broken" in table.refused("attack orc Kit 19 1 --with spear")


@pytest.mark.parametrize(("aim", "left"), [("", "club"), ("--aim offhand", "spear")])
def test_against_two_weapons_the_attacker_picks_one_and_the_other_fights_on_as_the_main(aim, left):
    table = duel(orc="--dex 13 --offhand club")
    table.do(f"attack Kit orc 19 20 --break {aim}")
    assert (table["orc"]["main"], table["orc"]["offhand"]) == (left, None)


@pytest.mark.parametrize(("hp", "twentieths"), [(4, 5), (20, 1), (25, 0)])
def test_an_attempt_is_the_d20_with_its_own_chance_and_no_random_breakage(hp, twentieths):
    events = duel(hp=hp).do("attack Kit orc 19 20 --break")
    tried = only(ManeuverTried, events)
    assert (tried.maneuver, tried.ruling.chance) == ("break", twentieths * CERTAIN // 20)
    assert not of(BreakageTested, events)


def test_a_miss_is_neither_an_attempt_nor_an_opportunity():
    assert not of(ManeuverTried | OpeningFound, duel().do("attack Kit orc 9 --break"))


@pytest.mark.parametrize("choice", ["1", "2 --disarm", "2 --break"])
def test_a_hit_on_which_it_was_allowed_is_an_opportunity_taken_or_not(choice):
    assert only(OpeningFound, duel().do(f"attack Kit orc 19 {choice}")).maneuvers == ("disarm", "break")


@pytest.mark.parametrize(
    ("mine", "theirs", "setting"), [("sword", "spear", "on"), ("halberd", "sword", "on"), ("halberd", "spear", "off")]
)
def test_a_hit_on_which_it_was_not_allowed_is_no_opportunity(mine, theirs, setting):
    assert only(OpeningFound, duel(mine, theirs, f"break={setting}").do("attack Kit orc 19 1")).maneuvers == ("disarm",)


def test_a_wooden_haft_in_the_off_hand_alone_is_an_opportunity():
    table = duel(theirs="sword", orc="--dex 13 --offhand club")
    assert "break" in only(OpeningFound, table.do("attack Kit orc 19 1")).maneuvers
