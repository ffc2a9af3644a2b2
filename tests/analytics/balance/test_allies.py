"""Tests who fights whom in a simulation that has more sides than the party and its foes."""

import pytest

CAST = """
init --rules bx
add Brom --class fighter --hp 8 --armor chain --wield sword
add Tom "AC 2, HD 8 (60 hp)" --side {side} --wield sword
meet goblin --hp 1
"""
BROM_KILLS_IT, TOM_KILLS_IT = (f"attack {who} goblin 18 4\nfight end" for who in ("brom", "tom"))


def played(gm, options=""):
    found = gm.json(f"simulate --runs 20 --seed 1 {options}")
    return found, found["results"][0]["sides"]


def test_allies_fight_for_the_party(gm):
    gm.play(CAST.format(side="allies"))
    _, sides = played(gm)
    assert sides["party"]["wins"]["fights"] == 20 and sides["party"]["deaths"]["mean"] == 0
    assert "party (1) and allies (1) against foes (1)" in gm("simulate --runs 2")


def test_allies_who_finish_a_fight_that_felled_the_party_win_it_themselves(gm):
    gm.play(CAST.format(side="allies") + "set brom hp=1 ac=9\nmeet orc --count 4 --hp 4")
    _, sides = played(gm, "--tactic foes=best")
    assert sides["allies"]["wins"]["fights"] == sides["party"]["all_down"]["fights"] > 0
    assert sides["allies"]["wins"]["fights"] + sides["party"]["wins"]["fights"] == 20


def test_the_party_and_its_allies_alone_make_no_fight(gm):
    gm.play(CAST.format(side="allies") + "leave goblin")
    assert "A fight takes two sides" in gm.call("simulate").err


@pytest.mark.parametrize("side", ["allies", "guards"])
def test_those_who_fought_for_the_party_do_so_again(gm, side):
    gm.play(CAST.format(side=side) + TOM_KILLS_IT)
    found, sides = played(gm, "--fight 1")
    assert [*sides] == ["party", "allies", "foes"] and sides["party"]["wins"]["fights"] == 20
    assert found["actual"]["winner"] == "party"
    assert gm.json("try cleave --runs 10 --seed 1")["party_deaths"]["today"]["mean"] == 0


def test_bystanders_are_left_out_of_a_past_fight(gm):
    gm.play(CAST.format(side="villagers") + BROM_KILLS_IT)
    found, sides = played(gm, "--fight 1")
    assert [*sides] == ["party", "foes"] and "Left out, as bystanders: Tom." in found["findings"]
    assert gm.json("try cleave --runs 10 --seed 1")["party_deaths"]["today"]["mean"] < 0.5


def test_a_third_side_that_struck_the_party_stays_its_enemy(gm):
    gm.play(CAST.format(side="rivals") + "attack tom brom 1\n" + BROM_KILLS_IT)
    assert played(gm, "--fight 1")[1]["rivals"]["wins"]["fights"] == 20


def test_a_meeting_says_that_allies_are_not_counted(gm):
    gm.play(CAST.format(side="allies"))
    found, sides = played(gm, "--meet orc")
    assert [*sides] == ["party", "foes"] and "The party fights without its allies: Tom." in found["findings"]
