"""Tests powers in the views, `stats`, the report and the simulator, on made-up monsters so the book may change."""

import csv
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from ledger.core.mark_rules import DIES_OF_POISON
from ledger.game.meet import Meet
from ledger.grammar.parsing import parse_line
from ledger.model.combatant import Strike
from ledger.model.details import Details, Newcomer
from ledger.model.effects import Effect, Power, Regeneration, Span
from ledger.model.standing import Condition

pytestmark = pytest.mark.usefixtures("shared_warehouse")

PARALYSIS = Power(
    "paralysis", Effect("paralysis", spares=("elf",), save="paralysis", condition=Condition("paralysed", helpless=True))
)
POISON = Power("poison", Effect("poison", save="death", kills=True))
VENOM = Power(
    "venom",
    Effect("poison", save="death", condition=Condition("poisoned", rules=(DIES_OF_POISON,)), lasts=Span("2", "rounds")),
)
SLOW_VENOM = Power(
    "venom", Effect("poison", condition=Condition("poisoned", rules=(DIES_OF_POISON,)), lasts=Span("9", "turns"))
)
DRAIN = Power("drain", Effect("drain", drain=1))
BREATH = Power("breath", Effect("fire", save="breath", half=True, damage="hp"), a_day=3)
GAZE = Power("gaze", Effect("petrification", save="paralysis", condition=Condition("petrified", helpless=True)))
TROLL = Regeneration(3, 3, ("fire",), "2d6")


def bite(*powers, damage="1d4"):
    return [Strike("bite", damage, on_hit=powers)]


def meet(gm, name, hp=30, **sheet):
    request = parse_line(f"add {name} --no-book").request
    command = Meet(
        (Newcomer(name, None, Details(msgspec.json.decode(msgspec.json.encode(sheet | {"kind": name})), hp=str(hp))),)
    )
    with closing(gm.open()) as campaign:
        campaign.act(replace(request, read=lambda finder: request.read(finder)._replace(command=command)))


def rows(gm, query):
    return [tuple(row.values()) for row in gm.json(["sql", query])["rows"]]


@pytest.fixture
def party(gm):
    gm.play("init --rules bx\nadd Brom --class fighter --level 1 --hp 20 --wield sword")
    return gm


@pytest.fixture
def slaughter(party):
    party.play("\n".join(f"add {name} --class fighter --level 1 --hp 9" for name in ("Odo", "Sly", "Hild", "Marn")))
    meet(party, "viper", strikes=bite(POISON))
    meet(party, "spider", strikes=bite(VENOM))
    meet(party, "wraith", strikes=bite(DRAIN))
    meet(party, "dragon", hp=12, powers=[BREATH])
    meet(party, "troll", hp=4, regeneration=TROLL)
    party.play(
        """attack viper odo 19 1 2
        attack spider sly 19 1 3
        attack wraith hild 19 1
        use dragon breath marn,brom 4 20
        save brom spells 5
        attack brom troll 19 4 1 1
        round
        mark brom burning --each-round 1d2 --element fire
        round
        hurt troll 3 --element fire"""
    )
    return party


def test_each_fall_goes_to_what_caused_it(slaughter):
    assert rows(slaughter, "SELECT combatant, target, cause, weapon, outcome FROM falls") == [
        ("viper", "Odo", "poison", "poison", "died"),
        ("wraith", "Hild", "power", "drain", "died"),
        ("dragon", "Marn", "power", "breath", "died"),
        ("Brom", "troll", "attack", "sword", "collapsed"),
        ("spider", "Sly", "poison", "poison", "died"),
        (None, "troll", "hurt", None, "died"),
    ]
    each = {part["combatant"]: part for part in slaughter.json("stats --per combatant")["groups"]}
    assert {name for name, part in each.items() if part["kills"] == 1} == {"viper", "spider", "wraith", "dragon"}
    assert (each["dragon"]["damage_dealt"], each["Brom"]["felled"], each["troll"]["falls"]) == (18, 1, 2)


def test_the_views_list_powers_and_saves(slaughter):
    assert rows(slaughter, "SELECT combatant, target, power, succeeded, chance FROM powers") == [
        ("viper", "Odo", "poison", True, 0.55),
        ("spider", "Sly", "venom", True, 0.55),
        ("wraith", "Hild", "drain", True, 1),
        ("dragon", "Marn", "breath", True, 0.7),
        ("dragon", "Brom", "breath", False, 0.7),
    ]
    query = """SELECT s.combatant, category, face, total, needs, passed, chance, against, attacker
        FROM saves s JOIN dice USING (roll) ORDER BY s.action, face"""
    assert rows(slaughter, query) == [
        ("Odo", "death", 2, 2, 12, False, 0.45, "poison", "viper"),
        ("Sly", "death", 3, 3, 12, False, 0.45, "venom", "spider"),
        ("Marn", "breath", 4, 4, 15, False, 0.3, "breath", "dragon"),
        ("Brom", "breath", 20, 20, 15, True, 0.3, "breath", "dragon"),
        ("Brom", "spells", 5, 5, 16, False, 0.25, None, None),
    ]
    assert rows(slaughter, "SELECT amount, element FROM damage WHERE cause = 'power'") == [(12, "fire"), (6, "fire")]
    assert rows(slaughter, "SELECT kind FROM combatants WHERE name IN ('Brom', 'troll')") == [(None,), ("troll",)]
    assert "5 rows of powers" in slaughter("export -o powers.csv")
    assert [die["faces"] for die in slaughter.json("luck --who marn")["tests"]] == [{"4": 1}]


