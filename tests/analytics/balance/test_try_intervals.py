"""`try` gives both sets of rules the same dice, and its intervals cover the exact answers."""

from collections import Counter

import pytest
from msgspec.structs import replace

from analytics.balance.best_play.appraisal import Appraisal
from analytics.balance.duels.duel import duel_state
from analytics.balance.duels.game import Game
from analytics.balance.duels.tactics import NAMED
from analytics.balance.trying.keyed_dice import KeyedChoices, KeyedFight
from analytics.balance.trying.lineup import Setup
from analytics.balance.trying.proposal import Proposal
from analytics.balance.trying.replaying import replay
from analytics.balance.trying.tallies import COLUMNS, DEATHS, ROUNDS, Tally, total
from ledger.core.rolls import Rolled
from ledger.readers.rules.adding import own_rule
from tests.support.sizes import sized
from tests.support.table import Table

DUEL = """
add Ann --class fighter --level 2 --hp 5 --armor leather --wield sword
add Bob --class thief --level 2 --hp 5 --side foes --armor leather --wield mace
"""
BRAWL = """
add guard --count 3 --side party --class fighter --hp 6 --armor chain --wield sword
add orc --count 4 "AC 6, HD 1 (4 hp), ML 8" --wield spear
"""
TRIALS, RUNS = sized(8, 400), sized(15, 60)


def with_rule(state, line):
    return Proposal(state.rules, own_rule(state, "ours", [line], None, None, ()))


def tallies(setups, proposal, runs, seed, tactic="damage", cores=1):
    *_, last = replay(setups, proposal, runs, seed, tactic, cores)
    return last


@pytest.mark.parametrize(
    "line",
    [
        "when hit, if natural 20; is a fighter: top damage",
        "when attack, if is a fighter: +4 to hit",
        "when hurt, if is a fighter; 1 in 3: no damage",
    ],
)
def test_intervals_cover_the_exact_duel(line):
    state = duel_state(Table("bx", given=DUEL).state, ("Ann", "Bob"))
    proposal, exact, covered = with_rule(state, line), {}, Counter()
    today, proposed = (Game(replace(state, rulebook=each)).solve((NAMED["damage"],) * 2) for each in proposal)
    for measure, was, would_be in [
        (DEATHS, 1 - today.wins[0], 1 - proposed.wins[0]),
        (ROUNDS, today.rounds, proposed.rounds),
    ]:
        exact |= {(measure, key): each for key, each in zip(COLUMNS, (was, would_be, would_be - was), strict=True)}
    for seed in range(TRIALS):
        found = tallies([Setup("duel", state)], proposal, RUNS, seed)
        for key, truth in exact.items():
            _, low, high = total(found, *key)
            covered[key[0].what, key[1]] += low <= truth <= high
    print(line, {key: times / TRIALS for key, times in covered.items()})
    assert min(covered.values()) / TRIALS >= sized(0.6, 0.91)


def test_a_run_of_fights_adds_their_means_and_their_variances():
    first, second = Tally(), Tally()
    for run in range(100):
        first.count(DEATHS, run % 2, 0)
        second.count(DEATHS, 2 * (run % 2), 2)
    mean, low, high = total([first, second], DEATHS, "difference")
    assert mean == 0.5
    assert high - mean == mean - low == pytest.approx(1.96 * ((0.25 + 1) / 99 + (1.96 / 100) ** 2) ** 0.5, rel=1e-3)


@pytest.mark.parametrize("tactic", ["damage", "best"])
def test_a_rule_that_only_rolls_dice_shifts_no_other_die(tactic):
    state = Table("house", given=BRAWL).state
    proposal = with_rule(state, "when attack, if passes save against spells or 1 in 2: +0 to hit")
    for run in range(5):
        rolls = []
        for rules in proposal:
            start = replace(state, rulebook=rules)
            fight = KeyedFight(start, dict.fromkeys(["party", "foes"], tactic), str(run), Appraisal(start)).play()
            rolls.append([each for each in fight.events if isinstance(each, Rolled)])
        assert len(rolls[1]) > len(rolls[0])
        assert [each for each in rolls[1] if each.purpose not in ("save", "check")] == rolls[0]


def test_a_target_is_still_chosen_when_another_has_fallen():
    cast, chosen = [*Table(given=BRAWL).state.on_stage.values()], set()
    for run in range(40):
        choices = KeyedChoices(str(run))
        target = choices.choice(cast)
        chosen.add(target.id)
        for fallen in (one for one in cast if one is not target):
            assert choices.choice([one for one in cast if one is not fallen]) is target
    assert len(chosen) == len(cast)


def test_the_number_of_cores_changes_nothing():
    state = Table("house", given=BRAWL).state
    setups, proposal = [Setup("a", state), Setup("b", state)], with_rule(state, "when hit: +1 damage")
    assert tallies(setups, proposal, sized(11, 201), 1, "best") == tallies(
        setups, proposal, sized(11, 201), 1, "best", 3
    )
