"""Tests the axe's bonus against armour, skeletons and zombies."""

import pytest

from ledger.game.attack.blows import Attacked
from tests.support.table import Table, only, terms


def facing(foe, weapon="hand axe"):
    given = f'add Brom --class fighter --level 3 --hp 20 --wield "{weapon}"\nadd {foe} --side foes --hp 30'
    return Table("bx-weapons", given=given)


def bonus(foe, weapon="hand axe", options=""):
    attacked = only(Attacked, facing(foe, weapon).do(f"attack Brom foes 1 {options}"))
    return terms(attacked.ruling.modifiers).get("axe_bonus", 0)


@pytest.mark.parametrize("weapon", ["hand axe", "military axe", "battle axe"])
@pytest.mark.parametrize(("ac", "expected"), [(9, 0), (8, 0), (7, 1), (0, 1)])
def test_an_axe_gets_one_to_hit_against_ac_seven_or_better(weapon, ac, expected):
    assert bonus(f"orc --ac {ac}", weapon) == expected


@pytest.mark.parametrize("weapon", ["halberd", "sword", "mace"])
def test_other_weapons_get_no_bonus_not_even_the_halberd(weapon):
    assert bonus("orc --ac 5", weapon) == 0


@pytest.mark.parametrize(("dice", "hp"), [("10", 30), ("11 3", 27)])
def test_the_bonus_turns_a_miss_by_one_into_a_hit_and_adds_no_damage(dice, hp):
    table = facing("orc --ac 7")
    table.do(f"attack Brom orc {dice}")
    assert table["orc"]["hp"] == hp


@pytest.mark.parametrize(
    ("gear", "expected"),
    [("--offhand shield", 0), ("--dex 13", 0), ("--offhand shield --dex 13", 1), ("--armor leather --dex 8", 0)],
)
def test_it_is_the_targets_total_ac_that_counts(gear, expected):
    assert bonus(f"Sly --class thief --wield sword {gear}") == expected


@pytest.mark.parametrize("ac", [7, 8, 9])
@pytest.mark.parametrize("foe", ["skeleton", "Zombie", '"zombie ogre"', "bones --trait skeleton", "Bob --trait zombie"])
def test_it_works_on_skeletons_and_zombies_by_name_or_trait_whatever_their_ac(foe, ac):
    assert bonus(f"{foe} --trait undead --ac {ac}") == 1


@pytest.mark.parametrize("foe", ["zombie", "zombies --count 1", "Skeleton2", '"giant skeleton"', "ogre-zombie"])
def test_a_monster_with_either_word_in_its_name_is_given_the_trait(foe):
    assert bonus(f"{foe} --ac 9") == 1


@pytest.mark.parametrize("foe", ["ghoul --trait undead --ac 6", "Zombiebane", "Skeletonia", "Zombie --class thief"])
def test_other_undead_part_of_a_word_and_a_characters_name_do_not_count(foe):
    assert bonus(foe) == 0


@pytest.mark.parametrize(
    ("foe", "change", "expected"),
    [("zombie", "name=Bob", 1), ("Bob", "name=zombie", 0), ("zombie --no-book", "trait=none", 0)],
)
def test_the_bonus_follows_the_trait_and_not_the_name(foe, change, expected):
    table = facing(foe)
    table.do(f"set foes {change}")
    attacked = only(Attacked, table.do("attack Brom foes 1"))
    assert terms(attacked.ruling.modifiers).get("axe_bonus", 0) == expected


@pytest.mark.parametrize(("hd", "expected"), [(3, 1), (4, 0)])
def test_a_zombie_must_still_pass_the_gate(hd, expected):
    assert bonus(f"zombie --trait undead --ac 8 --hd {hd}") == expected


@pytest.mark.parametrize("trait", ["construct", "plant", "regenerates", "many-headed"])
def test_the_exceptions_of_other_families_do_not_stop_an_axe(trait):
    assert bonus(f"thing --ac 5 --trait {trait}") == 1


@pytest.mark.parametrize(("ac", "expected"), [(8, 0), (7, 1)])
def test_a_thrown_axe_keeps_its_special(ac, expected):
    assert bonus(f"orc --ac {ac}", options="--range medium") == expected
