"""Tests that notes come where a line may not do what was meant, and nowhere else."""

import pytest

from tests.support.table import Table

CAST = """
add Brom --class fighter --hp 30 --wield sword --offhand shield --carry "short bow" --carry sling
add Sly --class thief --hp 30 --wield dagger --carry "long bow"
add orc --count 3 --hp 5 --wield mace
add bear "AC 6, HD 4, hp 20, Att 2 x claw (1d3)"
"""
ROUND = "round -d party=6 -d foes=1"
STUN = 'stunned --lasts "1 round"'
NEW_ORCS = "add orc --count 2 --hp 4"


def notes(script):
    """Return the notes on the script's last line."""
    given = Table("bx", given=CAST + script.replace("; ", "\n")).notes
    return [note for note in given if "meet orc" not in note]


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("attack brom orc1,orc2 2", "Brom has only 1 blow, so none was aimed at orc2."),
        ("attack bear brom,sly,orc1 2 2", "bear has only 2 blows, so none was aimed at orc1."),
    ],
)
def test_one_note_says_what_really_happened(script, said):
    (note,) = notes(script)
    assert said in note


@pytest.mark.parametrize(
    "script",
    [
        "mark bear burning --each-round 1d8",
        f"{ROUND}; mark orc1 {STUN} --by brom",
        f'{ROUND}; attack brom orc1 2; mark brom dazed --lasts "2 rounds"',
        f'{ROUND}; attack brom orc1 2; mark brom burning --each-round 3 --lasts "1 round"',
        f'{ROUND}; mark brom parrying --ac-mod 2 --lasts "1 round" --by brom',
        "attack bear party 2 2",
        "attack bear brom 2 2",
        "attack brom,sly orc* 2 2",
        "hurt orc1-2 5; attack brom orc* 2",
        "attack brom orc1 2 --with sling",
        'wield brom "short bow"; attack brom orc1 2',
        'attack sly orc1 2 --with "long bow"',
        "attack orc1 sly 2 --with dagger --range 15",
        f"fight start; hurt orc1 5; leave orc2 --as fled; fight end; {NEW_ORCS}",
        f"fight start; mark orc* asleep --helpless; fight end; {NEW_ORCS}",
        NEW_ORCS,
    ],
)
def test_ordinary_play_gets_none(script):
    assert notes(script) == []


def test_newcomers_are_still_numbered_from_one():
    table = Table("bx", given=f"{CAST}leave orc*\n{NEW_ORCS}")
    assert [(table[name]["hp"], table[name]["on_stage"]) for name in ("orc1", "orc3")] == [(4, True), (5, False)]


@pytest.mark.parametrize(
    ("script", "who"),
    [
        (f"mark orc1 {STUN}", "orc1"),
        (f"{ROUND}; attack brom orc1 2; mark party {STUN}", "Brom"),
        (f"{ROUND}; mark sly {STUN} --helpless --by bear", "Sly"),
        (f"{ROUND}; mark brom {STUN} --mod 1 --by brom", "Brom"),
        (f"{ROUND} --surprised orc*; mark orc* {STUN}", "orc2"),
        (f'{ROUND}; attack brom orc1 2; mark brom stunned --lasts "1d4 rounds" 1', "Brom"),
    ],
)
def test_a_mark_of_one_round_laid_too_late_covers_the_next_turn(script, who):
    table = Table("bx", given=CAST + script.replace("; ", "\n"))
    table.do(ROUND)
    assert table[who]["conditions"] == ["stunned"]
    table.do(ROUND)
    assert table[who]["conditions"] == []


def test_a_mark_of_one_round_laid_in_time_ends_with_the_round():
    table = Table("bx", given=f"{CAST}{ROUND}\nmark orc1 {STUN} --by brom\n{ROUND}")
    assert table["orc1"]["conditions"] == []
