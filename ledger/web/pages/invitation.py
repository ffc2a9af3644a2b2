"""The GM's dialog that lets players in. Its addresses are not under /players, where their key would reach them."""

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ledger.app.seats.waiting import for_the_gm
from ledger.model import limits
from ledger.web import network
from ledger.web.keys import PAIRING_MINUTES
from ledger.web.refusals import Denied
from ledger.web.rendering import page
from ledger.web.site import site_of


async def show(request: Request) -> Response:
    return _dialog(request)


async def change_key(request: Request) -> Response:
    site = site_of(request)
    site.keys.change("players")
    # Each stream then looks at its key again.
    site.changes.announce()
    return _dialog(request, news="The key is changed. Give the players this new address.")


async def start_sharing(request: Request) -> Response:
    await site_of(request).share(True)
    return _dialog(request)


async def stop_sharing(request: Request) -> Response:
    site = site_of(request)
    site.keys.stop_pairing()
    await site.share(False)
    return _dialog(request)


async def offer_pairing(request: Request) -> Response:
    site = site_of(request)
    if not (host := _chosen_host(request, _addresses(request))):
        raise Denied(409, "A tablet cannot reach this computer.", "Join its network, and start sharing.")
    if len(site.keys.tablets) >= limits.TABLETS:
        raise Denied(409, f"{limits.TABLETS} tablets are paired, which is the limit.", "Withdraw one first.")
    address = f"{site.origin_at(host)}/pair?key={site.keys.start_pairing()}"
    return page("parts/pairing.html", address=address, code=_qr_code(address), host=host, minutes=PAIRING_MINUTES)


async def withdraw_tablet(request: Request) -> Response:
    site = site_of(request)
    try:
        site.keys.withdraw(request.path_params["digest"])
    finally:
        site.changes.announce()
    return _dialog(request, news="That tablet is shut out.")


def _dialog(request: Request, news: str = "") -> Response:
    site, found = site_of(request), _addresses(request)
    host = _chosen_host(request, found)
    address = site.players_address(host or network.LOOPBACK)
    at_this_computer = request.state.holder.kind == "gm"
    return page(
        "parts/invitation.html",
        shared=site.shared,
        host=host,
        address=address,
        code=_qr_code(address) if host else None,
        others=[each for each in found if each.host != host],
        link=site.players_address(network.LOOPBACK) if at_this_computer else address,
        at_this_computer=at_this_computer,
        tablets=site.keys.tablets,
        news=news,
        seating=for_the_gm(site.seats) if site.manager.is_chosen else None,
    )


def _addresses(request: Request) -> list[network.Address]:
    return network.addresses() if site_of(request).shared else []


def _chosen_host(request: Request, found: list[network.Address]) -> str | None:
    """Return the host that the GM picked, if this computer still has it, and otherwise the likeliest."""
    picked = request.query_params.get("at")
    return picked if any(each.host == picked for each in found) else network.likeliest(found)


def _qr_code(address: str) -> str:
    # Black on its own white, whatever the theme: many cameras cannot read a code that is light on dark.
    return segno.make_qr(address).svg_data_uri(dark="#000", light="#fff", omitsize=True)


ROUTES = [
    Route("/invitation", show),
    Route("/invitation/key", change_key, methods=["POST"]),
    Route("/sharing/start", start_sharing, methods=["POST"]),
    Route("/sharing/stop", stop_sharing, methods=["POST"]),
    Route("/sharing/tablets", offer_pairing, methods=["POST"]),
    Route("/sharing/tablets/{digest}/withdraw", withdraw_tablet, methods=["POST"]),
]
