"""Browsing the screen: every page, each link on it, and each line and form that it offers. No socket is opened."""

import asyncio
from collections import Counter, deque
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import httpx
from starlette.routing import Route

from ledger.app.questions import THE_REST
from ledger.grammar.parsing import Misuse
from ledger.kernel.refusal import Ambiguous, Refusal
from ledger.web import refusals
from ledger.web.changes import Changes
from ledger.web.keys import Keys
from ledger.web.routes import application
from ledger.web.site import Site
from tests.random_play import offers, pages, seating
from tests.random_play.inline_jobs import inline_jobs
from tests.random_play.quick_figures import RUNS
from tests.random_play.refusals import check_it_hides_no_crash
from tests.support.sizes import sized

_ORIGIN = "http://localhost"
_MOST_OF_A_KIND = sized(2, 40)
"""Links must be capped, since an attack's chips and the log's filters combine without end."""
_MAY_BE_REFUSED = ("/players/why/{action:int}", "/why/{action:int}/page", "/amend/{action:int}/preview")
_FILES_OF_A_JOB = ("/jobs/{id}/download", "/jobs/{id}/embed")
_QUICK_JOBS = ("report", "verify", "stats", "luck")


class Browser:
    """Calls the site's application directly, so that a crash arrives as an exception and a refusal with its type."""

    def __init__(self, game):
        self.game = game
        self.site = Site(game.manager, Keys(Path()), Changes(game.manager), _ORIGIN, shared=False)
        self.application = application(self.site)
        self.application.add_exception_handler(Refusal, self._refused)
        self.refusal = None
        """Why the latest request was refused."""
        self.seat_keys = {}
        """The key of each seat, by its character's id."""
        self._runner = asyncio.Runner()
        self._client = httpx.AsyncClient(transport=httpx.ASGITransport(self.application), base_url=_ORIGIN)

    def close(self):
        self.site.jobs.close()
        self._runner.close()

    def request(self, method, address, audience="gm", **body):
        """Return the response, or None if the request was refused. A seated character's id may stand as `audience`."""
        self.refusal = None
        headers = {"Authorization": f"Bearer {(self.site.keys.of | self.seat_keys)[audience]}"}
        response = self._runner.run(self._client.request(method, address, headers=headers, **body))
        if self.refusal:
            check_it_hides_no_crash(self.refusal)
            assert not isinstance(self.refusal, Misuse | Ambiguous), f"It was refused for its form: {self.refusal}"
            return None
        assert response.status_code < 400, f"{response.status_code}: {response.text}"
        self.game.coverage.add_page(self.route_of(address))
        return response

    def route_of(self, address):
        path = urlsplit(address).path
        routes = (each for each in self.application.routes if isinstance(each, Route))
        return next((each.path for each in routes if each.path_regex.match(path)), "/static")

    def _refused(self, request, refusal):
        self.refusal = refusal
        return refusals.answer(request, refusal)


def browse_everything(game, share):
    """Browse from the front pages of both audiences, and from the addresses that scripts or programs make up."""
    actions = range(1, game.app.head().action + 1)
    starts = ["/", "/start", "/api/status", "/complete?line=attack+", "/log?all=on"]
    for route in ("/why/{}", "/why/{}/page", "/log/at/{}"):
        starts += [route.format(action) for action in game.sample(actions, 2)]
    entries = [{"section": section, "name": name} for section, names in share.items() for name in names]
    own = [{"section": entry.section, "name": entry.name} for entry in game.state.book]
    starts += [f"/prep/entry?{urlencode(entry)}" for entry in [*game.sample(entries, 2), *game.sample(own, 1)]]
    browse(game, starts)
    starts = ["/players", "/api/status", *(f"/players/why/{action}" for action in game.sample(actions, 4))]
    starts.append(f"/players/receipt?text={game.app.view(True).action_receipt(1)}")
    with inline_jobs():
        browse(game, starts, "players")


def browse_the_table(game):
    """Browse the pages that change most as play goes on."""
    browse(game, ["/"], routes=("/", "/form"))
    browse(game, ["/players"], "players", routes=())


