import pytest
from playwright.sync_api import expect

from ledger.web.pages import players
from tests.support.screen import SIZES, assert_accessible
from tests.support.sizes import only_in_proofs, sized
from tests.support.watching import Watcher

HOSTILE = "<i>O'Hara&amp;"
FIGHT = f"""
add "{HOSTILE}" --class thief --hp 4
add Lurker --hp 9 --secret
give brom 2 torches
light brom
session end
session start
round -d party=5 -d foes=2
"""


@pytest.mark.parametrize("size", sized(["phone"], SIZES))
def test_a_player_follows_a_fight(duel, served, screen, size):
    duel.play(FIGHT)
    page = screen.players(size=size)
    expect(page.locator("#up-next")).to_contain_text(HOSTILE)
    expect(page.locator("#heading")).to_contain_text("torch")
    expect(page.locator(".others .hp")).to_have_text("unhurt")
    assert "Lurker" not in page.content() and not page.locator("i").count()

    page.get_by_role("combobox").select_option("Brom")
    mine = page.locator(".mine:visible")
    expect(mine).to_contain_text("Your turn")
    assert_accessible(page, looks=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    action = served.do("attack brom orc 19 5").json()["action"]
    expect(mine).to_contain_text("You have acted")
    expect(page.locator(".others .hp")).to_have_text("badly hurt")

    dialog = page.get_by_role("dialog")
    mine.get_by_role("button", name="Your sheet").click()
    served.do("hurt brom 3")
    expect(dialog).to_contain_text("15/18")
    assert_accessible(page)
    for button, text in ((f"#{action} why?", "Brom hits orc"), ("Recaps", "Who played")):
        dialog.get_by_role("button", name="Close").click()
        page.get_by_role("button", name=button).click()
        expect(dialog).to_contain_text(text)
    assert_accessible(page)
    page.reload()
    expect(mine).to_contain_text("Brom")


def test_a_page_catches_up_after_sleep_and_after_losing_the_server(duel, served, screen):
    page = screen.players(new=True)
    news, lost = page.locator("#news"), page.locator("#lost")
    hide = """(value) => {
        Object.defineProperty(document, 'hidden', {value, configurable: true});
        document.dispatchEvent(new Event('visibilitychange'));
    }"""
    page.evaluate(hide, True)
    duel("tell while asleep")
    page.evaluate(hide, False)
    expect(news).to_contain_text("while asleep")

    served.stop()
    expect(lost).to_be_visible()
    duel("tell while lost")
    served.start()
    expect(news).to_contain_text("while lost")
    expect(lost).to_be_hidden()

    # The stream stays open and says nothing, as when the GM's computer leaves the network.
    page.clock.install()
    page.reload()
    served.do("tell once more")
    expect(news).to_contain_text("once more")
    page.route("**/*", lambda route: route.abort())
    page.clock.fast_forward(10_000)
    expect(lost).to_be_visible()
    page.unroute("**/*")
    expect(lost).to_be_hidden()


@only_in_proofs
@pytest.mark.parametrize("size", sized(["laptop"], SIZES))
def test_the_gm_invites_the_players_and_changes_their_key(duel, served, screen, size):
    duel("note xyzzy --secret")
    phone, gm, old = screen.players(), screen.gm(size=size), served.site.players_address()
    gm.get_by_role("button", name="Players", exact=True).click()
    expect(gm.get_by_role("dialog")).to_contain_text("Phones cannot reach it yet.")
    expect(gm.locator("#players-address")).to_have_text(old)
    assert_accessible(gm)

    gm.get_by_role("button", name="Change the key").click()
    expect(gm.get_by_role("dialog")).to_contain_text("The key is changed.")
    expect(phone.locator("body")).to_contain_text("The GM has changed the key.")
    assert "Brom" not in phone.content()
    new = gm.locator("#players-address").inner_text()
    assert new != old
    phone.goto(new)
    expect(phone.locator("#cast")).to_contain_text("Brom")

    beside = gm.context.new_page()
    beside.goto(new)
    gm.reload()
    assert len(gm.context.cookies()) == 2
    assert "xyzzy" in gm.content() and "xyzzy" not in beside.content() and "Brom" in beside.content()


def test_a_page_opened_before_the_campaign_catches_up(serve, screen_of):
    served = serve()
    page = screen_of(served).players()
    expect(page.locator("main")).to_contain_text("The GM has not opened a campaign yet.")
    served.gm.post("/start", json={"name": "The Mill", "preset": "house"})
    expect(page.locator("h1")).to_have_text("The Mill")
    assert_accessible(page)


def test_the_page_is_made_once_for_each_change(duel, served, monkeypatch):
    made, html = [], players.html
    with Watcher(served) as watcher:
        monkeypatch.setattr(players, "html", lambda *given, **data: made.append(data["now"]) or html(*given, **data))
        served.do("tell a draught")
        for _, lines in watcher.streams:
            next(lines)
        pages = {served.players.get("/players").text for _ in range(12)}
    assert len(made) == len(pages) == 1 and "a draught" in pages.pop()
