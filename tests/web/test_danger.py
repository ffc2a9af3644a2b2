import pytest
from playwright.sync_api import expect

from ledger.app.screen import danger
from tests.support.screen import assert_accessible
from tests.support.sizes import only_in_proofs


@pytest.fixture
def planned(gm):
    gm.play('init\nadd Brom --class fighter --level 9 --hp 90 --wield mace\nplan "<b>Grax\'s" kobold --hp 1')


def test_a_room_is_judged_again_only_when_the_answer_may_differ(planned, served):
    def key():
        return danger.of_room(served.site.app.state(), "<b>Grax's").key

    first = key()
    served.do("plan crypt ghoul")
    assert key() == first
    served.do("hurt brom 1")
    assert key() != first


@only_in_proofs
def test_rooms_monsters_and_a_typed_line_all_run_as_jobs(planned, served, screen):
    page = screen.gm("/prep?words=ogre")
    expect(page.locator(".room .chances")).to_contain_text(">99% party wins", timeout=60_000)
    assert_accessible(page)
    job = page.locator(".room .job").get_attribute("id")
    served.do("tell later")
    page.reload()
    expect(page.locator(f"#{job} .chances")).to_be_visible()
    page.locator("#found button").first.click()
    expect(page.locator("dialog .danger")).to_contain_text("Stop")
    page.keyboard.press("Escape")
    page.get_by_label("Command line").fill("simulate --meet troll --runs 100000")
    page.keyboard.press("Enter")
    expect(page.locator("dialog").get_by_role("button", name="Stop")).to_be_visible()
    with page.expect_response("**/stop"):
        page.keyboard.press("Escape")
    page.get_by_label("Command line").fill("hurt brom 3")
    page.keyboard.press("Enter")
    expect(page.locator("#notes")).to_contain_text("#5")


def test_all_down_leads_with_what_is_not_played_unfolded_and_a_dryad_has_no_figure(gm, served, screen):
    gm.play('init\nadd Brom --class fighter --hp 40\nplan crypt "vampire (7)"\nplan grove dryad')
    page = screen.gm("/prep?words=zzz")
    crypt, grove = (page.locator(".room", has_text=title) for title in ("crypt", "grove"))
    expect(crypt.locator(".chances span").first).to_have_text(">99% all down", timeout=60_000)
    expect(crypt.locator(".chances")).to_contain_text("someone drained")
    expect(crypt.get_by_text("Not played: charm by gaze")).to_be_visible()
    expect(crypt.get_by_text("The party has no weapon that can hurt")).to_be_visible()
    expect(grove.locator(".no-figure")).to_contain_text("charm (dryad)", timeout=60_000)
    expect(grove.locator(".chances")).to_have_count(0)
    expect(grove.get_by_role("button", name="Find a toss-up")).to_be_hidden()


@only_in_proofs
def test_a_toss_up_is_shown_beside_the_danger_and_not_in_its_place(planned, screen):
    room = screen.gm("/prep?words=zzz").locator(".room")
    expect(room.locator(".chances")).to_contain_text(">99% party wins", timeout=60_000)
    room.get_by_role("button", name="Find a toss-up").click()
    room.locator(".toss-up").get_by_role("button", name="Stop").click()
    expect(room.locator(".toss-up")).to_contain_text("Stopped", timeout=60_000)
    expect(room.locator(".chances")).to_contain_text(">99% party wins")
