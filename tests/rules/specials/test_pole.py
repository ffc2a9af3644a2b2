"""Pole weapons strike first."""

from random import Random

import pytest

from ledger.queries import status
from tests.support.table import Table

FOES_WIN = "round -d party=1 -d foes=6"
EVERYONE = ["orc", "archer"]


def fight(weapon="spear"):
    return Table(
        "bx-weapons",
        given=f"""
        add Pike --class fighter --level 2 --hp 30 --wield "{weapon}"
        add Brom --class fighter --level 2 --hp 30 --wield sword
        add orc --hd 1 --ac 6 --hp 5 --wield mace
        add archer --hd 2 --ac 6 --hp 9 --wield "short bow"
        {FOES_WIN}
        """,
    )


def first_against(table):
    return table["Pike"]["first_against"]


@pytest.mark.parametrize("weapon", ["spear", "pole arm", "halberd", "black-bill", "forest bill", "pike"])
def test_a_pole_wielder_acts_before_each_opponent_and_no_ally(weapon):
    assert first_against(fight(weapon)) == EVERYONE


@pytest.mark.parametrize("weapon", ["lance", "staff", "javelin", "two-handed sword"])
def test_other_long_weapons_are_not_pole_weapons(weapon):
    assert first_against(fight(weapon)) == []


def test_neither_of_two_pole_wielders_is_first_against_the_other():
    table = fight()
    table.do("wield orc halberd")
    assert (first_against(table), table["orc"]["first_against"]) == (["archer"], [])


def test_the_gate_is_judged_for_each_opponent():
    table = fight()
    table.do("add bugbear --hd 3+1 --hp 14 --wield mace")
    assert first_against(table) == EVERYONE


@pytest.mark.parametrize(
    ("traits", "first"), [("undead", True), ("undead --trait incorporeal", False), ("construct", True)]
)
def test_it_works_on_corporeal_undead_and_constructs(traits, first):
    table = fight()
    table.do(f"add horror --hd 2 --hp 9 --trait {traits}")
    assert ("horror" in first_against(table)) is first


def test_it_holds_every_round():
    table = fight()
    for _ in range(3):
        table.do(FOES_WIN)
        assert first_against(table) == EVERYONE


def test_the_wielder_is_in_turn_ahead_of_the_side_that_won_initiative():
    table = fight()
    table.do("attack Pike orc 2")
    assert table.notes == []


def test_an_opponent_who_goes_ahead_of_the_wielder_is_told_so():
    table = fight()
    table.do("attack orc Pike 2")
    assert "strikes before orc" in " ".join(table.notes)


def test_on_tied_initiative_one_slain_by_the_pole_gets_no_dying_blow():
    table = fight()
    table.do("round -d party=3 -d foes=3")
    table.do("attack Pike orc 19 5")
    assert "dead" in table.refused("attack orc Pike 2")


@pytest.mark.parametrize("hit", ["orc Pike 19 1", "archer Pike 19 1", "orc Pike hit =1"])
def test_any_opponents_hit_a_missiles_too_ends_it_against_all(hit):
    table = fight()
    table.do(f"attack {hit}")
    assert first_against(table) == []
    table.do(FOES_WIN)
    assert first_against(table) == []


def test_a_hit_spent_on_a_failed_disarm_ends_it_too():
    table = fight()
    table.do("rules set disarm=on")
    table.do("attack orc Pike 19 1 --disarm")
    assert (table["Pike"]["main"], first_against(table)) == ("spear", [])


@pytest.mark.parametrize(
    "line", ["attack orc Pike 9", "attack orc Brom 19 1", "attack Brom Pike 19 1", "hurt Pike 3 --by orc"]
)
def test_a_miss_a_hit_on_another_an_allys_blow_and_a_spell_do_not_end_it(line):
    table = fight()
    table.do(line)
    assert first_against(table) == EVERYONE


def test_taking_up_another_pole_weapon_does_not_bring_it_back():
    table = fight()
    table.do("attack orc Pike 19 1")
    table.do("wield Pike halberd")
    assert first_against(table) == []


def test_it_comes_back_for_the_next_fight():
    table = fight()
    for line in ("attack orc Pike 19 1", "fight end", "add goblin --hp 4", FOES_WIN):
        table.do(line)
    assert first_against(table) == ["goblin"]


def test_it_needs_the_weapon_in_hand():
    table = fight()
    table.do("drop Pike")
    assert first_against(table) == []


@pytest.mark.parametrize(
    ("weapon", "order"), [("spear", [["Pike", "Brom"], EVERYONE]), ("halberd", [["Brom"], EVERYONE, ["Pike"]])]
)
def test_once_hit_a_spear_rolls_as_usual_and_a_two_handed_pole_weapon_acts_last(weapon, order):
    table = fight(weapon)
    table.do("attack orc Pike 19 1")
    table.do("round -d party=6 -d foes=1")
    assert table.order == order


def test_a_surprised_wielder_is_first_against_nobody_until_the_next_round():
    table = fight()
    table.do(f"{FOES_WIN} --surprised Pike")
    assert first_against(table) == []
    table.do("attack orc Pike 2")
    assert table.notes == []
    table.do(FOES_WIN)
    assert first_against(table) == EVERYONE


def test_nor_is_one_who_loses_the_round_to_a_wound():
    table = fight()
    for line in ("rules set bleeding=lose-round", "attack Brom Pike 19 6", FOES_WIN):
        table.do(line)
    assert first_against(table) == []


def test_a_round_does_not_announce_a_surprised_wielder(duel):
    duel("wield brom spear")
    assert "first against" not in duel("round --surprised party")
    assert "Brom: pole weapon first against orc" in duel("round")


@pytest.mark.parametrize("seed", range(10))
def test_judging_a_crowd_in_groups_gives_what_judging_each_alone_does(seed):
    random = Random(seed)
    table = Table("bx-weapons", f"monster_specials={'on' if seed % 2 else 'off'}")
    for number in range(30):
        rank, side = random.choice(["--class fighter --level", "--hd"]), random.choice(["party", "foes", "cult"])
        weapon, trait = random.choice(["spear", "pike", "mace"]), random.choice(["undead", "plant", "incorporeal"])
        table.do(f"add n{number} --hp 9 {rank} {random.randint(1, 3)} --side {side} --wield {weapon} --trait {trait}")
    for line in ("round 1 2 3 --surprised n1-3", "hurt n4-6 9", "attack n7 n8 hit 1", "attack n9 n10 hit 1"):
        table.do(line)
    everyone = status.document(table.state)["combatants"]
    assert everyone == [table[one["name"]] for one in everyone]
    assert any(one["first_against"] for one in everyone)
