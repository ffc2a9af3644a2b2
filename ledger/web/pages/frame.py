"""The frame round every page of the GM's: the tabs, the notices and the command line."""

from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from ledger.app.screen.overview import current_overview
from ledger.app.seats.waiting import for_the_gm
from ledger.web.pages.quitting import can_quit
from ledger.web.rendering import html
from ledger.web.site import site_of

TABS = {
    "/": "Table",
    "/party": "Party",
    "/prep": "Prep",
    "/log": "Log",
    "/numbers": "Numbers",
    "/report": "Report",
    "/rules": "Rules",
}


def framed(request: Request, template: str, **data: Any) -> Response:
    return HTMLResponse(in_frame(request, request.query_params.get("tab", request.url.path), template, **data))


def in_frame(request: Request, here: str, template: str, **data: Any) -> str:
    """Render a template with all that the frame needs. `here` is the address of the current tab."""
    site = site_of(request)
    now = data.pop("now", None) or current_overview(site.app)
    data |= {"notices": site.app.notices(), "seating": for_the_gm(site.seats), "can_quit": can_quit(request)}
    text = html(template, now=now, tabs=TABS, here=here, **data)
    site.changes.gm_is_behind = False
    return text
