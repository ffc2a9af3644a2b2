import pytest

from ledger.game.harm import Recovered
from tests.support.table import Table, of


def cleric(level, given):
    return Table("bx", given=f"add Odo --class cleric --level {level} --hp 9\n{given}")


@pytest.mark.parametrize(
    ("level", "monster", "faces", "state"),
    [
        (1, "zombie", "5 4 1 1", "routed"),
        (1, "ghoul", "5 5", "up"),
        (1, "wight", "", "up"),
        (2, "skeleton", "1 1", "routed"),
        (4, "skeleton", "1 1", "dead"),
        (14, "vampire-9", "1 1", "dead"),
    ],
)
def test_the_table_with_a_roll_only_where_it_gives_a_number_and_at_least_one_affected(level, monster, faces, state):
    t = cleric(level, f"meet {monster} --as X --hp 9\nturn odo X {faces}")
    assert t["X"]["state"] == state


def test_above_nine_hit_dice_it_fails():
    assert cleric(14, "add X --hd 10 --hp 9 --trait undead\nturn odo X")["X"]["state"] == "up"


def test_the_destroyed_and_the_turned_share_one_roll_of_hit_dice():
    t = cleric(4, "meet zombie --count 2 --hp 9\nmeet skeleton --hp 4\nturn odo foes =4")
    assert [t[name]["state"] for name in ("skeleton", "zombie1", "zombie2")] == ["dead", "routed", "up"]


def test_those_already_turned_use_up_no_hit_dice():
    t = cleric(3, "meet zombie --count 2 --hp 9\nturn odo foes 1 1\nturn odo foes 1 1")
    assert t["zombie2"]["state"] == "routed"


def test_a_rally_ends_it():
    t = cleric(3, "meet zombie --hp 9\nturn odo foes 1 1")
    assert of(Recovered, t.do("rally zombie")) and t["zombie"]["conditions"] == []
    assert "Nobody named is routed" in t.refused("rally zombie")
