"""The Log page."""

import re
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ledger.app.faults import is_file_fault
from ledger.app.screen import log_pages
from ledger.kernel.refusal import Refusal
from ledger.web.pages.frame import framed
from ledger.web.rendering import page
from ledger.web.site import site_of


def show(request: Request) -> Response:
    app, query = site_of(request).app, request.query_params
    filters = {name: query[name] for name in log_pages.FILTERS if query.get(name)}
    number = int(query["page"]) if re.fullmatch(r"[1-9][0-9]{0,5}", query.get("page", "")) else 1
    found, refused, last = None, None, app.head().action
    try:
        found = log_pages.page(app, filters, number)
    except Refusal as refusal:
        if is_file_fault(refusal):
            raise
        refused = refusal
    return framed(
        request,
        "log.html",
        found=found,
        refused=refused,
        filters=filters,
        kinds=log_pages.KINDS,
        number=number,
        address=lambda number: f"/log?{urlencode(filters | {'page': number})}",
        last=last,
    )


def moment(request: Request) -> Response:
    return page("parts/moment.html", moment=log_pages.moment(site_of(request).app, request.path_params["action"]))


ROUTES = [Route("/log", show), Route("/log/at/{action:int}", moment)]
