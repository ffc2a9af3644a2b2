"""A player's device that keeps every byte that it is sent."""

import re
from contextlib import ExitStack
from typing import NamedTuple

from starlette.routing import Route

from ledger.app.result import json_line

STREAMS = ("/api/stream", "/players/stream")


class Sent(NamedTuple):
    status: int
    headers: dict
    body: str


def routes_of(served):
    """List every route of the application but its static files."""
    return [route for route in served.server.config.app.routes if isinstance(route, Route)]


def is_for_players(path):
    return path.split("/")[1] == "players" or path in ("/api/status", "/api/stream")


def without_digits(text):
    """Return the text without the hash's digits in any phone's receipt. Its action's number stays."""
    return re.sub(r"\b(A\d+)(?:-[0-9a-f]{5}){4}\b", r"\1", text)


def _sent(response, body):
    body = without_digits(body)
    return Sent(response.status_code, {name: text for name, text in response.headers.items() if name != "date"}, body)


class Watcher(ExitStack):
    def __init__(self, served):
        super().__init__()
        self.served, self.shown = served, None
        opened = [self.enter_context(served.players.stream("GET", path)) for path in STREAMS]
        self.streams = [(response, response.iter_lines()) for response in opened]
        self.catch_up()

    def get(self, path, accept="*/*"):
        response = self.served.players.get(path, headers={"Accept": accept})
        return _sent(response, response.text)

    def catch_up(self):
        """Fetch the page and the status, and read each stream's event if either has changed.

        An event that should not have been sent is read in the place of a later one, and then has an old status.
        """
        # Any line makes the server look at once.
        self.served.do("log --last 1")
        page, status = now = self.get("/players"), self.get("/api/status")
        was, self.shown = self.shown, now
        events = (
            [] if now == was else [_sent(each, "\n".join(iter(lines.__next__, ""))) for each, lines in self.streams]
        )
        expected = [f"data: {status.body}", f"event: page\ndata: {json_line(page.body)}"]
        assert not events or [each.body for each in events] == expected
        return page, status, events

    def everything(self):
        """Return every route's response, by address. A parameter that is not known here fails the test until it is."""
        app, sent = self.served.site.app, {}
        values = {"action": range(app.head().action + 2), "session": range(app.state().session.number + 2)}
        values |= {"who": list(app.view(True).now().on_stage), "id": ["0"]}
        for route in routes_of(self.served):
            if is_for_players(route.path) and route.path not in STREAMS:
                given = [{name: value} for name in route.param_convertors for value in values[name]] or [{}]
                for path in (route.path_format.format(**each) for each in given):
                    sent[path] = self.get(path)
                    if sent[path].status != 200:
                        sent[f"{path} as a page"] = self.get(path, "text/html")
        return sent
