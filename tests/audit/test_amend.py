from random import Random

import pytest

from ledger.game.harm import Damaged
from tests.support.forgery import query, rewrite
from tests.support.gm import GM
from tests.support.sizes import sized

FIGHT = "attack brom orc 15 5\nattack orc brom 18 4\nattack brom orc 2"


@pytest.fixture
def fight(duel):
    """Play a short fight, as actions 4, 5 and 6."""
    duel.play(FIGHT)
    return duel


def order(gm):
    return [each["action"] for each in gm.json("log")["actions"]]


def test_a_preview_shows_what_changes_and_the_state_and_records_nothing(fight):
    before = fight.path.read_bytes()
    shown = fight("amend 4 -d damage=2")
    assert "5 damage, hp 8 → 3" in shown and "2 damage, hp 8 → 6" in shown and "orc: hp 3/8 → hp 6/8" in shown
    assert fight.path.read_bytes() == before


def test_a_die_that_was_never_rolled_is_neither_rolled_nor_guessed(fight):
    assert "-d damage=FACES" in fight.refused("amend 6 -d hit=19 --yes")
    assert "never made" in fight("amend 6 -d hit=19 --roll-missing")
    fight("--seed 1 amend 6 -d hit=19 --roll-missing --yes")
    assert fight.status("orc")["hp"] < 3


def test_a_later_actions_missing_die_is_given_by_its_number(fight):
    insert = "--before -- mark brom blessed --mod 11"
    assert "-d 6:damage=FACES" in fight.refused(f"amend 5 --yes {insert}")
    fight(f"amend 5 --yes -d 6:damage=2 {insert}")
    assert (order(fight), fight.status("orc")["hp"]) == ([1, 2, 3, 4, 7, 5, 6], 1)


def test_a_die_of_another_size_is_a_missing_roll(fight):
    assert "damage roll (1d8)" in fight.refused("amend 4 --yes --before -- rules set damage=variable")


def test_every_later_action_that_no_longer_works_is_named_and_none_is_dropped_unasked(fight):
    message = fight.refused("amend 3 --void --yes --drop 5")
    assert "--drop 4" in message and "--drop 6" in message
    assert "not a live action after" in fight.refused("amend 5 --void --drop 4 --yes")


def test_voiding_one_add_moves_nobodys_wounds(duel):
    duel.play("add rat --hp 3\nadd bat --hp 3\nhurt bat 1")
    duel("amend 4 --void --yes")
    assert duel.status("bat")["hp"] == 2


def test_a_replacement_keeps_the_number_and_the_dice_that_still_fit(fight):
    fight("amend 4 --yes -- attack brom orc --damage-mod 1")
    assert (order(fight), fight.status("orc")["hp"]) == ([1, 2, 3, 4, 5, 6], 2)


def test_a_modifier_can_be_amended(fight):
    fight("amend 5 --mod -5 --yes")
    assert fight.status("brom")["hp"] == 18


def test_insertions_keep_their_order_however_they_nest(fight):
    for before in (5, 5, 7, 11):
        fight(f"amend {before} --yes --before -- note x")
    assert order(fight) == [1, 2, 3, 4, 13, 11, 7, 9, 5, 6]


def test_statistics_follow_the_correction_and_the_original_stays_readable(fight):
    fight('amend 4 -d hit=3 --reason "it was a 3" --yes')
    assert fight.json("stats")["hits"] == 1
    assert "#4 STRUCK OUT: " in fight("log --all") and "STRUCK" not in fight("log")
    later = fight("explain 4").split("Later")[1]
    assert "Brom hits orc" in later and "it was a 3" in later


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("amend 4", "Say what to change"),
        ("amend 4 -d damage=5", "as it is"),
        ("amend 4 -d damage=9", "no face 9"),
        ("amend 1 --void", "`init` cannot"),
        ("amend 2 --mod 1", "no roll"),
        ("amend 4 -- status", "not an action"),
        ("amend 4 -- note x --yes", "go before the --"),
        ("amend 7 --void", "struck out"),
        ("amend 8 --void", "itself a correction"),
    ],
)
def test_an_amendment_that_makes_no_sense_says_why(fight, line, said):
    fight.play("note oops\nundo")
    assert said in fight.refused(line)


def test_a_correction_to_the_rules_code_does_not_slip_into_the_past(fight):
    def as_older_code_ruled(record):
        if record["action"] == 5 and record["event"]["type"] == "Damaged":
            record["event"]["amount"] = 9

    rewrite(fight.path, as_older_code_ruled)
    assert "#5 stays as recorded" in fight.call("amend 4 -d damage=4 --yes").err
    assert fight.status("brom")["hp"] == 9


def test_twenty_early_amendments_of_a_long_log_append_only_what_changed(gm):
    random, actions = Random(5), sized(100, 3000)
    cast = "init --rules bx\nadd Brom --class fighter --hp 90000 --wield sword\nadd orc --hp 90000 --wield mace\n"
    blows = "".join(
        f"attack {random.choice(['brom orc', 'orc brom'])} 19 {random.randint(1, 5)}\n" for _ in range(actions - 3)
    )
    gm.play(cast + blows)
    for action in range(10, 30):
        assert gm.json(f"amend {action} -d damage=6 --yes")["changes"] == [{"action": action, "change": "changed"}]
    assert query(gm.path, "SELECT count(*) FROM events WHERE type = 'Declared'") == [(actions + 20 * 2,)]
    events = [event for moment in GM(gm.path).open().history().steps() for event in moment.version.events]
    assert sum(isinstance(event, Damaged) and event.amount == 6 for event in events) == 20


def test_an_amended_roster_may_grow_but_not_change_its_order(gm, tmp_path):
    for name, cast in (("first", "Brom Sly"), ("shuffled", "Sly Al Brom"), ("longer", "Brom Sly Al")):
        (tmp_path / name).write_text("name,hp\n" + "".join(f"{each},9\n" for each in cast.split()))
    gm.play("init\nadd --from first\nhurt brom 5")
    assert "Brom and Sly would change places" in gm.refused("amend 2 --yes -- add --from shuffled")
    gm("amend 2 --yes -- add --from longer")
    assert [gm.status(name)["hp"] for name in ("brom", "sly", "al")] == [4, 9, 9]


def test_an_amended_date_is_the_date_of_the_whole_session(duel):
    duel.play("session start --date 2025-03-04\nhurt orc 1\nsession end")
    duel("amend 4 --yes -- session start --date 2025-03-09")
    assert "Session 1, 2025-03-09" in duel("report") and "2025-03-09" in duel("explain 5")
    days = duel.json(["sql", "SELECT DISTINCT played::DATE::TEXT AS day FROM actions WHERE live AND action > 3"])
    assert days["rows"] == [{"day": "2025-03-09"}]


def test_an_amendment_waits_for_a_choice_and_says_when_it_leaves_one(duel):
    duel("attack brom orc 2 --choose")
    assert "A hit is now waiting for its choice" in duel("amend 4 -d hit=19 --yes")
    assert "waiting for a choice" in duel.refused("amend 4 -d hit=2 --yes")


def test_the_preview_and_the_recap_say_what_an_amendment_was_about(duel):
    duel("attack brom orc 15 18 3 4 --disarm")
    assert "orc: UNARMED (mace 4 ft, 3 o'clock) → mace\n" in duel("amend 4 -d maneuver=2 --yes")
    duel.play("hurt brom 3")
    duel("amend 6 --void --yes")
    assert "#6 never happened: Brom: 3 damage, hp 18 → 15" in duel("report --gm") and "#6" not in duel("report")
