"""Tests the routes that programs may rely on, and lines that are sent over HTTP."""

import json
import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from ledger.app.screen.overview import current_overview
from ledger.grammar.index import ENTRIES
from ledger.grammar.paths import TypedPath
from ledger.grammar.root import command_named
from ledger.model import limits
from ledger.store.receipts import Receipt
from tests.conftest import DUEL
from tests.support.gm import GM


@contextmanager
def following(client):
    with client.stream("GET", "/api/stream") as stream:
        assert stream.headers["content-type"].startswith("text/event-stream")
        yield (json.loads(line.removeprefix("data: ")) for line in stream.iter_lines() if line.startswith("data: "))


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def seen(served):
    return str(Receipt.of(served.site.app.head()))


def hp(gm, name="orc"):
    return gm.status(name)["hp"]


def test_status_and_do_give_the_commands_own_json(duel, served):
    twin = GM("twin.affray")
    twin.path.write_bytes(duel.path.read_bytes())
    assert served.do("attack brom orc 17 4").json() == twin.json("attack brom orc 17 4")
    assert served.do("odds brom orc").json() == duel.json("odds brom orc")
    assert served.gm.get("/api/status").json() == duel.json("status")
    assert served.players.get("/api/status").json() == duel.json("status --players") != duel.json("status")
    refused = served.do("hurt nobody 1")
    assert refused.status_code == 422 and refused.json().keys() == {"cause", "hint"}


def test_the_stream_follows_every_writer_and_tells_players_nothing_of_a_secret(duel, served):
    duel("session start")
    with following(served.gm) as gm, following(served.players) as players:
        assert (next(gm), next(players)) == (duel.json("status"), duel.json("status --players"))
        duel("note --secret The orc is a prince.")
        assert next(gm) == duel.json("status")
        for write in (served.do, duel):
            write("hurt brom 1")
            assert (next(gm), next(players)) == (duel.json("status"), duel.json("status --players"))


def test_a_stream_ends_once_its_key_is_changed(duel, served):
    with following(served.players) as players:
        next(players)
        served.site.keys.change("players")
        served.do("hurt brom 1")
        assert list(players) == []


def test_streams_are_capped_with_room_left_for_the_gm_and_closed_ones_make_room(duel, served, monkeypatch):
    monkeypatch.setattr(limits, "STREAMS", 8)

    def status(client):
        return held.enter_context(client.stream("GET", "/api/stream")).status_code

    with ExitStack() as held, ThreadPoolExecutor(12) as pool:
        assert sorted(pool.map(status, [served.players] * 12)) == [200] * 7 + [429] * 5
        assert [status(served.gm), status(served.gm)] == [200, 429]
    until(lambda: served.site.changes.streams == 0)


def lines_with_paths():
    for name in ENTRIES:
        family = getattr(command_named(name), "commands", {"": command_named(name)})
        for second, command in family.items():
            needed = " ".join("3" for each in command.params if each.required and each.name == "action")
            for param in command.params:
                if isinstance(param.type, TypedPath) and param.name != "campaign":
                    yield f"{name} {second} {needed} {param.opts[0] if param.opts[0].startswith('-') else ''}"


def test_no_line_can_name_a_file(duel, served, tmp_path):
    for name in ("mine.csv", "bx"):
        Path(name).write_text("name,hp\nPrivate,5\n")
    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    starts = [*lines_with_paths(), "status -c", "amend 3 --yes -- add --from", "amend 3 -- book load"]
    starts += ["amend 3 --before -- tell hello -- book load"]
    assert len(starts) > 15
    lines = [f"{start} {path}" for start in starts for path in ("mine.csv", "new.html")]
    lines += ["run -", "restore", "shell", "serve", "demo", "init", "book load bx", "book load BX"]
    for line in lines:
        # A tap on this long line does nothing but tell the page to ask for a job.
        taps = [] if line.startswith(("balance", "try")) else [served.tap(line, seen(served))]
        for response in (served.do(line), served.gm.post("/jobs", json={"line": line}), *taps):
            assert response.status_code == 422, line
            assert any(each in response.text for each in ("name a file", "the terminal", "change campaigns")), line
    for query in ("FROM 'mine.csv'", "COPY (SELECT 1) TO 'new.csv'", "ATTACH 'new.db'"):
        response = served.do(f'sql "{query}"')
        assert response.status_code == 422 and "Private" not in response.text
    for line in ("export -o", "run", "backup", "add --from mine.csv --side", "note"):
        assert served.gm.post("/upload", params={"line": line, "name": "a.csv"}, content=b"tell a").status_code == 422
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == before
    for line in ("rules load bx", "affray Rules load odd --seed 1", "rules load BX"):
        assert served.do(line).is_success, line


def test_an_upload_is_kept_nowhere_and_recorded_once(duel, served, tmp_path):
    before, query = set(tmp_path.iterdir()), {"line": "add --from", "name": "../../a.csv", "id": "1"}
    answers = [served.gm.post("/upload", params=query, content=b"name,hp\nSly,5\n") for _ in range(2)]
    assert answers[0].json() == answers[1].json() and hp(duel, "sly") == 5
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize(("line", "left"), [("hurt orc 1", 5), ("undo", 7), ("amend 5 --yes -- hurt orc 3", 4)])
def test_the_same_id_is_recorded_once_and_answered_alike_across_a_restart(duel, served, line, left):
    duel.play("hurt orc 1\nhurt orc 1")
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: served.do(line, "tap").raise_for_status().json(), range(4)))
    head = seen(served)
    served.stop()
    served.start()
    again = served.do(line, "tap").json()
    assert answers == [answers[0]] * 4
    # What an amendment changed is not kept in the log, so a restart loses that part of its answer.
    assert again == ({key: answers[0][key] for key in ("action", "events")} if "amend" in line else answers[0])
    assert (hp(duel), seen(served)) == (left, head)


