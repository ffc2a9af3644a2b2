"""Checks the host, the origin and the key of every request, before any route sees it."""

import ipaddress
import socket
from asyncio import CancelledError
from contextlib import suppress

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ledger.app.serving.remote import Stopping
from ledger.kernel.refusal import Refusal
from ledger.web.headers import HEADERS
from ledger.web.holders import Holder, given_key, holder_of, is_from_this_computer
from ledger.web.keys import AUDIENCES
from ledger.web.refusals import Denied, answer
from ledger.web.site import site_of

_FOR_PLAYERS = ("/players", "/api/status", "/api/stream")
_FOR_PAIRING = ("/pair", "/api/pair")
_FOR_THIS_COMPUTER = ("/sharing/", "/quit")
_A_YEAR = 365 * 24 * 3600


class Guard:
    """Middleware that refuses whoever may not ask, and adds the security headers to every response."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        request, has_begun = Request(scope), False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun = True
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            handler: ASGIApp = _admit(request) or self.app
        except Refusal as refusal:
            handler = answer(request, refusal)
        try:
            return await handler(scope, receive, send_with_headers)
        except CancelledError:
            # uvicorn gives up on slow work as it stops, and would call that a fault of ours.
            if not has_begun:
                await answer(request, Stopping())(scope, receive, send_with_headers)
            raise


def keep_in_cookie(request: Request, response: Response, holder: str, key: str) -> None:
    response.set_cookie(site_of(request).keys.cookie(holder), key, max_age=_A_YEAR, httponly=True, samesite="lax")


def _admit(request: Request) -> Response | None:
    """Raise Denied if the request may not go on. Return a redirect if it needs one, and otherwise None.

    A key in the address is traded for a cookie, and players who ask for / are sent to their own page.
    """
    _check_host_and_origin(request)
    asked = request.scope["path"]
    if asked.startswith("/static/"):
        return None
    key, holder = _who_asks(request)
    path = "/players" if asked == "/" and holder.audience == "players" else asked
    _check_path(holder, path)
    request.state.key, request.state.holder = key, holder
    request.state.players = holder.audience == "players" or path.startswith("/players")
    is_traded = "key" in request.query_params and not path.startswith("/api/") and holder.kind != "pairing"
    if not is_traded and path == asked:
        return None
    response = RedirectResponse("/" + path.lstrip("/\\"), 303)
    keep_in_cookie(request, response, "seat" if holder.kind == "seat" else holder.audience, key)
    return response


def _check_host_and_origin(request: Request) -> None:
    host = request.headers.get("host", "")
    if not _is_ours(host, site_of(request).shared):
        raise Denied(400, "That is not this server's address.", "Use the one that `affray serve` printed.")
    if request.method not in ("GET", "HEAD") and request.headers.get("origin", f"http://{host}") != f"http://{host}":
        raise Denied(403, "That came from another site.", "Use Affray's own pages.")


def _is_ours(host: str, shared: bool) -> bool:
    """Return True if the Host header names this machine. A foreign page could have pointed any other name here."""
    name = (host.rpartition(":")[0] if host.rpartition(":")[2].isdigit() else host).strip("[]").lower()
    with suppress(ValueError):
        return ipaddress.ip_address(name).is_loopback or shared
    machine = socket.gethostname().lower()
    return name == "localhost" or (shared and name in (machine, f"{machine}.local"))


def _who_asks(request: Request) -> tuple[str, Holder]:
    """Return the request's key and its holder."""
    given = given_key(request)
    cookies = [request.cookies.get(site_of(request).keys.cookie(each), "") for each in (*AUDIENCES, "seat")]
    for key in cookies if given is None else [given]:
        if holder := holder_of(request, key):
            return key, holder
    raise _no_key(request)


def _no_key(request: Request) -> Denied:
    """Return the refusal for a request with no key that works. It is the same whichever wrong key was tried."""
    path = request.scope["path"]
    if path.startswith("/players") and site_of(request).keys.cookie("players") in request.cookies:
        return Denied(401, "The GM has changed the key.", "Ask for the new address, or scan the new code.")
    to_pair = "on the GM's computer, tap Players and then Pair a tablet."
    if path in _FOR_PAIRING and "key" in request.query_params:
        return Denied(401, "That code has been used, or is too old.", f"For another: {to_pair}")
    if is_from_this_computer(request):
        hint = "Open the whole address from `affray serve`, or ask the GM for it."
    else:
        hint = f"Players scan the GM's code. For the GM's pages, this device must be paired: {to_pair}"
    return Denied(401, "This page needs its key.", hint)


def _check_path(holder: Holder, path: str) -> None:
    if holder.kind == "pairing":
        if path not in _FOR_PAIRING:
            raise Denied(403, "That code is only for pairing.", "Open the whole address that came with it.")
    elif holder.audience == "players":
        if not (path in _FOR_PLAYERS or path.startswith("/players/")):
            raise Denied(403, "That is for the GM.", "The players' page is at /players.")
    elif holder.kind == "tablet" and path.startswith(_FOR_THIS_COMPUTER):
        raise Denied(403, "A tablet cannot do that.", "Do it on the computer that runs Affray.")
