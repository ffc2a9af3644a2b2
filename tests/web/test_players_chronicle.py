import re
from concurrent.futures import ThreadPoolExecutor

from ledger.web.pages import watching
from tests.support.secrets import SECRETS
from tests.support.transcripts import RECEIPT
from tests.support.watching import without_digits


def test_there_is_no_chronicle_before_play(duel, served):
    assert "/players/chronicle" not in served.players.get("/players").text
    assert served.players.get("/players/chronicle").json()["cause"] == "There is no chronicle yet."


def test_seven_phones_share_one_chronicle_which_holds_no_secret(duel, served, monkeypatch):
    made, make = [], watching.players_chronicle
    monkeypatch.setattr(watching, "players_chronicle", lambda *given: made.append(1) or make(*given))
    duel.play(SECRETS)
    assert 'href="/players/chronicle"' in served.players.get("/players").text
    with ThreadPoolExecutor(7) as phones:
        (page,) = set(phones.map(lambda _: served.players.get("/players/chronicle").text, range(7)))
    assert len(made) == 1 and "The chronicle" in page and "Brom" in page
    assert not re.search(f"Zzyzx|xyzzy|plugh|Plover|{RECEIPT}", without_digits(page))

    duel("note another secret")
    assert served.players.get("/players/chronicle").text == page
    duel("set brom name=Bromley")
    assert "Bromley" in served.players.get("/players/chronicle").text
