"""Tests the page that `explain -o` writes."""

import re
from pathlib import Path

import pytest

import affray
from tests.support.screen import PHONE, assert_accessible


@pytest.fixture
def disputed(duel):
    duel.play("""
        set orc name=<b>Orc</b>
        attack brom <b> 17 4
        hurt brom 6 --save breath -d save=3
    """)
    duel('amend 5 -d damage=2 --yes --reason "it was a <i>two</i>"')
    duel("note --secret the orc is a prince")
    return duel


def page_of(gm, line):
    gm(f"explain {line} -o ruling.html")
    return Path("ruling.html").read_text(encoding="utf-8")


def test_the_ruling_page_has_the_dice_the_amendment_and_a_valid_receipt(disputed, browser):
    page = browser.new_page(viewport=PHONE)
    page.set_content(page_of(disputed, 5))
    text = page.inner_text("main")
    assert all(each in text for each in ("Brom hits <b>Orc</b>", "17, rolled at the table", "it was a <i>two</i>"))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)
    (receipt,) = re.findall(r"\d+(?:-[0-9a-f]{5}){4}", text)
    assert disputed.json(f"verify --receipt {receipt}")["receipt_holds"]


def test_the_chance_and_the_author_are_there_where_players_may_know_them(disputed):
    assert "The chance was" not in page_of(disputed, 5) and "hp 8/8" not in page_of(disputed, 5)
    assert "A d20 must reach THAC0" in page_of(disputed, 5)
    assert "The chance was 40%" in page_of(disputed, "5 --gm") and "GM only" in page_of(disputed, "5 --gm")
    assert "The chance was" in page_of(disputed, 6) and "(B/X)" in page_of(disputed, 6)


@pytest.mark.parametrize(("line", "said"), [("8 -o r.html", "not for players"), ("5 -o r.txt", ".html")])
def test_what_cannot_be_written_leaves_no_file(disputed, line, said):
    assert said in disputed.refused(f"explain {line}")
    assert not [*Path().glob("r.*")]


@pytest.mark.parametrize("line", ["explain 5 -o r.html", "explain 5 --gm"])
def test_players_write_no_file(disputed, line):
    with affray.open(disputed.path) as campaign, pytest.raises(affray.Refusal, match="for the GM"):
        campaign.do(line, players=True)
