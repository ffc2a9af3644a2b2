"""Plays the phones: some of the party take seats and propose what their panels offer, and the GM deals with it."""

from collections import Counter
from urllib.parse import urlencode

from ledger.app.questions import THE_REST
from ledger.app.seats.waiting import for_the_gm
from ledger.kernel.events import Declared
from ledger.model.combatant import PARTY
from tests.random_play import pages

_PANEL = "/players/seat"
_MOST_QUESTIONS = 8


def take_seats(game):
    """Have two of the party ask for seats, a caster first, and grant them. One may record at once."""
    browser = game.browser
    party = [one for one in game.state.on_stage.values() if one.side == PARTY and one.fighting]
    known = [one for one in game.some(party, len(party)) if one.id in browser.site.seats.known().on_stage]
    browser.seat_keys.clear()
    for one in sorted(known, key=lambda one: one.sheet.class_name != "magic-user")[:2]:
        with game.watching(f"seating {one.name}"):
            asked = browser.request("POST", f"{_PANEL}/ask", "players", json={"character": one.id})
            (key,) = asked.cookies.values()
            seat = browser.site.seats.holding(key)
            assert browser.request("POST", f"/seats/{seat.id}/grant", json={"at_once": game.chance(0.3)})
            browser.seat_keys[one.id] = key


def give_up_seats(game):
    for row in for_the_gm(game.browser.site.seats).seats:
        assert game.browser.request("POST", f"/seats/{row.seat.id}/withdraw", json={})
    game.browser.seat_keys.clear()


def play_from_the_phones(game):
    for who in game.browser.seat_keys:
        with game.watching(f"playing from the seat of {who}"):
            if line := _choose_a_line(game, who):
                with game.watching(f"the proposed line: {line}"):
                    _propose(game, who, line)
    settle(game)


def _page(game, who, address):
    response = game.browser.request("GET", address, who)
    assert response, f"The link {address} is dead: {game.browser.refusal}"
    return pages.read(response.text)


def _choose_a_line(game, who):
    """Tap about on a panel until there is a line, and return it. Every form that it offers is opened."""
    panel = _page(game, who, _PANEL)
    forms = [f"{_PANEL}/form?{urlencode({'start': start})}" for start in panel.values_of("data-form")]
    opened = [_page(game, who, address) for address in [*forms, *panel.values_of("data-open")]]
    filled = [pages.filled_line(game, form) for page in opened for form in page.having("data-start")]
    if filled and game.chance(0.3):
        return game.pick(filled)
    for links in (lambda link: "&at=" not in link, lambda link: "&at=" in link):
        if found := [*filter(links, panel.values_of("data-go"))]:
            panel = _page(game, who, _PANEL + game.pick(found))
    return game.pick(panel.values_of("data-line") or [None])


def _propose(game, who, line):
    """Propose a line, and send it again as a phone does that has had no reply."""
    body = {"line": line, "id": str(game.random.random())}
    if _send(game, f"{_PANEL}/propose", who, body):
        head = game.app.head()
        _send(game, f"{_PANEL}/propose", who, body)
        assert game.app.head() == head, "Sending it again recorded something."


def settle(game):
    """Deal with all that waits, from either side, and decline whatever is left."""
    seats = game.browser.site.seats
    for _ in range(_MOST_QUESTIONS):
        if not (waiting := for_the_gm(seats).waiting):
            return
        with game.watching(f"dealing with: {waiting[0].proposal.line}"):
            _deal_with(game, waiting[0])
    for each in for_the_gm(seats).waiting:
        _send(game, f"/proposals/{each.proposal.id}/decline", "gm", {})


def _deal_with(game, waiting):
    at = f"/proposals/{waiting.proposal.id}"
    pages.read(game.browser.request("GET", "/").text)
    offered = [
        (who, each)
        for who in game.browser.seat_keys
        for each in _page(game, who, _PANEL).having("data-to")
        if each.tag == "button" and (waiting.question or game.chance(0.1))
    ]
    if offered and game.chance(0.7):
        who, button = game.pick(offered)
        assert _send(game, button["data-to"], who, button.json("data-send")), f"Refused: {game.browser.refusal}"
    elif waiting.has_lapsed or waiting.refusal or game.chance(0.1):
        assert _send(game, f"{at}/decline", "gm", {})
    elif waiting.question:
        said = game.pick(["1", THE_REST] if hasattr(waiting.question, "sides") else ["yes", "no"])
        _send(game, f"{at}/answer", "gm", {"number": waiting.number, "said": said})
    else:
        assert _send(game, f"{at}/take", "gm", {}), f"Refused: {game.browser.refusal}"
        assert not _is_recorded(game, waiting.proposal.id) or not _send(game, f"{at}/take", "gm", {})


def _send(game, address, who, body):
    """Post a request, and check any action that it records. Return None if it was refused."""
    head, before = game.app.head(), game.state
    response = game.browser.request("POST", address, who, json=body)
    if game.app.head() != head:
        assert response and game.app.head().action == head.action + 1, "It was refused, or recorded twice."
        declared = game.app.campaign.log.version((head.action + 1, 1)).declared
        game.recorded(declared.line, before)
        game.coverage.played.add(("invariant", "a proposal recorded"))
    return response


def _requests_in_the_log(game):
    records = game.app.campaign.log.records(0, game.app.head().seq)
    firsts = (each.event for each in records if isinstance(each.event, Declared) and each.version == 1)
    return Counter(each.request for each in firsts if each.request)


def _is_recorded(game, id_):
    return game.browser.site.seats.answered.use_of(id_, game.app.campaign.log) is not None


def no_proposal_is_recorded_twice(game):
    assert [id_ for id_, times in _requests_in_the_log(game).items() if times > 1] == []
