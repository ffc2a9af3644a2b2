"""The real server in a thread, on a loopback port, and its pages in a real browser."""

import re
import threading
from pathlib import Path
from uuid import uuid4

import httpx

from ledger.app.serving.campaign_manager import CampaignManager
from ledger.web.server import Server
from tests.support.browser import AXE, BROWSER, needs

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 375, "height": 667}
SIZES = {"laptop": LAPTOP, "phone": PHONE}
_WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_REFUSED = re.compile(r"Failed to load resource: the server responded with a status of 4\d\d")
_CUT_OFF = re.compile(r"Failed to load resource: net::ERR_")


def client(origin, key=None):
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    # No proxy, and no certificates to load.
    return httpx.Client(base_url=origin, headers=headers, trust_env=False, verify=False, timeout=30)


class Served:
    """A server for a campaign, or else for a folder. `gm`, `players` and `stranger` are HTTP clients with that key."""

    def __init__(self, campaign=None, seed=1):
        self.campaign, self.seed, self.port = campaign and str(campaign), seed, 0
        self.was_stopped = False
        self.start()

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
        self.contexts, self.errors = [], []

    def gm(self, path="/", size="laptop", **options):
        """Open a GM's page. `size` is a name in SIZES or a viewport, and the options are Playwright's."""
        return self._open("gm", path, size, options)

    def players(self, path="/players", size="phone", **options):
        return self._open("players", path, size, options)

    def _open(self, audience, path, size, options):
        viewport, keys = SIZES[size] if isinstance(size, str) else size, self.served.site.keys
        context = self.browser.new_context(
            **{"viewport": viewport, "base_url": self.served.origin, "reduced_motion": "reduce", **options}
        )
        self.contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("console", self._heard)
        context.on("weberror", lambda problem: self.errors.append(str(problem.error)))
        # The address with the key loses its query when it is traded for a cookie.
        context.request.get(f"/?key={keys.of[audience]}", max_redirects=0)
        page = context.new_page()
        page.goto(path)
        if BROWSER == "firefox" and options.get("color_scheme") == "dark":
            # A stock Firefox ignores that option, so choose as the page's own switch does.
            page.evaluate("document.documentElement.dataset.theme = localStorage.theme = 'dark'")
        return page

    def _heard(self, message):
        expected = _REFUSED.match(message.text) or (self.served.was_stopped and _CUT_OFF.match(message.text))
        is_a_lost_file = "/static/" in message.location["url"] and "404" in message.text
        if message.type == "error" and (is_a_lost_file or not expected):
            self.errors.append(f"{message.text} ({message.location['url']})")

    def close(self):
        for context in self.contexts:
            context.close()


def assert_accessible(page):
    """Assert that the page, as it stands, meets WCAG 2.2 AA."""
    needs(AXE.exists(), "axe-core is not installed: `make test` does that, if npm is there")
    # What the browser's debugger evaluates is outside the content security policy, which stays in force.
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE.read_text(encoding='utf-8')} }}")
    violations = page.evaluate(
        "async (runOnly) => (await axe.run({runOnly, preload: false, resultTypes: ['violations']})).violations",
        _WCAG_22_AA,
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
