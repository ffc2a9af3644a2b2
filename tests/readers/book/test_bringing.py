"""Tests that `add` and `meet` build the same newcomer, from the book, a stat line and options."""

import pytest

from ledger.model.combatant import XP
from tests.support.table import Table


def brought(line, rules="bx"):
    table = Table(rules, given=line)
    return table, [*table.state.on_stage.values()][-1]


@pytest.mark.parametrize(
    "words",
    [
        "ghoul",
        "giant rat",
        "hydra 7 --as hydra",
        'wight "AC 3, HD 4"',
        'hag "AC 5, HD 3*, Att 1 x touch (1d4 + paralysis)"',
        "Grax --hd 3",
        "ogre --as Grax --wield spear",
        "troll --no-book",
        "ghoul --as Vorr --class cleric --side foes",
    ],
)
def test_both_words_bring_the_same_monster(words):
    added, met = (brought(f"{word} {words} --hp 9")[1] for word in ("add", "meet"))
    assert added == met and added.sheet.xp > 0


@pytest.mark.parametrize(
    ("words", "name", "kind"),
    [
        ("add Ghouls", "Ghouls", "ghoul"),
        ("add wolf", "wolf", "normal wolf"),
        ("add neanderthal", "neanderthal", "neanderthal (caveman)"),
        ('add vampire "HD 9**"', "vampire", "vampire (9)"),
        ("add mule --side party", "mule", "mule"),
        ("meet trog", "troglodyte", "troglodyte"),
        ("meet ghoul --as Vorr --class cleric", "Vorr", "ghoul"),
        ("add trog", "trog", None),
        ("meet trog --hd 2", "trog", None),
        ('add "troll chief" --wield club', "troll chief", None),
        ("add ghoul --no-book", "ghoul", None),
        ("add Wolf --class thief", "Wolf", None),
        ("add Wolf --played-by Ada", "Wolf", None),
        ("add Wolf --hireling", "Wolf", None),
        ("meet Shadow --class thief", "Shadow", None),
    ],
)
def test_which_names_bring_an_entry(words, name, kind):
    one = brought(f"{words} --hp 9")[1]
    assert (one.name, one.sheet.kind) == (name, kind)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("meet gouls --hp 9", 'Did you mean "ghoul"'),
        ("add vampire", "vampire (8)"),
        ("add orc --wield sword bow", "needs quotes"),
        ('add ghoul "hp 9" --no-book', "neither AC nor HD"),
        ("add Kay --class fighter --xp 10 --earned 20", "Keep one"),
    ],
)
def test_what_is_unclear_is_refused(line, said):
    assert said in Table("bx").refused(line)


def test_the_line_wins_over_the_book_and_options_over_both():
    table, one = brought('add ghoul "AC 3, HD 4*, hp 20, ML 11, Att 1 x bite (1d8)" --morale 5')
    assert (table["ghoul"]["ac"], one.hp, one.sheet.morale, one.sheet.xp) == (3, 20, 5, 125)
    assert [(each.damage, each.on_hit[0].name) for each in one.sheet.strikes] == [("1d8", "paralysis")]
    assert table.notes == ["The book's ghoul fills in the special abilities. With --no-book it would not."]


def test_a_line_that_only_counts_the_attacks_takes_the_books():
    table, one = brought('add troll "hp 30, #AT 3"')
    assert one.sheet.strikes == brought("meet troll --hp 30")[1].sheet.strikes
    assert "fills in the AC, HD, morale, attacks and special abilities" in table.notes[0]


def test_a_plan_keeps_its_short_line_and_its_word_on_the_book():
    table, _ = brought('plan den ghoul "hp 4"\nplan den troll --no-book --hp 5\nmeet den')
    assert [(one.hp, one.sheet.kind) for one in table.state.on_stage.values()] == [(4, "ghoul"), (5, None)]


@pytest.mark.parametrize(("options", "traits"), [("--wield spear", ("person",)), ("", ()), ("--wield club --hd 5", ())])
def test_a_small_armed_stranger_is_a_person(options, traits):
    assert brought(f'add guard "AC 5, HD 1, hp 4" {options}')[1].sheet.traits == traits


@pytest.mark.parametrize(
    ("line", "side", "worth", "earned"),
    [
        ("add Odo --class cleric", "party", 0, 0),
        ("add Odo --class cleric --level 3", "party", 0, 3000),
        ("add Odo --class cleric --level 3 --earned 0", "party", 0, 0),
        ("add Odo --class cleric --level 3 --xp 3500", "party", 0, 3500),
        ("meet Odo --class cleric --level 3", "foes", 35, 0),
        ("meet Odo --class cleric --level 3 --xp 80", "foes", 80, 0),
        ("meet Odo --class cleric --level 3 --side party", "party", 0, 3000),
        ("meet bandit --hireling", "party", 0, 0),
    ],
)
def test_sides_and_xp(line, side, worth, earned):
    one = brought(f"{line} --hp 9")[1]
    assert (one.side, one.sheet.xp, one.tallies.get(XP, 0)) == (side, worth, earned)


def test_under_olde_the_first_and_those_with_players_are_the_party():
    names = ("Lunk", "orc", "Keen --played-by Ada")
    table, _ = brought("\n".join(f"add {name} --brawn 8 --finesse 6 --hp 9" for name in names), "olde")
    assert [one.side for one in table.state.on_stage.values()] == ["party", "foes", "party"]


def test_an_unknown_class_is_refused_with_the_line_that_adds_it():
    table = Table("bx")
    table.do(table.refused("add Kay --class Paladin").rpartition(": ")[2])
    table.do("add Kay --class Paladin --hp 9")
    assert table.state.everyone[0].sheet.class_name == "paladin"
