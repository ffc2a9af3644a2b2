"""The players' page. It is the same for every device, which picks out its own character by itself."""

from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from ledger.app.screen import recaps
from ledger.app.screen.overview import Overview, current_overview
from ledger.app.screen.whats_due import headline
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import PARTY
from ledger.queries import situation
from ledger.queries.character_sheet import character_sheet
from ledger.web.rendering import html, page
from ledger.web.site import Site, site_of


def drawn(site: Site, now: Overview) -> str:
    """Return the players' page, rendering it once for each change.

    Only the event loop calls this, so it needs no lock.
    """
    if site.players_page is None or site.players_page[0] is not now:
        state = now.state
        text = html(
            "players.html",
            now=now,
            headline=headline(state),
            party=now.board.sides.get(PARTY, []),
            sheets=[character_sheet(state, one) for one in state.on_stage.values() if one.side == PARTY],
            sitting_out=situation.sitting_out(state),
            sessions=recaps.past_sessions(state),
        )
        site.players_page = (now, text)
    return site.players_page[1]


async def show(request: Request) -> Response:
    """Serve the players' page. It is served even if the campaign is unreadable, so that it can catch up later."""
    site = site_of(request)
    with suppress(Refusal):
        return HTMLResponse(drawn(site, await run_in_threadpool(current_overview, site.app, True)))
    return page("players.html", now=None, party=[], sheets=[], sessions=[], is_chosen=site.manager.is_chosen)


def recap(request: Request) -> Response:
    app, session = site_of(request).app, request.path_params["session"]
    told = recaps.recap(app, session)
    return page(
        "parts/recap.html",
        recap=told,
        session=session,
        sessions=recaps.past_sessions(current_overview(app, True).state),
    )


ROUTES = [Route("/players", show), Route("/players/recap/{session:int}", recap)]