@pytest.mark.parametrize(("cut", "left"), [(0, 7), (3, 8)])
def test_a_dropped_connection_records_the_line_once(duel, served, cut, left):
    body = b'{"line": "hurt orc 1", "id": "tap"}   '
    head = f"POST /api/do?key={served.site.keys.of['gm']} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}"
    with socket.create_connection(("127.0.0.1", served.port)) as connection:
        connection.sendall(f"{head}\r\n\r\n".encode() + body[: len(body) - cut])
        until(lambda: hp(duel) == left)
    assert served.do("hurt orc 1", "tap").is_success
    assert hp(duel) == 7


def test_a_refused_id_may_be_sent_again(duel, served):
    assert served.do("hurt sly 1", "tap").status_code == 422
    duel("add Sly --hp 5")
    assert served.do("hurt sly 1", "tap").is_success and hp(duel, "sly") == 4


@pytest.mark.skipif(os.name == "nt", reason="Windows does not replace an open file")
def test_an_id_that_a_restore_took_away_is_recorded_again(duel, served):
    duel("backup before.affray")
    for _ in range(2):
        assert served.do("hurt orc 1", "tap").is_success
        assert hp(duel) == 7
        duel("restore before.affray")
        assert served.gm.get("/api/status").json() == duel.json("status")


def test_two_tabs_a_second_server_and_the_shell_write_at_once(duel, served, serve):
    duel("add troll --hp 100")
    other, drawn = serve(duel.path), seen(served)

    def tab(server, name):
        for number in range(10):
            server.tap("hurt troll 1", drawn, f"{name}{number}").raise_for_status()

    with ThreadPoolExecutor(3) as pool:
        tabs = [pool.submit(tab, *each) for each in ((served, "a"), (served, "b"), (other, "a"))]
        for _ in range(10):
            duel("hurt troll 1")
        assert [each.result() for each in tabs] == [None] * 3
    assert hp(duel, "troll") == 70
    assert duel.call("audit").status == duel.call("verify").status == 0


@pytest.mark.parametrize(
    ("meanwhile", "line"),
    [
        ("hurt brom 1", "undo"),
        ("hurt brom 1\nundo", "redo"),
        ("hurt brom 1", "amend 3 --void --yes"),
        ("undo\nadd orc --hp 30", "hurt orc 1"),
        ("set orc name=Grak\nadd orc --hp 30", "attack brom orc 17 4"),
        ("add goblin --hp 3", "hurt foes 1"),
        ("round 5 2", "round"),
    ],
)
def test_a_stale_tap_lands_on_nobody_else_and_undoes_nothing(duel, served, meanwhile, line):
    drawn = seen(served)
    duel.play(meanwhile)
    now = seen(served)
    assert "since that page was drawn" in served.tap(line, drawn).json()["cause"]
    assert seen(served) == now
    assert served.tap(line, now).is_success


@pytest.mark.parametrize("since", ["status", "hurt brom 1"])
@pytest.mark.parametrize("line", ["undo", "hurt orc 1"])
def test_a_tap_from_another_campaigns_page_is_stale_though_the_logs_are_as_long(duel, served, line, since):
    drawn, other = seen(served), GM("other.affray")
    other.play(DUEL)
    served.gm.post("/start", json={"file": "other.affray"}).raise_for_status()
    assert Receipt.read(drawn).seq == served.site.app.head().seq
    other.play(since)
    assert "since that page was drawn" in served.tap(line, drawn).json()["cause"]
    assert hp(other) == 8


def test_a_stale_tap_that_still_means_the_same_goes_ahead(duel, served):
    drawn = seen(served)
    duel("hurt brom 1")
    assert served.tap("hurt orc 1", drawn).is_success and hp(duel) == 7


def test_overruling_adds_force_outside_any_quotes(duel, served):
    duel("mark orc held --helpless")
    line = 'attack orc brom 2 --label "a -- b"'
    tap = {"line": line, "id": "1", "seen": current_overview(served.site.app).seen}
    assert served.gm.post("/do", json=tap).json()["forcible"]
    assert "— a -- b" in served.gm.post("/do", json=tap | {"force": True}).json()["told"]


def test_the_table_shows_the_latest_line_as_it_was_typed(duel, served):
    duel("tell 2 * 3 coins")
    assert '<p class="typed">tell 2 * 3 coins</p>' in served.gm.get("/").text


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("hurt orc 1", "told"),
        ("undo", "told"),
        ("amend 3 --void --yes", "told"),
        ("explain 3", "look"),
        ("backup", "look"),
    ],
)
def test_a_tap_is_answered_as_an_action_only_if_it_recorded_one(duel, served, line, key):
    assert key in served.tap(line, current_overview(served.site.app).seen).json()
