"""Tests `affray serve`, from the terminal."""

import json
import os
import signal
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from ledger.web import network, server
from tests.support.gm import AFFRAY
from tests.support.running import Running
from tests.support.sizes import sized


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


@pytest.fixture
def opened(monkeypatch, taken):
    """Record the hosts asked for. The server really listens on the loopback alone, and stops once it is ready."""
    hosts, listen = [], server._listen

    def run(self):
        self.when_ready()
        self.listener.close()
        self.site.app.close()

    monkeypatch.setattr(server, "USUAL_PORT", taken)
    monkeypatch.setattr(server, "_listen", lambda host, port: hosts.append(host) or listen("127.0.0.1", port))
    monkeypatch.setattr(network, "addresses", lambda: [network.Address("192.0.2.1", "wlan0", "")])
    monkeypatch.setattr(server.Server, "run", run)
    return hosts


def test_a_port_that_was_asked_for_and_is_taken_is_refused(duel, taken):
    assert f"Port {taken} cannot be used" in duel.refused(f"serve --no-open --port {taken}")


def test_another_port_is_picked_if_the_usual_one_is_taken(duel, opened, taken):
    result = duel.call("serve --no-open --json")
    gm, players = map(urlsplit, json.loads(result.out).values())
    assert gm.netloc == players.netloc and gm.port != taken and gm.query != players.query
    assert (opened, gm.hostname, result.err) == (["127.0.0.1"], "127.0.0.1", "")


@pytest.mark.parametrize("flag", ["", "--json"])
def test_sharing_warns_and_gives_players_the_networks_address(duel, opened, flag):
    result = duel.call(f"serve --no-open --share {flag}")
    assert opened == ["0.0.0.0"] and "not encrypted" in result.err
    assert "http://192.0.2.1:" in result.out and "http://127.0.0.1:" in result.out


def test_sharing_with_no_network_says_so(duel, opened, monkeypatch):
    monkeypatch.setattr(network, "addresses", list)
    result = duel.call("serve --no-open --share --json")
    assert json.loads(result.out).keys() == {"gm", "players"} and "on no network" in result.err


def test_small_writes_are_not_held_back(duel, served):
    """If they were, each answer's body would wait 40 ms for its headers to be acknowledged."""
    served.gm.get("/api/status")
    (connection,) = served.server.server_state.connections
    assert connection.transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process here")
@pytest.mark.parametrize(("is_busy", "hp"), sized([(True, 8)], [(False, 8), (True, 8), (True, 9000)]))
def test_ctrl_c_stops_it_quietly_with_streams_open(duel, is_busy, hp):
    """Fights between those of 9,000 hit points are too long for the server to wait for."""
    duel.play(f"set brom max_hp={hp} hp={hp}\nset orc max_hp={hp} hp={hp}")
    with Running([*AFFRAY, "-c", duel.path]) as running, ExitStack() as held:
        clients = (running.gm, running.players, running.players)
        streams = [held.enter_context(each.stream("GET", "/api/stream")).iter_lines() for each in clients]
        assert all(next(each) for each in streams)
        if is_busy:
            address, body = urlsplit(running.addresses["gm"]), '{"line": "simulate --runs 100000"}'
            asking = held.enter_context(socket.create_connection(("127.0.0.1", address.port), timeout=0.5))
            head = f"POST /api/do?{address.query} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}"
            asking.sendall(f"{head}\r\n\r\n{body}".encode())
            with pytest.raises(TimeoutError):
                asking.recv(1)
        running.process.send_signal(signal.SIGINT)
        assert running.process.communicate(timeout=15) == (b"", b"")
        assert running.process.returncode == 0
        assert not is_busy or b"Affray is stopping" in asking.makefile("rb").read()
        # A stream that had been cut off, and not ended, would raise.
        assert all(list(each) for each in streams)
