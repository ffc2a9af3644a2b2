import pytest

from ledger.game.attack.blows import Attacked
from tests.support.duel import bonus, dealt, dice, duel, swing
from tests.support.table import Table, only

BX_STRENGTH = [
    (3, -3),
    (4, -2),
    (5, -2),
    (6, -1),
    (8, -1),
    (9, 0),
    (12, 0),
    (13, 1),
    (15, 1),
    (16, 2),
    (17, 2),
    (18, 3),
]
STRENGTH = [
    *[("bx", *each) for each in BX_STRENGTH],
    *[("odd", score, 0) for score in (3, 8, 13, 18)],
    *[("whitebox", *each) for each in [(3, -1), (6, -1), (7, 0), (14, 0), (15, 1), (18, 1)]],
]
# From each level up to the next.
THAC0 = {
    ("bx", "fighter"): {1: 19, 4: 17, 7: 14, 10: 12, 13: 10},
    ("bx", "dwarf"): {1: 19, 4: 17, 7: 14, 10: 12},
    ("bx", "elf"): {1: 19, 4: 17, 7: 14, 10: 12},
    ("bx", "halfling"): {1: 19, 4: 17, 7: 14},
    ("bx", "cleric"): {1: 19, 5: 17, 9: 14, 13: 12},
    ("bx", "thief"): {1: 19, 5: 17, 9: 14, 13: 12},
    ("bx", "magic-user"): {1: 19, 6: 17, 11: 14},
    ("odd", "fighter"): {1: 19, 4: 17, 7: 14, 10: 12, 13: 10, 16: 7},
    ("odd", "cleric"): {1: 19, 5: 17, 9: 14, 13: 12, 17: 10, 21: 7},
    ("odd", "magic-user"): {1: 19, 6: 17, 11: 14, 16: 12, 21: 10, 26: 7},
    ("whitebox", "fighter"): {1: 19, 2: 18, 3: 17, 5: 16, 6: 15, 8: 14, 9: 13},
    ("whitebox", "cleric"): {1: 19, 4: 18, 6: 17, 8: 16, 9: 15, 10: 14},
    ("whitebox", "magic-user"): {1: 19, 5: 18, 7: 17, 9: 16},
}


def hits(table, face, options=""):
    """Return True if the face hits. One point of damage is stated, so a hit and a miss ask for the same dice."""
    return only(Attacked, table.do(f"attack Ann Bob {face} --damage 1 {options}")).ruling.passed


def thac0(base, options):
    return swing(duel(base, options, "--ac 0")).needs


def assert_bands(base, name, bands):
    for level in range(1, max(bands) + 2):
        expected = bands[max(start for start in bands if start <= level)]
        assert thac0(base, f"--class {name} --level {level}") == expected, level


@pytest.mark.parametrize("base", ["bx", "odd", "whitebox"])
@pytest.mark.parametrize(("face", "mod", "hit"), [(11, 0, False), (12, 0, True), (9, 2, False), (10, 2, True)])
def test_the_roll_and_modifiers_must_reach_thac0_minus_ac(base, face, mod, hit):
    assert hits(duel(base, "--thac0 17", "--ac 5"), face, f"--mod {mod}") is hit


@pytest.mark.parametrize(("plain", "held"), [(0, 2), (1, 2), (2, 2), (3, 3), (19, 19), (20, 20), (21, 20), (24, 20)])
def test_only_bx_holds_the_number_needed_within_2_to_20(plain, held):
    skill, ac = (9, 9 - plain) if plain < 10 else (19, 19 - plain)
    needs = [swing(duel(base, f"--thac0 {skill}", f"--ac {ac}")).needs for base in ("bx", "odd", "whitebox")]
    assert needs == [held, plain, plain]


def test_modifiers_count_toward_a_number_held_at_20():
    table = duel("bx", "--thac0 19 --str 13", "--ac -5")
    assert [hits(table, 18), hits(table, 19)] == [False, True]


@pytest.mark.parametrize(("base", "rule"), [("bx", True), ("odd", False), ("whitebox", False)])
def test_only_in_bx_a_natural_20_hits_and_a_natural_1_misses(base, rule):
    table = duel(base, "--thac0 19", "--ac 4")
    assert [hits(table, face, "--mod -10") for face in (19, 20)] == [False, rule]
    assert [hits(table, face, "--mod 15") for face in (1, 2)] == [not rule, True]


@pytest.mark.parametrize(("base", "score", "adjustment"), STRENGTH)
def test_strength_adjusts_melee_attack_and_damage(base, score, adjustment):
    table = duel(base, f"--str {score} --wield mace")
    assert bonus(table) == adjustment
    assert dealt(table, "19 5") == 5 + adjustment


