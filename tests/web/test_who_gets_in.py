"""Tests what each key reaches. The routes are found in the application, so a new one is covered at once."""

import re
from pathlib import Path

import pytest
from starlette.routing import Mount

from tests.support.screen import client
from tests.support.watching import STREAMS, Watcher, is_for_players, routes_of

SECRETS = [
    "note the idol is cursed --secret",
    "add Lurker --hp 9 --secret",
    "attack lurker orc miss --secret",
    "roll d20 --secret",
    "mark brom hexed --secret --mod -1",
    "give brom crown --secret",
    "tally brom gp 5 --secret",
    "set orc ac=4",
    "plan Crypt ghoul",
    "surprise -d party=1 -d foes=1 --secret",
]


def requests_of(served):
    for route in routes_of(served):
        for method in sorted(route.methods - {"HEAD"}):
            yield method, re.sub(r"\{.*?\}", "1", route.path)


def ask(who, method, path, accept="*/*"):
    return who.request(method, path, json={"line": "tell in", "id": "1", "seen": ""}, headers={"Accept": accept})


def test_the_players_key_reaches_only_their_routes_and_those_only_read(duel, served):
    before, keys, asked = duel.path.read_bytes(), dict(served.site.keys.of), list(requests_of(served))
    assert {("POST", "/api/do"), ("GET", "/invitation"), ("GET", "/players")} <= set(asked)
    for method, path in asked:
        if path.startswith("/players/seat/"):
            assert ask(served.players, method, path).status_code in (400, 422), path
        elif is_for_players(path):
            assert method == "GET", path
        elif path == "/":
            assert ask(served.players, method, path).headers["location"] == "/players"
        else:
            assert ask(served.players, method, path).json()["cause"] == "That is for the GM.", path
    assert (duel.path.read_bytes(), served.site.keys.of) == (before, keys)


@pytest.mark.parametrize("key", [None, "not-the-key"])
def test_without_a_key_every_route_gives_the_same_refusal(duel, served, key):
    with client(served.origin, key) as stranger:
        for accept in ("*/*", "text/html"):
            answers = [ask(stranger, method, path, accept) for method, path in requests_of(served)]
            assert {each.status_code for each in answers} == {401}
            texts = {each.text for each in answers}
            assert len(texts) <= 3, "as JSON for a program, as JSON for a script, and as a page"
            assert not any(word in text for text in texts for word in ("Brom", duel.path.name))


def test_all_that_is_open_to_anyone_is_the_packaged_files(served):
    others = [route for route in served.server.config.app.routes if route not in routes_of(served)]
    assert [(type(each), each.path) for each in others] == [(Mount, "/static/theme"), (Mount, "/static")]
    assert served.stranger.get("/static/styles/players.css").status_code == 200
    assert served.stranger.get("/static/%2e%2e/keys.py").status_code == 404
    assert served.stranger.get("/static/theme/%2e%2e/__init__.py").status_code == 404


def test_a_secret_action_sends_no_event_and_changes_no_byte(duel, served):
    duel.play("session start\nround")
    with Watcher(served) as watcher:
        page, status = watcher.shown
        for at, line in enumerate(SECRETS):
            assert served.do(line).status_code == 200, line
            assert watcher.catch_up() == (page, status, []), line
            # Its event must be the very next on each stream.
            served.do(f"tally brom xp {at + 1}")
            page, status, events = watcher.catch_up()
            assert len(events) == len(STREAMS)


def test_a_new_key_ends_the_old_streams_and_outlives_a_restart(duel, served):
    old = dict(served.site.keys.of)
    with Watcher(served) as watcher:
        told = served.gm.post("/invitation/key").text
        assert [list(lines) for _, lines in watcher.streams] == [[], []]
    new = dict(served.site.keys.of)
    assert new["gm"] == old["gm"] and new["players"] in told and old["players"] not in told
    assert served.players.get("/players").status_code == 401
    served.stop()
    served.start()
    assert served.site.keys.of == new


def test_no_key_is_in_the_log_an_export_a_report_or_a_players_page(duel, served, tmp_path):
    keys = [*served.site.keys.of.values()]
    for line in ("attack brom orc 19 3", "session end"):
        assert served.do(line).status_code == 200
    with Watcher(served) as watcher:
        sent = str(watcher.everything())
    served.gm.post("/invitation/key")
    keys.append(served.site.keys.of["players"])
    for line in ("export -o log.jsonl", "report -o page.html --gm", "report -o page.md", "backup"):
        duel(line)
    files = [path for path in Path(tmp_path).rglob("*") if path.is_file()]
    assert len(files) >= 6
    assert [path.name for path in files if any(key.encode() in path.read_bytes() for key in keys)] == [".affray-keys"]
    assert not any(key in sent for key in keys)


def test_players_are_not_told_of_the_gms_files(duel, served):
    duel.path.write_bytes(b"not a campaign" * 500)
    for path in ("/players", "/api/status", "/players/why/2", "/players/recap/1"):
        text = served.players.get(path).text
        assert "cannot be read just now" in text and duel.path.name not in text, path
