"""Tests that a lit torch or lantern keeps its time wherever it goes."""

import pytest

from ledger.queries import situation
from tests.support.table import Table

LIT = """add Brom --class fighter --hp 9 --wield sword
add Sly --class thief --hp 9
give brom 3 torches
light brom torch
wait 2 turns
"""


def table(given=""):
    return Table("bx", given=LIT + given)


def light(t):
    found = situation.document(t.state)["light"]
    return found and (found["name"], found["turns"])


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("light brom out", None),
        ("light brom out\nwait 9 turns\nlight brom", ("Brom", 4)),
        ("give sly torch --from brom", ("Sly", 4)),
        ("light brom out\ngive sly torch --from brom\nlight sly", ("Sly", 4)),
        ("drop brom torch\nwait 1 turn", ("Brom", 3)),
        ("drop brom torch\nwait 1 turn\npickup sly torch", ("Sly", 3)),
        ("drop brom torch\npickup brom\nexplore", ("Brom", 3)),
        ("drop brom torch\nwait 4 turns", None),
        ("drop brom torch\nexplore", None),
        ("hurt brom 99", ("Brom", 4)),
        ("hurt brom 99\nwait 1 turn\npickup sly torch", ("Sly", 3)),
        ("mark brom asleep\npickup sly torch", ("Sly", 4)),
    ],
)
def test_it_is_the_same_torch(given, expected):
    t = table(given)
    assert (light(t), t["Brom"]["items"]) == (expected, {"torch": 2})


def test_a_number_means_spare_torches():
    t = table("give sly 1 torch --from brom")
    assert (light(t), t["Sly"]["items"]) == (("Brom", 4), {"torch": 1})


def test_a_counted_lantern_goes_with_its_flame():
    t = table("give brom lantern\nlight brom lantern\ngive sly lantern --from brom")
    assert (light(t), t["Sly"]["items"], t["Brom"]["items"]["lantern"]) == (("Sly", 24), {"lantern": 1}, 0)


def test_what_cannot_be_done_with_a_light():
    t = table("light sly torch")
    assert "already holds" in t.refused("give sly torch --from brom")
    assert "no lit lantern" in t.refused("drop brom lantern")
    assert "No torch is burning" in t.refused("pickup sly torch")


def test_players_do_not_see_a_foes_dropped_light(gm):
    gm.play(f"init\n{LIT}meet orc\nlight orc lantern\ndrop orc lantern\ndrop brom torch")
    shown = gm("status --players")
    assert "Brom's torch (on the ground" in shown and "lantern" not in shown
