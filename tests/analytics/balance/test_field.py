"""Tests `balance`. The whole field takes a minute, so its commands are tried on a small one."""

import csv
import io
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from analytics.balance import cores
from analytics.balance.field import shop, situations, solving
from analytics.balance.field.findings import MARGIN, findings
from analytics.balance.field.situations import Buyer, Situation
from analytics.balance.field.solving import DuelResult, FieldDuel, ManeuverUse, outcome_of
from ledger.app.result import Result
from ledger.app.screen import tools
from ledger.core.presets import preset
from ledger.readers.settings.rule_changes import from_pairs
from tests.support.gm import ROOT
from tests.support.sizes import only_in_proofs

HOUSE = preset("house")
FIELD = {each.name: each for each in situations.standard()}
SMALL = [
    Situation("rat", Buyer(1, 2), '"AC 9, HD 1 (2 hp), Att 1 × bite (1d3)"', "a rat"),
    Situation("orc", Buyer(1, 2), "--hd 1 --hp 2 --ac 5 --wield spear", "an orc"),
]


@pytest.fixture
def small(gm, monkeypatch):
    whole, kept = shop.on_sale, ("dagger", "silver dagger", "battle axe", "spear", "<b>=x")
    monkeypatch.setattr(situations, "standard", lambda: SMALL)
    monkeypatch.setattr(
        shop, "on_sale", lambda rules: {name: row for name, row in whole(rules).items() if name in kept}
    )
    gm("init")
    return gm


def solved(situation, weapon, *changes):
    return outcome_of(FieldDuel(situations.as_played(from_pairs(HOUSE, changes)), situation, weapon))


def judged(prices, *rows):
    """Judge weapons by their prices and by rows, each of which has every weapon's score in one situation."""
    weapons = {name: replace(HOUSE.weapons[name], cost_gp=price) for name, price in prices.items()}
    outcomes = [{name: DuelResult(score, {}) for name, score in zip(prices, row, strict=True)} for row in rows]
    return findings({str(at): row for at, row in enumerate(outcomes)}, weapons)


def test_the_best_buy_is_the_cheapest_within_a_point_of_the_best_that_has_a_price():
    found = judged(
        {"club": 3, "spear": 3, "sword": 9, "black-bill": 0}, (0.49, 0.495, 0.5, 0.9), (0.489, 0.4, 0.5, 0.9)
    )
    bought = {each.weapon: each.best_buy for each in found.weapons}
    assert bought == {"club": ["0"], "spear": ["0"], "sword": ["1"], "black-bill": []}
    assert found.conditions == {"families": True, "attractive": None, "restrained": None}


def test_a_weapon_is_matched_only_by_a_cheaper_one_that_equals_it_everywhere():
    found = judged({"club": 3, "spear": 3, "mace": 5, "sword": 9}, (0.5, 0.5, 0.505, 0.5), (0.4, 0.3, 0.4, 0.42))
    matched = {each.weapon: each.matched_by for each in found.weapons}
    assert matched == {"club": [], "spear": [], "mace": ["club"], "sword": []}


def test_a_family_that_is_bought_everywhere_fails_even_if_the_others_are_bought_somewhere():
    assert judged({"club": 3, "spear": 3}, (0.5, 0.5), (0.5, 0.4)).conditions["families"] is False


@pytest.mark.parametrize(
    ("first", "attractive", "restrained"),
    [
        (ManeuverUse(0.02, 0.011, 0.5), True, True),
        (ManeuverUse(0.019, 0.3, 0.5), False, True),
        (ManeuverUse(0.1, 0.01, 1), True, False),
    ],
)
def test_one_match_up_in_five_is_enough_to_attract_and_to_take_over(first, attractive, restrained):
    uses = [{"disarm": first}, *[{"disarm": ManeuverUse(0, 0.3, 0)}] * 4, {}]
    outcomes = {str(at): {"club": DuelResult(0.5, each)} for at, each in enumerate(uses)}
    met = findings(outcomes, {"club": HOUSE.weapons["club"]}).conditions
    assert (met["attractive"], met["restrained"]) == (attractive, restrained)


def test_match_ups_in_which_a_manoeuvre_is_useless_do_not_count_as_restraint():
    uses = [ManeuverUse(0.1, 0, 1), ManeuverUse(0.1, 0.05, 0.5), *[ManeuverUse(0, 0.3, 0)] * 7, ManeuverUse(0, 0, 0)]
    outcomes = {str(at): {"club": DuelResult(0.5, {"disarm": each})} for at, each in enumerate(uses)}
    found = findings(outcomes, {"club": HOUSE.weapons["club"]})
    assert [(each.allowed, each.pays, each.always) for each in found.maneuvers] == [(10, 2, 1)]
    assert found.conditions["restrained"] is False


def test_every_situation_of_the_field_can_be_set_up_and_a_two_hander_costs_the_shield():
    for situation in FIELD.values():
        for weapon, shield in (("mace", True), ("pike", False)):
            buyer, foe = situations.duel(HOUSE, situation, weapon).on_stage.values()
            assert (buyer.hp, bool(buyer.hands.offhand)) == (situation.buyer.hp, shield)
            assert buyer.side != foe.side and f"{foe.hp} hp" in situation.about


