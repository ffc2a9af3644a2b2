from ledger.game.domain import REVISION
from tests.support.forgery import rewrite

FIGHT = "attack brom orc 15 3\nattack orc brom 18 4\nattack brom orc 15 2"


def more_damage(*actions):
    def change(record):
        if record["action"] in actions and record["event"]["type"] == "Damaged":
            record["event"]["amount"] += 1

    return change


def test_a_false_outcome_is_found_although_every_hash_is_valid(duel):
    duel.play(FIGHT)
    rewrite(duel.path, more_damage(5))
    assert duel.json("verify")["ok"]
    assert duel.status("brom")["hp"] == 13
    (found,) = duel.json("audit", status=1)["differences"]
    assert (found["action"], found["kind"]) == (5, "record")
    assert found["detail"] == "Damaged.amount is 5 in the record, and 4 by the rules"


def test_all_differences_are_listed_and_one_action_can_be_asked_for(duel):
    duel.play(FIGHT)
    rewrite(duel.path, more_damage(5, 6))
    assert [each["action"] for each in duel.json("audit", status=1)["differences"]] == [5, 6]
    assert duel.json("audit 4") == {"checked": 1, "differences": [], "overrides": []}


def test_a_total_that_is_not_its_faces_is_found(duel):
    def change(record):
        if record["event"].get("purpose") == "hit":
            record["event"]["faces"][0]["value"] = 2

    duel.play("attack brom orc 15 3")
    rewrite(duel.path, change)
    assert [each["action"] for each in duel.json("audit", status=1)["differences"]] == [4]


def test_a_struck_version_is_audited_in_the_history_it_was_written_in(duel):
    duel.play("attack brom orc 15 3\nundo\nhurt orc 8")
    assert duel.json("audit")["checked"] == 5
    rewrite(duel.path, more_damage(4))
    (found,) = duel.json("audit", status=1)["differences"]
    assert (found["action"], found["live"]) == (4, False)


def test_a_ruling_by_older_rules_code_is_told_from_a_wrong_record(duel):
    def change(record):
        more_damage(5)(record)
        if record["event"]["type"] == "Declared":
            record["event"]["revision"] = REVISION - 1

    duel.play(FIGHT)
    rewrite(duel.path, change)
    assert [each["kind"] for each in duel.json("audit", status=1)["differences"]] == ["rules code"]
    assert "the rules code has been corrected since" in duel.call("audit").out


def test_the_gms_overrides_are_listed_apart(duel):
    duel.play("set orc hp=0\nattack orc brom 2 --force")
    found = duel.json("audit")
    assert (found["differences"], [each["action"] for each in found["overrides"]]) == ([], [4, 5])


def test_a_live_action_is_audited_where_it_stands_after_an_amendment(duel):
    duel.play("attack brom orc 15 3\nattack brom orc 15 2\nattack brom orc 15 1")
    duel("amend 4 -d damage=5 --yes")
    assert duel.json("audit") == {"checked": 8, "differences": [], "overrides": []}

    def leave_out_the_ripple(record):
        if record["event"]["type"] == "Corrected":
            record["event"].update(strike=[[4, 1]], restore=[[4, 2]])

    rewrite(duel.path, leave_out_the_ripple)
    assert [each["action"] for each in duel.json("audit", status=1)["differences"]] == [6]


def test_an_action_that_does_not_follow_ends_the_audit_and_is_named(duel):
    duel.play(FIGHT)
    rewrite(
        duel.path, lambda record: record["event"].update(who="9.9") if record["event"]["type"] == "Damaged" else None
    )
    (found,) = duel.json("audit", status=1)["differences"]
    assert found["action"] == 4 and "nothing later can be checked" in found["detail"]


def test_a_correction_of_what_was_still_to_come_is_damage(duel):
    duel.play(f"note a\nundo\n{FIGHT}")
    rewrite(
        duel.path, lambda each: each["event"].update(strike=[[7, 1]]) if each["action"] == 5 and each["ends"] else None
    )
    assert "correction #5 is of nothing that came before it" in duel.refused("audit")


def test_two_actions_with_one_number_are_damage(duel):
    def renumber(record):
        if record["action"] == 5:
            record["action"] = 4
            if record["event"]["type"] == "Declared":
                record["event"]["place"] = [4]

    duel.play(FIGHT)
    rewrite(duel.path, renumber)
    assert "action #4 is out of order" in duel.refused("audit")
