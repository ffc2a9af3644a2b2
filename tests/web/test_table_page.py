"""Tests the Table page, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.screen import assert_accessible
from tests.support.tapping import aim, card, face, typed


@pytest.mark.parametrize(("size", "scheme"), [("laptop", "light"), ("phone", "dark")])
def test_an_attack_with_the_tables_dice_takes_four_taps(duel, screen, size, scheme):
    page = screen.gm("/", size, color_scheme=scheme)
    aim(page, "Brom", "orc")
    expect(page.locator("#question .faces")).to_be_visible()
    assert_accessible(page, looks=True)
    face(page, "d20", 17)
    face(page, "d6", 4)
    expect(page.locator("#recent")).to_contain_text("Brom hits orc")
    expect(card(page, "orc")).to_contain_text("4/8")
    assert duel.status("orc")["hp"] == 4
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_attack_with_affrays_dice_takes_three_and_can_be_undone(duel, screen):
    page = screen.gm()
    aim(page, "orc", "Brom")
    page.get_by_role("button", name="Roll it all").click()
    expect(page.locator("#action-4")).to_contain_text("orc")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#action-4")).to_have_count(0)
    assert duel.status("brom")["hp"] == 18


def test_it_all_works_from_the_keyboard(duel, screen):
    page = screen.gm()
    card(page, "Brom").press("Enter")
    expect(card(page, "orc")).to_contain_text("%")
    card(page, "orc").press("Enter")
    for asked, said in (("d20", "17"), ("d6", "3")):
        expect(page.locator("#question h2")).to_contain_text(asked)
        page.keyboard.type(f"{said}\n")
    expect(card(page, "orc")).to_contain_text("5/8")
    expect(page.locator("#question")).to_be_empty()
    page.keyboard.type("heal orc 2\n")
    expect(card(page, "orc")).to_contain_text("7/8")


def test_a_refusal_is_shown_and_what_was_typed_stays_while_the_page_follows_the_shell(duel, screen):
    page = screen.gm()
    typed(page, "hurt ogre 3")
    expect(page.locator("#command")).to_contain_text("ogre")
    duel("hurt orc 2")
    expect(card(page, "orc")).to_contain_text("6/8")
    expect(page.locator("#line")).to_have_value("hurt ogre 3")
    expect(page.locator("#line")).to_be_focused()


def test_a_double_tap_is_one_action(duel, screen):
    page = screen.gm()
    duel("hurt orc 1")
    duel("hurt orc 2")
    expect(card(page, "orc")).to_contain_text("5/8")
    page.locator("#undo").dblclick()
    expect(card(page, "orc")).to_contain_text("7/8")
    typed(page, "tell done")
    expect(page.locator("#recent")).to_contain_text("done")
    assert duel.status("orc")["hp"] == 7


def test_a_tap_made_while_the_server_is_away_is_recorded_when_it_is_back(duel, served, screen):
    page = screen.gm()
    served.stop()
    typed(page, "hurt orc 3")
    expect(page.locator("#lost")).to_be_visible()
    served.start()
    expect(card(page, "orc")).to_contain_text("5/8", timeout=15_000)
    expect(page.locator("#lost")).to_be_hidden()
    assert duel.status("orc")["hp"] == 5


def test_names_and_notes_stay_text(duel, screen):
    page = screen.gm()
    page.get_by_role("button", name="Note…").click()
    page.locator("dialog textarea").fill("<img src=x> it's --secret")
    assert_accessible(page)
    page.locator("dialog .primary").click()
    expect(page.locator("#recent")).to_contain_text("<img src=x> it's --secret")
    duel(["add", "<b>Imp</b>", "--hp", "3"])
    aim(page, "Brom", "<b>Imp</b>")
    expect(page.locator("#question")).to_contain_text("<b>Imp</b>")
    assert page.locator("main img, main b:has-text('Imp')").count() == 0


def test_a_ruling_is_downloaded_as_the_players_may_see_it(duel, served):
    duel("attack brom orc 17 4")
    assert 'href="/why/4/page"' in served.gm.get("/why/4").text
    sent = served.gm.get("/why/4/page")
    assert "ruling-4.html" in sent.headers["content-disposition"]
    assert "Brom hits orc" in sent.text and "needs 13" not in sent.text


def test_the_buttons_keep_their_room_on_a_narrow_screen(example, screen):
    page = screen.gm("/")
    for width in (900, 820, 390):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate("buttons.scrollHeight <= buttons.clientHeight"), width
        page.get_by_role("button", name="Tell…").click()
        expect(page.get_by_role("dialog", name="Tell")).to_be_visible()
        page.keyboard.press("Escape")


def test_a_button_says_who_will_see(duel, screen):
    page = screen.gm("/")
    for button, text, seen in [
        ("Note… only you see", "the priest lies", False),
        ("Tell… players see", "the door is barred", True),
        ("Roll… only you see", "3d7", False),
        ("Open roll… players see", "3d9", True),
    ]:
        page.get_by_role("button", name=button, exact=True).click()
        page.get_by_role("dialog").get_by_role("textbox").first.fill(text)
        page.get_by_role("button", name="Record", exact=True).click()
        expect(page.locator("#recent")).to_contain_text(text)
        assert (text in duel("log --players")) == seen, button
