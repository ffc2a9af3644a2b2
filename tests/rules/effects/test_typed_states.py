"""Tests what a mark's label, a plus each round and --half mean."""

import pytest

from tests.support.table import Table

CAST = "add Kay --class fighter --hp 20 --wield sword\nadd Grax --hp 20 --ac 9"


@pytest.mark.parametrize("label", ["asleep", "Sleeping", "held", "paralyzed", "petrified", "entangled", "blinded"])
def test_a_label_that_names_a_state_disables(label):
    table = Table("bx", given=f"{CAST}\nmark grax {label}")
    assert not table.notes and "cannot attack" in table.refused("attack grax kay 1")


def test_any_other_label_does_nothing():
    table = Table("bx", given=f"{CAST}\nmark grax muddy\nattack grax kay 19 1")
    assert table["Kay"]["hp"] == 19


def test_a_plus_each_round_heals():
    table = Table("bx", given=f"{CAST}\nhurt grax 10\nmark grax mending --each-round +3\nround 5 2")
    assert table["Grax"]["hp"] == 13
    assert "Keep one" in table.refused("mark grax mending --each-round +3 --each-round-heal 2")


@pytest.mark.parametrize(("options", "left"), [("--half", 18), ("--half --damage-mod 1", 17), ("--half --times 3", 13)])
def test_half_damage_is_rounded_down_after_all_that_is_added(options, left):
    assert Table("bx", given=f"{CAST}\nattack kay grax 19 5 {options}")["Grax"]["hp"] == left
