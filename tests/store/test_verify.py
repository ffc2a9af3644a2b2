import pytest

from tests.support.forgery import behind_the_triggers, query, rewrite


@pytest.fixture
def receipt(duel):
    """Return the receipt of a session that ends with action 6."""
    return duel.play("attack brom orc 15 3\nattack orc brom 18 4\nsession end")[-1]["receipt"]


def opening(gm, action):
    return query(gm.path, "SELECT min(seq) FROM events WHERE action = ?", action)[0][0]


@pytest.mark.parametrize(
    "tampering",
    [
        ["UPDATE events SET body = replace(body, '18', '19') WHERE seq = {0}"],
        ["DELETE FROM events WHERE seq = {0}"],
        ["UPDATE events SET hash = 'x' WHERE seq = {0}"],
        [
            f"UPDATE events SET seq = {to} WHERE seq = {was}"
            for was, to in [("{0}", 999), ("{0} + 1", "{0}"), (999, "{0} + 1")]
        ],
    ],
    ids=["edited", "removed", "hash", "reordered"],
)
def test_the_first_bad_event_is_named_with_what_is_still_sound(duel, receipt, tampering):
    bad = opening(duel, 5) + 1
    behind_the_triggers(duel.path, *(statement.format(bad) for statement in tampering))
    verdict = duel.json("verify", status=1)
    assert (verdict["ok"], verdict["first_bad"], verdict["events"]) == (False, bad, bad - 2)
    assert "through action #4, are sound" in duel.call("verify").out
    for line in ("status", "log", "stats", "note more"):
        assert "damaged" in duel.refused(line)


@pytest.mark.parametrize("change", ["action = 9", "version = 2", "type = 'Noted'"])
def test_a_changed_derived_column_is_found(duel, receipt, change):
    behind_the_triggers(duel.path, f"UPDATE events SET {change} WHERE seq = 7")
    verdict = duel.json("verify", status=1)
    assert verdict["first_bad"] == 7 and "derived column" in verdict["problems"][0]


def test_an_undo_hidden_from_the_index_is_not_passed_over(duel):
    duel.play("hurt orc 1\nundo")
    behind_the_triggers(duel.path, "UPDATE events SET type = 'Noted' WHERE type = 'Corrected'")
    assert "damaged" in duel.refused("status")


def test_a_missing_or_toothless_trigger_is_found(duel):
    query(duel.path, "DROP TRIGGER events_no_delete")
    assert "events_no_delete" in duel.json("verify", status=1)["problems"][0]
    query(duel.path, "CREATE TRIGGER events_no_delete BEFORE DELETE ON events BEGIN SELECT 1; END")
    assert "events_no_delete" in duel.json("verify", status=1)["problems"][0]


def test_a_cut_inside_an_action_needs_no_receipt(duel, receipt):
    behind_the_triggers(duel.path, f"DELETE FROM events WHERE seq > {opening(duel, 5)}")
    assert "middle of action #5" in duel.json("verify", status=1)["problems"][0]


def test_a_cut_tail_is_found_only_with_a_receipt(duel, receipt):
    behind_the_triggers(duel.path, "DELETE FROM events WHERE action >= 5")
    assert duel.json("verify")["ok"]
    assert "the sound log ends at" in duel.json(f"verify --receipt {receipt}", status=1)["problems"][0]


def test_a_rewritten_chain_is_found_only_with_a_receipt(duel, receipt):
    rewrite(duel.path, lambda record: record.update(played="2001-01-01T00:00:00+00:00") if record["seq"] == 9 else None)
    assert duel.json("verify")["ok"]
    assert "rewritten" in duel.json(f"verify --receipt {receipt}", status=1)["problems"][0]


def test_a_receipt_pasted_from_chat_holds_and_lists_later_corrections_to_what_it_covers(duel, receipt):
    assert len(receipt.split("-", 1)[1].replace("-", "")) * 4 >= 80
    duel.play("note later\nundo")
    duel("amend 4 -d damage=2 --yes")
    verdict = duel.json(["verify", "--receipt", f"Session 1, 14 March! Receipt: {receipt.upper()}."])
    assert (verdict["ok"], verdict["corrected_since"]) == (True, [{"action": 9, "kind": "amend", "of": 4}])
    assert "holds no receipt" in duel.refused("verify --receipt 12-abc")
