"""Tests matching a name by a later word or a plural, which never wins over a whole name or its start."""

import pytest

from ledger.kernel.refusal import Refusal
from tests.readers.test_words import named
from tests.support.table import Table


def table_with(*names):
    lines = (f'add "{name.rstrip("*")}" --no-book --hp 5 {"--count 2" * name.endswith("*")}' for name in names)
    return Table(given="\n".join(lines))


@pytest.mark.parametrize(
    ("text", "names", "meant"),
    [
        ("cadoc", ["Brother Cadoc", "Brom"], ["Brother Cadoc"]),
        ("cad", ["Brother Cadoc the Bold"], ["Brother Cadoc the Bold"]),
        ("the-bold", ["Cadoc (the Bold)"], ["Cadoc (the Bold)"]),
        ("cadoc", ["Old Cadoc Grey", "Young Cadocson"], ["Old Cadoc Grey"]),
        ("cadoc", ["Brother Cadoc", "Cadoc's mule"], ["Cadoc's mule"]),
        ("rat2", ["giant rat*"], ["giant rat2"]),
        ("r1-2", ["giant rat*"], ["giant rat1", "giant rat2"]),
        ("rat*", ["giant rat*"], ["giant rat1", "giant rat2"]),
        ("rat*", ["giant rat*", "Ratbag"], ["Ratbag"]),
        ("rats", ["giant rat*"], ["giant rat1", "giant rat2"]),
        ("wolves", ["wolf*", "dire wolf*", "King of Wolves"], ["wolf1", "wolf2"]),
        ("wolves", ["wolves*"], ["wolves1", "wolves2"]),
        ("men", ["man*", "Mendel"], ["Mendel"]),
    ],
)
def test_the_strictest_reading_that_finds_anyone_wins(text, names, meant):
    assert named(text, table_with(*names)) == meant


@pytest.mark.parametrize(
    ("one", "many"),
    [
        *[("watchman", "watchmen"), ("dwarf", "dwarves"), ("thief", "Thieves"), ("harpy", "harpies")],
        *[("mouse", "mice"), ("cyclops", "cyclopes"), ("man-at-arms", "men at arms"), ("lich", "liches")],
        *[("sheep", "sheep"), ("lizard man", "lizardmen"), ("dire wolf", "wolves")],
    ],
)
def test_a_plural_finds_all_of_a_kind(one, many):
    assert named(many, table_with(f"{one}*", "Brom")) == [f"{one}1", f"{one}2"]


@pytest.mark.parametrize(
    ("text", "names", "said"),
    [
        ("cadoc", ["Old Cadoc", "Young Cadoc"], "Old Cadoc or Young Cadoc"),
        ("rats", ["giant rat*", "sewer rat*"], "could be"),
        ("rat", ["giant rat*"], r"rat\* for all"),
        ("17", ["cell 17 guard"], "Nobody"),
    ],
)
def test_a_word_that_fits_several_or_is_a_number_is_refused(text, names, said):
    with pytest.raises(Refusal, match=said):
        named(text, table_with(*names))


def test_status_prefers_the_start_of_a_name_off_stage_to_a_later_word_on_it(gm):
    gm.play('init\nadd "Brother Cadoc" --hp 7\nadd Cadfael --hp 3\nadd "Old Tom" --hp 2\nleave cadf,tom')
    assert [gm.status(text)["name"] for text in ("cad", "cadoc", "tom")] == ["Cadfael", "Brother Cadoc", "Old Tom"]
    assert "Old Tom is off stage" in gm.refused("hurt tom 1")
    assert "Old Tom: back on stage" in gm("enter tom")


def test_the_log_and_luck_take_the_same_names(gm):
    gm.play('init\nadd "Brother Cadoc" --hp 7\nadd wolf --count 2 --hp 9\nattack cadoc wolf1 2\nhurt wolf2 1')
    assert gm("log --who cadoc") == gm('log --who "Brother Cadoc"')
    assert gm("log --who wolves") == gm("log --who wolf*") != gm("log --who wolf1")
    assert gm.json("luck --who cadoc")["hits"][0]["attacks"] == 1
