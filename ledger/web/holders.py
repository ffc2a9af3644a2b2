"""Turns a key into who holds it. The guard asks at each request, and an open stream before each event."""

from contextlib import suppress
from typing import Literal, NamedTuple

from starlette.requests import Request

from ledger.kernel.refusal import Refusal
from ledger.web.keys import Audience
from ledger.web.network import is_loopback
from ledger.web.site import site_of


class Holder(NamedTuple):
    """Who is asking."""

    kind: Literal["gm", "tablet", "pairing", "watcher", "seat"]
    """`gm` is the GM at this computer, and `pairing` is a device that has a code to trade for a tablet's key."""
    audience: Audience
    """Whose view of the game they may be shown."""


def holder_of(request: Request, key: str) -> Holder | None:
    """Return who holds the key, or None if it lets nobody in from where the request came."""
    keys = site_of(request).keys
    if keys.audience(key) == "gm":
        return Holder("gm", "gm") if is_from_this_computer(request) else None
    if keys.tablet(key):
        return Holder("tablet", "gm")
    if keys.is_pairing_code(key):
        return Holder("pairing", "players")
    if keys.audience(key) == "players":
        return Holder("watcher", "players")
    with suppress(Refusal):
        if (seat := site_of(request).seats.holding(key)) and seat.is_granted:
            return Holder("seat", "players")
    return None


def given_key(request: Request) -> str | None:
    """Return the key in a header or the address. It wins over cookies, even if it is wrong."""
    kind, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if kind.lower() == "bearer" else request.query_params.get("key")


def seat_key(request: Request) -> str:
    """Return the key by which a phone claims a seat. It has a cookie of its own, beside the one for watching."""
    if (given := given_key(request)) is None:
        return request.cookies.get(site_of(request).keys.cookie("seat"), "")
    return given if request.state.holder.kind == "seat" else ""


def is_from_this_computer(request: Request) -> bool:
    return request.client is not None and is_loopback(request.client.host)
