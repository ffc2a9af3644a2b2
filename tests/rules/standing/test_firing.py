"""What every standing rule gets: its order, its limit, its odds, its explanation and its count."""

import json

import pytest

from ledger.core import class_abilities
from ledger.game.attack.blows import Attacked
from ledger.game.standing.deeds import DEEDS as CARRIED_OUT
from ledger.readers.words.splitting import line_of
from ledger.rulesets.d20 import specials
from ledger.standing.step_words import DEEDS
from tests.support import specials as generated
from tests.support.duel import bonus, dealt, duel
from tests.support.table import of


def with_rules(*lines, rules="bx", ann="--wield sword", bob=""):
    table = duel(rules, ann, bob)
    for number, line in enumerate(lines):
        table.do(line_of(["rules", "add", f"rule{number}", "--rule", line]))
    return table


def test_every_deed_that_can_be_written_is_carried_out():
    assert {word.word for word in DEEDS} == CARRIED_OUT.keys()


def test_affrays_own_rules_are_stored_as_their_text_reads():
    assert specials.FILE.read_text(encoding="utf-8") == generated.specials(), "Run: make docs"
    assert class_abilities.FILE.read_text(encoding="utf-8") == generated.abilities(), "Run: make docs"


def test_figures_are_set_then_added_to_then_multiplied_then_bounded():
    written = ["damage at most 9", "double damage", "+1 damage", "damage is 3"]
    assert dealt(with_rules(*(f"when hit: {each}" for each in written)), "19") == 8
    assert dealt(with_rules(*(f"when hit: {each}" for each in [*written, "+1 damage"])), "19") == 9


def test_a_rules_damage_dice_come_after_the_blows_own():
    table = with_rules("when hit: +1d4 damage")
    assert dealt(table, "19 6 4") == 10
    assert dealt(table, "19 -d damage=6,2") == 8


def test_no_rule_fires_from_its_own_consequences_unless_it_has_a_limit():
    assert len(of(Attacked, with_rules("when blow over: attack again").do("attack Ann Bob 2 2"))) == 2
    limited = with_rules("when blow over, 3 a round: attack again")
    assert len(of(Attacked, limited.do("attack Ann Bob 2 2 2 2"))) == 4


def test_two_rules_cannot_set_each_other_off_for_ever():
    table = with_rules("when hurt: attacker takes 1 damage", "when blow taken: attack back")
    table.do("attack Ann Bob 19 1 2")
    assert (table["Ann"]["hp"], table["Bob"]["hp"]) == (49, 49)


@pytest.mark.parametrize(
    ("per", "lines"),
    [
        ("round", ["round 1 2"]),
        ("fight", ["fight end", "enter Bob"]),
        ("session", ["session end"]),
        ("day", ["fight end", "wait 1 day", "enter Bob"]),
    ],
)
def test_a_limit_comes_back_with_its_period(per, lines):
    table = with_rules(f"when attack, once a {per}: +2 to hit")
    table.do("round 1 2")
    assert [bonus(table), bonus(table), bonus(table, who="Bob Ann")] == [2, 0, 2]
    for line in lines:
        table.do(line)
    assert bonus(table) == 2


def test_a_circumstance_holds_for_an_action_a_combatant_or_the_scene():
    table = with_rules("when attack, if mounted: +1 to hit")
    assert [bonus(table), bonus(table, "--if mounted"), bonus(table)] == [0, 1, 0]
    table.do("circumstance mounted Ann")
    assert [bonus(table), bonus(table, who="Bob Ann")] == [1, 0]
    table.do("circumstance mounted")
    assert bonus(table, who="Bob Ann") == 1
    table.do("circumstance mounted --clear")
    assert [bonus(table), bonus(table, who="Bob Ann")] == [0, 0]
    assert "mounted" in table.refused("attack Ann Bob 2 --if muonted")


def test_a_mark_carries_rules_and_ends_on_a_condition():
    table = with_rules("when after hit: target marked shaken, -2 to hit until hurt")
    table.do("attack Ann Bob 19 1")
    assert bonus(table, who="Bob Ann") == -2
    table.do("hurt Bob 1")
    assert bonus(table, who="Bob Ann") == 0


