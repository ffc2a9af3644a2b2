"""Tests Action Points and the kinds of attack."""

import pytest

from ledger.game.attack.blows import Attacked
from ledger.game.harm import Damaged
from tests.support.table import Table, only

MISS = "-d hit=1,1 -d defense=5,5"


def turn(lunk="5", orc="4", finesse=6):
    return Table(
        "olde",
        given=f"""
        add Lunk --side party --brawn 6 --finesse 6 --hp 30 --wield club
        add orc --brawn 6 --finesse {finesse} --hp 30 --wield club
        round -d Lunk={lunk} -d orc={orc}
        """,
    )


def lunks_defense(table):
    """Return what is added to Lunk's defence roll."""
    return only(Attacked, table.do(f"attack orc Lunk {MISS}")).ruling.needs - 10


def test_each_round_rolls_points_afresh_and_none_carry_over():
    table = turn()
    assert (table["Lunk"]["ap"], table["orc"]["ap"]) == (5, 4)
    table.do("round -d Lunk=1 -d orc=6,2")
    assert (table["Lunk"]["ap"], table["orc"]["ap"]) == (1, 8)


@pytest.mark.parametrize(
    ("points", "finesse", "order"),
    [(3, 10, [["Lunk"], ["orc"]]), (5, 6, [["orc"], ["Lunk"]]), (4, 8, [["orc"], ["Lunk"]]), (4, 6, [["Lunk", "orc"]])],
)
def test_order_is_by_points_then_finesse(points, finesse, order):
    assert turn("4", points, finesse).order == order


def test_it_is_the_points_left_that_count():
    table = turn()
    assert table.order == [["Lunk"], ["orc"]]
    table.do(f"attack Lunk orc {MISS}")
    assert table.order == [["orc"], ["Lunk"]]


@pytest.mark.parametrize(
    ("kind", "points", "attack", "damage", "defense"),
    [
        ("--kind rushed", 1, -2, 0, -1),
        ("--kind normal", 2, 0, 0, 0),
        ("", 2, 0, 0, 0),
        ("--kind aimed", 3, 1, 0, -1),
        ("--kind all-out", 3, 2, 4, -3),
    ],
)
def test_each_kind_of_attack_has_its_cost_attack_damage_and_defence(kind, points, attack, damage, defense):
    table = turn()
    events = table.do(f"attack Lunk orc {kind} -d hit=5,5 -d defense=1,1 -d damage=3")
    assert table["Lunk"]["ap"] == 5 - points
    assert only(Attacked, events).ruling.total == 10 + attack
    assert only(Damaged, events).amount == 3 + damage
    assert lunks_defense(table) == defense


def test_a_miss_costs_points_and_defending_costs_none():
    table = turn()
    table.do(f"attack Lunk orc {MISS}")
    assert (table["Lunk"]["ap"], table["orc"]["ap"]) == (3, 4)


@pytest.mark.parametrize(("points", "noted"), [(3, False), (2, True)])
def test_overspending_gets_a_note_not_a_refusal(points, noted):
    table = turn(points)
    table.do("attack Lunk orc --kind aimed -d hit=5,5 -d defense=1,1 -d damage=3")
    assert any("Action Points" in note for note in table.notes) is noted
    assert table["orc"]["hp"] == 27


def test_defence_adjustments_add_up_and_last_to_the_next_round():
    table = turn()
    table.do(f"attack Lunk orc --kind rushed {MISS}")
    table.do(f"attack Lunk orc --kind all-out {MISS}")
    assert [lunks_defense(table), lunks_defense(table)] == [-4, -4]
    table.do("round -d Lunk=1 -d orc=1")
    assert lunks_defense(table) == 0


def test_the_gm_adjusts_a_defence_for_one_attack():
    table = turn()
    assert only(Attacked, table.do(f"attack orc Lunk {MISS} --defense-mod 2")).ruling.needs == 12
    assert lunks_defense(table) == 0
