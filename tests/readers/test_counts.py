"""Tests counts that are written in words, wherever they are read."""

import pytest

from analytics.balance.fights.groups import words_of_each
from ledger.model.book import Entry
from ledger.readers.book import wandering
from ledger.readers.book.belongings import count_and_name
from ledger.readers.files.books import room_contents
from ledger.readers.files.books.found import RoomAtLine
from ledger.readers.stat_lines.reading import read_stat_block
from ledger.readers.words.counts import leading_count
from tests.support.table import Table


@pytest.mark.parametrize(
    ("words", "count"),
    [
        *[("an", "1"), ("Sixteen", "16"), ("thirty", "30"), ("twenty-five", "25"), ("twenty five", "25")],
        *[("a pair of", "2"), ("half a dozen", "6"), ("two dozen", "24"), ("3 dozen", "36"), ("a score of", "20")],
        *[("a hundred", "100"), ("two hundred and forty-one", "241"), ("12 x", "12"), ("2d4", "2d4"), ("2-8", "2-8")],
    ],
)
def test_a_count_is_read_whole(words, count):
    assert leading_count(f"{words} one-eyed orcs") == (count, "one-eyed orcs")


@pytest.mark.parametrize(
    ("text", "planned", "noted"),
    [
        ("Two dozen orcs sleep here.", [("orcs", "24")], False),
        ("Thirty orcs.", [("orcs", "30")], False),
        ("Half a dozen grubs (AC 9, HD 1).", [("grub", "6")], False),
        ("A few orcs sleep here.", [], True),
        ("A few grubs (AC 9, HD 1).", [("few grubs", None)], True),
    ],
)
def test_a_keyed_room_plans_the_number_that_it_gives_or_says_that_it_cannot(text, planned, noted):
    notes = []
    room = room_contents.read(RoomAtLine(1, "1. Hall", (text,)), ["orc"], notes)
    assert [(each.name, dict(each.options).get("count")) for each in room.encounters] == planned
    assert bool(notes) == noted


@pytest.mark.parametrize("given", ["", "plan hall ghouls"])
@pytest.mark.parametrize("line", ["meet thirty orcs", "meet 30 orcs", "add thirty orcs", 'add "thirty orcs"'])
def test_a_count_before_a_monsters_name_is_refused_with_the_way_to_type_it(given, line):
    assert "in digits, after the name: orcs --count 30" in Table("bx", given=given).refused(line)


def test_a_character_may_have_a_name_that_starts_with_a_number():
    assert Table("bx", given='add "Two Wolves" --class fighter --hp 5')["Two Wolves"]["hp"] == 5


def test_a_stat_line_may_count_many_blows_in_words():
    [[attack]] = read_stat_block("AC 7, HD 6, Att ten tentacles (1d4)").routines
    assert (attack.count, attack.name, attack.damage) == (10, "tentacles", "1d4")


@pytest.mark.parametrize(
    ("text", "count", "name"),
    [
        *[("two torches", 2, "torches"), ("a dozen arrows", 12, "arrows"), ("three daggers", 3, "daggers")],
        *[(text, 1, text) for text in ("two handed sword", "ten foot pole", "seven league boots")],
    ],
)
def test_a_word_counts_only_things_that_are_known(text, count, name):
    assert count_and_name(Table("bx").state, text) == (count, name)


def test_a_simulated_group_may_have_any_count_in_words():
    groups = words_of_each(Table("bx").state, "thirty orcs and two dozen goblins")
    assert groups == [["orcs", "--count", "30"], ["goblins", "--count", "24"]]


@pytest.mark.parametrize(
    ("row", "line"),
    [
        ("Orcs (two)", "meet Orcs --count 2"),
        ("Goblins (a dozen). Notes: hungry", "meet Goblins --count 12"),
        ("Beetle, Tiger (two)", 'meet "tiger beetle" --count 2'),
        ("Orcs: two to five", "meet Orcs --count 2-5"),
    ],
)
def test_a_count_in_words_after_the_name_in_a_wandering_row(row, line):
    built = wandering.table(Table("bx").state, Entry("wandering", "bog", f"1: {row}; 2: nothing"))
    assert built.rows["1"].endswith(f"Type: {line}")
