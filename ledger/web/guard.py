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
from ledger.web.keys import AUDIENCES, Audience, Keys
from ledger.web.refusals import Denied, answer

_FOR_PLAYERS = ("/players", "/api/status", "/api/stream")
_A_YEAR = 365 * 24 * 3600


class Guard:
    """Middleware that refuses whoever may not ask, and adds the security headers to every response."""

    def __init__(self, app: ASGIApp, keys: Keys, shared: bool) -> None:
        self.app, self.keys, self.shared = app, keys, shared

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
            handler: ASGIApp = self._admit(request) or self.app
        except Refusal as refusal:
            handler = answer(request, refusal)
        try:
            return await handler(scope, receive, send_with_headers)
        except CancelledError:
            # uvicorn gives up on slow work as it stops, and would call that a fault of ours.
            if not has_begun:
                await answer(request, Stopping())(scope, receive, send_with_headers)
            raise

    def _admit(self, request: Request) -> Response | None:
        """Raise Denied if the request may not go on. Return a redirect if it needs one, and otherwise None.

        A key in the address is traded for a cookie, and players who ask for / are sent to their own page.
        """
        host, path = request.headers.get("host", ""), request.scope["path"]
        if not self._is_ours(host):
            raise Denied(400, "That is not this server's address.", "Use the one that `affray serve` printed.")
        if (
            request.method not in ("GET", "HEAD")
            and request.headers.get("origin", f"http://{host}") != f"http://{host}"
        ):
            raise Denied(403, "That came from another site.", "Use Affray's own pages.")
        if path.startswith("/static/"):
            return None
        key, audience = self._key_of(request)
        if audience is None and path.startswith("/players") and self.keys.cookie("players") in request.cookies:
            raise Denied(401, "The GM has changed the key.", "Ask for the new address, or scan the new code.")
        if audience is None:
            raise Denied(
                401, "This page needs its key.", "Open the whole address from `affray serve`, or ask the GM for it."
            )
        if audience == "players" and not (path in _FOR_PLAYERS or path.startswith("/players/")):
            if path != "/":
                raise Denied(403, "That is for the GM.", "The players' page is at /players.")
            path = "/players"
        request.state.key = key
        request.state.players = audience == "players" or path.startswith("/players")
        in_address = "key" in request.query_params and not path.startswith("/api/")
        if not (in_address or path != request.scope["path"]):
            return None
        response = RedirectResponse("/" + path.lstrip("/\\"), 303)
        response.set_cookie(self.keys.cookie(audience), key, max_age=_A_YEAR, httponly=True, samesite="lax")
        return response

    def _key_of(self, request: Request) -> tuple[str, Audience | None]:
        """Return the request's key and its audience.

        A key in a header or the address wins over cookies, even if wrong.
        """
        kind, _, token = request.headers.get("authorization", "").partition(" ")
        given = token.strip() if kind.lower() == "bearer" else request.query_params.get("key")
        keys = [request.cookies.get(self.keys.cookie(each), "") for each in AUDIENCES] if given is None else [given]
        return next(((key, audience) for key in keys if (audience := self.keys.audience(key))), ("", None))

    def _is_ours(self, host: str) -> bool:
        """Return True if the Host header names this machine. A foreign page could have pointed any other name here."""
        name = (host.rpartition(":")[0] if host.rpartition(":")[2].isdigit() else host).strip("[]").lower()
        with suppress(ValueError):
            return ipaddress.ip_address(name).is_loopback or self.shared
        machine = socket.gethostname().lower()
        return name == "localhost" or (self.shared and name in (machine, f"{machine}.local"))
