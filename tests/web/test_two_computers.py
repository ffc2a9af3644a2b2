"""Tests sharing between two network namespaces: a laptop that runs `affray serve`, and a phone."""

import re
import socket
from urllib.parse import urlsplit

import httpx
import pytest

from ledger.web import network
from tests.support.gm import AFFRAY
from tests.support.namespaces import namespace
from tests.support.running import Running, client_at
from tests.support.screen import client

WIFI = "172.20.10.2"


@pytest.fixture
def laptop():
    with namespace() as made:
        yield made


@pytest.fixture
def phone():
    with namespace() as made:
        yield made


def join_the_hotspot(laptop, phone):
    laptop.add_adapter("wlan0", f"{WIFI}/28", to=phone)
    phone.ip("address add 172.20.10.1/28 dev wire")


def address_in(response):
    return re.search(r'<code id="\w+-address">(.*?)</code>', response.text)[1]


def test_the_address_follows_the_route_but_not_into_a_vpn(laptop, phone):
    def chosen():
        with laptop.entered():
            return network.likeliest(network.addresses())

    assert chosen() is None
    laptop.add_adapter("eth1", "192.168.56.1/24")
    laptop.add_adapter("docker0", "172.17.0.1/16")
    laptop.add_adapter("eth0", "192.168.1.5/24")
    laptop.ip("link set eth0 down")
    assert chosen() is None, "the only real adapter is switched off"
    join_the_hotspot(laptop, phone)
    assert chosen() == WIFI, "with no default route"
    laptop.add_adapter("tun0", "192.168.200.6/24")
    laptop.ip("route add default dev tun0 metric 50")
    assert chosen() == WIFI, "a VPN holds the default route"
    laptop.add_adapter("office", "10.64.0.9/32")
    laptop.ip("route add default dev office metric 40")
    assert chosen() == WIFI, "so does one with a name of its own"
    laptop.ip("link set eth0 up", "route add default via 172.20.10.1 metric 30")
    assert chosen() == WIFI, "of two real networks, the one with the default route"


def test_a_phone_gets_in_only_while_it_is_shared_and_a_tablet_until_it_is_withdrawn(duel, laptop, phone):
    laptop.add_adapter("eth1", "192.168.56.1/24")
    laptop.add_adapter("tun0", "10.8.0.6/24")
    laptop.ip("route add default dev tun0")
    with Running([*laptop.command, *AFFRAY, "-c", duel.path]) as running, phone.entered():
        port, gm_key = urlsplit(running.addresses["gm"]).port, running.addresses["gm"].partition("key=")[2]

        def tap(path, method="POST"):
            with laptop.entered():
                response = running.gm.request(method, path).raise_for_status()
            assert gm_key not in response.text
            return response

        def assert_the_port_is_closed():
            with pytest.raises(ConnectionRefusedError):
                socket.create_connection((WIFI, port), timeout=10)

        alone = tap("/sharing/start").text
        assert "on no network" in alone and "<img" not in alone
        tap("/sharing/stop")
        join_the_hotspot(laptop, phone)
        assert_the_port_is_closed()

        dialog = tap("/sharing/start")
        origin = f"http://{WIFI}:{port}"
        assert address_in(dialog).startswith(f"{origin}/players?key=")
        assert re.findall(r'data-open="/invitation\?at=(.*?)"', dialog.text) == ["10.8.0.6", "192.168.56.1"]

        with client(origin, gm_key) as with_the_gms_key:
            assert with_the_gms_key.get("/api/status").status_code == 401
            as_if_local = {"Host": f"127.0.0.1:{port}", "X-Forwarded-For": "127.0.0.1"}
            assert with_the_gms_key.get("/api/status", headers=as_if_local).status_code == 401

        with client_at(address_in(tap("/sharing/tablets"))) as pairing:
            key = pairing.post("/api/pair", json={"name": "Slate"}).json()["key"]
        with client(origin, key) as tablet, tablet.stream("GET", "/api/stream") as stream:
            lines = stream.iter_lines()
            assert any("Brom" in line for line in lines)
            assert tablet.post("/api/do", json={"line": "hurt orc 1"}).is_success
            tap(re.search(r'data-post="([^"]*/withdraw)', tap("/invitation", "GET").text)[1])
            # This would time out if the stream had not ended.
            list(lines)
            assert tablet.get("/api/status").status_code == 401

        with client_at(address_in(dialog)) as player, player.stream("GET", "/api/stream") as stream:
            lines = stream.iter_lines()
            assert "Brom" in next(lines)
            tap("/sharing/stop")
            with pytest.raises((httpx.RemoteProtocolError, httpx.ReadError)):
                list(lines)
        assert_the_port_is_closed()
        assert "Start sharing" in tap("/invitation", "GET").text
