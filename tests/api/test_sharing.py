"""Tests one campaign that is shared between threads, followers and players."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import affray
from tests.support.gm import AFFRAY, ROOT


def test_threads_share_a_campaign_and_nothing_is_lost_or_seen_half_done(duel):
    def work(number):
        for _ in range(10):
            campaign.do(f"tally brom,orc gp 1 --seed {number}")
            with suppress(affray.Refusal):
                campaign.do("attack brom orc 99")
            cast = campaign.state().combatants
            assert cast["Brom"].tallies.get("gp") == cast["orc"].tallies.get("gp")
            assert campaign.do("log --last 2").text and next(campaign.events())

    with affray.open(duel.path) as campaign, ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(6)))
        assert campaign.state().combatants["orc"].tallies == {"gp": 60}
        assert campaign.do("audit").ok and campaign.do("verify").ok


def test_a_follower_gets_each_action_once_from_any_process_until_it_is_closed(duel):
    campaign = affray.open(duel.path)
    following = campaign.follow()
    campaign.do("tell one")
    subprocess.run([*AFFRAY, "-c", duel.path, "hurt", "orc", "2"], cwd=ROOT, check=True, capture_output=True)
    assert [next(following).action for _ in range(2)] == [4, 5]
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(next, following)
        duel("undo")
        assert waiting.result(30).text == "#6 Undid #5"
        rest = pool.submit(list, following)
        campaign.close()
        assert rest.result(30) == []


def test_a_late_follower_gets_what_was_struck_and_put_in_by_number(duel):
    duel.play("tell a\ntell b\nundo\nnote c --secret")
    duel("amend 4 --before --yes -- hurt orc 1")
    with affray.open(duel.path) as campaign:
        for_gm, public = (list(campaign.follow(after=4, players=each, timeout=0)) for each in (False, True))
    assert [each.action for each in for_gm] == [5, 6, 7, 8, 9] and for_gm[0].text == "#5 STRUCK OUT: Told: b"
    assert [each.action for each in public] == [5, 6, 8, 9] and public[0].text == "#5 STRUCK OUT"
    assert "events" in for_gm[3].data and "events" not in public[2].data


@pytest.fixture
def ambush(duel):
    duel.play("add Zzyzx --secret --hp 1\nfight start")
    with affray.open(duel.path) as campaign:
        yield campaign


@pytest.mark.parametrize(
    "line",
    [
        *("attack brom z 20 6", "attack brom zzyzx", "attack brom z*", "attack orc brom", "status zz", "odds brom z"),
        *("roll d6 --by zzyzx", "attack brom orc --force", "attack brom orc --label zzyzx", "roll d6 --seed 1"),
        *(
            "undo",
            "set orc hp=1",
            "report --gm",
            "report -o x.md",
            "calibrate --one-in 9",
            "rules load x.toml",
            "tell hello",
        ),
    ],
)
def test_players_can_reach_no_secret_and_do_nothing_of_the_gms(ambush, line):
    before = ambush.do("verify").data["head"]
    with pytest.raises(affray.Refusal) as refusal:
        ambush.do(line, players=True)
    assert "Zzyzx" not in str(refusal.value) and ambush.do("verify").data["head"] == before


def test_a_players_side_holds_only_those_whom_they_know(ambush):
    assert ambush.do("attack brom foes 17 4", players=True).text == "#6 Brom hits orc (sword): 17\n    4 damage"
    assert ambush.do("attack brom foes 17 --choose", players=True).text.endswith("then damage, or then disarm")
    assert ambush.do("then damage 1", players=True).data == {"action": 8}
    assert ambush.state().combatants["Zzyzx"].hp == 1


@pytest.mark.parametrize(
    ("secret", "line", "cause"),
    [
        ("attack zzyzx brom 19 --choose", "attack brom orc 2", "That cannot be done just now."),
        ("attack brom orc 19 --choose --secret", "then damage", "No hit is waiting for a choice."),
        ("mark brom held --helpless --secret", "attack brom orc 2", "That cannot be done just now."),
        ("hurt orc 8", "attack brom orc 2", "orc is dead."),
    ],
)
def test_a_refusal_tells_players_only_what_they_could_have_worked_out(ambush, secret, line, cause):
    ambush.do(secret)
    with pytest.raises(affray.Refusal) as refusal:
        ambush.do(line, players=True)
    assert refusal.value.cause == cause
