"""The screen in a real browser, with twelve players' pages open.

One of those is a browser's too. The others are sent all that a page is but paint nothing, since phones would do
their own painting.
"""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Semaphore
from urllib.parse import urljoin

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks.figures import at_most, ratio
from tests.benchmarks.measuring import AFFRAY, scratch
from tests.support.browser import launch
from tests.support.running import Running
from tests.support.screen import LAPTOP, PHONE, client
from tests.support.seats import SeatedTable, give_seat

_PLAYERS, _WARM_UP = 12, 5
_LINE = "attack tom jerry 17 4"
# Times are by the machine's clock, which all the pages share. A message sent from a frame arrives once it is painted.
_STOPWATCH = """
window.drawnAt = {};
addEventListener("click", (event) => (window.tappedAt = Date.now() - (performance.now() - event.timeStamp)), true);
document.addEventListener("drawn", () => {
  const latest = (document.querySelector(".proposal") ?? document.querySelector(".feed > li"))?.id;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => (drawnAt[latest] ??= Date.now());
  requestAnimationFrame(() => port2.postMessage(""));
});
"""
# Like any of the page's own, but it asks for no dice, so that each tap is a whole attack.
_BUTTON = """(line) => {
  const button = Object.assign(document.createElement("button"), { id: "timed", textContent: "Attack" });
  button.dataset.line = line;
  document.querySelector("footer, body.players").append(button);
}"""
_DRAWN = """(id) => new Promise((resolve, reject) => {
  const look = () => (drawnAt[id] ? resolve(drawnAt[id]) : setTimeout(look, 100));
  setTimeout(() => reject(new Error(`${id} was never drawn`)), 30_000);
  look();
})"""
_KILOBYTES = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .reduce((sum, each) => sum + each.transferSize, 0) / 1000"""
# Each page's sign that it shows its figures, and that they are up to date. The report is in a frame of its own.
_SHOWN = """
const current = () => document.querySelector(".job:not([data-catching-up]) .result");
const shows = {
  "/party": () => document.querySelector(".sheet"),
  "/numbers": () => current()?.querySelector(".answer svg"),
  "/report": () => current()?.querySelector("iframe").contentDocument?.querySelector("h1"),
}[location.pathname];
window.shownAt = shows && new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => resolve(performance.now());
  const isShown = () => document.readyState !== "loading" && !document.querySelector(".loading") && shows();
  const look = () => (isShown() ? port2.postMessage("") : requestAnimationFrame(look));
  requestAnimationFrame(look);
});
"""
_PAGES = ("/party", "/numbers", "/report")


def opening(turns=9, pause_seconds=4):
    """Time Numbers and Report beside Party, on the example. Every turn begins with an action, so nothing is kept."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        subprocess.run([AFFRAY, "demo", Path(folder, "demo")], check=True, capture_output=True)
        with Running([AFFRAY, "-c", Path(folder, "demo", "campaign.affray")], os.environ) as server:
            browser = launch(playwright)
            page = _open(browser, server.addresses["gm"], LAPTOP)
            page.add_init_script(_SHOWN)
            paused, at_once = ({path: [] for path in _PAGES} for _ in range(2))
            for turn in range(turns):
                _tell(server)
                time.sleep(pause_seconds)
                for path in _PAGES[turn % 3 :] + _PAGES[: turn % 3]:
                    paused[path].append(_seconds_to_show(page, path))
                for path in _PAGES:
                    _tell(server)
                    at_once[path].append(_seconds_to_show(page, path))
            browser.close()
    for when, times, target in ((f"{pause_seconds} s after", paused, 1.5), ("straight after", at_once, None)):
        for path in _PAGES[1:]:
            what = f"Opening {path[1:].title()} {when} an action, to Party"
            yield ratio(what, median(times[path]), median(times["/party"]), target)


def _tell(server):
    server.gm.post("/api/do", json={"line": "tell Time passes"}).raise_for_status()


def _seconds_to_show(page, path):
    page.goto(urljoin(page.url, path))
    return page.evaluate("shownAt") / 1000


