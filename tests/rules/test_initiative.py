import pytest

from ledger.core.rolls import Rolled
from ledger.game.rounds import InitiativeRolled
from tests.support.duel import duel
from tests.support.table import of

ANN_FIRST, BOB_FIRST, TOGETHER = [["Ann"], ["Bob"]], [["Bob"], ["Ann"]], [["Ann", "Bob"]]


def order(table, faces):
    table.do(f"round {faces}")
    return table.order


def trio(rules, ann="", bob=""):
    table = duel(rules, ann, bob)
    table.do("add Cid --side party --hp 50")
    return table


def test_each_side_rolls_1d6_and_the_higher_goes_first():
    table = trio("bx")
    assert [each.dice for each in of(Rolled, table.do("round 3 4"))] == ["1d6", "1d6"]
    assert table.order == [["Bob"], ["Ann", "Cid"]]


def test_initiative_is_rolled_anew_each_round():
    table = duel()
    assert [order(table, faces) for faces in ("4 3", "3 4", "3 3")] == [ANN_FIRST, BOB_FIRST, TOGETHER]


def test_dexterity_does_not_adjust_a_sides_roll():
    assert order(duel("bx", "--dex 18"), "3 4") == BOB_FIRST


def test_under_individual_initiative_each_combatant_rolls():
    assert order(trio("bx initiative=individual"), "2 4 6") == [["Cid"], ["Bob"], ["Ann"]]


@pytest.mark.parametrize("base", ["bx", "odd", "whitebox"])
@pytest.mark.parametrize(
    ("dexterity", "adjustment"), [(3, -2), (4, -1), (8, -1), (9, 0), (12, 0), (13, 1), (17, 1), (18, 2)]
)
def test_every_base_adjusts_an_individual_roll_by_the_bx_dexterity_table(base, dexterity, adjustment):
    table = duel(f"{base} initiative=individual", f"--dex {dexterity}")
    assert [each.total for each in of(InitiativeRolled, table.do("round 3 3"))] == [3 + adjustment, 3]
    assert table.order == (ANN_FIRST if adjustment > 0 else BOB_FIRST if adjustment else TOGETHER)


@pytest.mark.parametrize(
    ("faces", "expected"), [("3 3 2 5", BOB_FIRST), ("3 3 1 1 5 2", ANN_FIRST), ("4 3", ANN_FIRST)]
)
def test_under_reroll_ties_are_rolled_again_until_broken(faces, expected):
    assert order(duel("bx ties=reroll"), faces) == expected


def test_a_reroll_only_orders_those_who_tied():
    assert order(trio("bx ties=reroll initiative=individual"), "2 2 3 5 6") == [["Cid"], ["Bob"], ["Ann"]]


@pytest.mark.parametrize("weapon", ["two-handed sword", "battle axe", "staff", "halberd", "crossbow"])
@pytest.mark.parametrize(("base", "expected"), [("bx", BOB_FIRST), ("odd", ANN_FIRST), ("whitebox", ANN_FIRST)])
def test_only_in_bx_two_handed_melee_weapons_and_crossbows_act_last(base, expected, weapon):
    assert order(duel(base, f'--wield "{weapon}"'), "6 1") == expected


@pytest.mark.parametrize("weapon", ["sword", "spear", "long bow", "short bow", "sling"])
def test_bows_and_one_handed_weapons_are_not_slow(weapon):
    assert order(duel("bx", f'--wield "{weapon}"'), "6 1") == ANN_FIRST


@pytest.mark.parametrize("base", ["odd", "whitebox"])
@pytest.mark.parametrize(("weapon", "expected"), [("maul", BOB_FIRST), ("crossbow", ANN_FIRST)])
def test_under_hands_two_handed_melee_weapons_act_last_in_any_base(base, weapon, expected):
    assert order(duel(f"{base} damage=hands", f"--wield {weapon}"), "6 1") == expected


def test_a_two_handed_weapon_in_one_hand_still_acts_last():
    assert order(duel("bx damage=hands", "--str 13 --wield maul --grip one"), "6 1") == BOB_FIRST


@pytest.mark.parametrize(("faces", "slow"), [("5 2", ANN_FIRST), ("2 5", BOB_FIRST), ("3 3", TOGETHER)])
def test_the_slow_follow_everyone_else_in_initiative_order(faces, slow):
    assert order(trio("bx", "--wield maul", "--wield crossbow"), faces) == [["Cid"], *slow]


def felled(rules, faces, ann="--wield mace", bob="--wield mace"):
    """Set up a round in which Ann kills Bob before he has struck."""
    table = duel(rules, ann, bob)
    table.do(f"round {faces}")
    table.do("attack Ann Bob 19 --damage 50")
    return table


@pytest.mark.parametrize("rules", ["bx", "odd", "bx initiative=individual"])
def test_one_who_falls_in_a_tied_step_still_attacks_once(rules):
    table = felled(rules, "3 3")
    table.do("attack Bob Ann 19 4")
    assert (table["Bob"]["state"], table["Ann"]["hp"]) == ("dead", 46)
    assert "cannot attack" in table.refused("attack Bob Ann 19 4")


def test_one_knocked_out_in_a_tied_step_still_attacks():
    table = duel("bx-weapons", "--wield mace", "--wield mace")
    table.do("round 3 3")
    table.do("attack Ann Bob 19 6 1 2")
    table.do("attack Bob Ann 19 4")
    assert (table["Bob"]["state"], table["Ann"]["hp"]) == ("unconscious", 46)


@pytest.mark.parametrize(("rules", "faces"), [("bx", "4 3"), ("bx ties=reroll", "3 3 4 3")])
def test_one_who_falls_in_an_earlier_step_does_not_attack(rules, faces):
    assert "cannot attack" in felled(rules, faces).refused("attack Bob Ann 19 4")


def test_a_tie_does_not_save_the_attack_of_one_who_is_slow():
    assert "cannot attack" in felled("bx", "3 3", bob="--wield maul").refused("attack Bob Ann 19 4")


def test_the_falling_attack_is_lost_when_the_round_ends():
    table = felled("bx", "3 3")
    table.do("round 3")
    assert "cannot attack" in table.refused("attack Bob Ann 19 4")


def test_the_falling_attack_is_lost_when_a_later_step_begins():
    table = duel("bx", "--wield mace", "--wield mace")
    table.do("add Cid --hp 9 --wield maul")
    table.do("round 3 3")
    table.do("attack Ann Bob 19 --damage 50")
    table.do("attack Cid Ann 2")
    assert "cannot attack" in table.refused("attack Bob Ann 19 4")
