"""The Table page."""

from collections.abc import Sequence

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from ledger.app.screen.aiming import Pick
from ledger.app.screen.table import table
from ledger.app.use_cases.explain import players_page
from ledger.queries.explanation.page import explain
from ledger.web.pages.frame import in_frame
from ledger.web.rendering import page
from ledger.web.site import site_of


def show(request: Request) -> Response:
    site, query = site_of(request), request.query_params
    if not site.manager.is_chosen:
        return RedirectResponse("/start", 303)
    return HTMLResponse(drawn(request, query.get("who", ""), query.multi_items()))


def drawn(request: Request, who: str = "", picks: Sequence[Pick] = ()) -> str:
    found = table(site_of(request).app, who, picks)
    return in_frame(request, "/", "table.html", now=found.overview, table=found)


def why(request: Request) -> Response:
    """Serve the dialog that explains an action."""
    players = request.state.players
    with site_of(request).app.viewing("Replaying", players) as view:
        seen = "" if players else str(view.receipt())
        return page("parts/why.html", why=explain(view, request.path_params["action"]), players=players, seen=seen)


def ruling(request: Request) -> Response:
    """Serve an action's explanation as a page to download for the players."""
    action = request.path_params["action"]
    headers = {"Content-Disposition": f'attachment; filename="ruling-{action}.html"'}
    return HTMLResponse(players_page(site_of(request).app, action), headers=headers)


ROUTES = [
    Route("/", show),
    Route("/why/{action:int}/page", ruling),
    Route("/why/{action:int}", why),
    Route("/players/why/{action:int}", why),
]
