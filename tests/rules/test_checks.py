"""Tests `check`."""

import pytest
from msgspec.structs import replace

from ledger.core.adopted_tables import TablesAdopted
from ledger.core.presets import tables
from ledger.game.checks import Checked
from ledger.model.rulings import CERTAIN
from tests.support.table import Table, of, only

PARTY = """add Brom --class fighter --hp 9 --str 16 --dex 12
add Sly --class thief --hp 9 --level 3
add Ela --class elf --hp 5 --str 8
add Pip --class halfling --hp 5
add Wat --hireling --hp 4 --morale 7
"""


def table(given=""):
    return Table("bx", given=PARTY + given)


@pytest.mark.parametrize(
    ("check", "needs"),
    [
        ("brom doors", 4),
        ("ela open doors", 1),
        ("brom listen", 1),
        ("ela listen", 2),
        ("sly listen", 3),
        ("ela search", 2),
        ("ela room traps", 1),
        ("brom spring trap", 2),
        ("sly locks", 25),
        ("sly move silently", 30),
        ("sly pockets --mod -10", 20),
        ("pip hide", 2),
        ("pip hide in woods", 90),
        ("brom dex", 12),
        ("brom strength --mod -4", 12),
    ],
)
def test_a_check_passes_at_its_number_and_fails_above_it(check, needs):
    t = table()
    assert [only(Checked, t.do(f"check {check} {face}")).ruling.passed for face in (needs, needs + 1)] == [True, False]


def test_a_one_always_passes_an_ability_check_and_a_twenty_fails():
    t = table()
    hard, easy = (only(Checked, t.do(f"check brom str {rest}")).ruling for rest in ("1 --mod -20", "20 --mod 9"))
    assert (hard.passed, hard.natural, hard.chance) == (True, True, CERTAIN // 20)
    assert (easy.passed, easy.natural, easy.chance) == (False, True, CERTAIN * 19 // 20)


def test_standing_rules_change_an_ability_check_but_not_a_door():
    t = table('rules add lucky --rule "when check: +2 to ability checks"')
    assert [only(Checked, t.do(f"check brom {what} 1")).ruling.needs for what in ("dex", "doors")] == [14, 4]


def test_only_those_with_a_skill_roll_for_it():
    t = table()
    assert only(Checked, t.do("check party locks 5")).who == "3.0"
    assert "can make no check" in t.refused("check brom locks")
    assert "can make no check" in t.refused("check sly read languages")


def test_a_pickpocket_is_caught_past_twice_the_chance_and_is_never_sure():
    t = table()
    assert [only(Checked, t.do(f"check sly pockets {face}")).noticed for face in (60, 61)] == [False, True]
    t.do("set sly level=14")
    assert not only(Checked, t.do("check sly pockets 100")).ruling.passed


def test_a_hireling_whose_loyalty_fails_in_a_fight_is_routed():
    t = table("check wat loyalty 4 4")
    assert t.state.on_stage["6.0"].standing == "up" and "leave Wat" in t.notes[0]
    t.do("fight start")
    assert only(Checked, t.do("check party loyalty 3 4")).ruling.passed
    t.do("check wat loyalty 4 4")
    assert t.state.on_stage["6.0"].standing == "routed"
    assert "No morale score" in t.refused("check brom loyalty")


def test_a_house_rule_adds_a_check():
    t = table("rules set tables.adventuring.checks.swim.sides=6 tables.adventuring.checks.swim.chance=4")
    assert only(Checked, t.do("check brom swim 4")).ruling.passed


def test_a_campaign_that_adopted_its_tables_without_checks_gains_them_once():
    t = table()
    t.state = TablesAdopted(replace(tables(), adventuring=None, torch_turns=9)).apply(t.state)
    assert only(TablesAdopted, t.do("check brom doors 1")).tables == replace(tables(), torch_turns=9)
    assert not of(TablesAdopted, t.do("check brom doors 1"))


def test_secret_checks_are_counted_for_the_gm_alone(gm):
    gm.play(f"init --rules bx\n{PARTY}check brom listen 1\ncheck brom doors 5")
    assert gm.json("check brom doors 4")["passed"] is True
    assert "listen" not in gm("log --players") + gm("stats --players")
    counts = gm.json("stats")["checks"]
    assert [(counts[what]["attempts"], counts[what]["successes"]) for what in ("listen", "open doors")] == [
        (1, 1),
        (2, 1),
    ]
    assert "It needs 4 or less" in gm("explain 9")
    gm("amend 9 -d check=6 --yes")
    assert gm.json("stats")["checks"]["open doors"]["successes"] == 0


def test_anyone_but_a_thief_looks_for_traps_in_the_room(gm):
    gm.play(f"init --rules bx\n{PARTY}add Hild --class dwarf --hp 8\ncheck sly traps 20")
    assert gm("check sly,hild,brom traps 21 2 2").splitlines() == [
        "#9 Sly, traps: no (21, needs 20 or less) (secret)",
        "    Hild, room traps: yes (2, needs 2 or less) (secret)",
        "    Brom, room traps: no (2, needs 1 or less) (secret)",
    ]
    assert gm("log --players").count("traps") == 1
    assert "Hild can make no check for remove traps" in gm.call("check hild remove traps").err


@pytest.mark.parametrize("what", ["str", "doors"])
def test_olde_has_no_check_on_a_score_that_it_lacks(gm, what):
    gm.play("init --rules olde\nadd Brom --side party --brawn 9 --finesse 6 --nerve 7")
    assert "no strength score" in gm.refused(f"check brom {what} 2")
    assert "yes" in gm("check brom listen 1")
