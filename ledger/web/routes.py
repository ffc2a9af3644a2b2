"""Puts the routes, the static files and the guard together as one application."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from ledger.kernel.refusal import Refusal
from ledger.web import api, jobs, lines, proposals, refusals, streams
from ledger.web.guard import Guard
from ledger.web.pages import (
    amend,
    invitation,
    log,
    notices,
    numbers,
    pairing,
    party,
    players,
    prep,
    quitting,
    report,
    rules,
    seat,
    start,
    table,
    watching,
)
from ledger.web.site import Site

_MODULES = (
    api,
    streams,
    lines,
    jobs,
    invitation,
    pairing,
    notices,
    players,
    proposals,
    quitting,
    seat,
    start,
    table,
    party,
    prep,
    rules,
    log,
    amend,
    numbers,
    report,
    watching,
)


def application(site: Site) -> Starlette:
    routes = [route for module in _MODULES for route in module.ROUTES]
    app = Starlette(
        routes=[
            *routes,
            Mount("/static/theme", StaticFiles(packages=[("ledger.text", "theme")])),
            Mount("/static", StaticFiles(packages=[("ledger.web", "static")])),
        ],
        middleware=[Middleware(Guard)],
        exception_handlers=dict.fromkeys((Refusal, HTTPException, Exception), refusals.answer),
    )
    app.state.site = site
    return app
