"""Tests the Numbers page, and its charts."""

import re

import pytest
from playwright.sync_api import expect

from ledger.app.result import Result
from ledger.app.screen import tool_answers, tools
from ledger.app.serving.remote import SentLine
from ledger.grammar.parsing import parse_line
from ledger.readers.settings.rule_changes import from_pairs
from ledger.text.lines import Line
from ledger.text.tables import Table
from tests.support.screen import SIZES, assert_accessible
from tests.support.sizes import only_in_proofs, sized

HOSTILE = "<b>'Al'</b>"


def shown(served, line):
    result = served.site.manager.remote.do(SentLine(line))
    return result.data, tools.shown(line, result)


def test_the_charts_hold_the_figures_of_the_dice(duel, served):
    for line in ("attack brom orc 17 1", "attack brom orc 3", "attack brom orc 3", "attack orc brom 2"):
        served.do(line)
    (hit,) = [bar for bar in shown(served, "stats")[1].charts[0].bars if bar.label == "Hit"]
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


def test_the_answer_says_how_often_weapons_flew_broke_and_knocked_out(example, served):
    assert served.do("rules add fumble-table").is_success
    answer = shown(served, "stats")[1].answer
    assert answer.headline == (
        "In 38 attack rolls over 3 sessions, weapons flew twice, broke twice and knocked someone out twice. "
        "The house rule “fumble-table” never fired."
    )
    assert [bar.value for bar in answer.chart.bars] == [2, 1, 1, 2, 3, 0]
    assert shown(served, "stats --players")[1].answer.headline == answer.headline


def test_balance_opens_on_its_conclusions_and_says_what_breaking_is():
    method, table, conclusion = Line("How"), Table(["weapon"], [["mace"]]), Line("Yes")
    warning = Line("But", "notable")
    answer, detail = tool_answers.answer_and_detail(
        parse_line("balance").request, Result({}, [method, warning, table, conclusion])
    )
    assert (answer.lines, detail) == ([conclusion, warning], [method, table])
    assert "“Break” is" in answer.key and "“Breakage” is" in answer.key


def test_how_often_opens_on_the_answer_and_follows_the_log(duel, served, screen):
    served.do("attack brom orc 2")
    page = screen.gm("/numbers", "phone")
    expect(page.locator(".headline")).to_contain_text("In 1 attack roll over 1 session", timeout=60_000)
    served.do("attack brom orc 2")
    expect(page.locator(".headline")).to_contain_text("In 2 attack rolls", timeout=60_000)
    expect(page.locator(".answer figcaption")).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_role("link", name="Calibrate breakage").click()
    page.get_by_role("button", name="Find the scale").click()
    expect(page.locator(".refusal")).to_contain_text("Give “One in” 500", timeout=60_000)


def test_monsters_are_counted_as_the_form_says_with_no_flag(duel, served):
    said, typed = (
        shown(served, f'simulate --meet "{meet}" --runs 5')[0] for meet in ("2d4 kobolds", "kobold --count 2d4")
    )
    assert said["results"] == typed["results"]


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
        form = tools.form_for(command, state)
        fields = form.fields
        assert not re.search(r"--|_|[A-Z]{3}", " ".join([form.about, *(field.help for field in fields)]))
        assert {*tool.fields} <= {field.name for field in fields}
        start = " ".join([command, *(field.choices[0] for field in fields if not field.prefix)])
        for field in (each for each in fields if each.prefix):
            assert all(parse_line(f'{start} {field.prefix} "{choice}"').name == command for choice in field.choices)
    changes = next(each.choices for each in tools.form_for("simulate", state).fields if each.name == "set")
    assert "weight=heavier" in changes
    assert [pair for pair in changes if from_pairs(state.rules, [pair]) == state.rules] == []


@only_in_proofs
@pytest.mark.parametrize("size", sized(["phone"], SIZES))
def test_a_simulation_outlives_its_page_and_can_be_stopped_and_run_again(duel, served, screen, size):
    served.do(f"add {HOSTILE} --hd 1 --hp 4 --side {HOSTILE}")
    page = screen.gm("/numbers?tool=simulate", size)
    page.get_by_label("Runs").fill("100000")
    page.get_by_role("button", name="Simulate").click()
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    job = page.locator(".job").get_attribute("id")
    page.goto("/party")
    served.do("tell later")
    page.goto("/numbers?tool=simulate")
    expect(page.locator(f"#{job}")).to_contain_text("Play has moved on")
    expect(page.get_by_label("Runs")).to_have_value("100000")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_label("Results")).to_contain_text("Stopped", timeout=30_000)
    page.get_by_label("Runs").fill("10")
    page.get_by_role("button", name="Simulate").click()
    expect(page.locator("figcaption").first).to_have_text("Wins for the party", timeout=30_000)
    expect(page.get_by_role("table")).to_contain_text("party win")
    expect(page.locator(".moved-on")).to_be_hidden()
    served.do("tell and later")
    page.get_by_role("button", name="Run it again").click()
    expect(page.locator(".result")).to_contain_text(f"As of #{served.site.app.head().action}.", timeout=30_000)
    assert page.locator(".job b").count() == 0
    assert page.evaluate("main.scrollWidth <= main.clientWidth")
    assert_accessible(page)
