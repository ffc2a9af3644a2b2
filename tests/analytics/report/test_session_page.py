"""Tests a session's page in a real browser, and its Markdown form."""

import html
import re
from itertools import pairwise
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.support.screen import LAPTOP, PHONE, assert_accessible, assert_fits
from tests.support.secrets import SECRETS

NAMES = ["<b>Imp</b>", "a|b", "=1+1", "*x*_y_[z](u)", "$\\frac$", "</details><script>x", "_雪", '"><i>']
EXCHANGE = """
round 6 1
attack brom orc 2
attack orc brom 19 5
round 6 1
attack brom orc 4
attack orc brom 18 4
round 1 6
attack orc brom 2
round 1 6
attack orc brom 13
attack brom orc 18 =8
fight end
"""


def written(gm, options="", file="r.html"):
    gm(f"report {options} -o {file}")
    return Path(file).read_text(encoding="utf-8")


@pytest.fixture
def opened(browser):
    def open_(gm, options="", **looks):
        written(gm, options)
        page, requests = browser.new_page(viewport=PHONE, offline=True, **looks), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(Path("r.html").absolute().as_uri())
        assert [url for url in requests if not url.startswith("data:")] == [page.url]
        return page

    return open_


def unfolded(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    return page


def rows(page, chart):
    return [" ".join(text.split()) for text in page.locator(f"{chart} tbody tr").all_inner_texts()]


def test_the_page_fits_and_is_accessible_on_a_dark_phone_and_on_a_desktop(example, opened):
    page = opened(example, "--session 3", color_scheme="dark")
    assert_fits(page)
    assert_accessible(page)
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(LAPTOP)
    assert_accessible(unfolded(page))


def test_the_story_comes_first_and_print_is_white_with_only_the_expanded_blows(example, opened):
    page = opened(example, "--session 2", color_scheme="dark")
    blow, heading = page.get_by_text("#45 Odo hits gnoll1"), page.get_by_role("heading", name="Blow by blow")
    assert page.locator(".lead").bounding_box()["y"] < PHONE["height"] / 2
    assert heading.is_visible() and not blow.is_visible()
    page.emulate_media(media="print")
    looks = page.evaluate("[getComputedStyle(main).backgroundColor, getComputedStyle(main).colorScheme]")
    assert looks == ["rgb(255, 255, 255)", "light"] and not heading.is_visible()
    unfolded(page)
    assert blow.is_visible()


def test_a_timeline_marks_each_moment_on_whom_it_befell_and_leaves_flat_lanes_out(example, opened):
    fight = opened(example, "--session 3").locator(".timeline").first
    assert fight.locator(".name").all_inner_texts() == ["Hild", "Marn", "Foes"]
    assert "Untouched: Brom, Odo and Sly." in fight.inner_text()
    told = fight.locator(".moments li")
    assert "Marn" in told.nth(int(fight.locator(".lane").nth(1).inner_text()) - 1).inner_text()
    assert "ogre" in told.filter(has_text="The turning point").inner_text()


def test_the_charts_have_the_figures_and_only_the_gm_gets_the_odds(duel, opened):
    duel.play(EXCHANGE)
    page = opened(duel)
    assert rows(page, "#harm") == ["Brom 8 9"]
    assert rows(page, "#luck") == ["Foes 13.0 in 4 rolls", "Brom 8.0 in 3 rolls"]
    assert "Brom: from 18 to 9. Foes: from 1 to 0." in page.locator(".lanes").get_attribute("aria-label")
    page = opened(duel, "--gm")
    assert rows(page, "#luck") == ["Foes 2 of 4 1.4 expected", "Brom 1 of 3 1.2 expected"]
    assert "Foes: from 8 to 0." in page.locator(".lanes").get_attribute("aria-label")
    tables = written(duel, file="r.md").splitlines()
    assert {"| Brom | 18 | 9 | 9 |", "| Brom | 8 | 9 |", "| Brom | 3 | 8 | 10.5 |"} <= set(tables)


def test_one_who_announced_a_miss_gets_no_mean_d20(duel):
    duel("add Cara --class fighter --hp 5 --wield mace")
    duel.play("attack cara orc 3 --force\n" * 3 + "attack cara orc miss --force" + EXCHANGE)
    page = written(duel, file="r.md")
    assert "| Brom | 3 | 8 | 10.5 |" in page and page.count("| 10.5 |") == 2
    assert "announced without the face is left out" in page


@pytest.mark.parametrize("script", ["status", "session start", "fight start\nround 1 2\nattack brom orc 2"])
def test_a_chart_that_would_say_nothing_is_left_out(duel, script):
    duel.play(script)
    assert not re.search("<table|<svg|None", written(duel))
    assert not re.search(r"\||None", written(duel, file="r.md"))


def test_both_forms_tell_all_that_the_recap_does(example):
    example('amend 109 --void --drop 110 --reason "counted twice" --yes')
    forms = written(example), MarkdownIt().render(written(example, file="r.md"))
    _, *recap, _ = filter(None, example("report --full").splitlines())
    told = [line.removeprefix("- ").rpartition(": ")[2].removesuffix(":") for line in recap]
    parts = [part.lower() for line in told for part in line.split(", ")]
    assert any("counted twice" in part for part in parts)
    for form in forms:
        assert [part for part in parts if part not in html.unescape(form).lower()] == []


@pytest.mark.parametrize("file", ["r.html", "r.md"])
def test_without_gm_no_secret_is_anywhere_in_the_file(duel, file):
    def text(options):
        places = r'<style>.*</style>|(style|points|d)="[^"]*"|\d+(-[0-9a-f]{5}){4}'
        return html.unescape(re.sub(places, "", written(duel, options, file), flags=re.DOTALL))

    duel.play(SECRETS + "tally brom gp 4321 --secret\nhurt brom 1 --secret --label plugh")
    duel('amend 10 -d damage=2 --reason "Zzyzx was weaker" --yes')
    secrets = ["Zzyzx", "xyzzy", "plugh", "Plover", "halberd", "77", "88", "66", "AC -8", "4,321", ", needs", "GM only"]
    gms, players = text("--gm"), text("")
    assert [secret for secret in secrets if secret not in gms] == []
    assert [secret for secret in secrets if secret in players] == [] and "troll" in players


@pytest.fixture
def awkward(duel):
    duel(["session", "start", NAMES[0]])
    duel(["fight", "start", NAMES[5]])
    for name in NAMES:
        duel(["add", name, "--class", "elf", "--hp", "1", "--played-by", name])
        duel(["attack", "orc", name, "19", "1"])
    duel(["tell", "x" * 300])
    return duel


def test_names_stay_text_in_markdown(awkward):
    page = MarkdownIt().enable("table").render(written(awkward, file="r.md"))
    assert all(f"<td>{html.escape(name)}</td>" in page for name in NAMES)
    assert not re.search("<(b|i|em|a|script)[ >]", page)


def test_names_stay_text_in_a_browser(awkward, opened):
    page = unfolded(opened(awkward, "--gm"))
    assert_fits(page)
    assert page.locator("b:not(.notable), i, script").count() == 0
    assert page.locator(".lanes .name").all_inner_texts() == NAMES and page.title().startswith(NAMES[0])


def test_timeline_markers_do_not_overlap(duel, opened):
    duel.play("add imp --count 12 --hd 1 --hp 1\nfight start\n" + "round 6 1\n" * 20)
    duel.play("\n".join(f"hurt imp{number} 1" for number in range(1, 13)))
    pins = [pin.bounding_box() for pin in opened(duel).locator(".lane .pin").all()]
    assert len(pins) == 10 and all(one["x"] + one["width"] <= other["x"] for one, other in pairwise(pins))


def test_a_fight_that_is_not_over_has_no_turning_point(duel):
    duel.play("round 1 6\nattack orc brom 19 5")
    page = written(duel)
    assert 'class="timeline"' in page and "The turning point" not in page


def test_an_allys_rolls_are_not_counted_among_the_foes(duel):
    duel("add Guard --hp 9 --side allies --wield spear")
    duel.play("round\nattack guard orc 2\nattack brom orc 3\nattack orc brom 4\n" * 3)
    assert "| Foes | 3 | 4 | 10.5 |" in written(duel, file="r.md").splitlines()
