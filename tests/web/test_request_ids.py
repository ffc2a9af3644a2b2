"""Tests that a request's id stands for one line."""

from hashlib import sha256

import pytest

from tests.support.forgery import query


def hp(gm):
    return gm.status("orc")["hp"]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("other", ["hurt orc 2", "status", "undo"])
def test_a_used_id_with_another_line_is_refused(duel, served, other, restart):
    first = served.do("hurt orc 1", "a").json()
    if restart:
        served.stop()
        served.start()
    refused = served.do(other, "a")
    assert refused.status_code == 422 and "already used for another line (hurt orc 1)" in refused.json()["cause"]
    assert served.do(" hurt orc 1 ", "a").json() == first and hp(duel) == 7


def test_only_the_ids_digest_is_stored_as_in_the_release(duel, served):
    served.do("hurt orc 1", "a")
    stored = "SELECT json_extract(body, '$.event.request') FROM events WHERE action = 4 AND type = 'Declared'"
    assert query(duel.path, stored) == [(sha256(b"a").hexdigest()[:32],)]


def test_an_id_that_a_look_used_swallows_no_action(duel, served):
    served.do("status", 0).raise_for_status()
    assert served.do("hurt orc 1", 0).status_code == 422 and hp(duel) == 8


def test_an_id_still_means_its_first_line_once_that_is_amended(duel, served):
    served.do("hurt orc 1", "a")
    duel("amend 4 --yes -- hurt orc 2")
    served.stop()
    served.start()
    assert served.do("hurt orc 1", "a").json()["action"] == 4
    assert served.do("hurt orc 2", "a").status_code == 422 and hp(duel) == 6


def test_a_tap_whose_dice_were_asked_for_is_known_after_a_restart(duel, served):
    receipt = served.gm.get("/").text.split('data-seen="')[1].split('"')[0]
    tap = {"line": "attack brom orc", "id": "a", "seen": receipt, "asks": "blows", "said": ["17", "4"]}
    first = served.gm.post("/do", json=tap).json()
    served.stop()
    served.start()
    assert served.gm.post("/do", json=tap).json()["told"] == first["told"] and hp(duel) == 4


@pytest.mark.parametrize("blank", ["", " "])
def test_a_blank_id_is_no_id(duel, served, blank):
    for line in ("hurt orc 1", "hurt orc 1", "hurt orc 2"):
        served.do(line, blank).raise_for_status()
    assert hp(duel) == 4


def test_uploads_with_no_id_are_each_recorded(duel, served):
    for _ in range(2):
        query = {"line": "add --from", "name": "a.csv"}
        served.gm.post("/upload", params=query, content=b"name,hp\nSly,5\n").raise_for_status()
        assert duel.status("sly")["hp"] == 5
        duel("undo")


def test_an_id_that_an_older_copy_took_away_is_recorded_again(duel, served):
    older = duel.path.read_bytes()
    served.do("hurt orc 1", "a")
    duel.path.write_bytes(older)
    duel.play("hurt brom 1\nhurt brom 1")
    assert served.do("hurt orc 1", "a").is_success and hp(duel) == 7
