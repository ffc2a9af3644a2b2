import pytest

from tests.support.duel import damage_die, dealt, duel

# The bx die, then the whitebox die.
VARIABLE = {
    ("1d4", "1d6-1"): ["dagger", "silver dagger", "ballock knife"],
    ("1d4", "1d6"): ["club", "staff", "javelin", "sling"],
    ("1d6", "1d6-1"): ["short sword", "short bow", "crossbow"],
    ("1d6", "1d6"): [
        *["rapier", "hand axe", "military axe", "spear", "lance"],
        *["mace", "war hammer", "morning star", "long bow"],
    ],
    ("1d8", "1d6"): ["sword", "backsword", "flail"],
    ("1d8", "1d6+1"): ["battle axe", "maul"],
    ("1d10", "1d6+1"): ["two-handed sword", "pole arm", "halberd", "black-bill", "forest bill", "pike"],
}


def die(rules, weapon, ann="", bob="", options=""):
    return damage_die(duel(rules, f'--wield "{weapon}" {ann}', bob), options)


@pytest.mark.parametrize(("face", "amount"), [(1, 1), (3, 1), (4, 1), (5, 2)])
def test_a_hit_does_at_least_1_damage(face, amount):
    assert dealt(duel("bx", "--str 3 --wield mace"), f"19 {face}") == amount


def test_a_die_with_a_minus_still_does_1_damage():
    assert dealt(duel("whitebox", "--wield dagger"), "19 1") == 1


@pytest.mark.parametrize("setting", ["d6", "hands", "variable", "fighters", "class"])
def test_unarmed_does_1d2_plus_strength(setting):
    table = duel(f"bx damage={setting}", "--class fighter --str 16")
    assert (damage_die(table), dealt(table, "19 2")) == ("1d2", 4)


@pytest.mark.parametrize("setting", ["d6", "hands", "variable", "fighters", "class"])
@pytest.mark.parametrize("wield", ["", "--wield sword"])
def test_stated_damage_wins_over_the_setting(setting, wield):
    assert damage_die(duel(f"bx damage={setting}", f"{wield} --damage 1d12")) == "1d12"


@pytest.mark.parametrize("base", ["bx", "odd", "whitebox"])
@pytest.mark.parametrize("weapon", ["dagger", "sword", "two-handed sword", "sling", "crossbow"])
def test_under_d6_every_weapon_does_1d6(base, weapon):
    assert die(f"{base} damage=d6", weapon) == "1d6"


@pytest.mark.parametrize(("weapon", "bx", "whitebox"), [(one, *dice) for dice, row in VARIABLE.items() for one in row])
def test_under_variable_a_weapon_does_its_bases_die_and_odd_uses_bxs(weapon, bx, whitebox):
    assert [die(f"{base} damage=variable", weapon) for base in ("bx", "odd", "whitebox")] == [bx, bx, whitebox]


@pytest.mark.parametrize(("base", "expected"), [("bx", ["1d4", "1d10"]), ("whitebox", ["1d6-1", "1d6+1"])])
def test_under_fighters_the_fighter_class_has_variable_damage(base, expected):
    assert [die(f"{base} damage=fighters", weapon, "--class fighter") for weapon in ("dagger", "pike")] == expected


@pytest.mark.parametrize("base", ["bx", "odd"])
@pytest.mark.parametrize("who", ["--hd 4", *[f"--class {name}" for name in ("cleric", "thief", "dwarf", "elf")]])
def test_under_fighters_the_rest_do_d6_even_if_they_borrow_the_fighters_rows(base, who):
    assert [die(f"{base} damage=fighters", weapon, who) for weapon in ("dagger", "pike")] == ["1d6", "1d6"]


@pytest.mark.parametrize("base", ["bx", "odd", "whitebox"])
@pytest.mark.parametrize(
    ("who", "one", "two"),
    [
        ("--class fighter", "1d8", "1d10"),
        ("--class cleric", "1d6", "1d8"),
        *[(f"--class {name}", "1d6", "1d6") for name in ("thief", "magic-user", "dwarf", "elf", "halfling")],
        ("--hd 4", "1d6", "1d6"),
    ],
)
def test_under_class_the_die_follows_class_and_hands_and_missiles_use_the_one_hand_die(base, who, one, two):
    assert [die(f"{base} damage=class", weapon, who) for weapon in ("dagger", "maul", "long bow")] == [one, two, one]


@pytest.mark.parametrize("base", ["bx", "odd", "whitebox"])
@pytest.mark.parametrize(
    ("weapon", "expected"),
    [
        *[(weapon, "1d6") for weapon in ("dagger", "sword", "spear", "short bow", "long bow", "crossbow")],
        *[(weapon, "1d8") for weapon in ("two-handed sword", "staff", "pike")],
    ],
)
def test_under_hands_only_two_handed_melee_weapons_do_d8(base, weapon, expected):
    assert die(f"{base} damage=hands", weapon) == expected


@pytest.mark.parametrize(
    ("setting", "trait", "expected"),
    [("hands", "incorporeal", "1d6"), ("hands", "undead", "1d8"), ("variable", "incorporeal", "1d10")],
)
def test_under_hands_two_hands_do_only_d6_against_the_incorporeal(setting, trait, expected):
    assert die(f"bx damage={setting}", "two-handed sword", bob=f"--trait {trait}") == expected


def test_under_hands_a_two_handed_weapon_in_one_hand_does_d6():
    assert die("bx damage=hands", "two-handed sword", "--str 13 --grip one") == "1d6"
