"""Tests `log`, `replay`, `status --at`, `explain` and `audit --set`, on the example campaign."""

import pytest

from ledger.kernel import event_store
from tests.support.players import any_line, play_campaign
from tests.support.sizes import sized


def found(gm, filters):
    return [each["action"] for each in gm.json(f"log {filters}")["actions"]]


@pytest.mark.parametrize(
    ("filters", "actions"),
    [
        ("--fight 1 --round 1", range(11, 18)),
        ("--session 1 --grep DISARMED", [21, 28]),
        ("--session 2-3 --who marn", [70, 73]),
        ("--who captain --grep flies --last 1", [28]),
        ("--who Dev --fight 2", [49]),
        ("--last 3", [111, 112, 113]),
        ("--fight 2 --round 1 --all", range(44, 52)),
        ("--fight 2 --round 1", [44, 45, 48, 49, 50, 51]),
        ("--session 9", []),
    ],
)
def test_log_filters(example, filters, actions):
    assert found(example, filters) == list(actions)


def test_status_at_is_just_after_that_action(example):
    assert [example.json(f"status brom --at {at}")["main"] for at in (20, 21, 22)] == ["sword", None, "sword"]


def test_replay_gives_everyones_state_after_each_round(example):
    rounds = example.json("replay --fight 3")["rounds"]
    ogre = [[one["hp"] for one in each["status"]["combatants"] if one["name"] == "Ogre"] for each in rounds]
    assert ogre == [[26], [16], [6], [0]]
    assert example.json("replay --to 21")["rounds"][-1]["text"][-1].strip().startswith("DISARMED")
    assert example.json("replay")["fight"] == 5
    assert "no fight 9" in example.refused("replay --fight 9")


def test_explain_gives_the_situation_dice_rules_sum_chance_and_later_rulings(example):
    page = example("explain 21")
    for part in ("Typed: then disarm 16 3 12", "Brom: fighter 3, hp 21/21", "for Captain: 16, rolled at the table"):
        assert part in page
    for part in (
        "−4 hp: A disarm",
        "(Oakes Spalding)",
        "12 in all. It needs 11",
        "The chance was 30%",
        "#39 Told: Ada",
    ):
        assert part in page


def test_explain_says_which_rules_did_not_apply_and_why(example, tmp_path):
    assert "No knockout: Ogre has 4 HD and Odo is level 3." in example("explain 62")
    example.play("rules set knockout=off\nadd rat --hp 9\nattack odo rat 19 6")
    page = example("explain 116")
    assert "No knockout: that rule was off." in page and "No disarm: rat has no weapon" in page


def test_explain_shows_a_struck_action_as_it_stood(example):
    page = example("explain 46")
    assert "(STRUCK OUT)" in page and "gnoll2: HD 2, hp 11/11" in page and "#47 Undid #46" in page


def test_every_action_can_be_explained_to_the_gm(example):
    assert all(example(f"explain {action}").startswith(f"Action #{action}") for action in range(1, 114, sized(3, 1)))


def test_audit_set_lists_changed_outcomes_but_not_changed_working(example):
    assert [each["action"] for each in example.json("audit --set hp_step=3")["differences"]] == [21, 28]
    assert example.json("audit --set disarm_target=10")["differences"] == []


def test_audit_set_never_rolls(example):
    (difference,) = example.json("audit 48 --set damage=variable")["differences"]
    assert "damage roll (1d8), which was never made" in difference["detail"]


@pytest.mark.parametrize("seed", range(sized(1, 2)))
def test_a_filtered_log_is_that_part_of_the_whole_log(gm, monkeypatch, seed):
    monkeypatch.setattr(event_store, "SNAPSHOT_EVERY", 20)
    play_campaign(gm.path, seed, sized(300, 900), any_line, undo=0.15)
    for at in (40, 95, 130):
        gm.call(f"amend {at} --before --yes --roll-missing -- tally brom gp 5")
    gm.play("tell a\nundo\ntell b\n" * 8)
    for every in sized(["", "--all --players"], ["", "--all", "--all --players"]):
        whole = gm.json(f"log {every}")["actions"]
        for last in (1, 7, 60):
            assert gm.json(f"log {every} --last {last}")["actions"] == whole[-last:]
        for key in ("session", "fight"):
            for number in {each[key] for each in whole} - {None}:
                part = [each for each in whole if each[key] == number]
                assert gm.json(f"log {every} --{key} {number}")["actions"] == part
        for who in ("brom", "foes", "br", "o*"):
            assert found(gm, f"{every} --who {who} --last 4") == found(gm, f"{every} --who {who}")[-4:]


def test_an_undone_round_is_shown_with_the_fight_that_it_opened(duel):
    duel.play("round\nundo\nnote not yet\nround")
    assert found(duel, "--all --fight 1") == [4, 7]


def test_fights_and_sessions_that_were_undone_whole_are_found_by_their_numbers(duel):
    duel.play("fight start\nfight end\nsession end\n" * 2 + "fight start\n" + "undo\n" * 7)
    assert found(duel, "--all --fight 3") == found(duel, "--all --session 3") == [10]


@pytest.mark.parametrize("more", ["", 'add "orc shaman" --hp 9 --no-book\n'])
def test_the_whole_name_of_someone_gone_is_not_taken_as_short_for_anothers(duel, more):
    duel.play(
        'attack brom orc 19 =9\nfight end\nadd "orc chief" --hp 20 --no-book\n' + more + 'hurt "orc chief" 1\n' * 9
    )
    assert found(duel, "--who orc --last 1") == [5]


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [("name=Snik", "odo", "snik"), ("played-by=Ben", "ada", "ben"), ("name=Snik", "od*", "sn*")],
)
def test_a_new_name_finds_their_past_too_and_an_old_one_ends_at_the_change(duel, change, old, new):
    duel.play(f"add Odo --hp 30 --played-by Ada\nhurt odo 1\nset odo {change}\n")
    duel.play(f"hurt {'snik' if 'name' in change else 'odo'} 1\n" * 5)
    assert found(duel, f"--who {old}") == [4, 5, 6] and found(duel, f"--who {old} --last 1") == [6]
    assert found(duel, f"--who {new}") == list(range(4, 12))


def test_a_name_means_whoever_is_in_play_though_they_have_done_nothing_lately(duel):
    duel.play("add Dan --hp 5\nadd Daniel --hp 9\nhurt dan 1\n" + "hurt daniel 1\n" * 6)
    assert found(duel, "--who dan --last 1") == [6]
    assert "could be" in duel.refused("log --who da --last 1")


def test_the_last_of_someone_long_gone_is_still_found(duel):
    duel.play("attack brom orc 19 =9\nfight end\n" + "tell on\n" * 20)
    assert found(duel, "--who orc --last 2") == [4, 5]
    assert "Nobody" in duel.refused("log --who zed --last 2")
