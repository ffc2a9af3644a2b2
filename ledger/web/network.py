"""Finds the addresses at which other devices may reach this computer, and which of them the phones most likely can."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Interface, IPv4Network, ip_address
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"
_FAR_AWAY = "203.0.113.1"
"""Kept for documentation, so it is on no real network, and only the default route leads to it."""
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|gpd|cscotun)|vpn|tunnel|wireguard|wintun|tailscale|zerotier|nordlynx|anyconnect", re.I
)
_INSIDE_THIS_COMPUTER = re.compile(r"^(docker|br-|virbr|lx[cd]br|podman|vboxnet|vmnet)|virtualbox|vmware|hyper-v", re.I)
_VIRTUALBOX = IPv4Network("192.168.56.0/24")
_POINT_TO_POINT = 30
"""A network with a prefix this long has no room for phones."""


class Address(NamedTuple):
    """One of this computer's addresses."""

    host: str
    adapter: str
    doubt: str
    """Why phones are unlikely to reach it, or nothing if they are likely to."""


def addresses() -> list[Address]:
    """Return this computer's addresses as they are now, the likeliest first.

    The default route's wins, unless it is a VPN's. A hotspot with no internet may have no default route.
    """
    routed = _source_for(_FAR_AWAY)
    found = [
        Address(str(own.ip), adapter, _doubt(adapter, own, str(own.ip) == routed))
        for adapter, own in _adapters()
        if not (own.is_loopback or own.is_link_local or own.ip.is_unspecified)
    ]
    return sorted(found, key=lambda each: (bool(each.doubt), each.host != routed, not each.host.startswith("192.168.")))


def likeliest(found: list[Address]) -> str | None:
    """Return the host to give to phones, or None if this computer seems to be on no network."""
    return next((each.host for each in found if not each.doubt), None)


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return False


def _doubt(adapter: str, own: IPv4Interface, has_default_route: bool) -> str:
    if _TUNNEL.search(adapter) or own.network.prefixlen >= _POINT_TO_POINT:
        return "a VPN"
    if has_default_route:
        return ""
    if _INSIDE_THIS_COMPUTER.search(adapter) or own.ip in _VIRTUALBOX:
        return "for virtual machines"
    neighbour = next(each for each in own.network.hosts() if each != own.ip)
    return "" if _source_for(str(neighbour)) == str(own.ip) else "not in use"


def _adapters() -> list[tuple[str, IPv4Interface]]:
    return [
        (adapter.nice_name, IPv4Interface((each.ip, each.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]


def _source_for(host: str) -> str | None:
    """Return the address from which this computer would reach the host. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asking:
        asking.connect((host, 9))
        return str(asking.getsockname()[0])
    return None
