from random import Random

import pytest

from analytics.balance.fights.fight import SimulatedFight
from analytics.balance.fights.matchups import matchups
from analytics.balance.fights.simulation import simulate
from analytics.balance.fights.simulation_warnings import warnings
from ledger.game.attack.attempts import ManeuverTried
from ledger.game.attack.blows import Attacked
from ledger.game.bleeding import WoundsClosed
from ledger.game.spells.cast import SpellCast
from ledger.game.turning import TurningTried
from tests.support.sizes import sized
from tests.support.table import Table

FIGHTER = "--class fighter --level 1 --armor chain --offhand shield"
LINE_UPS = {
    "axes and spears": f"""add guard --count 4 {FIGHTER} --hp 6 --wield "military axe"
        add orc --count 6 "AC 6, HD 1 (4 hp), ML 8" --wield spear""",
    "an ogre": f"add guard --count 3 {FIGHTER} --hp 6 --wield sword\nmeet ogre --hp 19",
    "a chief and his rabble": f"""add guard --count 3 {FIGHTER} --hp 9 --wield mace
        add chief --hd 3 --hp 14 --ac 5 --wield sword\nmeet kobold --count 3 --hp 2""",
    "a duel": f"add A {FIGHTER} --hp 12 --wield mace\nadd B {FIGHTER} --hp 12 --wield sword --side foes",
    "the undead": "add Odo --class cleric --level 2 --hp 9 --armor chain --wield mace\nmeet skeleton --count 3 --hp 4",
    "a sleep spell": "add Mira --class elf --level 1 --hp 6 --armor chain --wield sword\nmeet goblin --count 3 --hp 3",
}


def happenings(given, kind, *rules, fights=10, tactic="best"):
    state = Table("house", *rules, given=given).state
    played = (SimulatedFight(state, {"party": tactic}, Random(seed)).play() for seed in range(fights))
    return [[event for event in each.events if isinstance(event, kind)] for each in played]


@pytest.mark.parametrize("name", sized(["a duel", "a sleep spell"], LINE_UPS))
def test_best_does_no_worse_than_any_fixed_tactic(name):
    state, runs = Table("house", given=LINE_UPS[name]).state, 100
    columns = [*matchups(state, ["party=best"]), *matchups(state)]
    best, *fixed = (trial.wins["party"] / runs for trial in simulate(columns, runs, seed=1))
    # One standard error of a difference, at its largest.
    assert best >= max(fixed) - (0.5 / runs) ** 0.5
    assert best > fixed[0] + 0.2 or name not in ("the undead", "a sleep spell")


def test_the_wounded_are_finished_first():
    given = "add A --side party --hp 900 --wield mace\nadd orc --count 4 --hd 2 --hp 12\nhurt orc3 10"
    a, _, _, wounded, _ = Table("house", given=given).state.on_stage
    firsts = {next(each.target for each in attacks if each.target != a) for attacks in happenings(given, Attacked)}
    assert firsts == {wounded}


def test_a_wound_is_bound_only_if_the_fight_will_last():
    given = "add A --side party --hp 40 --wield mace\nadd B --hp {} --wield sword\nattack B A 19 6"
    assert all(happenings(given.format(40), WoundsClosed))
    assert not any(happenings(given.format(1), WoundsClosed))
    assert not any(happenings(given.format(40), WoundsClosed, tactic="damage"))


def test_a_weapon_is_broken_when_that_pays_and_never_in_place_of_a_kill():
    given = "add A --side party --hp 60 --wield battleaxe\nadd B --hp {} --wield halberd"
    easy = ("break_target=2", "hp_step=100")
    assert all(tried[0].maneuver == "break" for tried in happenings(given.format(40), ManeuverTried, *easy))
    assert not any(happenings(given.format(2), ManeuverTried, *easy))


def test_casters_keep_to_their_list_and_slots_and_the_rest_is_named():
    given = "add Mira --class magic-user --level 2 --hp 900\nprepare mira magic missile, shield\nmeet ogre --hp 9"
    assert {tuple(each.spell for each in cast) for cast in happenings(given, SpellCast)} == {("magic missile",)}
    trials = simulate(matchups(Table("house", given=given).state, ["party=best"]), 1, seed=1)
    assert warnings(trials, False) == [
        "Of the 1 fight, the party cast magic missile in 1.",
        "Spells not played: shield (Mira).",
    ]


def test_a_cleric_turns_once_and_only_what_can_be_turned():
    given = "add Odo --class cleric --level 1 --hp 90 --wield mace\nmeet {} --hp 12"
    assert {len(tried) for tried in happenings(given.format("skeleton"), TurningTried)} == {1}
    assert not any(happenings(given.format("wight"), TurningTried, fights=2))


def test_silver_is_drawn_against_what_nothing_else_hurts():
    given = 'add A --side party --hp 900 --wield sword --carry "silver dagger"\nadd B --hp 3 --trait silver'
    state = Table("house", given=given).state
    assert SimulatedFight(state, {"party": "best"}, Random(1)).play().winner == "party"


def test_best_play_works_in_dungeons_of_olde():
    fighter = "--brawn 10 --finesse 16 --nerve 10 --hp 12 --wield club"
    state = Table("olde", given=f"add A --side party {fighter}\nadd B --count 2 {fighter}").state
    assert simulate(matchups(state, ["party=best", "foes=best"]), 10, seed=1)[0].endings == {"won": 10}


@pytest.mark.parametrize(("first", "blows"), [("tell nothing", 1), ("cast mira web orc 2 2", 0)])
def test_one_who_falls_in_a_tie_strikes_only_if_the_table_would_let_them(first, blows):
    cast = "add Mira --class magic-user --level 5 --hp 50\nmeet orc --count 1 --hp 50"
    state = Table("bx", given=f"{cast}\nround 3 3\n{first}\ncast mira sleep orc -d hd=2,2 -d duration=2,2,2,2").state
    mira, orc = state.on_stage.values()
    fight = SimulatedFight(state, {}, Random(1))
    fight._act(orc, [mira], 1)
    assert sum(isinstance(event, Attacked) for event in fight.events) == blows
