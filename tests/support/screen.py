"""The real server in a thread, on a loopback port, and its pages in a real browser."""

import asyncio
import re
import threading
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace
from uuid import uuid4
from weakref import WeakSet

import httpx
import uvicorn.server

from ledger.app.serving.campaign_manager import CampaignManager
from ledger.kernel.refusal import Refusal
from ledger.web.server import Server
from tests.support.browser import AXE, BROWSER, needs
from tests.support.sizes import sized
from tests.support.tabs import new_tab, wipe, wiped_tab

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 375, "height": 667}
SIZES = {"laptop": LAPTOP, "phone": PHONE}
_WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_REFUSED = re.compile(r"Failed to load resource: the server responded with a status of 4\d\d")
_CUT_OFF = re.compile(r"Failed to load resource: net::ERR_")
_screens_pages = WeakSet()

# uvicorn sleeps for a tenth of a second two or three times as it stops, and hundreds of tests each stop a server.
uvicorn.server.asyncio = SimpleNamespace(**vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 20)})


def client(origin, key=None):
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    # No proxy, and no certificates to load.
    return httpx.Client(base_url=origin, headers=headers, trust_env=False, verify=False, timeout=30)


class Served:
    """A server for a campaign, or else for a folder. `gm`, `players` and `stranger` are HTTP clients with that key."""

    _usual_port = 0
    """Servers take the same port while it is free, since a tab's cache is good for only one address."""

    def __init__(self, campaign=None, seed=1):
        self.campaign, self.seed, self.port = campaign and str(campaign), seed, Served._usual_port
        self.was_stopped = False
        try:
            self.start()
        except Refusal:
            self.port = 0
            self.start()
        Served._usual_port = self.port

    def start(self):
        """Start the server. After `stop`, it uses the same port again."""
        self.server, ready = (
            Server(CampaignManager(self.campaign, self.seed), self.port, share=False),
            threading.Event(),
        )
        self.server.when_ready = ready.set
        self.site, self.addresses = self.server.site, self.server.addresses
        self.port, self.origin = self.server.listener.getsockname()[1], self.site.origin
        self.gm, self.players = (client(self.origin, self.site.keys.of[each]) for each in ("gm", "players"))
        self.stranger = client(self.origin)
        self.thread = threading.Thread(target=self.server.run, daemon=True)
        self.thread.start()
        assert ready.wait(30), "the server did not start"

    def stop(self):
        self.was_stopped = self.server.should_exit = True
        for each in (self.gm, self.players, self.stranger):
            each.close()
        self.thread.join(30)
        assert not self.thread.is_alive(), "the server did not stop"
        self.site.app.close()

    def do(self, line, id=None):
        """Send a line to the public route, and return the response."""
        return self.gm.post("/api/do", json={"line": line, "id": id})

    def tap(self, line, seen, id=None):
        """Send a line as a button would, from a page that was drawn when the log's receipt was `seen`."""
        return self.gm.post("/do", json={"line": line, "seen": seen, "id": id or uuid4().hex})


class Screen:
    """Opens a server's pages, each in a browser profile of its own, and keeps their errors."""

    def __init__(self, browser, served):
        self.browser, self.served = browser, served
        self.errors, self._closing = [], ExitStack()

    def gm(self, path="/", size="laptop", **options):
        """Open a GM's page. `size` is a name in SIZES or a viewport, and the options are Playwright's.

        Give `new=True` if the test does to its tab what `wipe` cannot undo, such as setting its clock.
        """
        return self._open("gm", path, size, **options)

    def players(self, path="/players", size="phone", **options):
        return self._open("players", path, size, **options)

    def _open(self, audience, path, size, new=False, color_scheme="light", **options):
        viewport, origin = SIZES[size] if isinstance(size, str) else size, self.served.origin
        is_used_once = new or bool(options)
        opener = new_tab if is_used_once else wiped_tab
        page = opener(self.browser, base_url=origin, viewport=viewport, color_scheme=color_scheme, **options)
        _screens_pages.add(page)
        for event, listener in (("console", self._heard), ("weberror", self._thrown)):
            page.context.on(event, listener)
            self._closing.callback(page.context.remove_listener, event, listener)
        self._closing.callback(self._close, page, is_used_once)
        # The address with the key loses its query when it is traded for a cookie.
        page.context.request.get(f"/?key={self.served.site.keys.of[audience]}", max_redirects=0)
        page.goto(path)
        if BROWSER == "firefox" and color_scheme == "dark":
            # A stock Firefox ignores that option, so choose as the page's own switch does.
            page.evaluate("document.documentElement.dataset.theme = localStorage.theme = 'dark'")
        return page

    def _close(self, page, is_used_once):
        if is_used_once or not self.served.thread.is_alive():
            page.context.close()
        else:
            wipe(page)

    def _thrown(self, problem):
        self.errors.append(str(problem.error))

    def _heard(self, message):
        expected = _REFUSED.match(message.text) or (self.served.was_stopped and _CUT_OFF.match(message.text))
        is_a_lost_file = "/static/" in message.location["url"] and "404" in message.text
        if message.type == "error" and (is_a_lost_file or not expected):
            self.errors.append(f"{message.text} ({message.location['url']})")

    def close(self):
        self._closing.close()


def _load_axe(page):
    if page in _screens_pages:
        page.add_script_tag(url=f"/static/{AXE.name}")
    else:
        # What the browser's debugger evaluates is outside the content security policy, which stays in force.
        page.evaluate(f"() => {{ {AXE.read_text(encoding='utf-8')} }}")


def assert_accessible(page, looks=False):
    """Assert that the page, as it stands, meets WCAG 2.2 AA.

    Contrast and the size of targets take most of the time, so on a Screen `make test` checks them only if `looks`.
    """
    needs(AXE.exists(), "axe-core is not installed: `make test` does that, if npm is there")
    if not page.evaluate("'axe' in window"):
        _load_axe(page)
    looks = sized(looks or page not in _screens_pages, True)
    rules = {name: {"enabled": looks} for name in ("color-contrast", "target-size")}
    violations = page.evaluate(
        "async (options) => (await axe.run({...options, preload: false, resultTypes: ['violations']})).violations",
        {"runOnly": _WCAG_22_AA, "rules": rules},
    )
    found = [f"{rule['id']}: {node['html']}\n{node['failureSummary']}" for rule in violations for node in rule["nodes"]]
    assert not found, "\n\n".join(found)


def assert_fits(page):
    """Assert that nothing on the page needs scrolling sideways."""
    assert page.evaluate("[document.documentElement, main].every((each) => each.scrollWidth <= each.clientWidth)")


def layout_faults(page, names):
    """List the controls that a tap would miss, any scrolling sideways, and those of `names` that are cut too short.

    If a dialog is open, only its controls and names count. The page is left scrolled.
    """
    return page.evaluate(Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8"), names)


def drop_file(page, name, text):
    script = (
        "([name, text]) => { const held = new DataTransfer(); held.items.add(new File([text], name)); return held }"
    )
    page.dispatch_event("main", "drop", {"dataTransfer": page.evaluate_handle(script, [name, text])})


def press(scope, name):
    """Press a button once the page has caught up, so that the tap is not a stale one."""
    button = scope.get_by_role("button", name=name, exact=True)
    button.evaluate("async () => (await import('/static/scripts/live.js')).refresh()")
    button.click()
