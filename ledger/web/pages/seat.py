"""A phone's seat: asking for one, its panel, and what it sends. No answer here holds more than the players know."""

from collections.abc import Callable

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ledger.app.result import Result
from ledger.app.screen import party
from ledger.app.screen.overview import current_overview
from ledger.app.screen.seat_panel import seat_form, seat_panel
from ledger.app.seats.seats import NoSeat, characters_of, granted
from ledger.app.seats.waiting import for_a_seat
from ledger.model import limits
from ledger.web import bodies
from ledger.web.guard import keep_in_cookie
from ledger.web.holders import seat_key
from ledger.web.rendering import page
from ledger.web.site import site_of


class _Request(Struct):
    character: str


class _Proposal(Struct):
    line: str
    id: str
    moment: str | None = None


class _Answer(Struct):
    number: int
    said: str


def panel(request: Request) -> Response:
    seats, query = site_of(request).seats, request.query_params
    seat = for_a_seat(seats, seat_key(request))
    shown = seat and seat_panel(seat, seats.known(), query.get("who", ""), query.multi_items(), query.get("at", ""))
    return page(
        "parts/seat.html",
        seat=seat,
        panel=shown,
        target=query.get("at", ""),
        now=current_overview(seats.app, True) if seat else None,
        picks=[each for each in query.multi_items() if each[0] not in ("who", "at", "key")],
    )


def form(request: Request) -> Response:
    seats = site_of(request).seats
    granted(seats.read(), seat_key(request))
    found = seat_form(request.query_params.get("start", "")[: limits.SEAT_LINE], seats.known())
    return page("parts/form.html", form=found, title=found.title, seen="", submit="Send")


def spells(request: Request) -> Response:
    seats, who = site_of(request).seats, request.path_params["who"]
    known = seats.known()
    if who not in [one.id for one in characters_of(granted(seats.read(), seat_key(request)), known)]:
        raise NoSeat
    return page("parts/spells-form.html", form=party.preparing(known, who), seen="")


async def ask(request: Request) -> Response:
    site, body = site_of(request), await bodies.decoded(request, _Request, limits.SEAT_BYTES)
    key = await run_in_threadpool(site.seats.ask, body.character, seat_key(request))
    site.changes.announce()
    response = JSONResponse({})
    keep_in_cookie(request, response, "seat", key)
    return response


async def propose(request: Request) -> Response:
    body = await bodies.decoded(request, _Proposal, limits.SEAT_BYTES)
    return await _done(request, lambda key: site_of(request).proposals.propose(key, body.line, body.id, body.moment))


async def answer(request: Request) -> Response:
    body, id_ = await bodies.decoded(request, _Answer, limits.SEAT_BYTES), request.path_params["id"]
    return await _done(request, lambda key: site_of(request).proposals.answer(id_, body.number, body.said, key))


async def cancel(request: Request) -> Response:
    return await _done(request, lambda key: site_of(request).proposals.cancel(key, request.path_params["id"]))


async def _done(request: Request, work: Callable[[str], Result | None]) -> Response:
    """Do the work with the phone's key. The result is the GM's, so the phone learns of it only from its page."""
    site = site_of(request)
    result = await run_in_threadpool(work, seat_key(request))
    await site.changes.announce_to_the_gm_first(is_recorded=result is not None)
    if result:
        await run_in_threadpool(site.app.back_up_after, result)
    return JSONResponse({})


ROUTES = [
    Route("/players/seat", panel),
    Route("/players/seat/form", form),
    Route("/players/seat/spells/{who}", spells),
    Route("/players/seat/ask", ask, methods=["POST"]),
    Route("/players/seat/propose", propose, methods=["POST"]),
    Route("/players/seat/{id}/answer", answer, methods=["POST"]),
    Route("/players/seat/{id}/cancel", cancel, methods=["POST"]),
]
