"""Tests that bad input is refused with its cause and a way out, and records nothing."""

import pytest

from tests.support.gm import call


@pytest.mark.parametrize(
    ("line", "cause", "hint"),
    [
        ("attack bron orc", 'Nobody here is called "bron"', 'Did you mean "Brom"?'),
        ("attack brom orc 21", "A d20 has no face 21", "a total like =21"),
        ("attack brom orc 15 7", "A d6 has no face 7", "Type the face"),
        ("attack brom orc 15 hit", '"hit" cannot stand for', "=5"),
        ("attack brom orc x", '"x" is not the face of a die', "Type a face"),
        ("attack brom orc -d hti=4", 'There is no roll "hti"', '"hit"'),
        ("attack brom brom", "their own target", "hurt"),
        ("attack brom", "Missing argument", "For example: attack"),
        ("attack brom orc --mod two", "whole number", "For example"),
        ("attack brom orc --re 99", "no action #99", "log"),
        ("atack brom orc", 'Did you mean "attack"?', "--help"),
        ("session", "Missing command", "start, end"),
        ("wield brom sward", 'no weapon "sward"', '"sword"'),
        ("add Brom", "already called Brom", "--count"),
        ("add elf --str 25", "STR cannot be 25", "3 to 18"),
        ("add elf --ac 15", "ascending is aac", "-20 to 12"),
        ("set brom hitpionts=3", 'no field "hitpionts"', '"hit points"'),
        ("rules set hp_step=0", "hp_step cannot be 0", "from 1"),
        ("explain 99", "no action #99", "from 1 to 3"),
        ("init", "already exists", "another name"),
        ("run nowhere.txt", "cannot be read", "Check the name"),
        ("note caf\udce9", "not text", "UTF-8"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_a_hint(duel, line, cause, hint):
    error, advice = duel.refused(line.split()).split("Hint: ")
    assert cause in error
    assert hint in advice


def test_a_dead_attacker_is_refused(duel):
    duel("hurt orc 8")
    assert "orc is dead and cannot attack" in duel.refused("attack orc brom 15 3")


def test_a_missing_campaign_is_not_made_by_accident(gm):
    assert "There is no campaign at" in gm.refused("note hello")
    assert "no campaign in this folder" in call(["status"]).err
    assert not list(gm.path.parent.iterdir())


def test_bad_usage_exits_2_and_a_refusal_1(duel):
    assert (duel.call("attack --nonsense").status, duel.call("attack nobody orc").status) == (2, 1)


def test_an_error_on_line_40_records_none_of_the_script(duel):
    script = "note fine\n" * 39 + "attack brom nobody\n"
    message = duel.refused("run -", script.encode())
    assert "line 40" in message and "attack brom nobody" in message and "Nothing in the script was recorded" in message


def test_a_failed_script_that_begins_with_init_leaves_no_file(gm):
    gm.refused("run -", b"init\nattack nobody nothing")
    assert not list(gm.path.parent.iterdir())


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("add Father Odo --class cleric", "needs quotes"),
        ('add goblins 9 "AC 6, HD 1-1"', "--count 9"),
        ('add goblins "(9): AC 6, HD 1-1"', "--count 9"),
        ("mark orc asleep --lasts 4d4", "in quotes"),
        ("attack rom orc", 'Did you mean "Brom"'),
        ("sleep orc", "cast"),
        ("end fight", "`fight end`"),
        ("undo 2", "amend 2 --void"),
        ("attack brom orc 15 +1 3", "--mod 1"),
    ],
)
def test_a_likely_slip_is_shown_the_way(duel, line, way_out):
    assert way_out in duel.refused(line)
