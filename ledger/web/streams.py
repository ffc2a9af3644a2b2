"""Server-sent events: the status for programs and the GM's pages, and for the players' page the page itself."""

from collections.abc import AsyncIterator, Callable

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from ledger.app.result import json_line
from ledger.app.screen.overview import Overview
from ledger.model import limits
from ledger.web.changes import Changes
from ledger.web.holders import holder_of
from ledger.web.pages.players import drawn
from ledger.web.refusals import Denied
from ledger.web.site import site_of


class _Stream(StreamingResponse):
    """A stream of events that counts against the limit on open streams until its connection ends."""

    def __init__(self, events: AsyncIterator[str], changes: Changes, players: bool) -> None:
        super().__init__(events, media_type="text/event-stream")
        # The last few places are kept for the GM.
        self._changes, self._most = changes, limits.STREAMS - (limits.STREAMS // 8 if players else 0)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._changes.streams >= self._most:
            raise Denied(429, "Too many pages are open.", "Close some, and try again.")
        self._changes.streams += 1
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._changes.streams -= 1


async def statuses(request: Request) -> Response:
    """Stream the status after each change."""

    def event(now: Overview) -> str:
        return (f"id: {now.seen}\n" if now.seen else "") + f"data: {json_line(now.status)}"

    return _following(request, event)


async def pages(request: Request) -> Response:
    """Stream the players' page itself after each change, so that the phones need not all ask for it at once."""
    site = site_of(request)
    return _following(request, lambda now: f"event: page\ndata: {json_line(drawn(site, now))}")


def _following(request: Request, event_of: Callable[[Overview], str]) -> Response:
    """Return a stream that sends an event whenever what its audience is shown has changed."""
    site, players = site_of(request), request.state.players

    async def events() -> AsyncIterator[str]:
        shown: object = ...
        async for now in site.changes.follow(players):
            if not holder_of(request, request.state.key):
                return
            # A secret changes nothing that players are shown, so not even its timing is sent.
            if (showing := now and (now.status, drawn(site, now) if players else now.seen)) != shown:
                shown = showing
                yield f"{event_of(now)}\n\n" if now else "event: fault\ndata: {}\n\n"

    return _Stream(events(), site.changes, players)


ROUTES = [Route("/api/stream", statuses), Route("/players/stream", pages)]
