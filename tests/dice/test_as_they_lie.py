"""Tests how typed zeros and a d66 are read."""

import pytest

from ledger.core.dice_supply import Ask
from ledger.core.rolls import Rolled
from ledger.dice.formula import Dice
from ledger.kernel.refusal import Refusal
from ledger.readers.words import faces
from tests.support.duel import duel
from tests.support.table import Table, of, only


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [
        ("d10", "0", 10),
        ("2d10+1", "0,3", 14),
        ("d%", "00", 100),
        ("d%", "07", 7),
        ("d1000", "000", 1000),
        ("d10!", "0,2", 12),
    ],
)
def test_zeros_are_the_highest_face(dice, typed, total):
    assert only(Rolled, Table().do(f"roll {dice} -d {typed}")).total == total


@pytest.mark.parametrize("sides", [6, 20, 66])
def test_no_other_die_has_a_0(sides):
    assert "no face 0" in Table().refused(f"roll d{sides} -d 0")


def test_a_bare_000_after_a_fumble_is_the_d1000_and_a_bare_0_is_not():
    events = duel("house", "--wield sword").do("attack Ann Bob 1 000")
    assert of(Rolled, events)[-1].total == 1000
    duel("house", "--wield sword").do("attack Ann Bob 1 0 -d breakage=900", unused="0")


def test_a_question_takes_a_0_and_both_dice_of_a_d66():
    faces.check_against(faces.values("0"), Ask("damage", None, "", Dice(1, 10)))
    faces.check_against(faces.values("3 5"), Ask("damage", None, "", Dice(1, 66)))
    with pytest.raises(Refusal, match="more than"):
        faces.check_against(faces.values("35 5"), Ask("damage", None, "", Dice(1, 66)))


@pytest.mark.parametrize(
    ("dice", "typed", "total", "sides", "unused"),
    [
        ("d66", "3,5", 35, [6, 6], ""),
        ("d66", "35", 35, [66], ""),
        ("d66", "3", 3, [66], ""),
        ("d66", "17,2", 17, [66], "2"),
        ("d66", "3,15", 3, [66], "15"),
        ("2d66", "3,5", 8, [66, 66], ""),
        ("2d66", "3,5,1,2", 47, [6, 6, 6, 6], ""),
        ("d66+d6", "3,5", 8, [66, 6], ""),
        ("d66+d6", "3,5,2", 37, [6, 6, 6], ""),
    ],
)
def test_two_faces_are_a_d66_and_one_is_its_total(dice, typed, total, sides, unused):
    roll = only(Rolled, Table().do(f"roll {dice} -d {typed}", unused))
    assert (roll.total, [face.sides for face in roll.faces]) == (total, sides)


def test_the_tool_rolls_a_d66_as_two_dice(gm):
    totals = [each["total"] for each in gm.play("init\n" + "roll d66\n" * 30)[1:]]
    assert set("".join(map(str, totals))) == set("123456")
    assert min(totals) >= 11


def test_such_rolls_are_shown_amended_audited_and_counted_as_thrown(gm):
    gm.play("init\nroll d66 -d 3,5\nroll d66 -d 24\nroll d10 -d 3")
    assert "1d66+1: 12+1 = 13" in gm("roll d66+1 -d 1,2")
    gm("amend 2 -d 6,1 --yes")
    gm("amend 4 -d 0 --yes")
    assert "1d66: 61" in gm("log")
    assert gm.json("audit")["differences"] == []
    assert [(die["sides"], die["n"], die["mean"]) for die in gm.json("luck")["tests"]] == [(6, 4, 2.5), (10, 1, 10)]
