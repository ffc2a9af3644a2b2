"""Tests the bleeding wounds that swords open."""

import pytest

from ledger.game.acting import RoundSpent
from ledger.game.attack.attempts import SpecialTried
from ledger.game.harm import Died
from ledger.model.rulings import CERTAIN
from tests.support.table import Table, of, only

ROUND = "round -d party=5 -d foes=2"
CUT = "attack orc Brom 19 6"


def fight(*settings, weapon="sword", brom="--hp 30"):
    return Table(
        "bx-weapons",
        *settings,
        given=f"""
        add Brom --class fighter {brom}
        add Odo --class cleric --hp 8
        add orc --hd 1 --hp 8 --wield "{weapon}"
        {ROUND}
        """,
    )


def wounded(*settings, wounds=1, hp=30):
    table = fight(*settings, brom=f"--hp {hp}")
    for _ in range(wounds):
        table.do(CUT)
    return table


def health(table):
    return table["Brom"]["hp"], table["Brom"]["bleeding"]


@pytest.mark.parametrize(
    "weapon",
    ["dagger", "silver dagger", "ballock knife", "short sword", "sword", "backsword", "rapier", "two-handed sword"],
)
@pytest.mark.parametrize(("face", "wounds"), [(5, 0), (6, 1)])
def test_the_top_face_of_a_sword_or_dagger_opens_a_wound(weapon, face, wounds):
    table = fight("damage=d6", weapon=weapon)
    table.do(f"attack orc Brom 19 {face}")
    assert health(table) == (30 - face, wounds)


@pytest.mark.parametrize("weapon", ["hand axe", "spear", "lance", "short bow"])
def test_other_weapons_open_no_wound(weapon):
    table = fight(weapon=weapon)
    table.do(CUT)
    assert health(table) == (24, 0)


@pytest.mark.parametrize(("face", "wounds"), [(5, 0), (6, 1)])
def test_a_thrown_dagger_keeps_its_special(face, wounds):
    table = fight(weapon="dagger")
    table.do(f"attack orc Brom 19 {face} --range short")
    assert health(table) == (30 - face, wounds)


def test_a_wound_costs_one_hit_point_at_the_start_of_each_later_round():
    table = wounded()
    for hp in (23, 22, 21):
        table.do(ROUND)
        assert health(table) == (hp, 1)
    assert table.order == [["Brom", "Odo"], ["orc"]]


def test_wounds_add_up():
    table = wounded(wounds=3)
    table.do(ROUND)
    assert health(table) == (9, 3)


@pytest.mark.parametrize(("option", "binder"), [("", "Brom"), ("--by Odo", "Odo")])
def test_one_round_of_bandaging_by_the_victim_or_an_ally_closes_every_wound(option, binder):
    table = wounded(wounds=2)
    spent = only(RoundSpent, table.do(f"bandage Brom {option}"))
    assert table.state.on_stage[spent.who].name == binder
    table.do(ROUND)
    assert health(table) == (18, 0)


def test_one_who_is_not_bleeding_cannot_be_bandaged():
    assert "not bleeding" in fight().refused("bandage Brom")


@pytest.mark.parametrize(("option", "wounds"), [("--magic", 0), ("", 2)])
def test_only_magical_healing_closes_wounds(option, wounds):
    table = wounded(wounds=2)
    table.do(f"heal Brom 1 {option}")
    assert health(table) == (19, wounds)


@pytest.mark.parametrize(("hp", "state"), [(7, "dead"), (8, "up")])
def test_bleeding_can_kill(hp, state):
    table = wounded(hp=hp)
    table.do(ROUND)
    assert table["Brom"]["state"] == state


def test_more_wounds_than_hit_points_kill_only_once():
    assert only(Died, wounded(wounds=3, hp=19).do(ROUND)).cause == "bleeding"


def test_a_wound_outlasts_the_fight_and_bleeds_in_the_next():
    table = wounded()
    table.do("fight end")
    assert health(table) == (24, 1)
    table.do("add rat --hp 2")
    table.do(ROUND)
    assert health(table) == (23, 1)


def test_a_wound_bleeds_while_time_passes_between_fights():
    table = wounded()
    table.do("fight end")
    assert "bleed to death" in table.refused("wait 24 rounds")
    table.do("wait 23 rounds")
    assert health(table) == (1, 1)


@pytest.mark.parametrize(("trait", "wounds"), [("plant", 0), ("construct", 0), ("regenerates", 0), ("many-headed", 1)])
def test_plants_constructs_and_regenerators_do_not_bleed(trait, wounds):
    table = fight(brom=f"--hp 30 --trait {trait}")
    assert len(of(SpecialTried, table.do(CUT))) == wounds
    assert health(table) == (24, wounds)


@pytest.mark.parametrize("face", [1, 5, 6])
def test_each_damage_roll_that_could_wound_is_an_attempt_at_the_chance_of_the_top_face(face):
    tried = only(SpecialTried, fight().do(f"attack orc Brom 19 {face}"))
    assert (tried.special, tried.weapon, tried.succeeded) == ("bleed", "sword", face == 6)
    assert tried.chance / CERTAIN == pytest.approx(1 / 6)


@pytest.mark.parametrize("wounds", [1, 2])
def test_under_lose_round_wounds_cost_no_hit_points_and_close_as_the_next_round_starts(wounds):
    table = wounded("bleeding=lose-round", wounds=wounds)
    assert health(table) == (30 - 6 * wounds, wounds)
    table.do(ROUND)
    assert health(table) == (30 - 6 * wounds, 0)


@pytest.mark.parametrize("wounds", [1, 2])
def test_under_lose_round_the_victim_is_left_out_of_the_next_round_only(wounds):
    table = wounded("bleeding=lose-round", wounds=wounds)
    assert table.order == [["Brom", "Odo"], ["orc"]]
    table.do(ROUND)
    assert table.order == [["Odo"], ["orc"]]
    table.do(ROUND)
    assert table.order == [["Brom", "Odo"], ["orc"]]
