import pytest

from ledger.game.attack.attempts import PassedOver
from ledger.game.harm import Collapsed, Died
from tests.support.table import Table, of, only


def troll(given="", rules="bx"):
    return Table(rules, given=f"add Brom --class fighter --level 9 --hp 60 --wield sword\nmeet troll --hp 30\n{given}")


def rounds(t, name, count):
    return [(t.do("round 6 1"), t[name]["hp"])[1] for _ in range(count)]


def test_the_delay_runs_from_the_first_wound_and_not_the_last():
    t = troll("round 6 1\nhurt troll 5\nround 6 1\nhurt troll 5")
    assert rounds(t, "troll", 4) == [20, 20, 23, 26]


def test_once_whole_it_waits_again():
    t = troll("hurt troll 2\nwait 1 turn\nround 6 1\nhurt troll 2")
    assert rounds(t, "troll", 4) == [28, 28, 28, 30]


def test_it_heals_as_time_passes_all_but_fire_and_acid():
    t = troll("hurt troll 9\nhurt troll 4 --element fire\nhurt troll 1 --element acid\nhurt troll 3 --element cold")
    t.do("wait 3 days")
    assert t["troll"]["hp"] == 25


def test_other_healing_mends_burns_for_good():
    t = troll("hurt troll 4 --element fire\nheal troll 4\nhurt troll 9\nwait 1 turn")
    assert t["troll"]["hp"] == 30


def test_a_felled_troll_rises_with_one_hit_point_and_heals_from_the_next_round():
    t = troll("round 6 1\nhurt troll 40 1 1")
    t.do("round 6")
    assert rounds(t, "troll", 2) == [1, 4]


def test_blows_on_a_fallen_troll_neither_kill_it_nor_put_off_its_rising():
    t = troll("hurt troll 40 1 1")
    assert not of(Collapsed | Died, t.do("attack brom troll 6"))
    t.do("wait 4 rounds")
    assert (t["troll"]["state"], t["troll"]["hp"]) == ("up", 7)


@pytest.mark.parametrize(
    "lines",
    [
        "hurt troll 30 --element fire",
        "hurt troll 30 6 6\nattack brom troll 1 --with torch",
        "hurt troll 30 6 6\nattack brom troll 1 --element acid",
        "hurt troll 30 6 6\nmark troll burning --each-round 1d8 --element fire\nwait 1 round -d damage=1",
    ],
)
def test_fire_or_acid_kills_it(lines):
    assert troll(lines)["troll"]["state"] == "dead"


def test_a_troll_does_not_bleed():
    events = troll(rules="house").do("attack brom troll 20 6")
    assert ("bleed", "regenerates") in [(each.rule, each.because) for each in of(PassedOver, events)]


def test_other_regenerators_heal_at_once_and_die_at_nothing():
    t = troll("meet thoul --hp 9\nround 6 1\nhurt thoul 3")
    assert rounds(t, "thoul", 1) == [7]
    assert only(Died, t.do("hurt thoul 7"))
