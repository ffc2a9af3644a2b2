"""Tests that the search for `tuned` shares a solution only between candidates that play a match-up alike."""

import pytest

from analytics.balance.field import situations
from analytics.balance.field.situations import Buyer, Situation
from ledger.core.presets import preset
from tests.benchmarks import tuning
from tests.support.sizes import only_in_proofs

RAT = Situation("rat", Buyer(1, 2), '"AC 7, HD 1 (2 hp), Att 1 × bite (1d3)"', "a rat")
ORC = Situation("orc", Buyer(1, 2), "--hd 1 --hp 2 --ac 7 --wield spear", "an orc")


@only_in_proofs
@pytest.mark.parametrize(
    ("situation", "weapon", "solved"), [("rat", "lance", 1), ("rat", "hand axe", 2), ("orc", "military axe", 4)]
)
def test_a_match_up_is_solved_again_only_for_a_change_that_bears_on_it(situation, weapon, solved):
    solver = tuning.Solver([RAT, ORC])
    for candidate in ({}, {"axe_ac": 5}, {"break_target": 2}, {"disarm_target": 2}):
        assert solver.outcome(candidate, situation, weapon) == tuning.Solver([RAT, ORC]).outcome(
            candidate, situation, weapon
        )
    assert len(solver.solved) == solved


def test_the_candidates_can_be_read_and_the_released_one_is_tuned():
    assert [bool(tuning.rules_of({"rule": name}).standing) for name in tuning.RULES] == [True] * 3
    assert tuning.rules_of(tuning.released()).settings == preset("tuned").settings


def test_the_second_field_shares_no_foe_with_the_first():
    second = situations.read(tuning.SECOND_FIELD)
    assert len(second) == 8 and not {each.foe for each in second} & {each.foe for each in situations.standard()}
