"""Tests weapons that break by chance."""

import pytest

from ledger.core.rolls import Rolled
from ledger.game.attack.attempts import BreakageTested
from ledger.game.harm import Died
from ledger.model.rulings import CERTAIN
from tests.support.table import Table, of, only

INCHES_AND_POUNDS = {
    "dagger": (15, 1), "silver dagger": (15, 1), "ballock knife": (14, 1), "short sword": (27, 3), "sword": (42, 3),
    "backsword": (39, 3), "rapier": (45, 2), "two-handed sword": (66, 8), "hand axe": (18, 2), "military axe": (36, 4),
    "battle axe": (48, 5), "spear": (84, 4), "pole arm": (90, 7), "halberd": (84, 7), "black-bill": (72, 6),
    "forest bill": (96, 6), "pike": (192, 9), "lance": (132, 8), "club": (30, 3), "mace": (24, 4),
    "war hammer": (27, 4), "morning star": (36, 5), "flail": (60, 8), "maul": (48, 10), "staff": (72, 4),
}  # fmt: skip


def duel(weapon="sword", *settings, ac=9, rules="house", kit=""):
    given = f'add Kit --class fighter --hp 9 --wield "{weapon}" {kit}\nadd orc --hd 1 --ac {ac} --hp 4 --wield mace'
    return Table(rules, *settings, given=given)


def limit(table):
    return only(BreakageTested, table.do("attack Kit orc 1 -d breakage=1000")).ruling.needs


@pytest.mark.parametrize("blow", ["1", "19 4"], ids=["natural 1", "killing blow"])
@pytest.mark.parametrize(("face", "held"), [(1, None), (14, None), (15, "sword")])
def test_after_a_natural_1_or_a_killing_blow_the_weapon_breaks_at_or_under_its_number(blow, face, held):
    table = duel()
    tested = only(BreakageTested, table.do(f"attack Kit orc {blow} -d breakage={face}"))
    assert (tested.ruling.passed, table["Kit"]["main"]) == (held is None, held)


@pytest.mark.parametrize("blow", ["2", "19 3", "20 3", "2 --mod -1", "miss", "19 20 3 9 --disarm"])
def test_no_other_attack_risks_the_weapon(blow):
    assert not of(BreakageTested, duel().do(f"attack Kit orc {blow}"))


def test_a_killing_blow_chosen_after_the_hit_risks_the_weapon():
    table = duel()
    table.do("attack Kit orc 19 --choose")
    assert only(BreakageTested, table.do("then damage 4 -d breakage=14")).ruling.passed


def test_a_natural_1_that_also_kills_is_tested_once():
    events = duel("sword", "breakage=on", rules="odd").do("attack Kit orc 1 4 --mod 9 -d breakage=500")
    assert (len(of(Died, events)), len(of(BreakageTested, events))) == (1, 1)


@pytest.mark.parametrize(("weapon", "figures"), INCHES_AND_POUNDS.items())
def test_the_number_is_length_times_hardness_over_weight_rounded_down(weapon, figures):
    inches, pounds = figures
    assert limit(duel(weapon, ac=5)) == inches * 3 // pounds


@pytest.mark.parametrize(("ac", "hardness"), [(9, 1), (8, 1), (7, 2), (6, 2), (5, 3), (4, 3), (3, 4), (-2, 4)])
def test_hardness_goes_by_the_targets_ac(ac, hardness):
    assert limit(duel(ac=ac)) == 14 * hardness


@pytest.mark.parametrize(("scale", "number"), [(4, 0), (5, 1), (50, 11), (100, 22), (200, 45)])
def test_the_scale_is_a_percentage_applied_before_rounding(scale, number):
    assert limit(duel("rapier", f"breakage_scale={scale}")) == number


@pytest.mark.parametrize("blow", ["1", "19 4"])
@pytest.mark.parametrize(("weapon", "options"), [("sword +1", ""), ("short bow", ""), ("dagger", "--range short")])
def test_magic_weapons_and_missiles_are_exempt(blow, weapon, options):
    assert not of(BreakageTested, duel(weapon).do(f"attack Kit orc {blow} {options}"))


@pytest.mark.parametrize("means", ["", "--damage 1d6"])
def test_fists_and_teeth_do_not_break(means):
    table = duel()
    table.do(f"add beast --no-book --hp 9 {means}")
    assert not of(BreakageTested, table.do("attack beast Kit 1"))


@pytest.mark.parametrize("blow", ["1", "19 4"])
def test_nothing_breaks_with_the_rule_off(blow):
    assert not of(BreakageTested, duel("sword", "breakage=off").do(f"attack Kit orc {blow}"))


def test_a_monsters_weapon_can_break():
    assert only(BreakageTested, duel().do("attack orc Kit 1 -d breakage=6")).ruling.passed


def test_one_whose_main_weapon_breaks_fights_on_with_the_second():
    table = duel(kit="--dex 13 --offhand dagger")
    table.do("attack Kit orc 1 -d breakage=1")
    assert (table["Kit"]["main"], table["Kit"]["offhand"]) == ("dagger", None)


@pytest.mark.parametrize(("weapon", "ac", "thousandths"), [("rapier", 3, 90), ("mace", 3, 24), ("mace", 9, 6)])
def test_an_attempt_is_the_d1000_with_its_own_chance(weapon, ac, thousandths):
    events = duel(weapon, ac=ac).do("attack Kit orc 1 -d breakage=500")
    assert of(Rolled, events)[-1].dice == "1d1000"
    assert only(BreakageTested, events).ruling.chance == thousandths * CERTAIN // 1000


@pytest.mark.parametrize(
    ("faces", "unused", "rolled"),
    [
        ("1 4 -d breakage=500", "4", 500),
        ("15 6 20 -d breakage=500", "20", 500),
        ("1 21", "", 21),
        ("15 6 900", "", 900),
    ],
)
def test_a_bare_face_goes_to_the_d1000_only_if_it_fits_no_other_die(faces, unused, rolled):
    assert only(BreakageTested, duel().do(f"attack Kit orc {faces}", unused)).ruling.total == rolled


def test_a_spare_damage_die_does_not_break_a_fumbled_weapon_and_the_next_blow_keeps_its_dice(gm):
    gm.play("init\nadd Kit --class fighter --hp 30 --wield rapier\nadd orc --count 2 --ac 3 --wield spear")
    assert "left out: 4" in gm.call("--seed 1 attack kit o1 1 4").err
    gm("--seed 2 attack o1-2 kit 1 15 4")
    assert (gm.status("kit")["main"], gm.status("kit")["hp"], gm.status("orc1")["main"]) == ("rapier", 26, "spear")


def test_a_bare_20_after_a_fumble_is_not_the_d1000():
    assert "breakage roll (1d1000)" in duel().refused("attack Kit orc 1 20")


@pytest.mark.parametrize(("rule", "natural"), [("natural20", 20), ("styles", 7)])
def test_an_off_hand_kill_risks_the_off_hand_weapon(rule, natural):
    table = duel("sword", f"two_weapons={rule}", kit="--offhand dagger")
    table.do("set orc hp=1")
    tested = only(BreakageTested, table.do(f"attack Kit orc {natural} -d offhand=1 -d breakage=15"))
    assert (tested.weapon, tested.ruling.needs) == ("dagger", 15)
    assert (table["Kit"]["main"], table["Kit"]["offhand"]) == ("sword", None)
