"""Tests what a phone can do with each kind of key. The routes are found in the application, so a new one is covered."""

import re
from contextlib import closing

import pytest

from ledger.app.seats import seats_file
from ledger.app.seats.waiting import for_the_gm
from ledger.model import limits
from tests.support.phones import Phones
from tests.support.screen import client
from tests.support.seats import SEATED_PARTY, give_seat
from tests.support.sizes import sized
from tests.support.watching import STREAMS, is_for_players, routes_of

ONLY_FOR_A_SEAT = re.compile(r"/players/seat/(?!ask$)")


class Room:
    """A served party. Brom's proposal is asking him for a die, and Wat's, from the same seat, waits for the GM."""

    def __init__(self, served):
        self.served, seats, proposals = served, served.site.seats, served.site.proposals
        self.ids = {one.name: one.id for one in seats.known().on_stage.values()}
        self.keys = {"none": "", "watcher": served.site.keys.of["players"], "withdrawn": give_seat(seats, "Mira")}
        seats.withdraw(seats.holding(self.keys["withdrawn"]).id)
        self.keys |= {name: give_seat(seats, name) for name in ("Brom", "Sly")}
        self.keys["asking"] = seats.ask(self.ids["Brom"])
        for line in ("attack brom orc1", "attack wat orc1 2"):
            proposals.propose(self.keys["Brom"], line, "1")
        self.taken, self.waiting = (each.proposal.id for each in for_the_gm(seats).waiting)
        proposals.take(self.taken)

    def phone(self, holder, by):
        """Return a client with a holder's key. A browser keeps the watcher's cookie beside its seat's."""
        key, keys = self.keys[holder], self.served.site.keys
        phone = client(self.served.origin, key if by == "header" else None)
        if by != "header" and key:
            phone.cookies[keys.cookie("players" if holder == "watcher" else "seat")] = key
        if by == "both cookies" and key:
            phone.cookies[keys.cookie("players")] = self.keys["watcher"]
        return phone

    def kept(self):
        site = self.served.site
        return site.app.head(), seats_file.path_for(site.app.path).read_bytes(), dict(site.keys.of), site.shared

    def requests(self):
        """Give each route's method and address, with every real id that it could act on."""
        seats = [seat.id for seat in self.served.site.seats.read().seats]
        for route in routes_of(self.served):
            ids = seats if route.path.startswith("/seats/") else [self.taken, self.waiting]
            paths = (route.path.replace("{id}", id_).replace("{who}", self.ids["Brom"]) for id_ in ids)
            for path in dict.fromkeys(re.sub(r"\{.*?\}", "1", each) for each in paths):
                yield from ((method, path) for method in sorted(route.methods - {"HEAD"}))

    def send(self, phone, method, path):
        """Send a request whose body would act for Brom on any route, and return the status."""
        body = {"line": "roll d20 --by brom", "id": "2", "seen": "", "number": 0, "said": "19", "character": "nobody"}
        with phone.stream(method, path, params={"start": "use brom"}, json=body) as response:
            return response.status_code


@pytest.fixture
def room(gm, serve, monkeypatch):
    monkeypatch.setattr(limits, "SEAT_SENDS", 1000)
    gm.play(SEATED_PARTY)
    return Room(serve(gm.path))


def test_no_key_but_broms_acts_for_him_and_none_does_what_is_the_gms(room):
    before, requests = room.kept(), list(room.requests())
    assert {("POST", f"/proposals/{room.waiting}/take"), ("POST", f"/players/seat/{room.taken}/answer")} < {*requests}
    for holder in room.keys:
        for by in sized(["header", "both cookies"], ["header", "cookie", "both cookies"]):
            is_let_in = holder in ("watcher", "Brom", "Sly") or (by == "both cookies" and holder != "none")
            with room.phone(holder, by) as phone:
                for method, path in requests:
                    if holder != "Brom" or not ONLY_FOR_A_SEAT.match(path):
                        expected = _expected(holder, method, path) if is_let_in else {401}
                        assert room.send(phone, method, path) in expected, (holder, by, method, path)
            assert room.kept() == before, (holder, by)


