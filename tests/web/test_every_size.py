"""Tests that in a crowded fight every page can be tapped and read, at every size of screen."""

from playwright.sync_api import expect

from tests.support.browser import BROWSER
from tests.support.crowd import play_crowded_fight
from tests.support.phone_taps import sit
from tests.support.screen import layout_faults
from tests.support.seats import give_seat
from tests.support.sizes import sized

# Width, height, and whether it is a touch screen, which gets bigger controls.
SCREENS = [(1280, 720, False), (900, 700, False), (1180, 820, True), (820, 1180, True), (390, 844, True)]
PAGES = ["/", "/party", "/prep", "/log", "/numbers", "/report", "/rules", "/start"]
BROM = "2.0"
UNFINISHED = '.loading, [data-running], [data-job="at-once"]:not(:has(.job))'


def visit_every_page(screen):
    """Yield each page with its title, once it is fully drawn."""
    gm = page = screen.gm("/start")
    for path in sized(PAGES[:2], PAGES):
        page.goto(path)
        expect(page.locator(UNFINISHED)).to_have_count(0, timeout=60_000)
        yield path, page

    # These clicks skip the pointer, so that a control which is covered is listed with the other faults.
    page.goto("/")
    page.locator('[data-form^="meet"]').first.dispatch_event("click")
    expect(page.locator("dialog[open] form")).to_be_visible()
    yield "/ with a form", page

    page.goto(f"/?who={BROM}")
    yield "/ with an attacker", page
    page.locator('.card[data-line^="attack"]').first.dispatch_event("click")
    expect(page.locator(".pad")).to_be_visible()
    yield "/ with the dice pad", page

    page = screen.players()
    yield "/players", page
    page.locator("#me").select_option("Aldric the Younger")
    yield "/players with a character", page

    gm.goto("/")
    sit(gm, page, "Aldric the Younger")
    yield "/players with a seat", page
    page.locator(".targets button").first.click()
    page.get_by_text("Other modifiers").click()
    yield "/players with a seat's dice", page

    site = screen.served.site
    for name in ("Brom", "Bromwell", "Aldric the Elder", "Wilhelmina Underbough", "Odo"):
        site.proposals.propose(give_seat(site.seats, name), f'attack "{name}" "giant centipede1" 19', name)
    site.proposals.take(site.seats.read().proposals[0].id)
    gm.reload()
    expect(gm.locator(".proposal")).to_have_count(5)
    gm.wait_for_function("() => !document.getAnimations().length")
    yield "/ with five proposals", gm


def resize_to_every_screen(page):
    """Yield each size, once the page has it."""
    # Playwright sets touch for a page's whole life. Chromium's debugger can switch it.
    debugger = page.context.new_cdp_session(page) if BROWSER == "chromium" else None
    try:
        for width, height, has_touch in sized(SCREENS[-1:], SCREENS):
            if debugger:
                debugger.send("Emulation.setTouchEmulationEnabled", {"enabled": has_touch})
            page.set_viewport_size({"width": width, "height": height})
            yield f"{width}×{height}"
    finally:
        if debugger:
            debugger.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
            debugger.detach()


def test_every_control_receives_a_tap_and_every_name_can_be_told_apart(gm, serve, screen_of):
    play_crowded_fight(gm)
    names = [each["name"] for each in gm.json("status")["combatants"]]
    faults = [
        f"{title} at {size}: {fault}"
        for title, page in visit_every_page(screen_of(serve(gm.path)))
        for size in resize_to_every_screen(page)
        for fault in layout_faults(page, names)
    ]
    assert not faults, "\n".join(faults)


STYLE = """<style>
  body { font: 16px monospace } button { width: 60px; height: 30px } .low { height: 50px } .gap { height: 2000px }
  .cut { overflow: hidden; white-space: nowrap } .dots { text-overflow: ellipsis }
</style>"""
MADE_UP_NAMES = ["giant centipede1", "giant centipede2", "orc1", "Aldric the Elder", "Aldric the Younger", "Wilhelmina"]
GO = "<button>Go</button>"
ONLY_A_NUMBER = '<ul><li class="name"><div class="cut" style="width: 1px">giant centipede</div>1</li></ul>'
SOUND = [
    f"<ul><li>giant centipede ×2 {ONLY_A_NUMBER}</li></ul>",
    f'<div class="low" style="overflow: auto"><div class="gap"></div>{GO}</div>',
    f'<div class="gap"></div>{GO}',
    '<p>Go to <a href="/">the Table</a>.</p>',
    '<label style="display: flex; height: 30px"><input type="checkbox"> Secret</label>',
    '<p class="name cut dots" style="width: 8ch">Wilhelmina</p>',
    '<p class="name" style="display: flex; width: 9ch"><span class="cut dots">giant centipede</span><b>1</b></p>',
]
FAULTY = {
    f"<ul><li>Foes {ONLY_A_NUMBER}</li></ul>": "name is cut",
    f'{GO}<div id="lid" style="position: fixed; inset: 0"></div>': 'gets no tap: button "Go", which goes to #lid',
    f'<div class="low cut"><div class="gap"></div>{GO}</div>': "gets no tap",
    f'<body style="overflow: hidden"><div class="gap"></div>{GO}': "gets no tap",
    f'<div style="pointer-events: none">{GO}</div>': "gets no tap",
    '<button style="height: 18px">Go</button>': "too small to hit",
    f'<div style="height: 12px; overflow: auto">{GO}</div>': "too small to hit",
    '<p style="width: 200vw">Wide</p>': "scrolls sideways",
    '<p class="name cut dots" style="width: 15.5ch">giant centipede1</p>': "name is cut",
    '<p class="name" style="width: 9ch; white-space: nowrap">giant centipede1</p>': "name is cut",
    '<p class="cut" style="width: 9ch; height: 1lh; white-space: normal">giant centipede1</p>': "name is cut",
    '<h2 class="cut dots" style="width: 12ch">Aldric the Elder</h2>': "name is cut",
}


def test_the_check_finds_each_kind_of_fault_and_passes_what_is_sound(browser):
    page = browser.new_page()

    def faults_in(html):
        page.set_content(f"<!doctype html>{STYLE}{html}")
        return layout_faults(page, MADE_UP_NAMES)

    for html in SOUND:
        assert faults_in(html) == [], html
    for html, fault in FAULTY.items():
        assert [found[: len(fault)] for found in faults_in(html)] == [fault], html