def test_dexterity_does_not_adjust_a_melee_attack():
    assert bonus(duel("bx", "--dex 18 --wield mace")) == 0


def test_abilities_default_to_10():
    sheet = next(iter(duel().state.on_stage.values())).sheet
    assert (sheet.strength, sheet.dexterity) == (10, 10)


@pytest.mark.parametrize(("base", "name"), THAC0)
def test_a_class_attacks_by_its_level_row(base, name):
    assert_bands(base, name, THAC0[base, name])


@pytest.mark.parametrize("base", ["odd", "whitebox"])
@pytest.mark.parametrize(
    ("name", "lender"), [("dwarf", "fighter"), ("elf", "fighter"), ("halfling", "fighter"), ("thief", "cleric")]
)
def test_a_class_that_the_base_lacks_borrows_its_attack_rows(base, name, lender):
    assert_bands(base, name, THAC0[base, lender])


@pytest.mark.parametrize(("base", "expected"), [("bx", 20), ("odd", 19), ("whitebox", 19)])
def test_a_normal_man_has_his_own_row(base, expected):
    assert thac0(base, '--class "normal man"') == expected


@pytest.mark.parametrize(
    ("hd", "expected"),
    [
        ("1/2", [19, 19, 19]),
        ("1-1", [19, 19, 18]),
        ("1", [19, 19, 18]),
        ("1+1", [18, 18, 18]),
        ("2", [18, 17, 17]),
        ("3", [17, 17, 16]),
        ("3+1", [16, 15, 16]),
        ("4", [16, 15, 15]),
        ("4+1", [15, 14, 15]),
        ("8", [12, 13, 11]),
        ("8+2", [12, 11, 11]),
        ("15", [9, 9, 4]),
        ("21", [6, 9, 4]),
        ("22", [5, 9, 4]),
        ("30", [5, 9, 4]),
    ],
)
def test_a_monster_attacks_by_its_hit_dice_and_any_plus(hd, expected):
    assert [thac0(base, f"--hd {hd}") for base in ("bx", "odd", "whitebox")] == expected


@pytest.mark.parametrize("who", ["--class fighter --level 10", "--hd 9"])
def test_a_stated_thac0_wins_over_the_tables(who):
    assert thac0("bx", f"{who} --thac0 18") == 18


@pytest.mark.parametrize("plus", [1, 3, -1])
def test_a_magic_weapons_plus_adds_to_attack_and_damage(plus):
    table = duel("bx", f'--wield "sword {plus:+}"')
    assert bonus(table) == plus
    assert dealt(table, "19 4") == 4 + plus


@pytest.mark.parametrize("state", ["dead", "unconscious"])
def test_the_dead_and_the_unconscious_cannot_attack(state):
    table = duel()
    table.do(f"set Ann state={state}")
    assert f"{state} and cannot attack" in table.refused("attack Ann Bob 19 1")


def test_the_dead_cannot_be_attacked():
    table = duel()
    table.do("set Bob state=dead")
    assert "Bob is dead" in table.refused("attack Ann Bob 19 1")


@pytest.mark.parametrize("fall", ["set Bob state=unconscious", "mark Bob asleep --helpless"])
def test_melee_hits_an_unconscious_target_without_a_roll(fall):
    table = duel("bx", "--wield sword", "--ac -3")
    table.do(fall)
    assert dice(table.do("attack Ann Bob 4")) == {"damage": "1d6"}
    assert table["Bob"]["hp"] == 46


def test_a_missile_must_still_roll_to_hit_an_unconscious_target():
    table = duel("bx", "--wield sling")
    table.do("set Bob state=unconscious")
    assert not hits(table, 2)


@pytest.mark.parametrize(("name", "weapon", "armor"), [("magic-user", "sword", "plate"), ("cleric", "dagger", "none")])
def test_class_limits_on_gear_are_left_to_the_gm(name, weapon, armor):
    table = duel("bx", f"--class {name} --wield {weapon} --armor {armor}")
    assert (table["Ann"]["main"], bonus(table)) == (weapon, 0)


def test_a_backstab_is_left_to_the_gms_modifiers():
    table = duel("bx", "--class thief --wield dagger")
    assert dealt(table, "6 3 --mod 4 --damage-mod 1 --times 2") == 8


@pytest.mark.parametrize(("base", "rounds"), [("bx", 60), ("odd", 10), ("whitebox", 10)])
def test_a_turn_has_the_bases_number_of_rounds(base, rounds):
    table = Table(base, given='add Ann --hp 5\nmark Ann blessed --lasts "1 turn"')
    table.do(f"wait {rounds - 1} rounds")
    assert table["Ann"]["conditions"] == ["blessed"]
    table.do("wait 1 rounds")
    assert table["Ann"]["conditions"] == []
