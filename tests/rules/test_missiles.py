import pytest

from tests.support.duel import bonus, dealt, duel

BX = [(3, -3), (4, -2), (5, -2), (6, -1), (8, -1), (9, 0), (12, 0), (13, 1), (15, 1), (16, 2), (17, 2), (18, 3)]
RANGES = {
    "dagger": (10, 20, 30),
    "silver dagger": (10, 20, 30),
    "hand axe": (10, 20, 30),
    "spear": (20, 40, 60),
    "javelin": (30, 60, 90),
    "sling": (40, 80, 160),
    "short bow": (50, 100, 150),
    "long bow": (70, 140, 210),
    "crossbow": (80, 160, 240),
}


def armed(weapon, rules="bx", options=""):
    return duel(rules, f'--wield "{weapon}" {options}')


@pytest.mark.parametrize(
    ("base", "dexterity", "adjustment"),
    [
        *[("bx", *each) for each in BX],
        *[("odd", *each) for each in [(3, -1), (8, -1), (9, 0), (12, 0), (13, 1), (18, 1)]],
        *[("whitebox", *each) for each in [(3, -1), (6, -1), (7, 0), (14, 0), (15, 1), (18, 1)]],
    ],
)
def test_dexterity_adjusts_a_missiles_attack_but_not_its_damage(base, dexterity, adjustment):
    table = armed("sling", base, f"--dex {dexterity}")
    assert bonus(table, "--range medium" if base == "bx" else "--range long") == adjustment
    assert dealt(table, "19 4") == 4


@pytest.mark.parametrize(("base", "expected"), [("bx", [1, 0, -1]), ("odd", [2, 1, 0]), ("whitebox", [2, 1, 0])])
def test_range_adjusts_the_attack_and_is_medium_unless_given(base, expected):
    table = armed("long bow", base)
    assert [bonus(table, f"--range {band}") for band in ("short", "medium", "long")] == expected
    assert bonus(table) == expected[1]


@pytest.mark.parametrize("weapon", RANGES)
def test_each_range_band_includes_its_last_foot(weapon):
    short, medium, long = RANGES[weapon]
    distances = (short, short + 1, medium, medium + 1, long)
    assert [bonus(armed(weapon), f"--range {feet}") for feet in distances] == [1, 0, 0, -1, -1]


@pytest.mark.parametrize("weapon", RANGES)
def test_nothing_reaches_beyond_long_range(weapon):
    assert "beyond" in armed(weapon).refused(f"attack Ann Bob 20 1 --range {RANGES[weapon][2] + 1}")


@pytest.mark.parametrize("strength", [3, 18])
@pytest.mark.parametrize("weapon", ["long bow", "sling", "javelin", "hand axe", "spear"])
def test_missiles_get_no_strength_even_when_thrown(weapon, strength):
    assert bonus(armed(weapon, "bx", f"--str {strength}"), "--range medium") == 0
    assert dealt(armed(weapon, "bx", f"--str {strength}"), "19 4 --range medium") == 4


def test_a_throwing_weapon_gets_strength_in_melee():
    assert dealt(armed("hand axe", "bx", "--str 18"), "19 4") == 7


def test_a_magic_missile_weapon_adds_its_plus():
    table = armed("long bow +2")
    assert (bonus(table), dealt(table, "19 4")) == (2, 6)


@pytest.mark.parametrize(("weapon", "left"), [("dagger", None), ("javelin", None), ("sling", "sling")])
def test_a_thrown_weapon_leaves_the_hand(weapon, left):
    table = armed(weapon)
    table.do("attack Ann Bob 2 --range short")
    assert table["Ann"]["main"] == left


def test_a_melee_weapon_has_no_range():
    assert "not made for throwing" in armed("sword").refused("attack Ann Bob 19 1 --range short")


@pytest.mark.parametrize("cover", [1, 2, 3, 4])
def test_cover_takes_1_to_4_from_a_missile_attack(cover):
    assert bonus(armed("sling"), f"--cover {cover}") == -cover


def test_cover_is_at_most_4():
    assert "5 is not in the range" in armed("sling").refused("attack Ann Bob miss --cover 5")


def test_cover_does_not_count_in_melee():
    assert "only against missiles" in armed("sword").refused("attack Ann Bob miss --cover 2")
