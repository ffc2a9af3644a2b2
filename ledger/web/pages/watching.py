"""What any phone may ask for beside its page: whether a receipt holds, and the chronicle."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from ledger.app.screen import witnesses
from ledger.app.screen.overview import current_overview
from ledger.app.serving.players_chronicle import players_chronicle
from ledger.kernel.refusal import Refusal
from ledger.web.jobs import REPORT_POLICY
from ledger.web.site import site_of


def receipt(request: Request) -> Response:
    return JSONResponse({"holds": witnesses.holds(site_of(request).app, request.query_params.get("text", ""))})


async def chronicle(request: Request) -> Response:
    """Serve the chronicle, making it at most once for each change. Phones that wait for it hold no thread."""
    site = site_of(request)
    async with site.making_chronicle:
        now = await run_in_threadpool(current_overview, site.app, True)
        if not (now.state.session.number and now.receipts):
            raise Refusal("There is no chronicle yet.", "There is one when play has begun.")
        if site.chronicle is None or site.chronicle[0] is not now:
            site.chronicle = (now, await run_in_threadpool(players_chronicle, site.jobs, site.app, now.receipts.latest))
        return HTMLResponse(site.chronicle[1], headers={"Content-Security-Policy": REPORT_POLICY})


ROUTES = [Route("/players/receipt", receipt), Route("/players/chronicle", chronicle)]
