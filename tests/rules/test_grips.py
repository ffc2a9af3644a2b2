import pytest

from tests.support.duel import duel


@pytest.mark.parametrize("weapon", ["two-handed sword", "battle axe", "staff", "short bow", "crossbow"])
def test_a_shield_needs_a_free_hand(weapon):
    assert "both hands" in duel().refused(f'wield Ann "{weapon}" --offhand shield')


@pytest.mark.parametrize(
    ("weapon", "offhand", "ac"), [("spear", "shield", 8), ("sling", "shield", 8), ("maul", None, 9)]
)
def test_taking_up_a_two_handed_weapon_puts_the_shield_away(weapon, offhand, ac):
    table = duel("bx", "--wield sword --offhand shield")
    table.do(f"wield Ann {weapon}")
    assert (table["Ann"]["offhand"], table["Ann"]["ac"]) == (offhand, ac)


@pytest.mark.parametrize("weapon", ["sword", "spear"])
def test_only_two_handed_weapons_take_two_hands(weapon):
    assert "not a two-handed weapon" in duel("house").refused(f"wield Ann {weapon} --grip two")


@pytest.mark.parametrize("base", ["bx", "odd", "whitebox"])
def test_with_str_13_a_two_handed_weapon_in_one_hand_frees_the_other(base):
    table = duel(f"{base} damage=hands", "--str 13 --wield maul --grip one --offhand shield")
    assert (table["Ann"]["main"], table["Ann"]["ac"]) == ("maul", 8)


def test_str_12_cannot_hold_a_two_handed_weapon_in_one_hand():
    assert "STR 13" in duel("house", "--str 12").refused("wield Ann maul --grip one")


@pytest.mark.parametrize("setting", ["d6", "variable", "fighters", "class"])
def test_the_one_handed_grip_exists_only_under_hands(setting):
    assert "damage=hands" in duel(f"bx damage={setting}", "--str 18").refused("wield Ann maul --grip one")


@pytest.mark.parametrize("weapon", ["long bow", "crossbow"])
def test_no_strength_puts_a_bow_in_one_hand(weapon):
    assert "both hands" in duel("house", "--str 18").refused(f'wield Ann "{weapon}" --grip one')