def measure(events=200_000, taps=200, idle_seconds=60, actions=5_000):
    with Running([AFFRAY, "-c", scratch(events)], os.environ) as server:
        process = psutil.Process(server.process.pid)
        with _following(process, [server.players] * (_PLAYERS - 1)), sync_playwright() as playwright:
            browser = launch(playwright)
            gm = _open(browser, server.addresses["gm"], LAPTOP)
            players = [_open(browser, server.addresses["players"], PHONE)]
            sizes = gm.evaluate(_KILOBYTES), players[0].evaluate(_KILOBYTES)
            yield at_most(
                "The GM's first page, with all that it loads", sizes[0], 300, " kB", f"players' {sizes[1]:.0f}"
            )
            first = _attack(server) + 1
            gm.locator(f"#action-{first - 1}").wait_for()
            gm.evaluate(_BUTTON, _LINE)
            times = [_tap(gm, players, action) for action in range(first, first + _WARM_UP + taps)][_WARM_UP:]
            yield _p95(f"Tap to drawn on the GM's screen, at {events:,}", [each[0] for each in times], 50)
            yield _p95(
                f"Tap to drawn on one of {_PLAYERS} players' pages", [ms for each in times for ms in each[1:]], 100
            )
            process.cpu_percent()
            gm.wait_for_timeout(1000 * idle_seconds)
            yield at_most("Idle server, with those pages open", process.cpu_percent(), 1, "% of a core")
            browser.close()
            before, after = (_megabytes_after(server, process, each) for each in (actions // 10, actions))
        detail = f"{before:.0f} MB to {after:.0f}"
        yield at_most(f"Server's growth over {actions:,} actions", 100 * (after / before - 1), 5, "%", detail)


def seats(events=10_000, turns=25):
    """Time players' taps beside the GM's, with five seats and seven watchers. The three kinds of tap take turns.

    One phone's attack waits for the GM, and another's is recorded at once. `turns` keeps within a seat's rate limit.
    """
    path, names = scratch(events), ["Tam", "Tim", "Tod", "Tuk", "Ted"]
    cast = "".join(f"add {name} --class fighter --hp 900 --wield spear\n" for name in names)
    subprocess.run([AFFRAY, "-c", path, "run", "-"], input=cast.encode(), check=True, capture_output=True)
    with closing(SeatedTable(path)) as table:
        keys = [give_seat(table.seats, name, at_once=name == "Tim") for name in names]
    with Running([AFFRAY, "-c", path], os.environ) as server, sync_playwright() as playwright:
        origin = str(server.gm.base_url)
        unpainted = [*(client(origin, key) for key in keys[2:]), *[server.players] * (_PLAYERS - len(keys))]
        with _following(server.process, unpainted):
            browser = launch(playwright)
            gm = _open(browser, server.addresses["gm"], LAPTOP)
            waits, at_once = (_open(browser, server.addresses["players"], PHONE, key) for key in keys[:2])
            _attack(server)
            for page, name in ((gm, "tom"), (waits, "tam"), (at_once, "tim")):
                page.evaluate(_BUTTON, _LINE.replace("tom", name))
            times = {page: [] for page in (gm, waits, at_once)}
            for _ in range(turns):
                for page, seconds in times.items():
                    seconds.append(_seconds_to_reach(gm, page))
            browser.close()
    own, proposed, recorded = (median(each[_WARM_UP:]) for each in times.values())
    yield ratio("A player's tap to its proposal on the GM's screen, to the GM's own tap", proposed, own, 2)
    yield ratio("A player's tap to its result there, when recorded at once, to the same", recorded, own, 2)


def _seconds_to_reach(gm, page):
    """Tap once on a page, and return the time until the GM's page had drawn something new. Decline any proposal."""
    time.sleep(0.3)
    before = gm.evaluate("Object.keys(drawnAt).length")
    page.click("#timed")
    time.sleep(0.4)
    gm.wait_for_function("(before) => Object.keys(drawnAt).length > before", arg=before)
    drawn = gm.evaluate("(before) => Object.values(drawnAt)[before]", before)
    seconds = (drawn - page.evaluate("tappedAt")) / 1000
    if gm.locator(".proposal").count():
        gm.get_by_role("button", name="Decline").click()
        gm.locator(".proposal").wait_for(state="detached")
    return seconds


def _open(browser, address, viewport, seat_key=None):
    page = browser.new_page(viewport=viewport)
    page.add_init_script(_STOPWATCH)
    assert page.goto(address).ok, address
    if seat_key:
        page.set_extra_http_headers({"Authorization": f"Bearer {seat_key}"})
        page.reload()
        page.locator("#seat[data-granted]").wait_for()
    return page


def _tap(gm, players, action):
    """Tap once, and return the milliseconds until each page had drawn it, the GM's first."""
    gm.click("#timed")
    # Asking the pages at once would take time from them.
    time.sleep(0.4)
    drawn = [page.evaluate(_DRAWN, f"action-{action}") for page in (gm, *players)]
    tapped = gm.evaluate("tappedAt")
    return [each - tapped for each in drawn]


def _p95(what, times, target):
    return at_most(f"{what}: p95", quantiles(times, n=20)[18], target, " ms", f"median {median(times):.0f}")


def _attack(server):
    return server.gm.post("/api/do", json={"line": _LINE, "id": time.time_ns()}).raise_for_status().json()["action"]


def _megabytes_after(server, process, actions):
    for _ in range(actions):
        _attack(server)
        server.gm.get("/").raise_for_status()
    return process.memory_info().rss / 2**20


@contextmanager
def _following(process, clients):
    """Keep a stream open for each player who has no browser. One with a seat asks for its panel, as a phone does."""
    opened = Semaphore(0)

    def follow(player):
        with player.stream("GET", "/players/stream", timeout=None) as stream:
            opened.release()
            tail = b""
            for chunk in stream.raise_for_status().iter_bytes():
                if b"event: seat\n" in tail + chunk:
                    player.get("/players/seat").raise_for_status()
                tail = chunk[-11:]

    with ThreadPoolExecutor(len(clients)) as pool:
        streams = [pool.submit(follow, each) for each in clients]
        try:
            assert all(opened.acquire(timeout=30) for _ in streams)
            yield
            assert not any(each.done() for each in streams), "a stream ended early"
        finally:
            process.terminate()
