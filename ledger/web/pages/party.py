"""The Party page."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ledger.app.screen import party, sheet_forms
from ledger.app.screen.overview import current_overview
from ledger.web.pages.frame import framed
from ledger.web.rendering import page
from ledger.web.site import site_of


def show(request: Request) -> Response:
    app = site_of(request).app
    now, paper = current_overview(app), party.on_paper(current_overview(app, players=True).state)
    return framed(request, "party.html", now=now, party=party.party(now.state), paper=paper, roster=party.ROSTER)


def new(request: Request) -> Response:
    now = current_overview(site_of(request).app)
    form = sheet_forms.new_character(now.state)
    return page("parts/new-character.html", form=form, seen=now.seen)


def revise(request: Request) -> Response:
    now = current_overview(site_of(request).app)
    one = party.member_of(now.state, request.path_params["who"])
    form = sheet_forms.revision(now.state, one)
    return page("parts/sheet-editor.html", who=one.id, name=one.name, form=form, seen=now.seen)


def thing(request: Request) -> Response:
    now, asked = current_overview(site_of(request).app), request.query_params
    form = party.handling(now.state, request.path_params["who"], asked.get("name", ""))
    return page("parts/thing-form.html", form=form, taker=asked.get("to"), seen=now.seen)


def spells(request: Request) -> Response:
    now = current_overview(site_of(request).app)
    return page("parts/spells-form.html", form=party.preparing(now.state, request.path_params["who"]), seen=now.seen)


ROUTES = [
    Route("/party", show),
    Route("/party/new", new),
    Route("/party/{who}/sheet", revise),
    Route("/party/{who}/thing", thing),
    Route("/party/{who}/spells", spells),
]
