"""Tests the Table page in a crowded fight, mostly in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.crowd import play_crowded_fight
from tests.support.gm import GM
from tests.support.screen import PHONE, assert_accessible
from tests.support.sizes import only_in_proofs, sized
from tests.support.table_over_http import TableOverHttp, text_of
from tests.support.tapping import (
    LAPTOP,
    TABLET,
    UPRIGHT_TABLET,
    aim,
    card,
    chip,
    choose,
    count_taps,
    face,
    kind,
    typed,
)

_OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility())
  .filter((each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    return ![top + 2, bottom - 2].every((y) => each.contains(document.elementFromPoint((left + right) / 2, y)));
  }).map((each) => each.innerText)"""


@pytest.fixture(scope="module")
def _crowd_file(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("crowd") / "crowd.affray")
    play_crowded_fight(gm)
    return gm.path


@pytest.fixture
def crowd(gm, _crowd_file):
    shutil.copy(_crowd_file, gm.path)
    return gm


def out_of_view(page, selector):
    assert page.locator(selector).count()
    return page.evaluate(_OUT_OF_VIEW, selector)


def last_line(gm):
    return gm.json("log --last 1")["actions"][-1]["line"]


def test_all_that_matters_is_in_view_together(crowd, screen):
    crowd.play("hurt goblin1-3 9\nmark hobgoblin2 asleep\nmark Bromwell poisoned\nattack brom hobgoblin1 19 3")
    wanted = "#board .card, #order, #due button, #next-up, #undo, #recent li:first-child .line"
    for size, options in sized([(LAPTOP, {})], [(LAPTOP, {}), (TABLET, {"has_touch": True})]):
        page = screen.gm("/", size, **options)
        for viewport in [size, UPRIGHT_TABLET][: 1 + bool(options)]:
            page.set_viewport_size(viewport)
            assert out_of_view(page, f"{wanted}, #buttons button") == []
            choose(page, card(page, "Sly"))
            assert out_of_view(page, f"{wanted}, #buttons button") == []
            card(page, "giant centipede5").click()
            expect(page.locator(".faces")).to_be_visible()
            assert out_of_view(page, f"{wanted}, .pad button") == []
            page.get_by_role("button", name="Cancel").click()
            page.get_by_role("button", name="Done").click()
            expect(page.locator("#chosen")).to_have_count(0)
    expect(card(page, "hobgoblin2")).to_contain_text("asleep")
    expect(card(page, "goblin1")).to_be_hidden()
    page.get_by_text("dead: goblin1-3").click()
    expect(card(page, "goblin1")).to_be_visible()
    page.get_by_text("Each giant centipede in full").click(force=True)
    expect(card(page, "giant centipede4").locator(".ac")).to_be_visible()
    assert_accessible(page)


def test_a_kinds_heading_shows_what_most_of_them_hold(gm, screen):
    gm.play("init\nmeet gnoll --count 3 --hp 9 --wield spear\ndrop gnoll1")
    page = screen.gm("/", LAPTOP)
    expect(kind(page, "gnoll").locator("small")).to_have_text("AC 5 · spear")
    expect(card(page, "gnoll1").get_by_text("UNARMED")).to_be_visible()


@only_in_proofs
def test_the_taps_that_an_attack_takes(crowd, screen):
    crowd('give brom "long bow"')
    page = screen.gm("/", LAPTOP)
    taps = count_taps(page)
    choose(page, card(page, "Bromwell"))
    chip(page, "To hit", "+2")
    card(page, "hobgoblin1").click()
    face(page, "d20", 15)
    face(page, "Damage", 3)
    expect(card(page, "hobgoblin1")).to_contain_text("3/6")
    assert taps() == 5 and "--mod +2" in last_line(crowd)

    choose(page, card(page, "Brom"))
    chip(page, "With", "long bow")
    chip(page, "Range", "long")
    card(page, "hobgoblin2").click()
    face(page, "d20", 18)
    face(page, "Damage", 2)
    expect(card(page, "hobgoblin2")).to_contain_text("4/6")
    assert taps() == 5 + 6 and "--range long" in last_line(crowd)

    choose(page, kind(page, "goblin"))
    chip(page, "Range", "short")
    page.get_by_role("button", name="of the party").click()
    page.get_by_role("button", name="Roll it all").click()
    expect(page.locator("#kind-foes\\%2Cgoblin [aria-label='has acted']")).to_have_count(6)
    assert taps() == 5 + 6 + 4
    assert out_of_view(page, "#recent li:first-child .line") == []


def test_a_group_is_those_who_are_yet_to_act_and_each_can_have_the_tables_die(crowd, screen):
    crowd.play("hurt goblin6 9\nattack goblin1 brom 1")
    page = screen.gm("/", LAPTOP)
    expect(page.get_by_role("button", name="all 13 of the foes")).to_be_visible()
    choose(page, kind(page, "goblin"))
    expect(page.get_by_role("button", name="all 4", exact=True)).to_be_visible()
    chip(page, "How many", "2")
    card(page, "Odo").click()
    face(page, "goblin2", 2)
    face(page, "goblin3", 3)
    expect(page.locator("#recent li").first).to_contain_text("goblin3 misses Odo")
    crowd("pass goblin4-5")
    choose(page, kind(page, "goblin"))
    expect(page.locator("#chosen")).to_contain_text("all acted")
    expect(page.locator(".target")).to_have_count(0)


