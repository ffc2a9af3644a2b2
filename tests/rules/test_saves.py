import pytest

from ledger.game.saves import SaveRolled
from tests.support.duel import duel
from tests.support.table import only

CATEGORIES = ("death", "wands", "paralysis", "breath", "spells")


def ruling(table, arguments):
    return only(SaveRolled, table.do(f"save Ann {arguments}")).ruling


def numbers(base, options):
    table = duel(base, options)
    return [ruling(table, f"{category} 10").needs for category in CATEGORIES]


@pytest.mark.parametrize(
    ("face", "mod", "passed"), [(11, 0, False), (12, 0, True), (9, 2, False), (10, 2, True), (12, -1, False)]
)
def test_a_save_succeeds_when_roll_and_modifiers_reach_the_number(face, mod, passed):
    assert ruling(duel("bx", "--class fighter"), f"death {face} --mod {mod}").passed is passed


@pytest.mark.parametrize(("face", "mod", "passed"), [(20, -9, False), (1, 11, True)])
def test_natural_20_and_1_mean_nothing_on_a_save(face, mod, passed):
    assert ruling(duel("bx", "--class fighter"), f"death {face} --mod {mod}").passed is passed


@pytest.mark.parametrize(
    ("base", "name", "level", "expected"),
    [
        ("bx", "fighter", 3, [12, 13, 14, 15, 16]),
        ("bx", "fighter", 4, [10, 11, 12, 13, 14]),
        ("bx", "fighter", 12, [6, 7, 8, 8, 10]),
        ("bx", "fighter", 13, [4, 5, 6, 5, 8]),
        ("bx", "cleric", 4, [11, 12, 14, 16, 15]),
        ("bx", "cleric", 5, [9, 10, 12, 14, 12]),
        ("bx", "magic-user", 5, [13, 14, 13, 16, 15]),
        ("bx", "magic-user", 6, [11, 12, 11, 14, 12]),
        ("bx", "thief", 4, [13, 14, 13, 16, 15]),
        ("bx", "thief", 5, [12, 13, 11, 14, 13]),
        ("bx", "dwarf", 9, [4, 5, 6, 7, 8]),
        ("bx", "dwarf", 10, [2, 3, 4, 4, 6]),
        ("bx", "elf", 3, [12, 13, 13, 15, 15]),
        ("bx", "elf", 4, [10, 11, 11, 13, 12]),
        ("bx", "halfling", 3, [8, 9, 10, 13, 12]),
        ("bx", "halfling", 4, [6, 7, 8, 10, 10]),
        ("odd", "fighter", 13, [4, 5, 5, 5, 8]),
        ("odd", "cleric", 13, [3, 5, 7, 8, 7]),
        ("odd", "magic-user", 15, [8, 9, 8, 11, 8]),
        ("odd", "magic-user", 16, [5, 6, 5, 8, 3]),
        ("whitebox", "fighter", 1, [14] * 5),
        ("whitebox", "fighter", 11, [5] * 5),
        ("whitebox", "cleric", 2, [14] * 5),
        ("whitebox", "magic-user", 10, [6] * 5),
    ],
)
def test_a_class_saves_by_its_level_row(base, name, level, expected):
    assert numbers(base, f"--class {name} --level {level}") == expected


@pytest.mark.parametrize(
    ("base", "expected"), [("bx", [14, 15, 16, 17, 18]), ("odd", [12, 13, 14, 15, 16]), ("whitebox", [19] * 5)]
)
@pytest.mark.parametrize("who", ['--class "normal man"', "--hd 1/2", "--hd 1-1"])
def test_normal_men_and_monsters_under_1_hd_save_by_row_0(base, expected, who):
    assert numbers(base, who) == expected


@pytest.mark.parametrize("name", ["dwarf", "elf", "halfling"])
def test_demihumans_borrow_the_fighters_saves_where_the_base_lacks_them(name):
    assert numbers("odd", f"--class {name} --level 4") == [10, 11, 12, 13, 14]
    assert numbers("whitebox", f"--class {name} --level 4") == [11] * 5


def test_thieves_borrow_the_clerics_saves_where_the_base_lacks_them():
    assert numbers("odd", "--class thief --level 5") == [9, 10, 12, 14, 12]
    assert numbers("whitebox", "--class thief --level 5") == [11] * 5


@pytest.mark.parametrize(
    ("base", "hd", "expected"),
    [
        ("bx", "1", [12, 13, 14, 15, 16]),
        ("bx", "3+2", [12, 13, 14, 15, 16]),
        ("bx", "4", [10, 11, 12, 13, 14]),
        ("bx", "21", [2, 2, 2, 2, 4]),
        ("bx", "30", [2, 2, 2, 2, 2]),
        ("odd", "12", [6, 7, 8, 8, 10]),
        ("odd", "13", [4, 5, 5, 5, 8]),
        ("whitebox", "1", [18] * 5),
        ("whitebox", "20", [4] * 5),
    ],
)
def test_a_monster_saves_by_its_whole_hit_dice(base, hd, expected):
    assert numbers(base, f"--hd {hd}") == expected


@pytest.mark.parametrize("who", ["--hd 9", "--class thief --level 9"])
def test_a_stated_save_wins_over_the_tables(who):
    assert numbers("bx", f"{who} --save-as F2") == [12, 13, 14, 15, 16]
