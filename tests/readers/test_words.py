"""Tests reading names, lines and dates as people type them."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.kernel.refusal import Refusal
from ledger.readers.words.dates import read_date
from ledger.readers.words.finder import Finder
from ledger.readers.words.splitting import line_of, words
from tests.support.table import Table

CAST = """
add Daniel --class fighter --hp 8
add Dan --class thief --hp 4
add "Zoë D'Arcy" --class elf --hp 4
add orc --count 14 --hp 5
add ogre --hp 19
"""


def named(text, table=None):
    state = (table or Table(given=CAST)).state
    return [state.on_stage[who].name for who in Finder(state, None).many(text)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        *[
            ("DAN", ["Dan"]),
            ("dani", ["Daniel"]),
            ("zoe-d’arcy", ["Zoë D'Arcy"]),
            ("Orc 1", ["orc1"]),
            ("o14", ["orc14"]),
        ],
        *[("o1-4", ["orc1", "orc2", "orc3", "orc4"]), ("o9–10", ["orc9", "orc10"]), ("og,dan,og", ["ogre", "Dan"])],
        *[("party", ["Daniel", "Dan", "Zoë D'Arcy"]), ("da*", ["Daniel", "Dan"])],
        ("orcs", [f"orc{number}" for number in range(1, 15)]),
    ],
)
def test_names_match_exactly_else_by_prefix_else_by_prefix_and_number(text, names):
    assert named(text) == names


@pytest.mark.parametrize(
    ("text", "said"), [("da", "Daniel or Dan"), ("orge", '"ogre"'), ("o13-15", "o15"), ("x*", "begins")]
)
def test_a_name_that_fits_several_or_none_is_refused(text, said):
    with pytest.raises(Refusal, match=said):
        named(text)


@pytest.mark.parametrize(("gone", "text"), [("Dan", "dan"), ("orc1", "orc1")])
def test_someone_off_stage_is_not_taken_for_a_longer_name(gone, text):
    with pytest.raises(Refusal, match=f"{gone} is off stage"):
        named(text, Table(given=f"{CAST}\nleave {gone}"))


@given(st.text(st.characters(categories=["Lu", "Ll"], max_codepoint=0x17F), min_size=6, max_size=12))
def test_any_name_is_found_in_any_case(name):
    assert named(name.swapcase(), Table(given=f"add {name} --hp 1")) == [name]


def test_only_double_quotes_group_words():
    assert words('add “Zoë D\'Arcy” it\'s "a b"c 12"') == ["add", "Zoë D'Arcy", "it's", "a bc", '12"']
    with pytest.raises(Refusal, match="never closed"):
        words('add "Zoë')


@given(st.lists(st.text("ab '-=é", max_size=5), min_size=1))
def test_words_survive_being_made_a_line(arguments):
    assert words(line_of(arguments)) == arguments


def test_a_note_keeps_its_hyphens_and_still_takes_options():
    (*_, noted) = Table().do("note -1 to morale -- or so -cold --label x")
    assert noted.text == "-1 to morale -- or so -cold"


TODAY = date(2026, 4, 1)


@pytest.mark.parametrize(
    "text",
    [
        *["2026-03-14", "2026/3/14", "20260314", "14/03/2026", "3/14/26", "14.3.2026", "14 March 2026", "14-Mar-26"],
        *["March 14th, 2026", "Sat 14 Mar", "Saturday, the 14th of March", "2026-03-14T19:30:00", "14 Marc"],
    ],
)
def test_dates_are_taken_in_the_usual_spellings(text):
    assert read_date(text, TODAY) == "2026-03-14"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        *[(text, "ambiguous") for text in ("03/04/2026", "3.4.26", "3/4")],
        *[(text, "not a date") for text in ("31/2/2026", "soon", "March 2026", "Friday", "14", "260314", "2026-14-03")],
    ],
)
def test_an_ambiguous_or_impossible_date_is_refused_as_such(text, said):
    with pytest.raises(Refusal, match=said):
        read_date(text, TODAY)


@pytest.mark.parametrize(
    ("line", "choices"),
    [
        ("set brom w=mace", "wis, wage or wield"),
        ("set brom trait=p", "plant or person"),
        ("save brom death -d s=3", "save or surprise"),
        ("rules set axe=off", "axe_bonus or axe_ac"),
        ("rules set settings.axe=off", "axe_bonus or axe_ac"),
    ],
)
def test_an_abbreviation_that_fits_several_words_is_refused_with_the_choices(gm, line, choices):
    gm.play("init\nadd Brom --class fighter --hp 9")
    assert f"could be {choices}." in gm.refused(line)
