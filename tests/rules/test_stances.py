import pytest

from ledger.core.rolls import Rolled
from tests.support.duel import dealt, duel, swing
from tests.support.table import of

RULES = "bx two_weapons=stances"


def two_weapons(options="", main="sword"):
    return duel(RULES, f"--dex 13 --wield {main} --offhand dagger {options}", "--thac0 19 --wield mace")


@pytest.mark.parametrize("who", ["--dex 13", "--class thief --dex 13", "--class fighter --level 3 --dex 3"])
def test_a_second_weapon_is_open_to_dex_13_or_a_fighter_of_level_3(who):
    assert duel(RULES, f"{who} --wield sword --offhand dagger")["Ann"]["offhand"] == "dagger"


@pytest.mark.parametrize(
    "who", ["--dex 12", "--class fighter --level 2", "--class dwarf --level 3", "--class cleric --level 9", "--hd 3"]
)
def test_a_second_weapon_is_refused_to_anyone_else(who):
    assert "cannot use a second weapon" in duel(RULES, who).refused("wield Ann sword --offhand dagger")


def test_the_second_weapon_must_be_one_handed():
    assert "two-handed" in duel("house", "--dex 18 --str 18").refused("wield Ann sword --offhand maul")


@pytest.mark.parametrize("faces", ["2,5", "5,2", "5,5"])
def test_the_default_is_offensive_which_keeps_the_higher_of_two_damage_rolls(faces):
    table = two_weapons("--str 13")
    assert dealt(table, f"19 -d damage={faces}") == 5 + 1
    assert table["Ann"]["ac"] == 8


def test_defensive_is_ac_as_with_a_shield_and_one_damage_roll():
    table = two_weapons()
    table.do("stance Ann defensive")
    assert swing(table, who="Bob Ann").needs == 19 - 7
    assert [len(each.faces) for each in of(Rolled, table.do("attack Ann Bob 19 2"))] == [1, 1]


def test_defensive_does_nothing_against_missiles():
    table = two_weapons()
    table.do("stance Ann defensive")
    assert swing(table, "--with sling", "Bob Ann").needs == 19 - 8


def test_a_thrown_weapon_rolls_its_damage_once():
    assert dealt(two_weapons(main="spear"), "19 2 --range short") == 2


def test_a_stance_does_nothing_once_the_second_weapon_is_gone():
    table = two_weapons()
    table.do("stance Ann defensive")
    table.do("wield Ann sword --offhand none")
    assert table["Ann"]["ac"] == 8
    assert "not fighting with two weapons" in table.refused("stance Ann offensive")


def test_a_stance_lasts_until_changed():
    table = two_weapons()
    for line in ("round 4 3", "stance Ann defensive", "round 4 3", "round 4 3"):
        table.do(line)
    assert table["Ann"]["ac"] == 7
    table.do("stance Ann offensive")
    assert table["Ann"]["ac"] == 8


@pytest.mark.parametrize(
    "blow", ["Ann Bob 2", "Ann Bob 19 -d damage=1,2", "Bob Ann 2", "Bob Ann 19 1", "Bob Ann 2 --with sling"]
)
def test_attacking_or_being_attacked_locks_the_stance_until_the_next_round(blow):
    table = two_weapons()
    table.do("round 4 3")
    table.do(f"attack {blow}")
    assert "the stance holds" in table.refused("stance Ann defensive")
    table.do("round 4 3")
    table.do("stance Ann defensive")
    assert table["Ann"]["ac"] == 7


def test_blows_between_others_do_not_lock_the_stance():
    table = two_weapons()
    for line in ("add Cid --side party --hp 9", "round 4 3", "attack Cid Bob 2", "stance Ann defensive"):
        table.do(line)
    assert table["Ann"]["ac"] == 7


@pytest.mark.parametrize("setting", ["off", "styles", "natural20"])
def test_the_other_settings_have_no_stances(setting):
    table = duel(f"bx two_weapons={setting}", "--wield sword --offhand dagger")
    assert "no stances" in table.refused("stance Ann defensive")


@pytest.mark.parametrize(("weapon", "faces", "rolled"), [("mace", "2", "1d6"), ("sword", "2 5", "1d6 twice")])
def test_only_a_weapon_in_hand_rolls_damage_twice_and_not_one_that_is_carried(weapon, faces, rolled):
    events = two_weapons("--carry mace").do(f"attack Ann Bob 19 {faces} --with {weapon}")
    assert of(Rolled, events)[-1].dice == rolled
