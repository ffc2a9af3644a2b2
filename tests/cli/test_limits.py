import pytest

from ledger.model import limits
from tests.support.oversized import LINES, make_huge_file


@pytest.mark.parametrize("limit", LINES)
def test_past_a_limit_comes_a_refusal_that_states_it(duel, tmp_path, limit):
    if "huge" in LINES[limit]:
        make_huge_file(tmp_path)
    assert "the limit is" in duel.refused(LINES[limit])


def test_at_each_limit_all_is_well(duel):
    duel(["note", "x" * limits.NOTE])
    duel(["add", "x" * limits.NAME])
    duel(f"roll {limits.DICE}d{limits.SIDES}")
    duel(f"wait {limits.WAIT} days")
    duel(f"add rat --count {limits.COUNT} --hp 1")
    assert len(duel.json("status")["combatants"]) == limits.COUNT + 3


def test_a_harmless_fire_cannot_burn_through_a_long_wait(duel):
    duel("mark orc smouldering --each-round 0")
    assert "unmark" in duel.refused("wait 100 days")
