"""Seated players' phones that keep every byte that they are sent. No socket is opened, so no event can be late."""

import asyncio
import re
from contextlib import suppress
from html import unescape
from itertools import count
from urllib.parse import urlencode

import httpx

from ledger.app.screen.overview import current_overview
from ledger.app.seats.waiting import for_a_seat, for_the_gm
from ledger.app.serving.campaign_manager import CampaignManager
from ledger.web.changes import Changes
from ledger.web.keys import Keys
from ledger.web.routes import application
from ledger.web.site import Site
from tests.support.seats import give_seat
from tests.support.watching import Sent, without_digits

_ORIGIN = "http://localhost"


def _masked(text):
    """Return the text without what is random: a receipt's digits and proposals' ids."""
    return re.sub(r"\b[0-9a-f]{32}\b", "ID", without_digits(text))


class _SteppedChanges(Changes):
    """Wakes the streams only in `step`, which ends when each has sent all that it is going to."""

    def __init__(self, manager):
        super().__init__(manager)
        self.followers = []

    async def follow(self, players):
        self.followers.append(wakings := asyncio.Queue())
        while True:
            await wakings.get()
            yield current_overview(self.manager.app, players)
            wakings.task_done()

    async def step(self):
        for each in self.followers:
            each.put_nowait(None)
            await asyncio.wait_for(each.join(), 30)


class Phones:
    """A campaign's site, with a phone for each of `names`. `sent` lists what they were sent, each under a label."""

    def __init__(self, path, names, at_once=False):
        manager = CampaignManager(str(path), 1)
        self.site = Site(manager, Keys(path.parent), _SteppedChanges(manager), _ORIGIN, shared=False)
        self.keys = {name: give_seat(self.site.seats, name, at_once) for name in names}
        self.sent = []
        self._application, self._runner, self._ids = application(self.site), asyncio.Runner(), count()
        self._client = httpx.AsyncClient(transport=httpx.ASGITransport(self._application), base_url=_ORIGIN)
        self._events = {name: [] for name in names}
        self._streams = [self._runner.run(self._open_stream(name)) for name in names]
        self.catch_up("at first")

    def close(self):
        self._runner.close()
        self.site.app.close()

    async def _open_stream(self, name):
        async def send(message):
            self._events[name].append(_masked(message.get("body", b"").decode()))

        headers = [(b"host", b"localhost"), (b"authorization", f"Bearer {self.keys[name]}".encode())]
        scope = {"type": "http", "method": "GET", "path": "/players/stream", "query_string": b"", "headers": headers}
        followers = len(self.site.changes.followers)
        stream = asyncio.create_task(self._application(scope, asyncio.Event().wait, send))
        while len(self.site.changes.followers) == followers:
            assert not stream.done(), self._events[name]
            await asyncio.sleep(0)
        return stream

    def _request(self, key, address, body):
        method, headers = "GET" if body is None else "POST", {"Authorization": f"Bearer {key}"}
        return self._runner.run(self._client.request(method, address, headers=headers, json=body))

    def request(self, name, address, body=None):
        """Send a phone's request, and keep the reply."""
        response = self._request(self.keys[name], address, body)
        reply = Sent(response.status_code, dict(response.headers), _masked(response.text))
        self.sent.append((_masked(f"{name}: {address} {body or ''}"), reply))
        return reply

    def catch_up(self, label):
        """Keep each phone's new events and its panel, and return the events of all."""
        self._runner.run(self.site.changes.step())
        found = []
        for name, events in self._events.items():
            self.sent.append((f"{name}'s stream {label}", [*events]))
            found += events
            events.clear()
            self.request(name, "/players/seat")
        return found

    def browse(self, name, most=25):
        """Open the forms, chips and targets of a phone's panel, and those that they lead to."""
        addresses = ["/players/seat"]
        for at, address in enumerate(addresses):
            # Chips can be combined in too many ways to try them all.
            if at < most or "&at=" in address or "?who" not in address:
                links = re.findall(r'data-(go|form|open)="([^"]*)"', self.request(name, address).body)
                new = (_address(kind, unescape(value)) for kind, value in links if at < most)
                addresses += [each for each in dict.fromkeys(new) if each not in addresses]

    # What a seat does

    def propose(self, name, line):
        return self.request(name, "/players/seat/propose", {"line": line, "id": str(next(self._ids))})

    def asked(self, name):
        return for_a_seat(self.site.seats, self.keys[name]).asked

    def answer(self, name, said):
        """Answer the latest proposal's question, whether or not it was put to this phone."""
        id_, number = self._latest()[0], next((each.number for each in self.asked(name)), 0)
        return self.request(name, f"/players/seat/{id_}/answer", {"number": number, "said": said})

    def cancel(self, name):
        return self.request(name, f"/players/seat/{self._latest()[0]}/cancel", {})

    # What the GM does

    def waiting(self):
        return for_the_gm(self.site.seats).waiting

    def _latest(self):
        with suppress(IndexError):
            latest = self.waiting()[-1]
            return latest.proposal.id, latest.number
        return "0" * 32, 0

    def gm(self, line, *said):
        """Send a line from the GM's page, which must be accepted. With answers, it asks for every die."""
        tap = {"line": line, "id": str(next(self._ids)), "seen": current_overview(self.site.app).seen}
        tap |= {"said": said, "asks": "all" if said else "own"}
        response = self._request(self.site.keys.of["gm"], "/do", tap)
        assert response.status_code == 200, (line, response.text)

    def gms_page(self, address):
        return self._request(self.site.keys.of["gm"], address, None).text

    def deal(self, how, said=""):
        """Take, decline or answer the latest proposal as the GM."""
        id_, number = self._latest()
        return self._request(self.site.keys.of["gm"], f"/proposals/{id_}/{how}", {"number": number, "said": said})


def _address(kind, value):
    if kind == "form":
        return f"/players/seat/form?{urlencode({'start': value})}"
    return value if kind == "open" else f"/players/seat{value}"
