"""Tests the Start page."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.random_play.pages import read
from tests.support.gm import GM
from tests.support.screen import SIZES, assert_accessible
from tests.support.sizes import sized
from tests.support.table_over_http import text_of


@pytest.mark.parametrize("size", sized(["phone"], SIZES))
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
    page.get_by_role("link", name="Start").click()
    expect(page.get_by_role("link", name="Back to the table")).to_be_visible()


def test_the_made_up_campaign_gets_a_folder_of_its_own(serve):
    served = serve()

    def press(words):
        (button,) = (each for each in read(served.gm.get("/start").text).all("button") if words in text_of(each))
        served.gm.post("/start", json={button["name"]: button["value"]}).raise_for_status()

    press("Try a made-up campaign")
    assert 'class="card"' in served.gm.get("/").text
    assert not list(Path().glob("*.affray")) and len(list(Path().glob("*/*.affray"))) == 1

    served.gm.post("/start", json={"name": "Ours", "preset": "house"})
    assert [text_of(each) for each in read(served.gm.get("/").text).all("h1")] == ["Ours"]
    assert "Back to the table" in served.gm.get("/start").text
    press("in affray-demo")
    assert 'class="card"' in served.gm.get("/").text
