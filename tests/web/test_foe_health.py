import pytest
from playwright.sync_api import expect

from tests.queries.test_twin_logs import shown_to_players
from tests.support.screen import press
from tests.support.sizes import only_in_proofs, sized
from tests.support.twins import new_twins, typed
from tests.support.watching import Watcher

FIGHT = """add Brom --class fighter --hp 30 --wield sword
add orc --hp {hp} --ac <8|6> --hd <1|3> --morale <7|9> --wield club
meet troll --hp {hp} --xp 9
add Lurker --hp <9|19> --secret
round 5 2
attack brom orc 19 5
attack brom lurker 19 2
heal orc 2
set orc max_hp=+3 hp=+1
hurt troll 6
round 5 2
hurt orc 50
session end"""


@pytest.mark.parametrize(("shown", "hp"), [("nothing", "<8|40>"), ("figures", "20")])
def test_players_cannot_tell_twins_apart_by_what_is_not_shown(tmp_path, serve, shown, hp):
    twins, seen = new_twins(tmp_path, 1, "bx"), []
    for at, twin in enumerate(twins):
        with Watcher(serve(twin._app.path)) as watcher:
            sent = []
            for line in [f"rules health {shown}", *FIGHT.format(hp=hp).splitlines()]:
                twin.do(typed(line, at))
                sent.append(watcher.catch_up())
            if sized(False, True):
                outputs = shown_to_players(twin, 1)
            else:
                outputs = {line: str(twin.do(line)) for line in ("log --players", "status --players")}
            seen.append({"sent": sent} | watcher.everything() | outputs)
    assert "DEAD: orc" in seen[0]["log --players"]
    assert ("hp 20 → 15" in seen[0]["log --players"]) == (shown == "figures")
    for key, output in seen[0].items():
        assert output == seen[1][key], key


def test_figures_are_hit_points_alone_and_the_past_stays_as_it_was_seen(duel):
    duel.play("set orc max_hp=20 hp=20\nhurt orc 1\nrules health figures\nhurt orc 2\nheal orc 1")
    orc = duel.json("status orc --players")
    assert (orc["hp"], orc["max_hp"], orc["ac"]) == (18, 20, None)
    assert "18/20" in duel("status --players") and "hp 18/20" in duel("status orc --players")
    assert "orc: hp 19/20" in duel("explain 7 --players")
    duel.play("rules load bx\nhurt orc 3\nrules health nothing\nhurt orc 4")
    log = duel("log --players")
    assert [each in log for each in ("20 → 19", "19 → 17", "17 → 18", "18 → 15", "15 → 11")] == [0, 1, 1, 1, 0]
    assert duel.json("status orc --players")["hp"] is None
    duel.play("undo\nundo")
    assert duel.json("status orc --players")["hp"] == 15
    assert "figures" in duel.refused("rules health everything")


@only_in_proofs
def test_the_gm_chooses_on_the_rules_page(duel, served, screen):
    phone, gm = screen.players(), screen.gm()
    health = phone.locator(".others .hp")
    expect(health).to_have_text("unhurt")
    gm.get_by_role("button", name="Players", exact=True).click()
    gm.get_by_role("link", name="foes' health").click()
    press(gm.locator("#foe-health"), "figures")
    expect(health).to_contain_text("hit points")
    expect(phone.locator(".others .ac")).to_have_text("")
    press(gm.locator("#foe-health"), "nothing")
    expect(health).to_have_text("")
