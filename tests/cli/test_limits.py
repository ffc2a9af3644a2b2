import re

import pytest

from ledger.model import limits
from tests.support.forgery import rewrite
from tests.support.oversized import LINES, RANGES, make_huge_file


@pytest.mark.parametrize("limit", LINES)
def test_past_a_limit_comes_a_refusal_that_states_it(duel, tmp_path, limit):
    if {"huge", "load"} & {*LINES[limit]}:
        make_huge_file(tmp_path)
    assert "the limit is" in duel.refused(LINES[limit])


@pytest.mark.parametrize("limit", RANGES)
def test_a_number_out_of_range_is_refused_with_the_range(duel, limit):
    assert re.search(rf"(to |<=){limit}\b", duel.refused(RANGES[limit]).replace(",", ""))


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


BONFIRE = "add rat --count 100 --hp 900\nmark rat* burning --each-round 1"


def test_a_wait_deals_damage_only_so_many_times(duel):
    duel.play(BONFIRE)
    assert "the limit is 5,000" in duel.refused("wait 51 rounds")
    duel("wait 50 rounds")
    assert duel.status("rat100")["hp"] == 850


def test_a_long_wait_is_allowed_if_the_fire_soon_ends(duel):
    duel.play(f"{BONFIRE}\nset rat* hp=3\nwait 1000 rounds")
    assert duel.status("rat100")["state"] == "dead"


def test_an_amendment_cannot_light_a_fire_under_a_long_wait(duel):
    duel.play("add rat --count 100 --hp 900\nwait 1000 rounds")
    assert "the limit is 5,000" in duel.refused("amend 5 --yes --before -- mark rat* burning --each-round 1")


def test_a_wait_that_was_stored_with_its_limit_still_opens_and_audits_clean(duel):
    def as_released(record):
        if record["event"].get("command", {}).get("type") == "wait":
            record["event"]["command"]["most_harms"] = 5000

    duel.play(f"{BONFIRE}\nwait 2 rounds")
    rewrite(duel.path, as_released)
    assert duel.json("audit")["differences"] == []