@only_in_proofs
@pytest.mark.parametrize("changes", [(), ("damage=variable",)])
def test_weapons_that_are_solved_once_do_play_alike(changes):
    rules = from_pairs(HOUSE, changes)
    shared = [(matchup, names) for _, matchup, names in solving._alike(0, rules, SMALL) if len(names) > 1]
    assert len(shared) > 4
    for matchup, (_, *others) in shared:
        score = outcome_of(matchup).score
        assert [outcome_of(matchup._replace(weapon=name)).score for name in others] == pytest.approx(
            [score] * len(others)
        )


def test_leaving_random_breakage_out_moves_a_chance_by_much_less_than_the_margin():
    with_it = outcome_of(FieldDuel(HOUSE, FIELD["wolf"], "pike")).score
    assert 0 < solved(FIELD["wolf"], "pike").score - with_it < 0.005


@only_in_proofs
def test_the_key_match_ups_support_the_answers_in_the_docs():
    def outcome(name, situation, weapon):
        return outcome_of(FieldDuel(situations.as_played(preset(name)), FIELD[situation], weapon))

    spear = outcome("tuned", "orc", "spear").score
    assert (
        outcome("tuned", "orc", "hand axe").score + MARGIN < spear < outcome("house", "orc", "hand axe").score - MARGIN
    )
    gains = [outcome(name, "pikeman", "dagger").uses["disarm"].gain for name in ("house", "tuned")]
    assert gains == pytest.approx([0, 0.135], abs=0.0005)
    breaking = outcome("odd-renaissance", "pikeman", "two-handed sword").uses["break"]
    assert breaking.gain == pytest.approx(0.009, abs=0.0005)


def test_the_docs_state_the_field():
    page = (ROOT / "docs" / "balance.md").read_text(encoding="utf-8")
    assert [name for name, each in FIELD.items() if f"| {name} | {each.about} | {each.buyer} |" not in page] == []


def test_a_match_up_has_the_chance_that_duel_gives(small):
    rows = small.json("balance")["results"][0]["matchups"]
    (row,) = [each for each in rows if (each["situation"], each["weapon"]) == ("orc", "dagger")]
    small("add Ann --class fighter --level 1 --hp 2 --wield dagger --offhand shield")
    small(f"add orc {SMALL[1].foe}")
    duel = small.json("duel Ann orc --set breakage=off")
    assert row["score"] == pytest.approx(duel["wins"]["Ann"] + duel["both_fall"] / 2, abs=1e-6)
    assert row["break_gain"] is None and row["disarm_always_loses"] > 0.1


def test_balance_states_the_field_ends_with_the_answers_and_records_nothing(small):
    head, said = small.json("verify")["head"], small("balance")
    assert "a rat" in said and "silver dagger (dagger)" in said and "Disarm: too weak" in said
    assert said.strip().endswith("always trying it is best in under a fifth: met.")
    assert small.json("verify")["head"] == head


def test_a_sweep_gives_each_value_in_every_form(small, monkeypatch):
    # It is long enough for a worker to take a share.
    monkeypatch.setattr(cores, "_cores", lambda: 2)
    line = "balance --set break=off --sweep disarm=on,off"
    data = small.json(f"{line} -o page.html")
    tried = {each["sweep"]: [one["maneuver"] for one in each["maneuvers"]] for each in data["results"]}
    assert tried == {"disarm=on": ["disarm"], "disarm=off": []}
    rows = [*csv.DictReader(io.StringIO(small(f"{line} --format csv")))]
    assert len(rows) == 2 * 2 * 4 and {row["sweep"] for row in rows} == {*tried}
    assert Path("page.html").read_text(encoding="utf-8").count("<figure") == 2
    (chart, _) = tools.shown("balance", Result(data, [])).charts
    assert [(bar.label, bar.text) for bar in chart.bars] == [("disarm, disarm=on", "0 of 4")]


def test_the_page_has_a_heat_map_and_curves_and_a_weapons_name_stays_text(small):
    Path("ours.toml").write_text('extends = "house"\n[weapons."<b>=x"]\nlike = "mace"', encoding="utf-8")
    small("rules load ours.toml")
    small("balance -o page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert len(re.findall(r'style="background', page)) == 2 * 5 and 'class="buy"' in page
    assert page.count("<figure") == 2 and "&lt;b&gt;=x" in page and "<b>=x" not in page


def test_a_change_to_random_breakage_is_said_to_show_nothing(small):
    assert "breakage_scale=900 changes nothing" in small.json("balance --set breakage_scale=900")["warnings"][0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--sweep weight=off", "from 2 to 8 values"),
        ("--sweep weight", "KEY=VALUE"),
        ("--sweep weight=off,sideways", "sideways"),
        ("--sweep breakage_scale=1,2", "would show nothing"),
        ("-o page.csv", "not the name of a page"),
        ("-o nowhere/page.html", "does not exist"),
    ],
)
def test_a_bad_request_is_refused_before_any_work(small, monkeypatch, options, cause):
    monkeypatch.delattr(solving, "solve")
    assert cause in small.refused(f"balance {options}")


def test_dungeons_of_olde_is_refused(gm):
    gm("init --rules olde")
    assert "for the d20 games" in gm.refused("balance")


@pytest.mark.parametrize("pickup", ["distance", "after"])
def test_a_simulated_fighter_copes_with_a_weapon_that_is_slow_to_fetch(duel, pickup):
    line = f"simulate --runs 40 --seed 1 --tactic party=disarm --set pickup={pickup}"
    today, proposed = (each["sides"]["party"]["wins"]["chance"] for each in duel.json(line)["results"])
    assert proposed > today
