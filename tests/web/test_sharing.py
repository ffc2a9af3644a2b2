"""Tests the Players dialog, and pairing. The server really listens on the loopback alone, even when it is shared."""

import re
import time
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import segno
from playwright.sync_api import expect

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.web import keys, network, server
from tests.support.screen import assert_accessible, client
from tests.support.sizes import only_in_proofs

ADDRESSES = [network.Address("192.0.2.1", "wlan0", ""), network.Address("198.51.100.1", "tun0", "a VPN")]
FROM_AFAR = {"X-Forwarded-For": "192.0.2.7"}
"""How a proxy on this computer says that a request is another device's."""


@pytest.fixture(autouse=True)
def made_up_network(monkeypatch):
    monkeypatch.setattr(server, "_EVERY_ADDRESS", network.LOOPBACK)
    monkeypatch.setattr(network, "addresses", lambda: ADDRESSES)


def new_code(served):
    served.gm.post("/sharing/start").raise_for_status()
    return re.search(r"/pair\?key=([\w-]+)", served.gm.post("/sharing/tablets").text)[1]


def pair(served, code, name="Slate"):
    return served.stranger.post(f"/api/pair?key={code}", json={"name": name})


def status_for(served, key, method="GET", path="/api/status"):
    with client(served.origin, key) as device:
        return device.request(method, path, headers=FROM_AFAR).status_code


def test_the_gms_key_is_refused_from_afar_and_its_cookie_does_not_hide_the_players(duel, served):
    assert status_for(served, served.site.keys.of["gm"]) == 401
    served.stranger.get(served.addresses.gm)
    assert "Pair a tablet" in served.stranger.get("/", headers=FROM_AFAR).json()["hint"]
    served.stranger.get(served.addresses.players)
    assert served.stranger.get("/", headers=FROM_AFAR).headers["location"] == "/players"


def test_a_code_only_pairs_and_only_once(duel, served):
    code = new_code(served)
    assert [status_for(served, code, path=path) for path in ("/", "/players", "/api/status")] == [403] * 3
    assert status_for(served, code, path="/pair") == 200
    assert "too long" in pair(served, code, "x" * (limits.TABLET_NAME + 1)).json()["cause"]
    assert served.gm.post("/api/pair", json={}).status_code == 403
    assert pair(served, code).is_success
    assert "has been used" in pair(served, code).json()["cause"]
    assert len(served.site.keys.tablets) == 1


def test_a_code_ends_with_the_next_code_with_sharing_and_with_time(duel, served, monkeypatch):
    first, second = new_code(served), new_code(served)
    assert pair(served, first).status_code == 401
    served.gm.post("/sharing/stop")
    assert pair(served, second).status_code == 401
    assert served.gm.post("/sharing/tablets").status_code == 409
    third = new_code(served)
    monkeypatch.setattr(keys, "time", SimpleNamespace(time=lambda: time.time() + keys.PAIRING_MINUTES * 60))
    assert pair(served, third).status_code == 401


def test_a_tablet_has_the_gms_pages_but_no_say_in_sharing_or_quitting(duel, served):
    key, served.site.quit = pair(served, new_code(served)).json()["key"], Mock()
    withdraw = f"/sharing/tablets/{served.site.keys.tablets[0].digest}/withdraw"
    for path in ("/sharing/start", "/sharing/stop", "/sharing/tablets", withdraw, "/quit"):
        assert status_for(served, key, "POST", path) == 403, path
    with client(served.origin, key) as tablet:
        assert tablet.get("/api/status").json() == duel.json("status")
        for path, offer in (("/", "/quit"), ("/party", "/quit"), ("/start", "/quit"), ("/invitation", "/sharing/")):
            shown = tablet.get(path).raise_for_status().text
            assert offer in served.gm.get(path).text and offer not in shown
            assert served.site.keys.of["gm"] not in shown


