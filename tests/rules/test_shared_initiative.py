"""Tests one initiative die for a group or a side."""

import pytest

from ledger.game.rounds import InitiativeRolled
from tests.support.table import Table, of

CAST = """
add "Brother Cadoc" --class cleric --hp 7
add Sly --class thief --hp 4 --dex 18
add watchman --count 2 --hp 4
add ogre --hp 19
"""
WATCH = ["watchman1", "watchman2"]


def table(*settings):
    return Table("bx", "initiative=individual", *settings, given=CAST)


@pytest.fixture
def watch(gm):
    gm.play(f"init --rules bx --set initiative=individual{CAST}round -d party=2 -d watchmen=5 -d ogre=1")
    return gm


@pytest.mark.parametrize(
    ("faces", "totals"),
    [
        ("-d party=2 -d foes=3", [2, 4, 3, 3, 3]),
        ("-d foes=3 -d ogre=6 -d cadoc,sly=1", [1, 3, 3, 3, 6]),
        ("-d foes=3 -d watch*=4 -d w2=5 1 2", [1, 4, 4, 5, 3]),
        ("1 2 3 -d watchmen=6", [1, 4, 6, 6, 3]),
        ("-d party==5 -d foes=1", [5, 5, 1, 1, 1]),
        ("-d party=2 -d foes=3 --surprised w1", [2, 4, 3, 3]),
    ],
)
def test_each_adds_their_own_dex_and_the_narrower_name_wins(faces, totals):
    assert [each.total for each in of(InitiativeRolled, table().do(f"round {faces}"))] == totals


def test_a_die_for_those_who_sit_the_round_out_is_left_out():
    table().do("round 1 2 3 -d watchmen=6 --surprised watchmen", unused="initiative 6")


def test_those_who_share_a_die_reroll_only_against_others_and_as_one():
    game = table("ties=reroll")
    game.do("round 1 1 2 -d watchmen=6")
    assert game.order[0] == WATCH
    game.do("round 1 1 -d watchmen=6,2 -d ogre=6,3")
    assert game.order[:2] == [["ogre"], WATCH]


def test_under_side_initiative_a_word_or_a_plural_names_the_side():
    game = Table("bx", given=CAST)
    game.do("round -d cadoc=1 -d watchmen=5")
    assert game.order[0] == [*WATCH, "ogre"]
    assert "more than one side" in game.refused("round -d sly,ogre=3")


def test_in_olde_only_those_with_the_same_dice_can_share():
    game = Table("olde", given="add rat --count 2 --hp 2 --brawn 5 --finesse 5\nadd cat --hp 3 --brawn 5 --finesse 18")
    assert "cannot stand for cat" in game.refused("round -d foes=2")


def test_luck_counts_the_die_once_and_for_no_one_member(watch):
    assert {die["roller"]: die["n"] for die in watch.json("luck")["tests"]} == {"party": 1, "GM": 2}


@pytest.mark.parametrize(
    ("faces", "first", "dice"), [("watchmen=6", WATCH, 2), ("w1=6", WATCH[:1], 3), ("foes=6", [*WATCH, "ogre"], 1)]
)
def test_an_amendment_changes_splits_or_widens_it(watch, faces, first, dice):
    watch(f"amend 6 -d {faces} --yes")
    assert watch.json("status")["order"][0] == first
    assert watch.json("luck")["tests"][-1]["n"] == dice
    assert watch.json("audit")["differences"] == []


def test_the_die_outlives_the_member_who_first_took_it(watch):
    watch("amend 6 --before --yes -- hurt w1 4")
    assert watch.json("status")["order"][0] == WATCH[1:]


def test_players_do_not_see_a_secret_member_take_it(watch):
    watch.play("add lurker --hp 3 --secret\nround -d party=1 -d foes=3")
    assert watch("explain 8 --players").count("initiative (1d6)") == 5
