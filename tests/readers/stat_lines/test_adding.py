import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.core.phrases.sheets import armament
from tests.support.table import Table


def added(line, options="--hp 9"):
    table = Table("bx")
    table.do(f'add x "{line}" {options}')
    return table, next(iter(table.state.on_stage.values()))


@pytest.mark.parametrize(
    ("line", "ac", "hd", "attacks"),
    [
        (
            "AC 4 [15], HD 3** (13hp), Att 2 × hoof (1d4), 1 × horn (1d8), THAC0 17 [+2]",
            4,
            "3",
            "2 × hoof 1d4, horn 1d8",
        ),
        ("AC\u00a08\u00a0[11], HD\u00a0½, Att 1 × weapon (1d4 or by weapon)", 8, "½", "weapon 1d4"),
        (
            "AC −2 [21], HD 9, Att [2 × claw (1d6), 1 × bite (3d8)] or breath",
            -2,
            "9",
            "2 × claw 1d6, bite 3d8",
        ),
        (
            "Hit Dice: 2 + 1; Armour Class: 3; No. of Attacks: 2 claws/1 bite; Damage: 1–3/1–3/2–12",
            3,
            "2+1",
            "2 × claws 1d3, bite 2d6",
        ),
        ("Eels (AC 7; MV 9; HD 1–1; #AT 2; D 2-5; AL N)", 7, "1-1", "2 × attack 1d4+1"),
        ("ac 6 hd 2 #at 1 d by weapon", 6, "2", "weapon 1d6"),
        ("HD 3 AC 5 1d4/1d4/1d10 + *venom* F3 MV 9", 5, "3", "2 × attack1 1d4, attack2 1d10 + poison"),
        ("HD 3 AC 5 1d6 + 2 *dexterity*", 5, "3", "attack 1d6 + 2 dexterity"),
        ("HD 3 AC 5 1d6 + 1d4 *acid*", 5, "3", "attack 1d6+1d4 + 1d4 of the damage is acid"),
        ("HD 7 AC 5 3d6 or 2d6 *thrown*", 5, "7", "attack1 3d6, or attack2 2d6 + thrown"),
        ("HD 3 AC 8 6×*sting*", 8, "3", "6 × sting"),
        ("AC [14], HD 2, Att 1 x mace (1d6+1) or 1 x sling (1d4)", 5, "2", "mace 1d6+1; carries sling"),
        ("AC 5, HD 2, #AT 1 bite or 2 claws, D 2-12 or 1-4/1-4", 5, "2", "bite 2d6, or 2 × claws 1d4"),
        ("AC 13 [6], HD 1hp", 6, "½", "unarmed"),
    ],
)
def test_a_stat_line_gives_its_ac_hit_dice_and_attacks(line, ac, hd, attacks):
    table, one = added(line)
    assert (table["x"]["ac"], str(one.sheet.hit_dice), armament(table.state.rules, one)) == (ac, hd, attacks)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("MV 90, AL Chaotic", "neither AC nor HD"),
        ("AC 14, HD 2", "--aac 14"),
        ("AC 5 [12], HD 2", "not the same AC"),
        ("AC as leather, HD 2", "Cannot read"),
        ("AC 5, HD 3-7", "Cannot read"),
        ("AC 5, HD 3 to 7", "Cannot read"),
        ("AC 5, HD 2, #AT 3/2, D 1-8", "not a routine"),
        ("AC 5, HD 2, #AT 3, D 1-8/1-4", "do not match"),
        ("AC 5, HD 2, #AT 1-8 tentacles, D 1-4 each", "number of attacks varies"),
        ("AC 5, HD 2, #AT 1 bite/1d4 heads, D 1-4", "number of attacks varies"),
        ("AC 5, HD 2, Att 5 to 12 × bite (1d10)", "number of attacks varies"),
        ("AC 5, HD 2, Att 1-4 × bite (1d10)", "number of attacks varies"),
        ("AC 5, HD 2, Att 1 x sword +1 (1d8+1)", "could be magic"),
        ("AC 5, HD 2; AC 7, HD 1", "twice"),
    ],
)
def test_what_could_be_misread_is_refused(line, said):
    assert said in Table("bx").refused(f'add x "{line}"')


def test_parts_that_are_not_understood_are_named_and_kept():
    table, one = added("AC 7/5, HD 2, XP 20O, Special: sings")
    assert one.sheet.remarks == "/5; XP 20O" and one.sheet.remarks in table.notes[0]
    assert one.sheet.xp == 20 and [power.reminder for power in one.sheet.powers] == ["sings"]


def test_options_win_over_the_line():
    table, one = added("AC 14, HD 2 (9 hp), Att 1 x weapon (1d8 or by weapon), ML 7", "--aac 14 --hp 3 --wield spear")
    assert (table["x"]["ac"], one.hp, armament(table.state.rules, one), one.sheet.morale) == (5, 3, "spear 1d6", 7)


