"""Tests lines that could be taken two ways: each does the safe thing, or is refused with the way out."""

import pytest

from tests.support.table import Table

CAST = "add Brom --class fighter --hp 30; add orc --count 2 --hp 5; add Grax --hd 4 --hp 20"
NEW_ORCS = "add orc --count 2 --hp 4"


def table(lines="", rules="bx"):
    return Table(rules, given=f"{CAST}; {lines}".replace("; ", "\n"))


def off_stage(t):
    return [one.name for one in t.state.offstage.values()]


@pytest.mark.parametrize(
    ("script", "kept"),
    [
        (f"leave orc*; {NEW_ORCS}", ["earlier orc1", "earlier orc2"]),
        (f"fight start; leave orc1; fight end; {NEW_ORCS}", ["earlier orc1", "earlier orc2", "Grax"]),
        (f"mark orc* asleep; leave orc*; {NEW_ORCS}", ["earlier orc1", "earlier orc2"]),
        ("leave grax; add grax --hp 9", ["earlier Grax"]),
        ("leave grax; set orc1 name=grax", ["earlier Grax"]),
        ("leave grax; add Grax --hp 9; leave grax; add Grax --hp 8", ["earlier Grax", "earlier 2 Grax"]),
        (f"hurt orc1 5; leave orc1; leave orc2 --as fled; {NEW_ORCS}", []),
    ],
)
def test_one_who_waits_off_stage_is_kept_when_their_name_is_taken(script, kept):
    assert off_stage(table(script)) == kept


def test_they_come_back_as_they_left():
    t = table(f"hurt orc1 2; leave orc*; {NEW_ORCS}; enter earlier*")
    assert [t[name]["hp"] for name in ("earlier orc1", "earlier orc2", "orc1")] == [3, 5, 4]
    assert off_stage(t) == []


@pytest.mark.parametrize("label", ["regenerating", '"troll regeneration"', "healing"])
def test_a_mark_that_sounds_like_healing_needs_a_sign(label):
    assert "--each-round +3. To harm, type --each-round -3" in table().refused(f"mark grax {label} --each-round 3")
    for sign, hp in (("+", 13), ("-", 7)):
        assert table(f"hurt grax 10; mark grax {label} --each-round {sign}3; round 1 2")["Grax"]["hp"] == hp


@pytest.mark.parametrize("label", ['"held by the ogre"', '"fast asleep"', "paralytic"])
def test_a_mark_that_only_sounds_helpless_must_say(label):
    assert "--helpless or --not-helpless" in table().refused(f"mark grax {label}")
    for option, helpless in (("--helpless", True), ("--not-helpless", False), ("--mod -2", False)):
        assert table(f"mark grax {label} {option}").state.on_stage["4.0"].helpless == helpless


def test_a_label_can_be_kept_from_making_them_helpless():
    assert not table("mark grax held --not-helpless; mark grax sleepy").state.on_stage["4.0"].helpless
    assert "Keep one" in table().refused("mark grax held --helpless --not-helpless")


def test_a_spoilt_spell_is_lost_with_its_reason():
    t = table("add Mira --class magic-user --hp 9; round -d party=1 -d foes=6; hurt mira 1; cast mira shield")
    assert (t["Mira"]["conditions"], t["Mira"]["slots"]) == ([], [0])
    assert t.notes == ["Mira was hurt before their turn, which spoils the spell."]


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ('"AC 2, Save C5, hp 22"', 5),
        ('"AC 2, hp 10, 16"', 3),
        ('"AC 2, hp 6d8" -d hp=1,1,1,1,1,1', 6),
        ('"AC 2, Save F3" --hp 9', 3),
        ('"AC 2, Save F3, hp 8"', 1),
        ('"AC 2, hp 22" --hd 2', 2),
    ],
)
def test_hit_dice_that_are_not_given_follow_from_the_other_figures(line, dice):
    assert table(f"add Zorg {line}").state.on_stage["5.0"].rank == dice


@pytest.mark.parametrize(
    ("name", "offered"),
    [
        ('"giant spider"', "crab spider"),
        ("dragon", "red dragon"),
        ("gobiln", "goblin"),
        ("gouls", "ghoul"),
        ('"orc chief"', "orc"),
    ],
)
def test_a_name_that_just_misses_the_book_gets_a_note(name, offered):
    played = table()
    played.do(f"add {name} --hp 9")
    notes = " ".join(played.notes)
    assert offered in notes and "only what you gave it" in notes


@pytest.mark.parametrize(
    "rest", ["spider --no-book", "spider --hd 2", "spider --damage 1d4", "Spider --class thief", "Wolfgang", "Raider"]
)
def test_one_of_the_gms_own_is_not_taken_for_a_near_miss(rest):
    assert table(f"add {rest} --hp 5").state.on_stage["5.0"].sheet.kind is None
