"""Tests powers that come with a hit, and those that are used."""

import pytest

from ledger.core.rolls import Rolled
from ledger.game.acting import RoundSpent
from ledger.game.attack.blows import Attacked
from ledger.game.effects.conditions import Marked
from ledger.game.effects.unapplied import Reminded, Spared
from ledger.game.harm import Damaged, Died
from ledger.game.saves import PowerTried, SaveRolled
from tests.support.table import Table, of, only, terms

PARTY = """
add Brom --class fighter --level 4 --hp 22 --wield sword
add Lir --class elf --level 1 --hp 30 --wield sword
add Odo --class cleric --level 1 --hp 60 --wield mace
"""


def table(given, rules="bx"):
    return Table(rules, given=PARTY + given)


def test_a_power_follows_the_damage_and_asks_for_the_save_and_then_the_duration():
    events = table("meet ghoul --hp 9").do("attack ghoul odo 15 2 13 1 2 --with bite")
    assert [roll.purpose for roll in of(Rolled, events)] == ["hit", "damage", "save", "duration"]
    assert only(Marked, events).rounds == 3 * 60
    assert only(PowerTried, events).chance == 650_000_000_000


def test_a_power_is_not_tried_on_one_whom_the_blow_killed():
    t = table("meet ghoul --hp 9\nset odo hp=1")
    assert not of(PowerTried, t.do("attack ghoul odo 15 2 --with bite"))


def test_a_routine_turns_from_one_whom_it_has_paralysed_to_the_next():
    t = table("meet ghoul --hp 9")
    events = t.do("attack ghoul odo,brom 15 1 2 1 1 2 2")
    assert [t.state.on_stage[each.target].name for each in of(Attacked, events)] == ["Odo", "Brom", "Brom"]


def test_a_group_stops_striking_one_whom_it_has_paralysed():
    events = table("meet ghoul --count 2 --hp 9").do("attack ghouls odo 15 1 2 1 1")
    assert len(of(Attacked, events)) == 1


@pytest.mark.parametrize(
    ("target", "spared"),
    [
        ("--class elf --side foes", "elf"),
        ("--hd 4+2", "large"),
        ("--hd 4+1", None),
        ("--class fighter --level 9", None),
    ],
)
def test_whom_a_ghoul_spares(target, spared):
    t = table(f"meet ghoul --hp 9\nadd X --hp 50 {target}")
    events = t.do(f"attack ghoul X 20 1 {'' if spared else 20} --with bite")
    assert [each.because for each in of(Spared, events)] == ([spared] if spared else [])


def test_a_second_paralysis_never_shortens_the_first():
    t = table("meet ghoul --hp 9\nattack ghoul odo 15 1 2 4 4 --with bite")
    assert not of(Marked, t.do("attack ghoul odo 1 2 1 1 --with bite"))


def test_a_touch_with_no_dice_does_no_damage_and_its_power_applies():
    t = table("meet wight --hp 9")
    assert not of(Damaged, t.do("attack wight brom 20"))
    assert t.state.on_stage["2.0"].sheet.level == 3


def test_a_power_waits_for_the_choice_and_comes_only_with_damage():
    t = table('meet hag "AC 5, HD 3, Att 1 x touch (1d4 + paralysis)" --hp 9', "house")
    assert not of(PowerTried, t.do("attack hag odo 20 --choose"))
    assert of(PowerTried, t.do("then damage 1 20"))


def test_a_blow_that_is_turned_aside_brings_no_power():
    t = table("meet ghoul --hp 9\nmeet gargoyle --hp 20 --side party")
    assert not of(PowerTried, t.do("attack ghoul gargoyle 20 --with bite"))
    assert t.odds("ghoul gargoyle")["paralysis"] is None


def test_odds_give_a_powers_chance_on_a_hit():
    t = table("meet ghoul --hp 9")
    assert t.odds("ghoul odo")["paralysis"] == 13 / 20
    assert t.odds("ghoul lir")["paralysis"] is None


def test_poison_kills_at_once_and_the_dead_can_be_brought_back():
    t = table('meet "pit viper" --hp 9')
    assert only(Died, t.do("attack viper odo 15 1 10")).cause == "poison"
    t.do("set odo hp=1")
    assert t["Odo"]["state"] == "up"


def test_slow_poison_takes_its_save_modifier_and_kills_when_its_onset_runs_out():
    t = table('meet "crab spider" --hp 9')
    assert terms(only(SaveRolled, t.do("attack spider odo 15 1 8 2")).ruling.modifiers) == {"power": 2}
    t.do("wait 1 turn")
    assert "Odo would die of poison" in t.refused("wait 1 turn")
    assert only(Died, t.do("wait 1 turn --force")).by == "5.0"


