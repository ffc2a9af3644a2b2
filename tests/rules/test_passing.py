"""Tests `pass`, and who strikes when a group attacks."""

import pytest

from ledger.core import turns
from ledger.game.attack.blows import Attacked
from ledger.game.passing import Passed
from ledger.readers.words.names import name_for, on_stage
from tests.support.table import Table, of

CAST = """
add Brom --class fighter --hp 30 --wield sword
add Sly --class thief --hp 30 --wield sword
add orc --hd 1 --hp 5 --count 3
"""


def names(group):
    return [one.name for one in group]


def who(table, kind, line):
    return [table.state.on_stage[event.who].name for event in of(kind, table.do(line))]


def group(table, text):
    return [table.state.on_stage[each] for each in on_stage(table.state).many(text)]


def test_a_pass_moves_play_on_and_a_side_passes_only_those_who_are_left():
    table = Table("bx", given=f"{CAST}round 5 2")
    assert who(table, Passed, "pass brom") == ["Brom"]
    assert "Brom has no turn left" in table.refused("pass brom")
    assert who(table, Passed, "pass party") == ["Sly"]
    assert [table.state.on_stage[turn.who].name for turn in turns.next_step(table.state)] == ["orc1", "orc2", "orc3"]


def test_there_is_no_turn_to_pass_before_initiative():
    assert "No round has begun" in Table("bx", given=CAST).refused("pass brom")


def test_one_who_is_felled_in_a_tie_may_pass_up_the_blow():
    table = Table("bx", given=f"{CAST}round 3 3\nattack brom orc1 19 6")
    assert names(turns.owed_a_blow(table.state)) == ["orc1"]
    table.do("pass orc1")
    assert not turns.owed_a_blow(table.state)


def test_a_pass_gives_up_action_points():
    cast = "add Lunk --side party --brawn 6 --finesse 6 --hp 30\nadd orc --side foes --brawn 6 --finesse 6 --hp 30"
    table = Table("olde", given=f"{cast}\nround -d Lunk=5 -d orc=4\npass lunk")
    assert names(turns.yet_to_act(table.state)) == ["orc"]
    assert table.order == [["orc"], ["Lunk"]]


@pytest.mark.parametrize("named", ["foes", "orcs", "orc1-3", "orc*"])
def test_a_group_attacks_without_those_who_have_acted_unless_all_have(named):
    table = Table("bx", given=f"{CAST}round 2 5\nattack orc2 brom 2")
    assert names(turns.attackers_due(table.state, group(table, named))) == ["orc1", "orc3"]
    assert who(table, Attacked, f"attack {named} brom 2 2") == ["orc1", "orc3"]
    assert table.notes == ["Left out, with no turn left this round: orc2."]
    assert who(table, Attacked, f"attack {named} brom 2 2 2") == ["orc1", "orc2", "orc3"]
    assert "orc1 has already acted this round." in table.notes


def test_a_group_attacks_without_its_surprised():
    table = Table("bx", given=f"{CAST}round 2 5 --surprised orc1")
    assert who(table, Attacked, "attack foes brom 2 2") == ["orc2", "orc3"]


def test_nobody_is_left_out_where_no_rounds_are_kept():
    table = Table("bx", given=f"{CAST}attack orc2 brom 2")
    assert who(table, Attacked, "attack foes brom 2 2 2") == ["orc1", "orc2", "orc3"]


@pytest.mark.parametrize(
    ("members", "text"),
    [
        ("orc1,orc2,orc3", "orcs"),
        ("giant centipede1-3", "giant centipedes"),
        ("wolf1-2", "wolves"),
        ("orc2,orc3", "orc2-3"),
        ("orc1,orc3", "orc1,orc3"),
        ("orc chief,orc1", "orc chief,orc1"),
        ("orc chief", "orc chief"),
        ("brom,sly", "party"),
    ],
)
def test_any_group_can_be_named_in_a_line(members, text):
    others = 'add "orc chief" --hp 9\nadd "giant centipede" --hp 2 --count 3\nadd wolf --hp 2 --count 2'
    table = Table("bx", given=CAST + others)
    assert name_for(table.state, group(table, members)) == text
    assert group(table, text) == group(table, members)


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("light brom", ["Sly"]),
        ("check brom doors 4", ["Sly"]),
        ("check brom dex 4", ["Brom", "Sly"]),
        ("flee --blows none --terrain hills --foes-speed 240 -d evasion=99 -d pursuit=1", []),
    ],
)
def test_what_takes_the_round_moves_play_on(line, left):
    table = Table("bx", given=f"{CAST}round 5 2\n{line}")
    assert names(one for one in turns.yet_to_act(table.state) if one.side == "party") == left
