"""The Prep page."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ledger.app.screen import danger, prep
from ledger.app.screen.overview import current_overview
from ledger.model import limits
from ledger.model.book import SECTIONS
from ledger.web import bodies
from ledger.web.pages.frame import framed
from ledger.web.rendering import page
from ledger.web.site import site_of


def show(request: Request) -> Response:
    now, query = current_overview(site_of(request).app), request.query_params
    words, section = query.get("words", "")[: limits.NAME], query.get("section", "")
    search = {"words": words, "section": section, "sections": SECTIONS, "found": prep.search(now.state, words, section)}
    return framed(request, "prep.html", now=now, rooms=prep.rooms(now.state), book=prep.BOOK, **search)


def entry(request: Request) -> Response:
    now, query = current_overview(site_of(request).app), request.query_params
    reading = prep.reading(now.state, query.get("section", ""), query.get("name", ""))
    uses, peril = prep.uses_of(now.state, reading.entry), danger.of_entry(now.state, reading.entry)
    revision = prep.revision_of(now.state, reading.entry)
    return page("parts/entry.html", reading=reading, uses=uses, peril=peril, revision=revision, seen=now.seen)


def line(request: Request) -> Response:
    now = current_overview(site_of(request).app)
    form = prep.line_form(now.state, request.query_params.get("room", ""), request.path_params["number"])
    return page("parts/form.html", form=form, title="Change the plan", seen=now.seen)


async def pasted(request: Request) -> Response:
    """Show how a paste would be read. A file is shown only if it holds rooms, which take more guessing."""
    app, data, name = site_of(request).app, await bodies.raw(request), request.query_params.get("name", "")
    found = await run_in_threadpool(lambda: prep.pasted(app.state(), data, name[-limits.NAME :]))
    if name and not found.rooms:
        return Response(status_code=204)
    return page("parts/pasted.html", pasted=found, from_a_file=bool(name), book=prep.BOOK)


ROUTES = [
    Route("/prep", show),
    Route("/prep/entry", entry),
    Route("/prep/line/{number:int}", line),
    Route("/prep/pasted", pasted, methods=["POST"]),
]
