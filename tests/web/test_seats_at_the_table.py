"""How seats bear on the GM's taps, and what a seat's panel offers as play goes on."""

from contextlib import closing

import pytest

from tests.support.gm import AFFRAY
from tests.support.running import Running
from tests.support.screen import client
from tests.support.seats import SEATED_PARTY, SeatedTable, give_seat
from tests.support.sizes import only_in_proofs


@pytest.fixture
def party(gm):
    gm.play(SEATED_PARTY + "add Odo --class cleric --level 2 --hp 9\nmeet ghoul --hp 9\nround 5 2")
    return gm


def tap(served, line):
    return served.tap(line, served.gm.get("/").text.split('data-seen="')[1].split('"')[0])


def panel(served, key):
    with client(served.origin, key) as phone:
        return phone.get("/players/seat").text


def test_time_does_not_move_on_past_a_blow_that_waits_for_a_save(party, served):
    key = give_seat(served.site.seats, "Sly")
    assert tap(served, "attack ghoul sly 19 2 --with bite").json() == {"notes": []}
    assert "half entered" in tap(served, "round").json()["cause"]
    assert party.json("status")["round"] == 2
    (waiting,) = served.site.seats.read().proposals
    served.site.proposals.answer(waiting.id, 0, "20", key)
    assert party.status("sly")["hp"] == 28 and tap(served, "round").is_success


def test_a_cleric_turns_the_undead_from_a_phone(party, served):
    key = give_seat(served.site.seats, "Odo", at_once=True)
    assert 'data-line="turn Odo foes"' in panel(served, key)
    served.site.proposals.propose(key, "turn Odo foes 6 6 3 3", "1")
    assert party.status("ghoul")["state"] == "routed"


def test_the_panel_moves_on_to_the_hireling_and_the_gm_is_told_of_a_second_action(party, served):
    key = give_seat(served.site.seats, "Brom")
    party("attack brom orc1 2")
    assert 'data-line="pass Wat"' in panel(served, key)
    served.site.proposals.propose(key, "attack Brom orc1 19", "1")
    assert "already acted" in served.gm.get("/").text


def test_a_lapsed_proposal_is_put_away_in_time(party, served):
    served.site.proposals.propose(give_seat(served.site.seats, "Brom"), "attack Brom orc1 19", "1")
    party("round 5 2")
    assert "was not recorded" in served.gm.get("/").text
    party.play("tell on\n" * 20)
    assert "was not recorded" not in served.gm.get("/").text


@only_in_proofs
def test_a_blow_outlives_the_killing_of_the_server_at_each_step(party):
    with closing(SeatedTable(party.path)) as table:
        key = give_seat(table.seats, "Brom")

        def post(path, body, as_the_gm=False):
            """Send something twice to a new server, which is then killed."""
            with Running([*AFFRAY, "-c", party.path]) as server:
                headers = {} if as_the_gm else {"Authorization": f"Bearer {key}"}
                return [server.gm.post(path, json=body, headers=headers).status_code for _ in range(2)]

        assert post("/players/seat/propose", {"line": "attack Brom orc1 19", "id": "1"}) == [200, 200]
        (waiting,) = table.waiting()
        assert post(f"/proposals/{waiting.proposal.id}/take", {}, as_the_gm=True) == [200, 200]
        assert post(f"/players/seat/{waiting.proposal.id}/answer", {"number": 0, "said": "4"}) == [200, 422]
        assert (table.waiting(), party.status("orc1")["hp"]) == ([], 16)


def test_every_page_of_the_gms_tells_of_a_damaged_seats_file_until_it_is_dismissed(party, served):
    party.path.with_name(f".{party.path.name}-seats").write_text("{")
    assert "seats was damaged" in served.gm.get("/log").text
    assert "damaged" not in served.players.get("/players/seat").text
    assert served.gm.post("/seats/dismiss-loss", json={}).is_success
    assert "seats was damaged" not in served.gm.get("/").text
