"""The Quit button, for a server that has no terminal to press Ctrl-C in."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ledger.web.refusals import Denied
from ledger.web.rendering import page
from ledger.web.site import site_of


def can_quit(request: Request) -> bool:
    return bool(site_of(request).quit) and request.state.holder.kind == "gm"


async def quit_(request: Request) -> Response:
    if not (stop := site_of(request).quit):
        raise Denied(403, "This screen was started in a terminal.", "Press Ctrl-C there.")
    stop()
    return page("stopped.html")


ROUTES = [Route("/quit", quit_, methods=["POST"])]