def tap_a_button(game):
    """Pick someone at the Table, press one of the buttons there, and have Affray roll what it asks for."""
    with game.watching("tapping a button on the Table page"):
        who = game.pick(["", *game.state.on_stage])
        page = pages.read(game.browser.request("GET", f"/?who={who}").text)
        line, head, before = game.pick(page.values_of("data-line")), game.app.head(), game.state
        tap = {"line": line, "id": str(game.random.random()), "seen": page.values_of("data-seen")[0], "asks": "blows"}
        with game.watching(f"the tapped line: {line}"):
            answer = game.browser.request("POST", "/do?table", json=tap)
            if answer and "question" in answer.json():
                game.browser.request("POST", "/do?table", json=tap | {"said": [THE_REST]})
            if game.app.head() != head:
                game.recorded(line, before)
        seating.settle(game)


def browse(game, starts, audience="gm", routes=None):
    """Follow some links of each route. `routes` limits which routes are followed."""
    _Walk(game, audience, routes).from_(starts)


class _Walk:
    def __init__(self, game, audience, routes):
        self.game, self.audience, self.routes = game, audience, routes
        self.waiting = deque()
        self.seen = set()
        self.followed = Counter()

    def from_(self, starts):
        self.waiting += starts
        self.seen.update(starts)
        while self.waiting:
            address = self.waiting.popleft()
            with self.game.watching(f"the page {address}, for the {self.audience}"):
                self._visit(address)

    def _visit(self, address):
        browser = self.game.browser
        response = browser.request("GET", address, self.audience)
        if response is None:
            # An action may be a secret, or past amending. Any other link has to lead somewhere.
            assert browser.route_of(address) in _MAY_BE_REFUSED, f"The link is dead: {browser.refusal}"
        elif response.headers["content-type"].startswith("text/html"):
            self._take_up(pages.read(response.text))

    def _take_up(self, page):
        game = self.game
        for line in game.sample(list(dict.fromkeys(page.values_of("data-line"))), 8):
            offers.try_line(game, line)
        for form in page.having("data-start"):
            line = pages.filled_line(game, form)
            # An unchanged sheet sends nothing.
            if line != form["data-start"] or not form.having("data-was"):
                offers.try_filled_form(game, line)
        jobs = [*page.values_of("data-job-unasked", "data-job-line"), *self._lines_of_job_forms(page)]
        # A result offers to run its own job again.
        for line in jobs if self.routes != _FILES_OF_A_JOB else ():
            if self._has_room_for(f"the job {line}", f"job {line.split()[0]} {'--even' in line}"):
                with game.watching(f"the offered job: {line}"):
                    self._run_job(line)
        links = _links_on(game, page)
        for link in game.some(links, len(links)):
            route = game.browser.route_of(link)
            # The book's entries are dealt out among the games, and each starts from its own.
            if route != "/prep/entry" and self._is_in_scope(route) and self._has_room_for(link, _kind(route, link)):
                self.waiting.append(link)

    def _lines_of_job_forms(self, page):
        forms = (form for job in page.having("data-job") for form in job.having("data-start"))
        return [form["data-start"] for form in forms if form["data-start"] in _QUICK_JOBS]

    def _is_in_scope(self, route):
        return self.routes is None or route in self.routes

    def _has_room_for(self, link, kind):
        if link in self.seen or self.followed[kind] >= _MOST_OF_A_KIND:
            return False
        self.seen.add(link)
        self.followed[kind] += 1
        return True

    def _run_job(self, line):
        browser = self.game.browser
        line = " ".join([line, *RUNS]) if line.startswith("simulate ") else line
        with inline_jobs():
            response = browser.request("POST", "/jobs?brief", json={"line": line})
        assert response, f"It was refused: {browser.refusal}"
        # Only the latest few results are kept, so this one and its files are fetched at once.
        browse(self.game, pages.read(response.text).values_of("data-address"), routes=_FILES_OF_A_JOB)


def _links_on(game, page):
    links = page.values_of("href", "src", "data-open", "data-go", "data-edit")
    links += [f"/log/at/{action}" for action in page.values_of("data-at")]
    links += [f"/form?{urlencode({'start': start})}" for start in page.values_of("data-form")]
    for form in page.having("action"):
        if form.get("method") != "post":
            links += pages.addresses_of(game, form)
    return [link for link in dict.fromkeys(links) if link.startswith("/")]


def _kind(route, link):
    """Return the kind of page that a link leads to. Each tool of the Numbers page is a kind of its own."""
    query = parse_qs(urlsplit(link).query)
    return " ".join([route, *query.get("tool", [])])
