import re

import pytest

from ledger.app.screen.overview import current_overview


def up_next(served, players):
    cards = (card for side in current_overview(served.site.app, players).board.sides.values() for card in side)
    return [card.name for card in cards if card.is_next]


@pytest.mark.parametrize(("ours", "theirs"), [("sword", "spear"), ("spear", "club")])
@pytest.mark.parametrize("kind", ["--hd 1", "--hd 6", "--class fighter"])
def test_phones_name_the_gms_turn_against_spears(gm, serve, ours, theirs, kind):
    gm.play(f"init\nadd Brom --class fighter --level 2 --hp 30 --wield {ours}\nadd orc {kind} --hp 30 --wield {theirs}")
    served, slower = serve(gm.path), "2 5" if ours == "spear" else "5 2"
    for line in (f"round {slower}", "attack orc brom 19 1", "attack brom orc 19 1", f"round {slower}"):
        gm(line)
        assert up_next(served, True) == up_next(served, False), line


def test_a_secret_spear_or_mark_takes_nobodys_turn_on_the_phones(duel, served):
    duel.play("add Lurker --class fighter --level 9 --side foes --hp 9 --wield spear --secret\nround 5 2")
    assert (up_next(served, False), up_next(served, True)) == (["Lurker"], ["Brom"])
    duel("mark brom held --helpless --secret")
    assert up_next(served, True) == ["Brom"]


def test_the_heading_says_what_players_know_to_be_amiss(duel, served):
    def heading():
        return re.search(r'id="turn".*?<h2>(.*?)</h2>', served.players.get("/players").text, re.DOTALL)[1].strip()

    assert heading() == "A meeting"
    duel.play("leave orc\nadd Lurker --hp 9 --secret")
    assert heading() == "All is quiet"
    duel("hurt brom 99")
    assert heading() == "The party has fallen"
