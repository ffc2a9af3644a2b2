"""The Rules page."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ledger.app.screen import house_rules
from ledger.app.screen.overview import current_overview
from ledger.app.screen.rule_builder import draft
from ledger.standing.step_words import MOMENTS
from ledger.web.pages.frame import framed
from ledger.web.rendering import page
from ledger.web.site import site_of


def show(request: Request) -> Response:
    now = current_overview(site_of(request).app)
    found = house_rules.house_rules(now.state.rules)
    return framed(request, "rules.html", now=now, house=found, set_=house_rules.SET, load=house_rules.LOAD)


def preset(request: Request) -> Response:
    now, name = current_overview(site_of(request).app), request.path_params["name"]
    line, lost = house_rules.line_to_load(name), house_rules.each_change(now.state.rules)
    return page("parts/preset.html", name=name, line=line, lost=lost, seen=now.seen)


def builder(request: Request) -> Response:
    state, chosen = site_of(request).app.state(), dict(request.query_params)
    if "change" in chosen:
        chosen = draft.choices_for(state, chosen["change"])
    return page("parts/rule-builder.html", draft=draft.draft(state, chosen), moments=MOMENTS, periods=draft.PERIODS)


def download(request: Request) -> Response:
    text = house_rules.as_a_file(site_of(request).app.state().rules, whole="all" in request.query_params)
    headers = {"Content-Disposition": 'attachment; filename="house-rules.toml"'}
    return Response(text, headers=headers, media_type="application/toml")


ROUTES = [
    Route("/rules", show),
    Route("/rules/preset/{name}", preset),
    Route("/rules/builder", builder),
    Route("/rules/house-rules.toml", download),
]
