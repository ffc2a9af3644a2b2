import csv
from collections import Counter
from functools import cache

import pytest

from analytics.balance.fights.matchups import matchups
from analytics.balance.fights.simulation import PATIENCE, simulate
from analytics.intervals import mean, wilson
from tests.support.gm import GM
from tests.support.sizes import sized
from tests.support.table import Table

DUEL = """add Brom --class fighter --level 1 --hp 8 --armor chain --wield sword
add orc "AC 7, HD 1 (6 hp)" --wield spear"""


def trial(given, *tactics, rules=("house",), runs=100):
    return simulate(matchups(Table(*rules, given=given).state, tactics or ["party=damage"]), runs, seed=1)[0]


def campaign(tmp_path, script):
    gm = GM(tmp_path / "test.affray")
    gm.play(f"init\n{script}")
    return gm


def test_intervals_agree_with_scipy():
    from scipy import stats

    for successes, attempts in [(3, 10), (0, 7), (7, 7), (1, 1), (499, 100_000)]:
        expected = stats.binomtest(successes, attempts).proportion_ci(method="wilson")
        assert wilson(successes, attempts)[1:] == pytest.approx(tuple(expected))
    rounds = [1, 2, 2, 3, 5, 8] * 9
    assert mean(Counter(rounds))[1:] == pytest.approx(stats.norm.interval(0.95, 3.5, stats.sem(rounds)))
    assert wilson(0, 0) is mean({4: 1}) is None


def test_a_duel_is_won_as_often_as_an_exact_calculation_says():
    def after_blow(hp, hit):
        return [(hp, 1 - hit), *((hp - face, hit / 6) for face in range(1, 7))]

    @cache
    def chances(brom, orc):
        """Return the chances that Brom wins, and that both die.

        THAC0 19 needs 12 for AC 7 and 14 for AC 5, and initiative ties 1 time in 6.
        """
        wins = both = 0
        for left, p in after_blow(brom, 7 / 20):
            for theirs, q in after_blow(orc, 9 / 20):
                if left <= 0 and theirs <= 0:
                    wins, both = wins + p * q * 5 / 12, both + p * q / 6
                elif theirs <= 0:
                    wins += p * q
                elif left > 0 and (left, theirs) != (brom, orc):
                    later = chances(left, theirs)
                    wins, both = wins + p * q * later[0], both + p * q * later[1]
        something = 1 - 13 / 20 * 11 / 20
        return wins / something, both / something

    runs = sized(600, 3000)
    played = trial(DUEL, rules=("bx",), runs=runs)
    for seen, exact in zip((played.wins["party"], played.endings["all_fell"]), chances(8, 6), strict=True):
        assert abs(seen - runs * exact) < 3 * (runs * exact * (1 - exact)) ** 0.5
    assert played.deaths["foes"][1] == played.wins["party"] + played.endings["all_fell"]


def test_a_pole_weapon_strikes_first_and_its_victim_not_at_all():
    given = "add A --side party --hp 1 --thac0 1 --wield halberd\nadd B --hp 1 --thac0 1 --wield sword"
    assert trial(given, rules=("odd", "pole_initiative=on")).wins == {"party": 100}
    assert trial(given, rules=("odd",)).endings["all_fell"] > 0


def test_the_disarmed_pick_up_their_weapon_or_draw_another():
    given = "add A --side party --hp 900 --thac0 1 --wield sword\nadd B --hp 20 --wield sword"
    rules = ("odd", "disarm=on", "disarm_target=1", "hp_step=100")
    stooping = trial(given, "party=disarm", rules=rules, runs=10)
    assert stooping.successes["disarm"] == stooping.attempts["disarm"] > 30
    assert stooping.wins == {"party": 10}
    drawing = trial(f"{given} --carry mace --carry club", "party=disarm", rules=rules, runs=10)
    assert drawing.attacks - drawing.attempts["disarm"] > stooping.attacks - stooping.attempts["disarm"]


