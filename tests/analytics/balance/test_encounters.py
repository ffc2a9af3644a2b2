from collections import Counter
from random import Random

import pytest

from analytics.balance.fights import encounters, toss_up
from analytics.balance.fights.matchups import against
from analytics.balance.fights.simulation import simulate
from tests.support.sizes import sized
from tests.support.table import Table

PARTY = "add guard --count 2 --class fighter --level 1 --hp 6 --armor chain --wield mace"
QUICK = "--runs 40 --seed 1"


@pytest.fixture
def party(gm):
    gm.play(f"init\n{PARTY}")
    return gm


def test_each_fight_rolls_its_own_numbers_and_hit_points_against_the_party_alone():
    state = Table("house", given=f"{PARTY}\nadd wolf --hp 5\nround 1 2\nhurt guard1 2").state
    encounter = encounters.read(state, "orc --count 1d4", [])
    casts = [[*encounter.rolled(Random(seed)).on_stage.values()] for seed in range(40)]
    assert {len(cast) - 2 for cast in casts} == {1, 2, 3, 4}
    assert {one.hp for cast in casts for one in cast[2:]} == {*range(1, 9)}
    assert {(cast[0].hp, cast[2].name) for cast in casts} == {(4, "orc1")}


@pytest.mark.parametrize(
    ("text", "met"),
    [
        ("3 orcs and 2 wolves", "3 orc, 2 normal wolf"),
        ("3 orcs, 2 wolves, and an ogre", "3 orc, 2 normal wolf, 1 ogre"),
        ("two carcass crawlers", "2 carcass crawler"),
        ("a dozen kobolds led by one bugbear", "12 kobold, 1 bugbear"),
        ("orc --count 2 --hp 3 and orc and orc", "4 orc"),
        ("2 orcs 'AC 4, HD 1', wolf", "2 orc, 1 normal wolf"),
        ("orc AC 4, HD 1, ML 9 and 2 wolves", "1 orc, 2 normal wolf"),
        ("2 orcs --hp 8 and an ogre 'AC 3'", "2 orc, 1 ogre"),
        ("orc AC 4, ML 9 and ogre AC 3", "1 orc, 1 ogre"),
        ("7 sisters", "1 ogre"),
        ("cup and ball", "2 ghoul"),
        ("cup and ball and 2 wolves", "2 ghoul, 2 normal wolf"),
    ],
)
def test_every_group_that_is_named_comes_to_the_fight(text, met):
    state = Table("house", given=f'{PARTY}\nplan "cup and ball" ghoul --count 2\nplan "7 sisters hall" ogre').state
    cast = encounters.read(state, text, []).rolled(Random(1)).on_stage.values()
    kinds = Counter(one.sheet.kind for one in cast if one.side == "foes")
    assert ", ".join(f"{count} {kind}" for kind, count in kinds.items()) == met


def test_meet_may_repeat(party):
    apart, together = (
        party.json(f"simulate {meet} --runs 2 --seed 1")
        for meet in ('--meet "3 orcs" --meet "2 wolves"', '--meet "3 orcs and 2 wolves"')
    )
    assert apart == together
    assert apart["meet"] == "3 × orc and 2 × normal wolf"


def test_a_seed_gives_the_same_on_any_number_of_cores():
    state = Table("house", given=f"{PARTY}\nadd Mira --class elf --level 1 --hp 5").state
    columns = against(encounters.read(state, "orc --count 2d4", []))
    runs = sized(55, 205)
    alone, shared = (simulate(columns, runs, seed=1, cores=cores)[0].document() for cores in (1, 3))
    assert alone == shared
    assert alone["runs"] == runs


def test_simulate_meet_matches_a_real_meet_and_records_nothing(party):
    party('plan "Grax\'s lair" orc --count 3 --hp 4')
    before = party.path.read_bytes()
    planned = party.json(f'simulate --meet "grax\'s lair" {QUICK}')
    assert party.path.read_bytes() == before
    ours = planned["results"][0]["sides"]["party"]
    assert 0 < ours["all_die"]["fights"] < ours["someone_dies"]["fights"] < 40
    assert ours["all_die"]["fights"] + ours["someone_dies"]["fights"] == pytest.approx(40 * ours["deaths"]["mean"])
    party('meet "Grax\'s lair"')
    assert party.json(f"simulate --tactic party=best --tactic foes=best {QUICK}")["results"] == planned["results"]


def test_proposed_rules_reach_the_encounter(party):
    today, proposed = party.json(f'simulate --meet "ogre" --set knockout=off --set breakage=off {QUICK}')["results"]
    assert today["breakage"]["attempts"] > proposed["breakage"]["attempts"] == 0


def test_two_guards_are_evenly_matched_by_two_like_them(party):
    twin = "rival 'AC 5, HD 1 (6 hp)' --wield mace"
    assert party.json(f'simulate --meet "{twin}" --even --tactic foes=best {QUICK}')["even"] == 2
    assert "Even one is more than a match" in party(f"simulate --meet troll --even {QUICK}")


@pytest.mark.parametrize(("most", "found"), [(0, [1]), (1, [1, 2]), (37, [37, 38]), (99, [99, 100]), (500, [100])])
def test_the_search_ends_on_either_side_of_the_toss_up(most, found):
    assert toss_up._either_side(lambda count: count <= most) == found


def test_a_past_fight_is_set_beside_its_real_result_under_the_rules_of_its_day(party):
    party.play("meet ogre --hp 19\nround")
    assert party.json(f"simulate --fight 1 {QUICK}")["actual"] is None
    party.play("hurt guard1 6\nhurt ogre 19\nfight end\nrules set breakage=off")
    line = f"simulate --fight 1 --tactic party=damage {QUICK}"
    today, then = party.json(line), party.json(f"{line} --as-played")
    assert "--as-played" in today["findings"][-1]
    assert then["results"][0]["breakage"]["attempts"] > today["results"][0]["breakage"]["attempts"] == 0
    actual, ours = then["actual"], then["results"][0]["sides"]["party"]
    assert (actual["winner"], actual["result"]) == ("party", ours["wins"])
    assert (actual["sides"]["party"]["deaths"], actual["sides"]["party"]["at_least"]) == (1, ours["someone_dies"])


def test_bad_requests_are_refused(party):
    party("plan pantry --note empty")
    for options, cause in {
        "--meet pantry": "has no monsters",
        "--meet nonesuch": "nonesuch",
        '--meet "3 orcs and 2 nonesuches"': "nonesuches",
        '--meet "3 orcs 2 wolves"': '"2 wolves" would be left out',
        '--meet ""': "names nothing",
        '--meet "orc --cont 3"': "--cont",
        '--meet "orc -d hp=3"': "no typed dice",
        '--meet "orc --side party"': "two sides",
        "--meet orc --fight 1": "Keep one",
        "--even": "needs a monster",
        "--as-played": "needs a past fight",
    }.items():
        assert cause in party.refused(f"simulate {options}")
    party("leave party")
    assert "Nobody in the party" in party.refused("simulate --meet orc")