def test_the_mark_moves_on_from_whoever_passes(crowd, served):
    page = TableOverHttp(served)
    assert [each.text for each in page.part("order").having("aria-current")] == ["party"]
    page.choose("Odo")
    page.tap("buttons", "Pass")
    assert "✓" in text_of(page.card("Odo"))
    page.tap("order", "Pass all 6")
    assert "foes" in page.part("order").having("aria-current")[0].text
    assert "▶" in text_of(page.card("goblin1"))


def test_a_half_entered_blow_is_never_lost_or_mistaken_for_the_last(crowd, screen):
    crowd("attack bromwell hobgoblin1 19 2")
    page = screen.gm("/", LAPTOP)
    aim(page, "Brom", "goblin1")
    expect(page.locator(".pad .typed")).to_contain_text("goblin1")
    page.locator("#undo").click()
    expect(page.locator("#notes")).to_contain_text("Nothing recorded was undone")
    expect(page.locator("#question")).to_be_empty()
    assert crowd.status("hobgoblin1")["hp"] == 4

    card(page, "goblin2").click()
    expect(page.locator(".pad .typed")).to_contain_text("goblin2")
    card(page, "hobgoblin3").click()
    expect(page.locator(".pad .typed")).to_contain_text("hobgoblin3")
    face(page, "d20", 19)
    expect(page.locator(".so-far")).to_contain_text("Brom hits hobgoblin3")
    page.get_by_role("button", name="Back").click()
    face(page, "d20", 18)
    expect(page.locator(".so-far")).to_contain_text("18")
    for other in (card(page, "Sly"), page.locator("#next-up"), card(page, "goblin1")):
        other.click()
        expect(page.locator(".pad")).to_contain_text("Finish it first")
    page.goto("/party")
    face(page, "Damage", 5)
    expect(page.locator("#notes")).to_contain_text("hp 6 → 1")
    assert last_line(crowd).endswith("hobgoblin3 … 18 … 5") and crowd.json("status")["round"] == 1

    page.locator("#undo").click()
    expect(page.locator("#notes")).to_contain_text("Undid")
    expect(page.locator("#notes")).to_contain_text("hobgoblin3")


def test_the_pad_tells_of_a_kill_before_it_asks_for_more(duel, screen):
    page = screen.gm("/", LAPTOP)
    duel.play("hurt orc 7\nrules set breakage=on")
    page.get_by_label("Ask for every die").check()
    aim(page, "Brom", "orc")
    face(page, "d20", 19)
    face(page, "Damage", 4)
    expect(page.locator("#question h2")).to_contain_text("breakage")
    expect(page.locator(".so-far")).to_contain_text("DEAD: orc")


def test_the_whole_result_is_shown_on_a_phone_and_covers_nothing(crowd, screen):
    page = screen.gm("/", PHONE)
    typed(page, "attack hobgoblin1-2 mirabel 2 20 8")
    expect(page.locator("#notes")).to_contain_text("DEAD: Mirabel")
    assert out_of_view(page, "#notes .line, footer button, nav a:first-child") == []
    assert page.evaluate("main.getBoundingClientRect().bottom <= told.getBoundingClientRect().top")
    page.get_by_role("button", name="Put the result away").click()
    expect(page.locator("#told")).to_be_hidden()


@only_in_proofs
def test_every_form_of_attack_and_a_players_save_ask_for_the_die(crowd, screen):
    page = screen.gm("/", LAPTOP)
    choose(page, card(page, "Brom"))
    page.locator("#more-picks summary").click()
    page.get_by_role("button", name="Any other attack").click()
    page.locator("dialog").get_by_label("Odo", exact=True).check()
    page.locator("dialog .primary").click()
    face(page, "d20", 1)
    expect(page.locator("#recent li").first).to_contain_text("Brom misses Odo")
    choose(page, card(page, "Sly"))
    page.get_by_role("button", name="Save…").click()
    page.locator("dialog").get_by_role("radio", name="wands").check()
    page.locator("dialog .primary").click()
    expect(page.locator("#question h2")).to_contain_text("Sly: save")


def test_what_the_rules_would_refuse_is_not_offered(crowd, served):
    crowd.play("give sly -- -20 arrows\ngive sly 1 torch\ngive sly -- -1 torch")
    page = TableOverHttp(served)
    page.choose("Sly")
    assert "no arrows left" in page.text("chosen")
    assert not page.part("board").having("data-aim")
    assert not page.buttons("main", "Light a torch")
    assert ["disabled" in each for each in page.buttons("corrections", "Redo")] == [True]


def test_a_secret_foe_is_revealed_by_a_button(duel, served):
    duel.play("add lurker --hp 5 --secret\nadd creeper --hp 5 --secret")
    page = TableOverHttp(served)
    page.choose("creeper")
    page.tap("buttons", "Reveal")
    assert "secret" not in text_of(page.card("creeper"))
    duel("attack lurker brom 2")
    page.tap("due", "lurker")
    assert "secret" not in text_of(page.card("lurker"))
    assert "lurker" in duel("status --players") and "creeper" in duel("status --players")


def test_four_quick_taps_on_explore_are_four_turns(gm, screen_of, serve):
    gm.play("init --rules bx\nadd Brom --class fighter --hp 8\nrules set tables.wandering_chance=0")
    page = screen_of(serve(gm.path)).gm("/", LAPTOP)
    page.get_by_role("button", name="Explore a turn").click(click_count=4)
    expect(page.locator("#recent li")).to_have_count(3 + 4)
    assert gm.json("status")["turns"] == 4
