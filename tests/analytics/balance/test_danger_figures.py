from random import Random

import pytest
from msgspec.structs import replace

from analytics.balance.best_play.appraisal import Appraisal
from analytics.balance.fights import encounters, explanations, unplayed
from analytics.balance.fights.fight import SimulatedFight
from analytics.balance.fights.matchups import against
from analytics.balance.fights.simulation import simulate
from ledger.game.attack.blows import Attacked
from ledger.game.powers import PowerUsed
from ledger.game.spells.cast import SpellCast
from ledger.readers.catalogue.entries import entries
from ledger.readers.rules import library
from tests.support.sizes import sized
from tests.support.table import Table

GUARDS = "add guard --count 3 --class fighter --level 1 --hp 6 --armor chain --wield mace"
HERO = "add Kay --class fighter --level 5 --hp 60 --armor chain --wield mace"
NOVICES = """add Brom --class fighter --hp 7 --armor chain --wield sword --offhand shield
add Odo --class cleric --hp 5 --armor chain --wield mace
add Pip --class thief --hp 3 --armor leather --wield dagger
add Mira --class magic-user --hp 3 --wield dagger"""
BEST = {"party": "best", "foes": "best"}


def columns(meet, party=GUARDS, *tactics):
    return against(encounters.read(Table("bx", given=party).state, meet, []), tactics)


def fights_with(meet, party=GUARDS, runs=10):
    """Return the number of fights for each of the party's figures."""
    figures = simulate(columns(meet, party), runs, seed=1, cores=1)[0].document()["sides"]["party"]
    return {name: each.get("fights") for name, each in figures.items()}


def happenings(meet, kind, party=HERO, tactics=BEST, fights=3):
    """Return the monsters' events of that kind, over a few fights."""
    encounter, found = columns(meet, party)[0].encounter, []
    for chance in map(Random, range(fights)):
        played = SimulatedFight(encounter.rolled(chance), tactics, chance).play()
        events = (event for event in played.events if isinstance(event, kind))
        found += [event for event in events if played.end.on_stage[event.who].side == "foes"]
    return found


@pytest.mark.parametrize("meet", ["4 carcass crawler", "medusa --hp 90", "20 giant centipede --hp 9"])
def test_the_paralysed_the_petrified_and_the_sick_are_down_and_not_dead(meet):
    found = fights_with(meet, runs=5)
    assert (found["all_down"], found["all_die"]) == (5, 0)


@pytest.mark.parametrize("snake", ["spitting cobra", "sea snake"])
def test_a_party_that_wins_and_then_dies_of_poison_is_down(snake):
    found = fights_with(f"{snake} --count 1 --hp 9 --thac0 1", HERO, runs=20)
    assert found["wins"] > 20 - found["all_down"]
    assert found["all_down"] == found["all_die"] > 0


def test_the_drained_are_counted_whether_or_not_they_die_of_it():
    assert fights_with("wight")["someone_drained"] == 10
    found = fights_with("wight --count 1 --hp 9", HERO.replace("mace", '"mace +1"'))
    assert found["someone_drained"] > found["someone_dies"] == 0
    assert fights_with("ogre")["someone_drained"] == 0


@pytest.mark.parametrize("tactics", [BEST, {}])
def test_a_monster_uses_its_best_routine_and_its_spells_under_any_tactic(tactics):
    assert happenings("spitting cobra --hp 20", Attacked, tactics=tactics)[0].weapon == "bite"
    assert "tail spike" in {each.weapon for each in happenings("manticore", Attacked, tactics=tactics)}
    assert happenings("6 elf", SpellCast, GUARDS, tactics)


def test_a_monster_goes_back_to_its_usual_routine_when_a_rule_forbids_the_better():
    weapons = [each.weapon for each in happenings("manticore --hp 40", Attacked, HERO.replace("60", "900"), fights=1)]
    assert (weapons.count("tail spike"), weapons[-1]) == (24, "bite")


def test_a_monster_that_may_strike_only_two_foes_does_not_waste_its_blows_on_three():
    assert all(each.ruling.roll for each in happenings("bone golem", Attacked, GUARDS))


def test_an_aura_burns_each_round_and_is_not_also_used_as_a_power():
    assert not happenings("flame salamander", PowerUsed)
    tough = "add Kay --class fighter --hp 9 --wield mace --trait magic-only --ac -9"
    assert fights_with("flame salamander --count 1 --thac0 20", tough, runs=3)["all_die"] == 3


def test_ten_rats_make_one_attack():
    fight = SimulatedFight(columns("20 normal rat", HERO)[0].state, BEST, Random(1))
    fight._play_round(1)
    assert sum(isinstance(each, Attacked) and each.weapon == "bite" for each in fight.events) == 2


