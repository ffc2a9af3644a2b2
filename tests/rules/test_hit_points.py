import pytest

from tests.support.duel import dice, duel
from tests.support.table import Table


def rolled(base, options, faces):
    table = Table(base)
    return dice(table.do(f"add Ann {options} -d hp={faces}"))["hp"], table["Ann"]["hp"]


@pytest.mark.parametrize(("base", "whole", "half"), [("bx", 8, 4), ("odd", 6, 3), ("whitebox", 6, 3)])
def test_a_monster_rolls_the_bases_hit_die_or_half_of_it(base, whole, half):
    assert rolled(base, "", "5") == (f"1d{whole}", 5)
    assert rolled(base, "--hd 3", "1,2,6") == (f"3d{whole}", 9)
    assert rolled(base, "--hd 1/2", "3") == (f"1d{half}", 3)


@pytest.mark.parametrize(("hd", "faces", "hp"), [("2+1", "3,4", 8), ("1-1", "5", 4), ("1-1", "2", 1), ("1-1", "1", 1)])
def test_the_plus_or_minus_counts_once_and_leaves_at_least_1_hp(hd, faces, hp):
    assert rolled("bx", f"--hd {hd}", faces)[1] == hp


@pytest.mark.parametrize(
    ("name", "sides"),
    [("fighter", 8), ("dwarf", 8), ("cleric", 6), ("elf", 6), ("halfling", 6), ("magic-user", 4), ("thief", 4)],
)
def test_a_class_rolls_its_own_die_each_level_in_bx_and_d6_elsewhere(name, sides):
    found = [rolled(base, f"--class {name} --level 2", "3,4") for base in ("bx", "odd", "whitebox")]
    assert found == [(f"2d{sides}", 7), ("2d6", 7), ("2d6", 7)]


def test_stated_hit_points_are_not_rolled():
    table = Table("bx")
    assert dice(table.do("add Ann --hd 4 --hp 3")) == {}
    assert (table["Ann"]["hp"], table["Ann"]["max_hp"]) == (3, 3)


@pytest.mark.parametrize("base", ["bx", "odd", "whitebox"])
@pytest.mark.parametrize(("damage", "hp", "state"), [(49, 1, "up"), (50, 0, "dead"), (55, 0, "dead")])
def test_0_hp_or_less_is_dead_and_shows_as_0(base, damage, hp, state):
    table = duel(base)
    table.do(f"attack Ann Bob 19 --damage {damage}")
    assert (table["Bob"]["hp"], table["Bob"]["state"]) == (hp, state)
