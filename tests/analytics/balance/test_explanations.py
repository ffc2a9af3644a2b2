import re

import pytest

from tests.analytics.balance.test_danger_figures import HERO, NOVICES


def beside(gm, meet, party=NOVICES, runs=10):
    """Return what stands beside the figures, in the terminal and on Prep."""
    gm.play(f"init\n{party}")
    return "\n".join(gm.json(["simulate", "--meet", meet, "--runs", str(runs), "--seed", "1"])["caveats"])


def test_the_paralysed_are_said_to_be_at_the_monsters_mercy(gm):
    said = beside(gm, "two carcass crawlers")
    assert "not as dead. If the party loses, they are at its foes' mercy" in said
    assert "poison" not in said


def test_a_win_by_the_poisoned_is_explained(gm):
    said = beside(gm, "spitting cobra --hp 9 --thac0 1", HERO)
    assert "A win counts even if the winners die afterwards" in said


@pytest.mark.parametrize(("runs", "how_often"), [(1, "Never used"), (20, "Used in only")])
def test_an_attack_that_is_passed_over_is_named(gm, runs, how_often):
    said = beside(gm, "4 spitting cobras", runs=runs)
    assert re.search(rf"{how_often}.*: spit \(spitting cobra\)", said)


def test_those_whom_a_house_rule_dooms_are_not_called_poisoned(gm):
    said = beside(gm, "6 orcs", f"{NOVICES}\nrules add death-and-dismemberment", runs=20)
    assert "count among the deaths" in said
    assert "poison" not in said


def test_a_standstill_names_who_could_not_attack(gm):
    assert "wight (blinded) could no longer attack" in beside(gm, "wight")


@pytest.mark.parametrize(("gear", "is_said"), [("", True), (' --carry "silver dagger"', False)])
def test_a_party_with_no_weapon_that_can_hurt_a_foe_is_told_so(gm, gear, is_said):
    said = beside(gm, "wight and orc", HERO + gear, runs=2)
    assert ("no weapon that can hurt wight, which only silver or magic harms" in said) == is_said
    assert "hurt orc" not in said


def test_a_lone_column_is_headed_in_plain_words(gm):
    gm.play(f"init\n{HERO}")
    title, _, headings, *rest = gm("simulate --meet orc --runs 2 --seed 1").splitlines()
    assert title == "party (1) against orc: 2 fights with best play on both sides, seed 1"
    assert headings.split() == ["outcome", "estimate"]
    assert any('the rules of orc for "with leader" and "daylight"' in line for line in rest)


def test_a_main_threat_is_named_once_and_a_note_has_its_own_line(gm):
    gm.play(f"init\n{HERO}")
    said = gm("simulate --meet dryad")
    assert said.count("charm (dryad)") == 1
    assert said.splitlines()[-1].startswith("Not played (dryad, note): she can step")
