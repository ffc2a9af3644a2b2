"""Tests that statistics leave out rules that were off, rolls with no face, and what players may not know."""

import csv
import io
from pathlib import Path

import pytest
from scipy import stats

from ledger.app.screen import tool_charts
from ledger.model.rulings import OUTCOMES

pytestmark = pytest.mark.usefixtures("shared_warehouse")

CAST = "add Ann --class fighter --level 1 --hp 12 --wield sword\nadd orc --hp 900 --ac 6\n"
MISS, SIX = "attack ann orc 2\n", "attack ann orc 18 6\nbandage orc\n"


@pytest.mark.parametrize("secretly", ["", "--secret"])
def test_one_in_counts_only_the_rolls_made_while_the_rule_was_on(gm, secretly):
    switch = f"session end\nrules set bleeding=tick {secretly}\n"
    gm.play(
        f"init --set bleeding=off\n{CAST}{MISS * 40}{switch}{SIX}{(MISS * 3 + 'session end' + chr(10)) * 3}{MISS * 2}"
    )
    bleed = gm.json("stats")["bleed"]
    low, high = stats.binomtest(1, 12).proportion_ci(method="wilson")
    assert (bleed["rolls"], bleed["one_in"], bleed["once_in_sessions"]) == (12, 12, 4)
    assert (bleed["one_in_low"], bleed["one_in_high"]) == pytest.approx((1 / high, 1 / low))
    assert bleed["expected_one_in"] == pytest.approx(72)
    seen = gm.json("stats --players")["bleed"]
    assert (seen["successes"], seen["rolls"], seen["one_in"]) == ((1, 0, None) if secretly else (1, 12, 12))
    assert len(gm.json("stats --players --per rules")["groups"]) == (1 if secretly else 2)
    assert [part["bleed"]["rolls"] for part in gm.json("stats --per rules")["groups"]] == [0, 12]
    gm("report --all --gm -o all.md")
    gm("report --all --gm -o all.html")
    for page in (gm("stats"), *(Path(name).read_text(encoding="utf-8") for name in ("all.md", "all.html"))):
        assert "12 (2.8–67)" in page and "1 in 72" in page and "about once in 4 sessions" in page


def test_a_table_that_types_only_its_sixes_gets_no_verdict(gm):
    gm.play(f"init\n{CAST}" + (SIX + "attack ann orc 18 =4\n" * 5) * 8)
    data = gm.json("stats")
    bleed = data["bleed"]
    assert (bleed["successes"], bleed["unknown"], bleed["verdict"]) == (8, 40, "unknown")
    assert bleed["low"] < bleed["rate_least"] == pytest.approx(1 / 6)
    assert "16.7% to 100%" in gm("stats") and "(40) are unknown, and could change the answer" in gm("stats")
    assert [bar.text for bar in next(tool_charts.stats(data)).bars if bar.label == "Bleeding wounds"] == [
        "8 of 8 · 40 unknown"
    ]
    rows = {row["outcome"]: row for row in csv.DictReader(io.StringIO(gm("stats --format csv")))}
    assert (rows["bleed"]["unknown"], rows["bleed"]["verdict"], [*rows["bleed"]][9]) == ("40", "unknown", "total")
    (d6,) = [die for die in gm.json("luck")["tests"] if die["sides"] == 6]
    assert (d6["n"], d6["unknown"], d6["verdict"]) == (8, 40, "unknown")
    (sword,) = [part for part in gm.json("stats --per weapon")["groups"] if part["attacks"]]
    assert (sword["bleed"]["attempts"], sword["bleed"]["unknown"]) == (8, 40)


def test_players_get_no_figure_that_differs_from_the_gms(example):
    def figures(audience):
        data = example.json(f"stats {audience}")
        return {(kind, key): value for kind in ("hit", *OUTCOMES) for key, value in data[kind].items()}

    for_gm, for_players = figures(""), figures("--players")
    given = {key: value for key, value in for_players.items() if value is not None}
    assert given.items() <= for_gm.items()
    assert given["bleed", "successes"] and given["bleed", "rolls"] and ("bleed", "attempts") not in given
    chronicle = example("report --all").partition("Knockouts: ")[2]
    assert chronicle.partition("attack rolls")[0].count("attempt") == 0 < chronicle.count("attack rolls")


def test_rules_that_the_game_lacks_are_left_out(gm):
    sheet = "--brawn 8 --finesse 6 --hp 30 --wield club"
    gm.play(f"init --rules olde\nadd Ann --side party {sheet}\nadd orc {sheet}\nattack ann orc")
    told = f"{gm('stats')} {gm('stats --players')} {gm('report --all')}".lower()
    assert [word for word in ("disarm", "knockout", "bleed", "breakage", "openings") if word in told] == []


def test_a_table_that_announces_its_misses_is_not_told_that_its_d20_is_uneven(gm):
    hits = "".join(f"attack ann orc {face} 1\n" for face in range(16, 21))
    gm.play(f"init\n{CAST}" + hits * 20)
    assert "The d20 of Ann (table) is uneven" in gm("luck")
    gm.play("attack ann orc miss\n" * 300)
    assert "no verdict on the d20 of Ann" in gm("luck") and "The d20 of Ann" not in gm("luck")
    assert gm.json("luck")["unknown"] == gm.json("stats")["breakage"]["unknown"] == 300


def test_players_get_the_counts_and_not_the_odds(gm):
    gm.play(f"init\n{CAST}{SIX}{MISS}attack ann orc 18 2")
    data, luck = gm.json("stats --players"), gm.json("luck --players")
    assert (data["hit"]["attempts"], data["hit"]["expected"], data["bleed"]["verdict"]) == (3, None, None)
    assert luck["hits"] == [
        {"roller": "Ann", "attacks": 3, "hits": 2, "expected": None, "so_few": None, "so_many": None}
    ]
    assert "expected" not in gm("stats --players") + gm("luck --players")
    assert next(tool_charts.luck(luck)).bars[0].text == "2 of 3"
