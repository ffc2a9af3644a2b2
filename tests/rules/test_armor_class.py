import pytest

from tests.support.duel import duel, swing

BX = [(3, 12), (4, 11), (5, 11), (6, 10), (8, 10), (9, 9), (12, 9), (13, 8), (15, 8), (16, 7), (17, 7), (18, 6)]


@pytest.mark.parametrize("base", ["bx", "odd", "whitebox"])
@pytest.mark.parametrize(("armor", "ac"), [("", 9), ("leather", 7), ("chain", 5), ("breastplate", 5), ("plate", 3)])
def test_armor_sets_the_ac_and_a_shield_is_1_better(base, armor, ac):
    worn = f"--armor {armor}" if armor else ""
    table = duel(base, worn, f"{worn} --wield mace --offhand shield")
    assert (table["Ann"]["ac"], table["Bob"]["ac"]) == (ac, ac - 1)


@pytest.mark.parametrize(
    ("base", "dexterity", "ac"),
    [
        *[("bx", *each) for each in BX],
        *[("odd", score, 9) for score in (3, 8, 13, 18)],
        *[("whitebox", *each) for each in [(3, 10), (6, 10), (7, 9), (14, 9), (15, 8), (18, 8)]],
    ],
)
def test_dexterity_adjusts_ac_except_in_odd(base, dexterity, ac):
    assert duel(base, f"--dex {dexterity}")["Ann"]["ac"] == ac


@pytest.mark.parametrize("weapon", ["mace", "sling"])
def test_armor_shield_and_dexterity_all_count_against_melee_and_missiles(weapon):
    table = duel("bx", f"--thac0 19 --wield {weapon}", "--armor chain --dex 13 --wield mace --offhand shield")
    assert swing(table).needs == 19 - 3


@pytest.mark.parametrize(("ascending", "descending"), [(10, 9), (19, 0), (21, -2)])
def test_ascending_ac_is_19_minus_ac(ascending, descending):
    assert duel("bx", f"--aac {ascending}")["Ann"]["ac"] == descending


def test_a_stated_ac_is_the_total_and_worsens_when_the_shield_goes():
    table = duel("bx", "--ac 2 --armor leather --dex 16 --wield mace --offhand shield")
    assert table["Ann"]["ac"] == 2
    table.do("wield Ann mace --offhand none")
    assert table["Ann"]["ac"] == 3
