"""Tests what tables really do: announcements, mobs, spells, and coming and going."""

import pytest

from ledger.game.attack.attempts import PassedOver
from ledger.game.attack.blows import Attacked
from ledger.game.fights import FightEnded
from ledger.game.harm import Damaged
from tests.support.table import Table, of, only

CAST = """
add Brom --class fighter --level 3 --hp 18 --str 16 --wield sword --carry dagger
add Sly --class thief --level 3 --hp 9 --wield mace
add orc --count 3 --ac 6 --hp 9 --xp 10 --wield club
"""


@pytest.fixture
def table():
    return Table("house", "breakage=off", given=CAST)


def blows(table, line, unused=""):
    events = table.do(line, unused)
    return [
        (table.state.on_stage[each.who].name, table.state.on_stage[each.target].name) for each in of(Attacked, events)
    ]


@pytest.mark.parametrize(("called", "hp"), [("=13 =6", 3), ("t13 t6", 3), ("hit =6", 3), ("=12", 9), ("miss", 9)])
def test_an_announced_total_has_its_modifiers_in_it(table, called, hp):
    table.do(f"attack brom o1 {called}")
    assert table["orc1"]["hp"] == hp


def test_a_rule_that_needs_an_unknown_face_is_skipped(table):
    assert ("bleed", "face_unknown") in [
        (each.rule, each.because) for each in of(PassedOver, table.do("attack brom o1 hit =6"))
    ]
    assert table["orc1"]["bleeding"] == 0


def test_faces_that_are_not_needed_are_left_out(table):
    assert not of(Damaged, table.do("attack brom o1 2 5", unused="5"))


def test_attackers_are_dealt_round_the_targets_skipping_the_fallen(table):
    assert blows(table, "attack orc* brom,sly 2 2 2") == [("orc1", "Brom"), ("orc2", "Sly"), ("orc3", "Brom")]
    table.do("hurt o2 9")
    table.do("set brom hp=1")
    assert blows(table, "attack orc* brom,sly 19 1 2") == [("orc1", "Brom"), ("orc3", "Sly")]


def test_a_routine_stops_when_its_target_dies_and_with_picks_one_attack(table):
    table.do('add bear "AC 6, HD 4, Att 2 x claw (1d4), bite (1d8)" --hp 20')
    assert only(Damaged, table.do("attack bear brom 19 8 --with bite")).weapon == "bite"
    table.do("set sly hp=4")
    assert len(blows(table, "attack bear sly 19 4")) == 1


def test_anything_is_a_weapon_given_its_dice(table):
    assert "no weapon or attack" in table.refused("attack brom o1 15 --with chair")
    assert only(Damaged, table.do("attack brom o1 15 4 --with chair --damage 1d4")).amount == 6


def test_a_thrown_spare_leaves_the_hands_as_they_were(table):
    table.do("attack brom o1 2 --with dagger --range 10")
    assert table["Brom"]["main"] == "sword" and "on the ground" in table.refused(
        "attack brom o1 --with dagger --range 10"
    )
    table.do("pickup brom")
    assert [item.name for item in table.state.on_stage["2.0"].hands.carried] == ["dagger"]


def test_a_spell_is_rolled_once_and_each_saves_for_half(table):
    table.do("hurt o1-2 2d6 3 4 16 15 --save spells --half --by sly")
    assert [table[name]["hp"] for name in ("orc1", "orc2")] == [6, 2]


def test_a_condition_ends_as_its_last_round_starts_and_burns_until_then(table):
    table.do('mark o1 burning --each-round 1d4 --lasts "2 rounds" --ac-mod -1 --mod -2')
    assert (table["orc1"]["ac"], table.odds("o1 sly")["hit"]) == (7, 9 / 20)
    table.do("round 4 2 -d damage=3")
    assert table["orc1"]["conditions"] == ["burning"]
    table.do("round 4 2 -d damage=2")
    assert (table["orc1"]["conditions"], table["orc1"]["hp"]) == ([], 4)


def test_a_save_spares_from_a_condition_and_unmark_ends_one(table):
    table.do("mark o1-2 held 14 13 --save paralysis --helpless")
    assert (table["orc1"]["conditions"], table["orc2"]["state"]) == ([], "up")
    assert "helpless" in table.refused("attack o2 brom 2")
    table.do("unmark orc* HELD")
    assert table["orc2"]["conditions"] == []


def test_the_surprised_sit_out_the_round(table):
    table.do("round 3 --surprised foes")
    assert table.order == [["Brom", "Sly"]]


def test_acting_twice_or_out_of_turn_gets_a_note_not_a_refusal(table):
    table.do("round 1 6")
    table.do("attack brom o1 2")
    assert "out of turn" in table.notes[0]
    table.do("attack brom o1 2")
    assert "already acted" in table.notes[0]


def test_those_who_leave_come_back_as_they_were_and_in_their_place(table):
    for line in ("hurt brom 3", "drop brom", "leave brom", "enter brom"):
        table.do(line)
    assert (table["Brom"]["hp"], table["Brom"]["main"], next(iter(table.state.on_stage.values())).name) == (
        15,
        None,
        "Brom",
    )


def test_the_xp_of_the_dead_the_fled_and_the_captive_is_totalled(table):
    for line in ("fight start", "hurt o1 9", "leave o2 --as fled"):
        table.do(line)
    assert only(FightEnded, table.do("fight end")).xp == 20
    assert [one.name for one in table.state.offstage.values()] == ["orc2", "orc3"]


def test_a_split_goes_to_the_living_and_names_what_is_left_over(table):
    table.do("tally party gp 101 --split")
    assert "1 gp left over" in table.notes[0]
    table.do("tally sly GP -15")
    assert (table["Brom"]["tallies"]["gp"], table["Sly"]["tallies"]["gp"]) == (50, 35)


def test_leaving_and_coming_back_does_not_renew_a_pole_weapons_reach(table):
    for line in ("wield brom spear", "attack o1 brom 19 1", "leave brom", "enter brom"):
        table.do(line)
    assert table["Brom"]["first_against"] == []
    for line in ("leave brom", "fight end", "enter brom", "enter o1"):
        table.do(line)
    assert table["Brom"]["first_against"] == ["orc1"]


def test_a_pole_weapon_striking_early_does_not_end_a_tied_step(table):
    for line in ("wield sly pike", "round 3 3", "attack sly o2 2", "set o1 hp=1", "attack brom o1 19 1"):
        table.do(line)
    assert of(Attacked, table.do("attack o1 brom 2"))
