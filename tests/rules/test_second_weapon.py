import pytest

from tests.support.duel import bonus, dealt, dice, duel

NATURAL_20 = "bx two_weapons=natural20"
PAIR = "--wield sword --offhand dagger"


@pytest.mark.parametrize("setting", ["natural20", "off"])
def test_under_natural20_and_off_anyone_may_hold_a_second_weapon_for_no_ac_or_bonus(setting):
    table = duel(f"bx two_weapons={setting}", f"--class magic-user {PAIR}")
    assert (table["Ann"]["offhand"], table["Ann"]["ac"], bonus(table)) == ("dagger", 9, 0)


@pytest.mark.parametrize("face", [7, 19, 20])
def test_under_off_a_second_weapon_does_no_damage(face):
    assert dealt(duel("bx", PAIR), f"{face} 3 --mod 5") == 3


def test_on_a_natural_20_the_second_weapon_also_rolls_its_own_die():
    events = duel(f"{NATURAL_20} damage=variable", PAIR).do("attack Ann Bob 20 2 5")
    assert dice(events) == {"hit": "1d20", "offhand": "1d4", "damage": "1d8"}


def test_the_second_weapons_damage_has_strength_and_its_own_plus():
    table = duel(NATURAL_20, '--str 13 --wield sword --offhand "dagger +2"')
    assert dealt(table, "20 -d offhand=2 -d damage=5") == (2 + 1 + 2) + (5 + 1)


@pytest.mark.parametrize("roll", ["19", "19 --mod 1", "7 --mod 13"])
def test_no_other_face_brings_in_the_second_weapon(roll):
    assert dealt(duel(NATURAL_20, PAIR), f"{roll} -d damage=3") == 3


def test_a_natural_20_with_a_thrown_weapon_does_not():
    assert dealt(duel(NATURAL_20, "--wield spear --offhand dagger"), "20 3 --range short") == 3


@pytest.mark.parametrize(("offhand", "main", "wounds"), [(6, 5, 0), (5, 6, 1), (6, 6, 1)])
def test_the_main_weapons_die_decides_the_special(offhand, main, wounds):
    table = duel(f"{NATURAL_20} bleeding=tick", PAIR)
    table.do(f"attack Ann Bob 20 -d offhand={offhand} -d damage={main}")
    assert table["Bob"]["bleeding"] == wounds
