"""Tests who may send requests, from where, and of what size."""

import os
import re
from pathlib import Path

import pytest
from starlette.routing import Route

from ledger.model import limits
from ledger.web import keys

PAGE = {"Accept": "text/html"}


def refusal(response, status):
    assert response.status_code == status, response.text
    assert response.json()["cause"] and response.json()["hint"] and "Traceback" not in response.text
    return response.json()["cause"]


def every_route(served):
    routes = [each for each in served.server.config.app.routes if isinstance(each, Route)]
    return [(method, re.sub(r"{.*?}", "1", each.path)) for each in routes for method in each.methods - {"HEAD"}]


def test_no_route_is_served_without_a_key_and_none_of_the_gms_with_the_players(duel, served):
    key = served.site.keys.of["gm"]
    for method, path in every_route(served):
        for given in ({}, {"params": {"key": key[:-1]}}, {"headers": {"Authorization": "Bearer é".encode()}}):
            refusal(served.stranger.request(method, path, **given), 401)
        if not path.startswith("/players") and path not in ("/", "/api/status", "/api/stream"):
            refusal(served.players.request(method, path), 403)
    assert served.players.get("/").headers["location"] == "/players"
    page = served.stranger.get("/", headers=PAGE)
    assert page.status_code == 401 and "needs its key" in page.text and "Brom" not in page.text
    assert served.stranger.get("/static/scripts/screen.js").headers["content-type"].startswith("text/javascript")
    assert served.stranger.get("/static/%2e%2e/keys.py").status_code == 404


def test_a_key_becomes_a_cookie_and_the_two_do_not_share_one(duel, served):
    browser = served.stranger
    for address, path in ((served.addresses.gm, "/"), (served.addresses.players, "/players")):
        response = browser.get(address)
        assert (response.status_code, response.headers["location"]) == (303, path)
        assert {"httponly", "samesite=lax"} <= {*response.headers["set-cookie"].lower().split("; ")}
    assert len(browser.cookies) == 2
    assert browser.get("/api/status").json() == duel.json("status")
    refusal(browser.get("/api/status?key=wrong"), 401)


def test_keys_outlive_a_restart_are_private_and_are_not_in_the_log(duel, served):
    before = served.addresses
    served.do("hurt orc 1").raise_for_status()
    served.stop()
    served.start()
    assert served.addresses == before
    assert os.name == "nt" or Path(keys.FILE).stat().st_mode & 0o077 == 0
    assert not [key for key in served.site.keys.of.values() if key.encode() in duel.path.read_bytes()]


@pytest.mark.parametrize("kept", [b"", b"a\nb\n", b"\xff\xfe", (b"k" * 32 + b"\n") * 2])
def test_a_damaged_file_of_keys_is_replaced(kept):
    Path(keys.FILE).write_bytes(kept)
    made = keys.Keys(Path())
    assert len({key for key in made.of.values() if len(key) >= 32}) == 2
    assert keys.Keys(Path()).of == made.of and made.audience("") is None


def test_host_and_origin_must_be_the_servers_own(duel, served):
    """Only the headers name other places. Every request goes to the test's own server."""
    before = duel.path.read_bytes()
    for host in ("other.example", f"localhost.example:{served.port}", "192.0.2.1", "[::1", "127.0.0.1:x"):
        refusal(served.gm.get("/api/status", headers={"Host": host}), 400)
    for origin in ("http://other.example", "null", "http://127.0.0.1:1", f"{served.origin}.example"):
        refusal(served.gm.post("/api/do", json={"line": "hurt orc 1"}, headers={"Origin": origin}), 403)
    assert duel.path.read_bytes() == before
    assert served.gm.get("/api/status", headers={"Host": f"localhost:{served.port}"}).is_success
    assert served.gm.post("/api/do", json={"line": "hurt orc 1"}, headers={"Origin": served.origin}).is_success


def test_every_answer_bears_the_policy_even_after_a_fault(duel, served, monkeypatch):
    answers = [served.gm.get(path) for path in ("/", "/nowhere", "/static/icon.svg")] + [served.stranger.get("/")]
    monkeypatch.setattr("ledger.web.api.current_overview", lambda *_: 1 / 0)
    answers.append(served.gm.get("/api/status"))
    assert "fault of its own" in refusal(answers[-1], 500)
    for answer in answers:
        policy = answer.headers["content-security-policy"]
        assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert answer.headers["x-content-type-options"] == "nosniff"


def test_bad_and_huge_bodies_are_refused_and_record_nothing(duel, served):
    before = duel.path.read_bytes()
    bodies = [b"", b"{", b"[]", b'{"line": 5}', b'{"line": "\xff"}', b'{"line": "\\ud800"}', b'{"x":' + b"[" * 50_000]
    for path in ("/api/do", "/do", "/start"):
        for body in bodies[:3] if path == "/start" else bodies:
            refusal(served.gm.post(path, content=body), 400)
        refusal(served.gm.post(path, content=b" " * (limits.REQUEST_BYTES + 1)), 413)
    refusal(served.gm.post("/api/do", content=(b" " * 50_000 for _ in range(100))), 413)
    refusal(served.gm.post("/upload?line=book+load&name=a.txt", content=b"a" * (limits.UPLOAD_BYTES + 1)), 413)
    for line in ("", "  ", "x" * (limits.LINE + 1), "tell a\x00b", "status --help", "--version"):
        refusal(served.do(line), 422)
    for seen in (-1, 5, "", "5", *(f"{seq}{'-00000' * 4}" for seq in (0, 5, 10**12 - 1))):
        assert served.tap("hurt orc 1", seen).status_code in (400, 422)
    for path in (f"/why/{10**30}", "/why/0", "/form?start=", "/form?start=%00"):
        refusal(served.gm.get(path), 422)
    refusal(served.gm.get("/api/do"), 405)
    assert duel.path.read_bytes() == before


@pytest.mark.parametrize("damage", ["missing", "empty", "not a campaign", "cut short"])
def test_a_missing_or_damaged_campaign_is_told_to_the_gm_alone(duel, serve, damage):
    whole = duel.path.read_bytes()
    duel.path.unlink()
    if damage != "missing":
        duel.path.write_bytes({"empty": b"", "not a campaign": b"hello" * 999, "cut short": whole[:5000]}[damage])
    served = serve(duel.path)
    for response in (served.gm.get("/api/status"), served.do("hurt orc 1")):
        cause = refusal(response, 503)
        assert duel.path.name in cause or "damaged" in cause
    page = served.gm.get("/", headers=PAGE)
    assert page.status_code == 503 and "choose a campaign" in page.text
    assert refusal(served.players.get("/api/status"), 503) == "The campaign cannot be read just now."
    with served.players.stream("GET", "/api/stream") as stream:
        assert next(stream.iter_lines()) == "event: fault"
    duel.path.write_bytes(whole)
    assert served.do("hurt orc 1").is_success


def test_a_campaign_that_is_deleted_while_served_acknowledges_nothing(duel, served):
    if os.name == "nt":
        pytest.skip("Windows does not delete an open file")
    duel.path.unlink()
    refusal(served.do("hurt orc 1"), 503)
    refusal(served.gm.get("/api/status"), 503)
