"""Tests that fair dice are seldom accused, and that loaded ones are found."""

from random import Random

import numpy as np
import pytest
from scipy import stats

from analytics.balance.fights.unrecorded import UnrecordedDice
from analytics.statistics.verdicts import Evidence, judge, tail
from ledger.model.rulings import Face
from tests.support.fair_campaigns import false_alarms, played, starting_state, thrown_again, verdicts


class LoadedD6(UnrecordedDice):
    def _face(self, sides):
        return Face(6, 6, "tool") if sides == 6 and self.chance.random() < 0.4 else super()._face(sides)


def verdict(*evidence):
    return judge({"bleed": Evidence(*evidence)})["bleed"]


def test_few_fair_campaigns_have_any_false_alarm():
    record, generator = played(starting_state(), 1500, Random(1)), np.random.default_rng(1)
    found = false_alarms(thrown_again(record, generator) for _ in range(400))
    assert found["verdicts"] > 10 * 400
    # So few campaigns can only show that the count fits 5%. The benchmark has the figure.
    assert 0 < found["either"] <= stats.binom.ppf(0.95, 400, 0.05)


def test_a_loaded_die_is_found_in_play():
    outcomes, dice = verdicts(played(starting_state(), 1500, Random(1), LoadedD6))
    assert (outcomes["bleed"], dice["GM", 6], dice["GM", 20]) == ("more", "uneven", "no sign")


def test_a_lucky_run_of_breakage_gets_no_verdict():
    assert {verdict(n, k, 0.03 * n) for n in range(30, 71) for k in range(12)} == {"too few"}


@pytest.mark.parametrize(("attempts", "chance"), [(10, 0.5), (30, 1 / 6), (167, 0.03), (400, 0.03), (300, 0.9)])
def test_the_exact_chance_of_a_false_alarm_is_within_the_level(attempts, chance):
    alarms = [k for k in range(attempts + 1) if verdict(attempts, k, attempts * chance) in ("more", "less")]
    assert 0 < stats.binom.pmf(alarms, attempts, chance).sum() <= 0.025


def test_the_tails_agree_with_scipy():
    assert tail(200, 50, 1 / 6) == pytest.approx(stats.binom.sf(49, 200, 1 / 6))
    assert tail(200, 20, 1 / 6) == pytest.approx(stats.binom.cdf(20, 200, 1 / 6))
    assert (verdict(9, 9, 9), verdict(9, 3, 9)) == ("no sign", "less")


def test_the_level_is_shared_by_the_whole_page():
    slight, even = Evidence(100, 62, 50), Evidence(100, 50, 50)
    assert judge({"disarm": slight, "bleed": Evidence(3, 0, 0.5)})["disarm"] == "more"
    assert judge({"disarm": slight, "bleed": even})["disarm"] == "no sign"


def test_unknowns_withhold_a_verdict_only_if_they_could_change_it():
    assert [verdict(60, 30, 10, unknown) for unknown in (0, 2, 120)] == ["more", "more", "unknown"]
    assert [verdict(60, 10, 10, unknown) for unknown in (0, 2, 20)] == ["no sign", "no sign", "unknown"]