def test_foes_with_a_morale_score_run():
    given = 'add A --side party --hp 900 --wield sword\nadd rat --no-book --count 6 "AC 9, HD 1 (1 hp){}"'
    assert trial(given.format(", ML 2"), runs=20).deaths["foes"] == {1: 20}
    assert trial(given.format(""), runs=20).deaths["foes"] == {6: 20}


def test_olde_spends_its_points_on_several_attacks_a_turn():
    fighter = "--brawn 10 --finesse 16 --nerve 10 --hp 40 --wield club"
    played = trial(f"add A --side party {fighter}\nadd B {fighter}", rules=("olde",), runs=30)
    assert played.wins["party"] + played.wins["foes"] == 30
    assert played.attacks > 2 * sum(rounds * fights for rounds, fights in played.rounds.items())


@pytest.mark.parametrize(
    ("options", "ending", "why"),
    [("--trait magic-only", "harmless", "nobody can hurt anybody"), ("--hp 900", "round_limit", "200 rounds")],
)
def test_a_fight_that_cannot_end_stops_and_says_so(tmp_path, options, ending, why):
    gm = campaign(tmp_path, f"add A --side party {options}\nadd B {options}")
    found = gm.json("simulate --seed 1 --runs 100000 --tactic party=damage")
    assert found["results"][0]["runs"] == found["results"][0]["undecided"][ending] == PATIENCE
    assert why in found["warnings"][0]


def test_simulate_is_repeatable_records_nothing_and_compares_proposed_rules(tmp_path):
    gm = campaign(tmp_path, f"{DUEL}\nset brom dice=table")
    before, line = gm.path.read_bytes(), f"simulate --runs {sized(10, 30)} --set disarm=off --seed"
    results = gm.json(f"{line} 1")["results"]
    assert results == gm.json(f"{line} 1")["results"] != gm.json(f"{line} 2")["results"]
    tried = {(each["tactics"]["party"], each["rules"]): each["disarm"]["attempts"] for each in results}
    assert len(tried) == 6
    assert [key for key, attempts in tried.items() if attempts] == [("disarm", "today")]
    assert "The disarm rule is off" in gm(f"{line} 1")
    first = next(csv.DictReader(gm(f"{line} 1 --format csv").splitlines()))
    assert float(first["value"]) == pytest.approx(results[0]["sides"]["party"]["wins"]["chance"], abs=1e-4)
    assert gm.path.read_bytes() == before


def test_a_past_fight_is_played_from_its_start_with_its_latecomers(tmp_path):
    wolf, line = 'add wolf "AC 7, HD 2 (9 hp), Att 1 × bite (1d6)"', "simulate --seed 1 --runs 30"
    gm = campaign(tmp_path, f"{DUEL}\nround\nhurt brom 5\n{wolf}\nhurt foes 20\nfight end")
    (tmp_path / "fresh").mkdir()
    fresh = campaign(tmp_path / "fresh", f"{DUEL}\n{wolf}")
    assert gm.json(f"{line} --fight 1")["results"] == fresh.json(line)["results"]
    assert "no fight 2" in gm.refused("simulate --fight 2")
    assert "only party" in gm.refused("simulate")


def test_bad_requests_are_refused(tmp_path):
    gm = campaign(tmp_path, DUEL)
    for options, cause in {
        "--tactic elves=disarm": 'no side "elves"',
        "--tactic party=flee": 'no tactic "flee"',
        "--tactic party": "party=disarm",
        "--tactic party=disarm --tactic party=break": "Two tactics",
        "--runs 0": "range",
        "--runs 100001": "range",
        "--fight 1": "no fight yet",
    }.items():
        assert cause in gm.refused(f"simulate {options}")
    gm("rules set break=off")
    assert "--set break=on" in gm.refused("simulate --tactic party=break")
    gm("attack brom orc 19 --choose")
    assert "waiting for a choice" in gm.refused("simulate")


def test_more_successes_than_attack_rolls_give_no_one_in():
    found = trial(DUEL, runs=1)
    found.attacks, found.successes["knockout"] = 2, 9
    assert found.one_in("knockout") is None