@pytest.mark.parametrize("meet", ["blink dog --count 2", "ochre jelly", "purple worm", "normal bat --count 10"])
def test_rules_that_forbid_a_blow_or_split_a_monster_do_not_stop_the_fight(meet):
    party = f"{HERO}\nadd Mira --class magic-user --level 5 --hp 30"
    assert simulate(columns(meet, party), 3, seed=1, cores=1)[0].runs == 3


def test_both_sides_play_their_best_unless_a_tactic_is_given():
    assert columns("orc")[0].tactics == BEST
    assert columns("orc", GUARDS, "party=damage")[0].tactics == {"party": "damage", "foes": "damage"}
    assert columns("orc", GUARDS, "foes=damage")[0].tactics == {"party": "best", "foes": "damage"}


@pytest.mark.parametrize(
    ("meet", "threats"),
    [
        ("dryad", ["charm (dryad)"]),
        ("harpy", ["song (harpy)"]),
        ("'vampire (7)'", []),
        ("'storm giant'", []),
        ("dryad --side rivals", ["charm (dryad)"]),
        ("imp 'AC 5, HD 2, Att 1 x touch (turns to glass)'", ["turns to glass (imp)"]),
        ("imp 'AC 5, HD 2*, Att 1 x bite (1d6), Special: wail: all go mad'", ["wail (imp)"]),
        ("imp 'AC 5, HD 2, Att 1 x bite (1d6), Special: wail: all go mad'", []),
    ],
)
def test_a_main_threat_is_told_from_a_lesser_one(meet, threats):
    assert unplayed.of(columns(meet)[0]).main_threats == threats


def test_there_is_no_figure_and_no_toss_up_without_the_main_threat(gm):
    gm.play(f"init\n{GUARDS}")
    even = gm.json("simulate --meet dryad --even")
    assert even["even"] is None
    assert "%" not in gm("simulate --meet dryad")
    gm.play("meet dryad --hp 9\nround")
    for found in (even, gm.json("simulate"), gm.json("simulate --fight 1")):
        assert "charm (dryad)" in found["no_figure"]
        assert {value for figure in found["results"][0]["sides"]["party"].values() for value in figure.values()} == {
            None
        }


def test_all_down_leads_and_what_is_not_played_follows_the_table(gm):
    gm.play(f"init\n{GUARDS}")
    _, table, notes = gm(["simulate", "--meet", '"vampire (7)"', "--runs", "3"]).split("\n\n")
    assert table.splitlines()[1].startswith("the whole party is down")
    assert "a party member is drained" in table
    assert notes.startswith("Not played: charm by gaze (vampire (7))")


def test_the_books_monsters_can_be_fought_and_few_have_no_figure():
    no_figure = {"devil swine", "dryad", "harpy", "nixie", "shrieker", "sprite"}
    for name in sized(["nixie", "shrieker", "unicorn", "wererat"], entries(Table("bx").state.book, "monsters")):
        compared = columns(f'"{name}" --count 2')
        assert bool(unplayed.of(compared[0]).main_threats) == (name in no_figure), name
        assert simulate(compared, 1, seed=1, cores=1)[0].runs == 1


@pytest.mark.parametrize("rule", sized(["death-and-dismemberment"], library.names()))
def test_a_library_rule_can_be_simulated_against_unlike_monsters(rule):
    state = Table("house", given=NOVICES).state
    if not library.is_playable(rule, state.rules):
        pytest.skip("It is for another game.")
    state = replace(state, rulebook=library.adopted(rule, state.rules))
    for meet in ("4 spitting cobras", "5 orcs", "2 ghouls", "troll", "12 normal rats"):
        assert simulate(against(encounters.read(state, meet, [])), 4, seed=1, cores=1)[0].runs == 4


def test_one_who_is_up_at_0_hp_is_as_easily_felled_as_one_at_1():
    state = columns("spitting cobra")[0].state
    guard, *_, cobra = state.on_stage.values()
    blows = Appraisal(state).blows(cobra, guard)
    assert blows.share_of(replace(guard, hp=0)) == blows.share_of(replace(guard, hp=1)) > 0


def explained(meet, party):
    return " ".join(explanations.of(simulate(columns(meet, party), 10, seed=1, cores=1)[0]))


def test_the_spells_that_the_figures_rest_on_are_named():
    assert "the party cast cause fear in" in explained(
        "shadow", "add Odo --class cleric --level 2 --hp 30\nprepare odo cause fear"
    )


def test_a_party_that_is_not_at_its_best_is_said_to_be():
    assert "Kay short of hit points or spells" in explained("orc", f"{HERO}\nhurt kay 1")
    assert "short of" not in explained("orc", HERO)


def test_gear_that_rusts_away_is_part_of_the_danger():
    assert "In 10 of 10 fights, some of the party's arms or armour were destroyed" in explained("rust monster", HERO)


def test_a_mould_cannot_be_frightened_away():
    cleric = "add Odo --class cleric --level 2 --hp 9\nprepare odo cause fear"
    assert fights_with("yellow mould", cleric)["wins"] == 0
