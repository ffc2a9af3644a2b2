"""Server-sent events: the status for programs and the GM's pages, and for the players' page the page itself."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from ledger.app.result import json_line
from ledger.app.screen.overview import Overview
from ledger.app.seats.waiting import for_a_seat, for_the_gm
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.web.changes import Changes
from ledger.web.holders import holder_of, seat_key
from ledger.web.pages.players import drawn
from ledger.web.refusals import Denied
from ledger.web.rendering import html
from ledger.web.site import site_of


class _Part(NamedTuple):
    """One event of a stream, with all that it stands for."""

    shows: object
    event: str


_FAULT = _Part(None, "event: fault\ndata: {}")


class _Stream(StreamingResponse):
    """A stream of events that counts against the limit on open streams until its connection ends."""

    def __init__(self, events: AsyncIterator[str], changes: Changes, players: bool) -> None:
        super().__init__(events, media_type="text/event-stream")
        self._is_the_gms = not players
        # The last few places are kept for the GM.
        self._changes, self._most = changes, limits.STREAMS - (limits.STREAMS // 8 if players else 0)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._changes.streams >= self._most:
            raise Denied(429, "Too many pages are open.", "Close some, and try again.")
        self._changes.streams += 1
        self._changes.gm_streams += self._is_the_gms
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._changes.streams -= 1
            self._changes.gm_streams -= self._is_the_gms


async def statuses(request: Request) -> Response:
    """Stream the status after each change."""
    site, players = site_of(request), request.state.players

    async def parts(now: Overview) -> list[_Part]:
        event = (f"id: {now.seen}\n" if now.seen else "") + f"data: {json_line(now.status)}"
        return [_Part((now.status, drawn(site, now) if players else now.seen), event)]

    return _following(request, parts)


async def for_the_gms_pages(request: Request) -> Response:
    """Stream the log's receipt after each change, and the list of what is waiting whenever that changes."""
    site = site_of(request)

    async def parts(now: Overview) -> list[_Part]:
        waiting = html("parts/proposals.html", seating=await run_in_threadpool(for_the_gm, site.seats))
        return [_Part(now.seen, f"id: {now.seen}\ndata: {{}}"), _Part(waiting, _page_event(waiting))]

    return _following(request, parts)


async def for_the_players_page(request: Request) -> Response:
    """Stream the players' page itself after each change, so that the phones need not all ask for it at once.

    A phone with a seat is also told when to ask for its panel.
    """
    site, key = site_of(request), seat_key(request)

    async def parts(now: Overview) -> list[_Part]:
        page = drawn(site, now)
        whole = _Part((now.status, page), _page_event(page))
        if not key:
            return [whole]
        seat = await run_in_threadpool(for_a_seat, site.seats, key)
        return [whole, _Part((whole.shows, seat), "event: seat\ndata: {}")]

    return _following(request, parts)


def _page_event(page: str) -> str:
    return f"event: page\ndata: {json_line(page)}"


def _following(request: Request, parts_of: Callable[[Overview], Awaitable[list[_Part]]]) -> Response:
    """Return a stream that sends each part's event whenever what that part shows has changed."""
    site, players = site_of(request), request.state.players

    async def events() -> AsyncIterator[str]:
        sent: list[_Part] = []
        async for now in site.changes.follow(players):
            parts = [_FAULT]
            with suppress(Refusal):
                parts = await parts_of(now) if now else parts
            if not holder_of(request, request.state.key):
                return
            # A secret changes nothing that players are shown, so not even its timing is sent.
            for part in parts:
                if part not in sent:
                    yield f"{part.event}\n\n"
            sent = parts

    return _Stream(events(), site.changes, players)


ROUTES = [
    Route("/api/stream", statuses),
    Route("/stream", for_the_gms_pages),
    Route("/players/stream", for_the_players_page),
]