def test_a_rule_can_do_what_a_monsters_power_does():
    table = with_rules("when after hit: paralysis 1d4 turns")
    table.do("attack Ann Bob 19 1 -d save=2 -d duration=2")
    assert table.state.on_stage["3.0"].helpless


def test_dungeons_of_olde_plays_rules_too_and_refuses_what_it_lacks():
    olde = "--brawn 8 --finesse 8 --wield club"
    table = with_rules("when hurt: damage at most 1", rules="olde", ann=olde, bob=olde)
    table.do("hurt Bob 7")
    assert table["Bob"]["hp"] == 49
    assert "natural" in table.refused('rules add x --rule "when hit, if natural 20: double damage"')


@pytest.fixture
def mighty(gm):
    rule = '--rule "when hit, if natural 19 or more: double damage" --by "The Tuesday table"'
    gm.play(f"init --rules bx\nrules add mighty {rule}\nadd Ann --side party --hp 90 --wield club\nadd Bob --hp 90")
    return gm


def test_stats_count_every_attack_roll_for_a_rule_that_reads_the_die(mighty):
    mighty.play("\n".join(f"attack Ann Bob {faces}" for faces in ("2", "12 1", "19 1", "20 1", "5")))
    row = mighty.json("stats")["rules"]["mighty"]
    assert (row["attempts"], row["successes"], row["expected"]) == (5, 2, pytest.approx(5 * 0.1))
    assert mighty.json(["sql", "SELECT count(*) AS n FROM firings WHERE outcome = 'fired'"])["rows"] == [{"n": 2}]


def test_explain_names_a_rule_and_its_author_and_says_why_it_did_not_apply(mighty):
    action = mighty.json("attack Ann Bob 19 1")["action"]
    assert "The Tuesday table" in mighty(f"explain {action}")
    mighty('rules add low --rule "when attack, if has shield: +1 to hit"')
    action = mighty.json("attack Ann Bob 12 1")["action"]
    assert "they do not have a shield" in mighty(f"explain {action}")


def test_an_amendment_decides_a_rule_again_and_removing_it_changes_no_ruling(mighty):
    action = mighty.json("attack Ann Bob 12 3")["action"]
    mighty("rules remove mighty")
    mighty(f"amend {action} -d hit=19 --yes")
    assert mighty.status("Bob")["hp"] == 84
    assert mighty.json("audit")["differences"] == []


def test_a_choice_that_a_script_did_not_make_is_offered_as_an_amendment(gm):
    gm.play("init --rules bx\nrules add shields\nadd Ann --class fighter --hp 9 --offhand shield\nadd Bob --wield club")
    result = gm.call("--json attack Bob Ann 19 4")
    offered = f"amend {json.loads(result.out)['action']} --may shields-shall-be-splintered --yes"
    assert offered in result.out + result.err
    gm(offered)
    assert gm.status("Ann")["hp"] == 9


def test_no_damage_is_final():
    assert dealt(with_rules("when hurt: -2 damage; damage at least 1", "when hurt: no damage"), "19 6") == 0


def test_one_who_is_dying_of_wounds_is_saved_by_healing():
    table = with_rules("when down: survive; die in 2 rounds")
    for line in ("hurt Ann,Bob 99", "heal Ann 4", "wait 3 rounds --force"):
        table.do(line)
    assert [table[name]["state"] for name in ("Ann", "Bob")] == ["up", "dead"]


def test_extra_blows_against_the_weak_do_not_carry_over_to_the_strong():
    table = with_rules("when attack, if target level <= 1: blows are 3")
    table.do("add Ogre --hd 4 --hp 20")
    assert len(of(Attacked, table.do("attack Ann Bob 2 2 2"))) == 3
    assert len(of(Attacked, table.do("attack Ann Bob,Ogre 2"))) == 1


def test_a_circumstance_can_be_set_before_the_monster_that_asks_about_it_is_met(gm):
    gm.play("init --rules bx\nadd Ann --class fighter --hp 9\ncircumstance Daylight\nmeet orc --count 1")
    assert "daylight" in gm("attack orc ann 2") + gm("explain 5")