def test_stats_has_a_row_for_each_power_that_was_tried(slaughter):
    found = slaughter.json("stats")["powers"]
    assert list(found) == ["breath", "drain", "poison", "venom"]
    assert [found["breath"][key] for key in ("attempts", "successes", "expected", "rate")] == [2, 1, 1.4, 0.5]
    assert "50% (9–91)" in next(line for line in slaughter("stats").splitlines() if "power: breath" in line)
    table = csv.DictReader(slaughter("stats --per combatant --session 1 --format csv").splitlines())
    assert [row["combatant"] for row in table if row["outcome"] == "power: venom"] == ["spider"]
    slaughter.play("session end\nattack brom viper 1")
    assert "powers" not in slaughter.json("stats --session 2")


def test_a_power_may_share_its_name_with_a_row(party):
    meet(party, "imp", strikes=bite(Power("hit", DRAIN.effect)))
    party.play("attack imp brom 1\nattack imp brom 19 1")
    found = party.json("stats")
    assert (found["hit"]["attempts"], found["powers"]["hit"]["attempts"]) == (2, 1)


@pytest.mark.parametrize("audience", ["", "--gm"])
def test_the_report_says_what_they_died_of(slaughter, audience):
    told = slaughter(f"report {audience}")
    assert "Odo, Hild, Marn and Sly are dead." in told
    assert "Odo died of the viper's poison." in told
    assert "the wraith's drain" in told.lower()
    slaughter(f"report {audience} -o report.md")
    assert "dragon's breath" in Path("report.md").read_text(encoding="utf-8")


def test_the_report_keeps_an_unseen_poisoner_and_a_trolls_rising_from_the_players(party):
    party("add Odo --class fighter --level 1 --hp 9")
    meet(party, "lurker", secret=True, powers=[POISON, GAZE])
    meet(party, "troll", hp=4, regeneration=TROLL)
    party.play("attack brom troll 19 4 1 1\nuse lurker poison odo 2\nuse lurker gaze brom 2")
    ours, theirs = party("report --gm"), party("report")
    assert "the troll down, but not for good" in ours
    assert "Odo died of poison." in theirs
    assert "petrified Brom" in theirs
    assert "lurker" not in theirs
    assert "for good" not in theirs


def simulated(gm):
    found = gm.json("simulate --seed 1 --runs 20")
    return found["results"][0], " ".join(found["warnings"])


def test_a_dragon_breathes_on_three_at_a_time_while_it_can(gm):
    gm.play("init --rules bx\nadd man --count 10 --side party --hp 1 --no-book")
    meet(gm, "dragon", hp=900, strikes=bite(damage=None), powers=[BREATH], traits=["magic-only"])
    result, warnings = simulated(gm)
    assert (result["sides"]["party"]["deaths"]["mean"], result["undecided"]["harmless"]) == (9, 20)
    assert "in place of attacks: breath" in warnings


@pytest.mark.parametrize(
    "sheet", [{"strikes": bite(PARALYSIS, damage=None)}, {"strikes": bite(damage=None), "powers": [GAZE]}]
)
def test_a_power_with_no_damage_is_harm_and_the_helpless_are_not_dead(party, sheet):
    meet(party, "horror", traits=["magic-only"], **sheet)
    result, warnings = simulated(party)
    assert "leaves helpless" in warnings
    assert (result["sides"]["foes"]["wins"]["fights"], result["sides"]["party"]["deaths"]["mean"]) == (20, 0)


def test_a_touch_that_spares_everyone_is_harmless(gm):
    gm.play("init --rules bx\nadd Lia --class elf --level 1 --hp 5")
    meet(gm, "horror", traits=["magic-only"], strikes=bite(PARALYSIS, damage=None))
    assert simulated(gm)[0]["undecided"]["harmless"] == 20


def test_the_poisoned_count_as_dead_and_a_fallen_troll_as_beaten(party):
    party("set brom hp=20 thac0=1")
    meet(
        party,
        "troll",
        hp=13,
        thac0=1,
        strikes=bite(SLOW_VENOM, damage=None),
        regeneration=Regeneration(1, rises_after="2d6"),
    )
    result, warnings = simulated(party)
    assert result["sides"]["party"]["wins"]["fights"] == 20
    assert [side["deaths"]["mean"] for side in result["sides"].values()] == [1, 0]
    assert "still poisoned" in warnings
    assert "beaten once it is down" in warnings


def test_what_is_not_played_is_named(party):
    sting = Strike("sting", "1d4", alternative=True, on_hit=(POISON,))
    half_ruled = Power("drain", DRAIN.effect, "the slain rise")
    meet(party, "worm", strikes=[*bite(Power("swallow"), half_ruled), sting], powers=[Power("charm")])
    assert "Not played: swallow (worm), part of drain (worm), charm (worm)." in simulated(party)[1]
