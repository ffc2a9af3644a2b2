"""Tests knockouts by blunt weapons."""

import pytest

from ledger.core.rolls import Rolled
from ledger.game.attack.attempts import SpecialTried
from ledger.game.harm import KnockedOut
from ledger.game.saves import SaveRolled
from ledger.model.rulings import CERTAIN
from tests.support.table import Table, of, only


def facing(orc="--ac 6", weapon="mace", rules=("bx-weapons", "damage=d6")):
    """Set up a duel against an orc, which has one hit die and so saves against death ray on 12."""
    given = f'add Odo --class cleric --level 4 --hp 20 --wield "{weapon}"\nadd orc --side foes --hp 30 {orc}'
    return Table(*rules, given=given)


@pytest.mark.parametrize("weapon", ["club", "mace", "war hammer", "morning star", "flail", "maul", "staff"])
@pytest.mark.parametrize(("dice", "saves"), [("5", []), ("6 12", ["death"])])
def test_the_top_face_of_a_blunt_weapon_forces_a_save_against_death_ray(weapon, dice, saves):
    events = facing(weapon=weapon).do(f"attack Odo orc 19 {dice}")
    assert [save.category for save in of(SaveRolled, events)] == saves


@pytest.mark.parametrize(("dice", "state"), [("12", "up"), ("11 2", "unconscious")])
def test_a_failed_save_is_unconsciousness_besides_the_damage(dice, state):
    table = facing()
    table.do(f"attack Odo orc 19 6 {dice}")
    assert (table["orc"]["state"], table["orc"]["hp"]) == (state, 24)


@pytest.mark.parametrize(("rules", "rounds_in_a_turn"), [(["bx-weapons"], 60), (["odd", "knockout=on"], 10)])
@pytest.mark.parametrize("turns", [1, 4])
def test_a_knockout_lasts_1d4_turns(rules, rounds_in_a_turn, turns):
    table = facing(rules=rules)
    assert of(Rolled, table.do(f"attack Odo orc 19 6 1 {turns}"))[-1].dice == "1d4"
    table.do(f"wait {turns * rounds_in_a_turn - 1} rounds")
    assert table["orc"]["state"] == "unconscious"
    table.do("wait 1 rounds")
    assert table["orc"]["state"] == "up"


@pytest.mark.parametrize("trait", ["plant", "construct", "many-headed"])
def test_plants_constructs_and_the_many_headed_cannot_be_knocked_out(trait):
    table = facing(f"--ac 6 --trait {trait}")
    assert not of(SpecialTried | SaveRolled, table.do("attack Odo orc 19 6"))
    assert (table["orc"]["state"], table["orc"]["hp"]) == ("up", 24)


def test_a_regenerator_can_be_knocked_out():
    assert of(KnockedOut, facing("--ac 6 --trait regenerates").do("attack Odo orc 19 6 1 1"))


@pytest.mark.parametrize("felling", ["attack Odo orc 19 6 1 1", "mark orc asleep --helpless"])
def test_one_who_is_already_unconscious_cannot_be_knocked_out(felling):
    table = facing()
    table.do(felling)
    assert not of(SpecialTried | SaveRolled, table.do("attack Odo orc -d damage=6"))


@pytest.mark.parametrize("weapon", ["club", "staff"])
@pytest.mark.parametrize(("ac", "dice", "state"), [(6, "6 1 1", "unconscious"), (5, "6", "up"), (2, "6", "up")])
def test_clubs_and_staves_cannot_knock_out_ac_five_or_better(weapon, ac, dice, state):
    table = facing(f"--ac {ac}", weapon)
    assert bool(of(SpecialTried, table.do(f"attack Odo orc 19 {dice}"))) is (state == "unconscious")
    assert table["orc"]["state"] == state


@pytest.mark.parametrize("weapon", ["mace", "war hammer", "morning star", "flail", "maul"])
def test_heavier_blunt_weapons_knock_out_through_any_armour(weapon):
    assert of(KnockedOut, facing("--ac 2", weapon).do("attack Odo orc 19 6 1 1"))


@pytest.mark.parametrize(("dice", "succeeded"), [("1", False), ("6 12", False), ("6 11 3", True)])
def test_each_damage_roll_that_could_knock_out_is_an_attempt_and_only_unconsciousness_a_success(dice, succeeded):
    tried = only(SpecialTried, facing().do(f"attack Odo orc 19 {dice}"))
    assert (tried.special, tried.weapon, tried.succeeded) == ("knockout", "mace", succeeded)


@pytest.mark.parametrize(("weapon", "sides"), [("mace", 6), ("maul", 8)])
@pytest.mark.parametrize(("orc", "save"), [("--hd 1/2", 14), ("--hd 1", 12), ("--hd 4", 10), ("--class dwarf", 8)])
def test_the_chance_is_the_top_face_times_a_failed_save(weapon, sides, orc, save):
    tried = only(SpecialTried, facing(orc, weapon, ["bx-weapons"]).do("attack Odo orc 19 1"))
    assert tried.chance / CERTAIN == pytest.approx((save - 1) / 20 / sides)
