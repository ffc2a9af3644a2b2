import pytest

from tests.support.duel import bonus, dealt, dice, duel, swing

RULES = "odd-renaissance"
PAIR = "--wield sword --offhand dagger"
RAPIERS = "--wield rapier --offhand rapier"
STYLED = [
    '--wield "two-handed sword"',
    *[f'--wield sword --offhand "{item}"' for item in ("buckler", "shield", "cape", "leather gauntlet", "torch")],
    PAIR,
]
PLAIN = ["--wield sword", "--wield sword --offhand lantern", "--wield sword --offhand pistol", "--class fighter"]


def edges(ann, bob, rules=RULES):
    table = duel(rules, ann, bob)
    return bonus(table), bonus(table, who="Bob Ann")


@pytest.mark.parametrize("styled", STYLED)
@pytest.mark.parametrize("plain", PLAIN)
def test_a_style_gives_plus_1_against_none_whichever_of_the_two_has_it(styled, plain):
    assert (edges(styled, plain), edges(plain, styled)) == ((1, 0), (0, 1))


@pytest.mark.parametrize(("ann", "bob"), [*[(one, PAIR) for one in STYLED], *[(one, "--wield mace") for one in PLAIN]])
def test_there_is_no_bonus_if_both_or_neither_have_a_style(ann, bob):
    assert edges(ann, bob) == (0, 0)


@pytest.mark.parametrize("setting", ["off", "stances", "natural20"])
def test_styles_count_only_under_their_setting(setting):
    assert edges("--wield sword --offhand cape", "--wield mace", f"odd two_weapons={setting}") == (0, 0)


def test_the_style_follows_from_what_is_in_the_hands_now():
    table = duel(RULES, PAIR, "--wield mace")
    assert bonus(table) == 1
    table.do("wield Ann sword --offhand none")
    assert bonus(table) == 0


def test_a_style_gives_nothing_to_a_missile():
    # Long range is itself 0 in this base.
    assert bonus(duel(RULES, "--wield spear --offhand buckler", "--wield mace"), "--range long") == 0


def test_a_monster_with_natural_attacks_neither_gives_nor_gets_the_bonus():
    assert edges(PAIR, "--damage 1d6") == (0, 0)
    assert bonus(duel(RULES, "--damage 1d6", "--wield mace")) == 0


@pytest.mark.parametrize("item", ["cape", "leather gauntlet", "torch", "cloth hat", "dagger"])
def test_other_off_hand_styles_give_no_ac(item):
    assert duel(RULES, f'--wield sword --offhand "{item}"')["Ann"]["ac"] == 9


@pytest.mark.parametrize(
    ("armor", "bare", "buckler"),
    [("none", 9, 8), ("leather", 7, 6), ("chain", 5, 4), ("breastplate", 5, 5), ("plate", 3, 3)],
)
def test_a_buckler_is_1_better_except_in_plate_or_a_breastplate_and_a_shield_always(armor, bare, buckler):
    worn = f"--armor {armor} --wield sword"
    table = duel(RULES, f"{worn} --offhand buckler", f"{worn} --offhand shield")
    assert (table["Ann"]["ac"], table["Bob"]["ac"]) == (buckler, bare - 1)


def test_a_buckler_is_still_a_style_in_plate():
    assert edges("--armor plate --wield sword --offhand buckler", "--wield mace") == (1, 0)


def test_outside_styles_a_buckler_is_a_shield():
    assert duel("odd", "--armor plate --wield sword --offhand buckler")["Ann"]["ac"] == 2


@pytest.mark.parametrize(
    ("facing", "style"),
    [("dagger", 1), ("silver dagger", 1), ("ballock knife", 1), ("rapier", 1), ("short sword", 0), ("sword", 0)],
)
def test_a_cloth_hat_is_a_style_only_against_a_dagger_or_rapier(facing, style):
    hat = '--wield sword --offhand "cloth hat"'
    assert edges(hat, f'--wield "{facing}"') == (style, 0)
    assert edges(hat, f'--wield "{facing}" --offhand cape') == (0, 1 - style)


@pytest.mark.parametrize(("main", "longest"), [(36, 24), (42, 28), (43, 28), (45, 30), (35, 35), (27, 27), (15, 15)])
def test_from_36_inches_the_second_is_at_most_two_thirds_of_the_main_and_below_that_its_equal(main, longest):
    table = duel(f"{RULES} weapons.sword.length_in={main} weapons.mace.length_in={longest + 1}")
    assert "allows a second" in table.refused("wield Ann sword --offhand mace")
    table.do(f"rules set weapons.mace.length_in={longest}")
    table.do("wield Ann sword --offhand mace")
    assert table["Ann"]["offhand"] == "mace"


@pytest.mark.parametrize(("main", "second"), [("rapier", "sword"), ("sword", "rapier"), ("sword", "sword")])
def test_only_two_rapiers_are_exempt_from_the_length_rule(main, second):
    assert "allows a second" in duel(RULES).refused(f"wield Ann {main} --offhand {second}")


def test_a_natural_7_deals_1d3_with_the_second_weapon_even_on_a_miss():
    table = duel(RULES, PAIR, "--armor plate")
    assert dice(table.do("attack Ann Bob 7 2")) == {"hit": "1d20", "offhand": "1d3"}
    assert table["Bob"]["hp"] == 48


def test_on_a_hit_the_1d3_is_unmodified_and_besides_the_damage():
    table = duel("bx two_weapons=styles", '--str 18 --wield sword --offhand "dagger +2"')
    assert dealt(table, "7 -d offhand=2 -d damage=4 --damage-mod 1") == 2 + (4 + 3 + 1)


def test_the_1d3_is_besides_a_maneuver():
    assert dealt(duel(RULES, PAIR, "--wield mace"), "7 --mod 5 --disarm -d offhand=3 -d maneuver=2") == 3


@pytest.mark.parametrize("face", [6, 8])
def test_no_other_face_deals_the_1d3_though_it_totals_7(face):
    assert dealt(duel(RULES, PAIR, "--armor plate --wield maul"), f"{face} --mod {7 - face}") == 0


@pytest.mark.parametrize(
    ("ann", "options"),
    [(RAPIERS, ""), ("--wield sword --offhand torch", ""), ("--wield spear --offhand dagger", "--range long")],
)
def test_there_is_no_1d3_with_two_rapiers_without_a_second_weapon_or_on_a_throw(ann, options):
    assert dealt(duel(RULES, ann, "--armor plate"), f"7 {options}") == 0


def test_two_rapiers_are_minus_2_to_hit_and_still_a_style():
    assert (edges(RAPIERS, PAIR), edges(RAPIERS, "--wield mace")) == ((-2, 0), (-1, 0))


def test_two_rapiers_are_2_better_in_ac_in_melee_only():
    table = duel(RULES, "--thac0 19 --wield mace", RAPIERS)
    assert (swing(table).needs, swing(table, "--with sling").needs) == (19 - 7, 19 - 9)


def test_outside_styles_two_rapiers_do_nothing():
    table = duel("odd", RAPIERS)
    assert (table["Ann"]["ac"], bonus(table)) == (9, 0)
