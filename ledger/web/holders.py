"""Turns a key into who holds it. The guard asks at each request, and an open stream before each event."""

from typing import Literal, NamedTuple

from starlette.requests import Request

from ledger.web.keys import Audience
from ledger.web.network import is_loopback
from ledger.web.site import site_of


class Holder(NamedTuple):
    """Who is asking."""

    kind: Literal["gm", "tablet", "pairing", "watcher"]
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
    return None


def is_from_this_computer(request: Request) -> bool:
    return request.client is not None and is_loopback(request.client.host)