def test_a_count_must_agree_with_the_listed_hit_points():
    assert "hit points for 3" in Table("bx").refused('add x "AC 6, HD 1, hp 4, 5, 3" --count 2')


@pytest.mark.parametrize("options", ["", "--count 3"])
def test_each_monster_gets_its_own_listed_hit_points(options):
    table, _ = added("AC 6, HD 1, hp 4, 5, 3", options)
    assert [table[f"x{number}"]["hp"] for number in (1, 2, 3)] == [4, 5, 3]


PARTS = [
    ["AC 4", "ac: 4", "Armor Class 4 [15]", "AAC 15"],
    ["HD 3+1", "Hit Dice: 3 + 1", "hd 3+1"],
    ["hp 11", "Hit Points: 11"],
    ["Dmg 2–8", "D 2d4", "Damage: 2d4"],
    ["ML 9", "Morale: 9"],
    ["Save F3", "Save As: Fighter 3"],
    ["XP 1,250"],
    ["THAC0 15 [+4]", "thaco 15"],
]


@given(st.tuples(*map(st.sampled_from, PARTS)).flatmap(st.permutations), st.sampled_from([", ", "; ", " ", ",\u00a0"]))
def test_labels_come_in_any_order_case_and_spelling(parts, separator):
    assert added(separator.join(parts), "")[1] == added(", ".join(each[0] for each in PARTS), "")[1]


@pytest.mark.parametrize(("options", "noted"), [("", True), ("--hd 5", False), ("--class cleric --level 5", False)])
def test_a_line_with_no_hit_dice_gets_a_note(options, noted):
    table, _ = added("AC 2, Save C5, hp 22, #AT 1, D 1-6", options)
    assert any("no HD" in note for note in table.notes) == noted


@pytest.mark.parametrize(
    ("attacks", "shown"),
    [
        ("Att 1 × hoof or horn (1d8)", "hoof 1d8, or horn 1d8"),
        ("Att 2 × claw (1d4), tail: 1 × sting (1d6)", "2 × claw 1d4, sting 1d6"),
        ("Att 1 x lion: bite (2d4), 1 x snake: bite (1d4)", "lion bite 2d4, snake bite 1d4"),
        ("Att 1 x fist (3d10 + 1d10 heat)", "fist 3d10+1d10 + 1d10 of the damage is heat"),
        ("#At 1 bite + hug, Dam 1d8 + 2d8", "bite 1d8 + hug 2d8"),
        (
            "#At 2 claws/1 bite or spit/1 tail, Dam 1d4/1d4/1d8/1d6",
            "2 × claws 1d4, bite 1d8, tail 1d6, or 2 × claws 1d4, spit, tail 1d6",
        ),
        ("Att 2 x claw (1d3) or 1 x weapon (1d6)", "2 × claw 1d3; carries weapon"),
        ("Atk +1 mace (1d6+1)", "mace +1 1d6"),
        ("Atk +2 mace (1d6)", "mace 1d6"),
        ("#AT 3 (2 claws, bite), D 1d4/1d4/1d6", "2 × attack1 1d4, attack2 1d6"),
    ],
)
def test_routines_become_strikes_and_weapons(attacks, shown):
    table, one = added(f"AC 5, HD 2, {attacks}")
    assert armament(table.state.rules, one) == shown


def test_a_class_in_place_of_hit_dice_is_a_foes():
    table, one = added("AC 4; F7; #AT 1; D 1-8")
    assert (one.sheet.class_name, one.sheet.level, one.side, table.notes) == ("fighter", 7, "foes", [])


@pytest.mark.parametrize(("line", "options"), [("AC 4; HD 3; F7", ""), ("AC 4; F7", "--hd 3")])
def test_a_class_beside_hit_dice_is_what_it_saves_as(line, options):
    sheet = added(line, f"{options} --hp 9")[1].sheet
    assert (sheet.class_name, sheet.save_as.class_name, sheet.save_as.level) == (None, "fighter", 7)


def test_a_save_that_the_rules_do_not_know_is_kept():
    assert added("AC 4, HD 3, Save Q3")[1].sheet.remarks == "Save Q3"


def test_basic_fantasy_ac_is_turned_round_with_a_note():
    table, _ = added("AC 15, HD 2, #At 1 bite, Dam 1d6, Sv F2")
    assert table["x"]["ac"] == 5 and "Basic Fantasy" in table.notes[0]


def test_attacks_that_cannot_be_read_are_kept_if_the_damage_is_given():
    assert added("AC 5, HD 2, #AT 3/2, D 1-8", "--damage 1d8 --hp 9")[1].sheet.remarks == "#AT 3/2; D 1-8"
