import pytest

from ledger.game.morale import morale_come_due
from tests.support.duel import dice, duel
from tests.support.table import Table


def band(count, morale=7):
    given = f"add Ann --class fighter --hp 9 --wield mace\nadd orc --count {count} --hp 4 --morale {morale}"
    return Table("bx", given=f"{given}\nfight start")


def due_after(table, line):
    before = table.state
    table.do(line)
    return morale_come_due(before, table.state)


@pytest.mark.parametrize(
    ("score", "faces", "state"),
    [
        (7, "3,4", "up"),
        (7, "4,4", "routed"),
        (3, "1,2", "up"),
        (3, "2,2", "routed"),
        (11, "5,6", "up"),
        (11, "6,6", "routed"),
    ],
)
def test_morale_breaks_when_2d6_exceeds_the_score(score, faces, state):
    table = duel(bob=f"--morale {score}")
    assert dice(table.do(f"morale Bob -d morale={faces}")) == {"morale": "2d6"}
    assert table["Bob"]["state"] == state


@pytest.mark.parametrize(("score", "mod", "state"), [(12, -2, "up"), (2, 2, "routed")])
def test_12_never_checks_and_2_always_breaks(score, mod, state):
    table = duel(bob=f"--morale {score}")
    assert dice(table.do(f"morale Bob --mod {mod}")) == {}
    assert table["Bob"]["state"] == state


def test_one_roll_is_held_against_each_score():
    table = duel("bx", "--morale 8", "--morale 7")
    table.do("morale Ann,Bob -d morale=4,4")
    assert (table["Ann"]["state"], table["Bob"]["state"]) == ("up", "routed")


def test_the_routed_stay_on_stage_until_the_gm_says_how_they_leave():
    table = duel(bob="--morale 2")
    table.do("morale Bob")
    table.do("round 3")
    assert (table["Bob"]["on_stage"], table.order) == (True, [["Ann"]])
    table.do("leave Bob --as fled")
    assert not table["Bob"]["on_stage"]


def test_a_wound_does_not_make_a_check_due():
    assert due_after(band(2), "attack Ann orc1 19 3") == []


@pytest.mark.parametrize(
    ("count", "expected"), [(3, [1, 2]), (4, [1, 2]), (5, [1, 3]), (6, [1, 3]), (7, [1, 4]), (2, [1]), (1, [])]
)
def test_a_check_is_due_at_the_first_death_and_when_half_are_out_and_at_no_other(count, expected):
    table = band(count)
    results = {death: due_after(table, f"attack Ann orc{death} 19 4") for death in range(1, count + 1)}
    assert {death: sides for death, sides in results.items() if sides} == {death: ["foes"] for death in expected}


@pytest.mark.parametrize(
    "line",
    ["set {} state=unconscious", "set {} state=routed", "mark {} asleep --helpless", "leave {} --as fled"],
)
def test_those_out_of_the_fight_count_toward_half_but_are_no_death(line):
    table = band(4)
    assert [due_after(table, line.format(name)) for name in ("orc1", "orc2", "orc3")] == [[], ["foes"], []]


@pytest.mark.parametrize(("score", "sides"), [(11, ["foes"]), (12, [])])
def test_no_check_is_due_from_a_side_that_never_checks(score, sides):
    assert due_after(band(4, score), "hurt orc1 4") == sides


def test_a_check_that_is_due_waits_for_the_gm_to_call_it():
    table = band(4, morale=2)
    assert due_after(table, "hurt orc1 4") == ["foes"]
    assert table["orc2"]["state"] == "up"


def test_each_side_has_its_own_first_death():
    table = band(6)
    table.do("add wolf --count 6 --side pack --hp 4 --morale 8")
    assert [due_after(table, f"hurt {name} 4") for name in ("orc1", "wolf1")] == [["foes"], ["pack"]]
