"""Any words can be written as a line that gives them back, so every line that Affray offers can be typed."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.app.screen import danger
from ledger.kernel.refusal import Refusal
from ledger.readers.catalogue.entries import built_in, entries
from ledger.readers.words.splitting import line_of, words

PARTY = 'init\nadd "Old Tom" --class fighter --hp 1 --wield sword\nadd "cave orc" --hp 9 --wield spear\n'


@given(st.lists(st.text(alphabet="a \t\"“”„'-=,", max_size=8), max_size=4))
def test_a_line_gives_back_its_words(some):
    assert words(line_of(["say", *some])) == ["say", *some]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('add "Jack ""the Knife"""', ["add", 'Jack "the Knife"']),
        ("add “Old Tom” name=“a b”", ["add", "Old Tom", "name=a b"]),
        ('note "" a 5" nail', ["note", "", "a", '5"', "nail"]),
    ],
)
def test_how_quotes_are_read(line, expected):
    assert words(line) == expected


def test_a_quote_that_is_never_closed_is_refused():
    with pytest.raises(Refusal, match="never closed"):
        words('add "Old Tom')


@pytest.mark.parametrize(
    ("before", "refused", "offered"),
    [
        ('drop "Old Tom"', 'attack "Old Tom" cave --with sword', 'pickup "Old Tom"'),
        ('leave "Old Tom"', 'hurt "Old Tom" 1', 'enter "Old Tom"'),
        ('leave "Old Tom"', 'add "Old Tom" --class thief', 'enter "Old Tom"'),
        ("round", "morale cave", 'set "cave orc" morale=7'),
    ],
)
def test_the_line_in_a_hint_can_be_typed_as_it_stands(gm, before, refused, offered):
    gm.play(PARTY + before)
    assert gm.refused(refused).strip().endswith(f": {offered}")
    gm(offered)


def test_the_danger_of_every_monster_is_asked_about_that_monster(gm):
    gm.play(PARTY)
    campaign = gm.open()
    state = campaign.state()
    campaign.close()
    for entry in built_in("monsters"):
        lines = danger.of_entry(state, entry)
        for line in (lines.line, lines.toss_up):
            assert words(line)[:2] == ["simulate", "--meet"]
            assert words(words(line)[2])[0] == entry.name


@pytest.mark.parametrize("name", ["giant rat", "the 'old' one", '"mad" monk'])
def test_the_danger_of_a_monster_with_an_awkward_name_is_simulated(gm, tmp_path, name):
    (tmp_path / "own.toml").write_text(f'[monsters]\n{json.dumps(name)} = "AC 9, HD 1"', encoding="utf-8")
    gm.play(PARTY + "book load own.toml")
    campaign = gm.open()
    state = campaign.state()
    campaign.close()
    line = danger.of_entry(state, entries(state.book, "monsters")[name]).line
    assert gm.json(f"{line} --runs 2")["meet"] == name
