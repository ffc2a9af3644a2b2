"""Tests what foes are worth as they leave the stage, and what befalls those whom the party flees."""

import pytest

from tests.support.table import Table

CAST = "add Brom --class fighter --hp 9 --wield sword\nadd orc --hd 1 --hp 4 --xp 10\n"


@pytest.mark.parametrize("in_a_fight", [False, True])
@pytest.mark.parametrize(
    ("befalls", "xp"),
    [
        ("mark orc asleep", 10),
        ("set orc state=routed", 10),
        ("mark orc charmed", 10),
        ("mark orc surrendered", 10),
        ("mark orc prone", 0),
    ],
)
def test_foes_who_are_sent_off_count_as_they_stand(in_a_fight, befalls, xp):
    script = f"{befalls}\nleave foes"
    table = Table("bx", given=CAST + (f"fight start\n{script}\nfight end" if in_a_fight else script))
    assert table.state.spoils.xp == xp


def test_a_sleeper_who_is_said_to_be_only_absent_is_not_counted():
    assert Table("bx", given=f"{CAST}mark orc asleep\nleave orc --as absent").state.spoils.xp == 0


def test_foes_who_are_fled_from_come_to_the_end_of_the_fight():
    rule = 'rules add breather --rule "when fight end: heal 2"'
    table = Table("bx", given=f"{CAST}{rule}\nfight start\nhurt orc 3\nflee --blows none")
    assert (table["orc"]["hp"], table["orc"]["on_stage"]) == (3, False)
