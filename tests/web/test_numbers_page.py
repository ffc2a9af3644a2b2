"""Tests the Numbers page, and its charts."""

import pytest
from playwright.sync_api import expect

from analytics.statistics.frequencies import GROUPINGS
from ledger.app.screen import tools
from ledger.app.serving.remote import SentLine
from ledger.grammar.parsing import parse_line
from ledger.readers.settings.rule_changes import from_pairs
from tests.support.screen import SIZES, assert_accessible
from tests.support.sizes import sized

HOSTILE = "<b>'Al'</b>"


def shown(served, line):
    result = served.site.manager.remote.do(SentLine(line))
    return result.data, tools.shown(line, result)


def test_the_charts_hold_the_figures_of_the_dice(duel, served):
    for line in ("attack brom orc 17 1", "attack brom orc 3", "attack brom orc 3", "attack orc brom 2"):
        served.do(line)
    (hit,) = [bar for bar in shown(served, "stats")[1].charts[0].bars if bar.label == "hit"]
    assert (hit.value, hit.text) == (0.25, "1 of 4 · 25%") and hit.low < 0.25 < hit.high
    by_side = shown(served, "stats --per side,session")[1].charts[0].bars
    assert {bar.label: round(bar.value, 2) for bar in by_side} == {"party, session 1": 0.33, "foes, session 1": 0}
    luck = shown(served, "luck")[1]
    assert {bar.label: bar.value for bar in luck.charts[1].bars if bar.value} == {"2": 1, "3": 2, "17": 1}
    assert "█" not in str(luck.blocks)
    data, fights = shown(served, "simulate --runs 20 --tactic party=disarm --set weight=heavier")
    assert {bar.label: bar.value for bar in fights.charts[0].bars} == {
        f"party disarm, {trial['rules']}": trial["sides"]["party"]["wins"]["chance"] for trial in data["results"]
    }


def test_calibrating_offers_the_line_that_it_found(example, served):
    data, found = shown(served, "calibrate --one-in 100")
    assert [bar.text for bar in found.charts[0].bars if bar.label == "wanted"] == ["1 in 100"]
    assert [button.line for button in found.buttons] == [data["command"]]


@pytest.mark.parametrize("line", ["stats", "stats --per weapon", "luck", "calibrate --one-in 100"])
def test_with_no_play_there_are_words_and_no_chart(duel, served, line):
    found = shown(served, line)[1]
    assert found.blocks and not found.charts


def test_every_choice_in_a_tools_form_is_one_that_its_command_takes(example, served):
    state = served.site.app.state()
    for command, tool in tools.TOOLS.items():
        fields = tools.form_for(command, state).fields
        assert {*tool.fields} <= {field.name for field in fields}
        start = " ".join([command, *(field.choices[0] for field in fields if not field.prefix)])
        for field in (each for each in fields if each.prefix):
            assert all(parse_line(f'{start} {field.prefix} "{choice}"').name == command for choice in field.choices)
    assert tools.TOOLS["stats"].fields["per"]["choices"] == GROUPINGS
    changes = next(each.choices for each in tools.form_for("simulate", state).fields if each.name == "set")
    assert "weight=heavier" in changes
    assert [pair for pair in changes if from_pairs(state.rules, [pair]) == state.rules] == []


@pytest.mark.parametrize("size", sized(["phone"], SIZES))
def test_a_simulation_can_be_stopped_and_run_again(duel, served, screen, size):
    served.do(f"add {HOSTILE} --hd 1 --hp 4 --side {HOSTILE}")
    page = screen.gm("/numbers?tool=simulate", size)
    page.get_by_label("Runs").fill("100000")
    page.get_by_role("button", name="Simulate").click()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_label("Results")).to_contain_text("Stopped", timeout=30_000)
    page.get_by_label("Runs").fill("10")
    page.get_by_role("button", name="Simulate").click()
    expect(page.locator("figcaption").first).to_have_text("Wins for the party", timeout=30_000)
    expect(page.get_by_role("table")).to_contain_text("party win")
    assert page.locator(".job b").count() == 0
    assert page.evaluate("main.scrollWidth <= main.clientWidth")
    assert_accessible(page)