def test_pairing_and_withdrawing_outlive_a_restart_and_the_key_is_in_no_file(duel, served, tmp_path):
    kept, lost = (pair(served, new_code(served), name).json()["key"] for name in ("Zoë\u2028's\n", "Lost"))
    served.gm.post(f"/sharing/tablets/{served.site.keys.tablets[1].digest}/withdraw")
    served.gm.post("/invitation/key")
    served.stop()
    served.start()
    assert (status_for(served, kept), status_for(served, lost), served.site.shared) == (200, 401, False)
    for line in ("export -o log.jsonl", "report -o page.html --gm", "backup"):
        duel(line)
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and kept.encode() in path.read_bytes()]


def test_only_so_many_tablets_are_paired(duel, served):
    for _ in range(limits.TABLETS):
        served.site.keys.pair("Slate")
    served.gm.post("/sharing/start")
    assert "the limit" in served.gm.post("/sharing/tablets").json()["cause"]


@pytest.mark.parametrize("rest", [b"", b"{damaged\r\n"])
def test_the_two_lines_of_an_older_file_are_still_the_keys(rest):
    Path(keys.FILE).write_bytes(b"g" * 32 + b"\r\n" + b"p" * 32 + b"\r\n" + rest)
    read = keys.Keys(Path())
    assert (read.of, read.tablets) == ({"gm": "g" * 32, "players": "p" * 32}, [])


def test_a_withdrawal_that_cannot_be_saved_says_so(monkeypatch):
    kept = keys.Keys(Path())
    key = kept.pair("Slate")
    monkeypatch.setattr(keys, "write_private", Mock(side_effect=Refusal("The disk is full.", "")))
    with pytest.raises(Refusal, match="only until Affray stops"):
        kept.withdraw(kept.tablets[0].digest)
    assert kept.tablet(key) is None


def test_if_the_port_cannot_be_shared_this_computer_is_still_served(duel, served, monkeypatch):
    listen, refusals = server._listen, [Refusal("The port cannot be used.", "")]

    def refuse_once(host, port):
        if refusals:
            raise refusals.pop()
        return listen(host, port)

    monkeypatch.setattr(server, "_listen", refuse_once)
    assert served.gm.post("/sharing/start").json()["cause"] == "The port cannot be used."
    assert not served.site.shared and status_for(served, served.site.keys.of["players"]) == 200


@only_in_proofs
def test_the_gm_shares_picks_an_address_and_pairs_and_withdraws_a_tablet(duel, served, screen):
    gm, tablet = screen.gm(), screen.players()
    gm.get_by_role("button", name="Players", exact=True).click()
    gm.get_by_role("button", name="Start sharing").click()
    expect(gm.locator("#players-address")).to_have_text(served.site.players_address("192.0.2.1"))
    gm.get_by_role("button", name="198.51.100.1").click()
    expect(gm.locator("#players-address")).to_have_text(address := served.site.players_address("198.51.100.1"))
    code = segno.make_qr(address).svg_data_uri(dark="#000", light="#fff", omitsize=True)
    assert gm.get_by_alt_text("QR code").get_attribute("src") == code

    gm.get_by_role("button", name="Pair a tablet").click()
    tablet.goto(gm.locator("#pairing-address").inner_text().removeprefix(served.site.origin_at("198.51.100.1")))
    assert_accessible(tablet)
    tablet.get_by_label("Its name").fill("<i>Slate</i>")
    tablet.get_by_role("button", name="Pair").click()
    expect(tablet.locator("#undo")).to_be_visible()

    gm.get_by_role("button", name="Back to Players").click()
    expect(gm.locator("#tablets")).to_contain_text("<i>Slate</i>")
    assert_accessible(gm)
    gm.get_by_role("button", name="Withdraw <i>Slate</i>").click()
    expect(tablet.locator("#undo")).to_have_count(0)
    gm.get_by_role("button", name="Stop sharing").click()
    expect(gm.get_by_role("button", name="Start sharing")).to_be_visible()
    expect(gm.get_by_alt_text("QR code")).to_have_count(0)