def _expected(holder, method, path):
    if not is_for_players(path):
        return {303} if path == "/" else {403}
    if path == "/players/seat/form" and holder == "Sly":
        return {200}
    if method == "POST" or ONLY_FOR_A_SEAT.match(path):
        return {422}
    return {200} if path in (*STREAMS, "/players", "/players/seat") else {200, 422}


@pytest.mark.parametrize("by", ["header", "cookie", "both cookies"])
def test_the_same_requests_work_with_broms_key(room, by):
    with room.phone("Brom", by) as phone:
        assert room.send(phone, "POST", f"/players/seat/{room.waiting}/cancel") == 200
        assert room.send(phone, "POST", f"/players/seat/{room.taken}/answer") == 200
        assert room.send(phone, "GET", f"/players/seat/spells/{room.ids['Brom']}") == 200
        assert "Brom: damage" in phone.get("/players/seat").text


def test_a_panel_shows_only_its_own_seats_questions_and_proposals(room):
    for holder in room.keys:
        with room.phone(holder, "both cookies") as phone:
            text = phone.get("/players/seat", params={"who": room.ids["Brom"]}).text
        assert [each in text for each in (room.taken, room.waiting)] == [holder == "Brom"] * 2
        assert holder == "Brom" or f"who={room.ids['Brom']}" not in text


def test_withdrawing_a_seat_ends_its_stream(room):
    with room.phone("Sly", "header") as phone, phone.stream("GET", "/players/stream") as stream:
        lines = stream.iter_lines()
        assert "event: seat" in lines
        room.served.gm.post(f"/seats/{room.served.site.seats.holding(room.keys['Sly']).id}/withdraw")
        assert not any(line.startswith("event") for line in lines)


NOT_SLYS = [
    "attack brom orc1 19",
    "attack wat orc1 19",
    "attack sly,brom orc1",
    "attack party orc1",
    "attack orc1 brom",
    "attack sly orc1 19 -d orc1.save=1",
    "cast mira sleep --scroll",
    "prepare mira sleep",
    "use brom torch",
    "light brom",
    "wield brom dagger",
    "turn brom orc1",
    "drop brom",
    "pass brom",
    "save brom death 1",
    "roll d20 --by brom",
    "roll d20 --by Ada",
    "dispute 2 no --by brom",
    "attack sly orc1 19 --force",
    "attack sly orc1 19 --secret",
    "attack sly orc1 _ --seed 3",
    "hurt orc1 9",
    "set sly hp=99",
    "uphold 2",
    "round",
    "undo",
    "status orc1",
    "export -o stolen.jsonl",
]


def test_a_seat_cannot_propose_what_is_anothers_or_the_gms(room):
    seats = room.served.site.seats
    seats.grant(seats.holding(room.keys["Sly"]).id, at_once=True)
    before = room.kept()
    with room.phone("Sly", "header") as phone:
        for line in NOT_SLYS:
            assert phone.post("/players/seat/propose", json={"line": line, "id": "1"}).status_code == 422, line
            assert room.kept() == before, line


def test_a_players_text_stays_text(gm):
    markup = "<img src=x onerror=alert(1)>"
    gm.play(SEATED_PARTY)
    with closing(Phones(gm.path, ["Brom", "Sly"])) as phones:
        for line in (f'dispute 2 "{markup}" --by sly', f'wield sly "{markup}"', f'attack sly "{markup}"'):
            phones.propose("Sly", line)
        phones.catch_up("proposed")
        shown = [phones.request(name, path).body for name in phones.keys for path in ("/players", "/players/why/2")]
        shown += [phones.request("Sly", "/players/seat").body, *map(phones.gms_page, ("/", "/log", "/why/2"))]
    assert not any("<img src=x" in page for page in shown)
    assert sum("&lt;img src=x" in page for page in shown) >= 5