def test_a_second_bite_can_hasten_a_death_and_never_put_it_off():
    t = table('meet "crab spider" --hp 9\nattack spider odo 15 1 8 2')
    assert not of(Marked, t.do("attack spider odo 15 1 8 4"))
    assert only(Marked, t.do("attack spider odo 15 1 8 1")).rounds == 60


def test_cured_poison_kills_nobody():
    t = table('meet "crab spider" --hp 9\nattack spider odo 15 1 8 1\nunmark odo poisoned\nwait 1 day')
    assert t["Odo"]["state"] == "up"


def test_the_petrified_stay_so_until_they_are_unmarked():
    t = table("meet medusa --hp 20\nuse medusa gaze odo,brom 2 20\nwait 9 days")
    assert (t["Odo"]["conditions"], t["Brom"]["conditions"]) == (["petrified"], [])
    assert "helpless" in t.refused("attack odo medusa 20")


@pytest.mark.parametrize(
    ("monster", "faces", "level", "max_hp", "hp", "xp"),
    [("wight", "", 3, 17, 17, 6000), ("wraith", 1, 3, 17, 16, 4000), ("spectre", 1, 2, 12, 11, 2000)],
)
def test_drain_takes_levels_hit_points_and_experience(monster, faces, level, max_hp, hp, xp):
    t = table(f"tally brom xp 9000\nmeet {monster} --hp 9\nattack {monster} brom 20 {faces}")
    brom = t["Brom"]
    assert (t.state.on_stage["2.0"].rank, brom["max_hp"], brom["hp"], brom["tallies"]["xp"]) == (level, max_hp, hp, xp)


def test_drain_leaves_one_hit_point_and_never_raises_experience():
    t = table("set brom hp=2 earned=50\nmeet wight --hp 9\nattack wight brom 20")
    assert (t["Brom"]["hp"], t["Brom"]["tallies"]["xp"]) == (1, 50)


def test_a_stated_thac0_follows_a_drain():
    t = table("set brom thac0=16\nmeet wight --hp 9\nattack wight brom 20")
    assert t.state.on_stage["2.0"].sheet.thac0 == 18


def test_losing_the_last_level_kills():
    t = table("meet wight --hp 9\nattack wight odo 20")
    assert t["Odo"]["state"] == "dead"


def test_breath_is_rolled_once_and_halved_downwards_for_each_who_saves():
    t = table("meet chimera --hp 40")
    events = t.do("use chimera breath brom,odo 1 2 4 20 1")
    assert [(each.amount, each.element) for each in of(Damaged, events)] == [(3, "fire"), (7, "fire")]


def test_uses_come_back_a_day_after_they_were_made():
    t = table('meet "white dragon" --hp 2 -d check=100\n' + "use dragon breath odo 20\n" * 3)
    t.do("wait 143 turns")
    assert "3 a day" in t.refused("use dragon breath odo 20")
    t.do("wait 1 turn")
    assert of(Damaged, t.do("attack dragon odo 20 --with breath"))


def test_a_power_takes_its_users_round_and_the_helpless_have_none():
    t = table("meet medusa --hp 20\nround 1 6")
    assert only(RoundSpent, t.do("use medusa gaze odo 20")).who == "5.0"
    t.do("mark medusa asleep --helpless")
    assert "no state" in t.refused("use medusa gaze odo 20")


def test_with_picks_a_whole_other_routine():
    t = table("meet manticore --hp 20")
    assert len(of(Attacked, t.do('attack manticore odo 1 1 1 1 1 1 --with "tail spike"'))) == 6
    assert len(of(Attacked, t.do("attack manticore odo 1 --with claw"))) == 1


def test_a_disarmed_thoul_still_has_its_claws():
    t = table("meet thoul --hp 20 --wield sword\nattack brom thoul 20 20 1 1 --disarm", "house")
    assert [each.weapon for each in of(Attacked, t.do("attack thoul lir 2 2"))] == ["claw", "claw"]


def test_a_rider_with_no_figures_is_shown_on_a_hit_and_only_then():
    t = table('meet nipper "AC 7, HD 1, Att 1 x bite (1d3 + disease)" --as rat --hp 2')
    assert "disease" in only(Reminded, t.do("attack rat odo 20 1")).text
    assert not of(Reminded, t.do("attack rat odo 1"))


def test_a_monster_with_no_ac_is_hit_without_a_roll_even_by_a_missile():
    t = table('meet "yellow mould" --hp 9')
    assert only(Attacked, t.do("attack lir mould --with sling")).ruling.roll is None
