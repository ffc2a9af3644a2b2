"""Tests large shields, flails against shields, and the bow bonus."""

import pytest

from ledger.game.attack.blows import Attacked
from tests.support.table import Table, only, terms


def ruling(weapon, brom="", *settings, options=""):
    given = f'add Brom --class fighter --hp 9 --armor chain --wield sword {brom}\nadd orc --hp 8 --wield "{weapon}"'
    return only(Attacked, Table("bx-weapons", *settings, given=given).do(f"attack orc Brom 1 {options}")).ruling


def better_by(weapon, offhand, *settings, strength=10, options=""):
    """Return how much the off-hand item adds to the 14 that an orc needs to hit chain alone."""
    return ruling(weapon, f'--offhand "{offhand}" --str {strength}', *settings, options=options).needs - 14


def test_a_large_shield_costs_15_gp_and_weighs_200_cn():
    shield = Table("bx-weapons").state.rules.offhand["large shield"]
    assert (shield.cost_gp, shield.encumbrance_cn) == (15, 200)


@pytest.mark.parametrize(("strength", "better"), [(3, 0), (12, 0), (13, 1), (18, 1)])
def test_in_melee_a_large_shield_is_one_better_with_strength_13_and_else_nothing(strength, better):
    assert better_by("mace", "large shield", strength=strength) == better


@pytest.mark.parametrize("strength", [3, 12, 13])
@pytest.mark.parametrize("weapon", ["short bow", "spear"])
@pytest.mark.parametrize(("options", "better"), [("", 2), ("--formation", 3)])
def test_against_missiles_it_is_two_better_for_anyone_and_three_in_formation(strength, weapon, options, better):
    assert better_by(weapon, "large shield", strength=strength, options=f"--range medium {options}") == better


@pytest.mark.parametrize(("offhand", "setting"), [("large shield", "off"), ("shield", "off"), ("shield", "on")])
@pytest.mark.parametrize(("weapon", "options"), [("mace", ""), ("short bow", ""), ("short bow", "--formation")])
def test_a_plain_shield_is_always_one_better_as_is_a_large_one_with_the_rule_off(offhand, setting, weapon, options):
    assert better_by(weapon, offhand, f"large_shields={setting}", options=options) == 1


@pytest.mark.parametrize("offhand", ["shield", "large shield", "buckler"])
@pytest.mark.parametrize(
    ("weapon", "setting", "better"), [("flail", "on", 0), ("flail", "off", 1), ("morning star", "on", 1)]
)
def test_flails_ignore_shields_and_bucklers_when_the_rule_is_on(offhand, weapon, setting, better):
    assert better_by(weapon, offhand, f"flails_ignore_shields={setting}", strength=13) == better


def test_a_flails_target_gets_nothing_from_a_magic_shield_either():
    assert better_by("flail", "shield +1") == 2
    assert better_by("flail", "shield +1", "flails_ignore_shields=on") == 0


def test_a_flail_gains_nothing_against_one_with_no_shield():
    assert ruling("flail", "", "flails_ignore_shields=on").needs == 14


@pytest.mark.parametrize("setting", ["on", "off"])
@pytest.mark.parametrize("weapon", ["long bow", "crossbow", "short bow", "sling", "javelin"])
def test_the_bow_bonus_is_one_to_hit_for_long_bows_and_crossbows_only(weapon, setting):
    expected = {"bow_bonus": 1} if setting == "on" and weapon in ("long bow", "crossbow") else {}
    assert terms(ruling(weapon, "", f"bow_bonus={setting}").modifiers) == expected


def test_the_bow_bonus_adds_no_damage():
    given = 'add Kit --class fighter --hp 9 --wield "long bow"\nadd orc --ac 6 --hp 8'
    table = Table("bx-weapons", "bow_bonus=on", given=given)
    table.do("attack Kit orc 12 3")
    assert table["orc"]["hp"] == 5
