"""Tests the Start page, in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.gm import GM
from tests.support.screen import SIZES, assert_accessible


@pytest.mark.parametrize("size", SIZES)
def test_an_empty_folder_leads_to_a_new_campaign_and_what_to_do_next(serve, screen_of, size):
    page = screen_of(serve()).gm("/", size)
    assert_accessible(page)
    page.get_by_label("Its name").fill("The Salt Road")
    page.get_by_role("button", name="Begin").click()
    expect(page.locator("#what-next")).to_contain_text("Begin with the party")
    assert_accessible(page)
    assert GM(Path("the-salt-road.affray")).json("status")["campaign"] == "The Salt Road"


def test_one_of_several_campaigns_is_opened(serve, screen_of):
    for name in ("North", "South"):
        GM(Path(f"{name}.affray"))(f'init "{name} Road"')
    Path("empty.affray").touch()
    Path("junk.affray").write_text("not a campaign")
    page = screen_of(serve()).gm()
    page.get_by_role("button", name="South Road South.affray").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("South Road")


def test_the_made_up_campaign_gets_a_folder_of_its_own(serve, screen_of):
    page = screen_of(serve()).gm()
    page.get_by_role("button", name="Try a made-up campaign").click()
    expect(page.locator("#board .card").first).to_be_visible(timeout=60_000)
    assert not list(Path().glob("*.affray")) and len(list(Path().glob("*/*.affray"))) == 1

    page.get_by_role("link", name="Start").click()
    page.get_by_label("Its name").fill("Ours")
    page.get_by_role("button", name="Begin").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ours")
    page.get_by_role("link", name="Start").click()
    expect(page.get_by_role("link", name="Back to the table")).to_be_visible()
    page.get_by_role("button", name="in affray-demo").click()
    expect(page.locator("#board .card").first).to_be_visible()
