"""Tests the loop of load, decide and append."""

from random import Random

import pytest

from ledger.app.app import App
from ledger.kernel import event_store
from ledger.kernel.audit import audit
from ledger.queries.narration.actions import tell
from tests.support.players import any_line, obey
from tests.support.sizes import sized


@pytest.mark.parametrize("seed", range(sized(1, 3)))
def test_at_every_step_the_state_in_hand_is_a_fresh_replay_and_the_audit_is_clean(gm, seed, monkeypatch):
    monkeypatch.setattr(event_store, "SNAPSHOT_EVERY", 25)
    random, app, taken = Random(seed), App(str(gm.path), seed=seed), []
    obey(app, "init")
    while len(taken) < 120:
        corrections = ["undo"] * 3 + ["redo"] * 9 * (taken[-1:] == ["undo"])
        line = random.choice([*corrections, *[any_line(app.campaign.state(), random)] * 17])
        if not obey(app, line):
            continue
        taken.append(line.split()[0])
        fresh = gm.open()
        assert app.campaign.state() == fresh.history().state() == fresh.state(), line
        if len(taken) % sized(10, 1) == 0:
            assert audit(fresh.history()).differences == [], line
        fresh.close()
    assert {"undo", "redo", "attack", "round"} <= set(taken)
    for step, public in zip(app.view().steps(), app.view(players=True).steps(), strict=True):
        assert tell(step)[0].text.startswith(f"#{step.version.action} ")
        assert not (step.version.declared.remarks.secret and tell(public))


def test_each_undo_goes_one_further_back_and_redo_retraces_them(duel):
    duel.play("hurt orc 1\nhurt orc 2\nhurt orc 4")
    seen = []
    for line in ["undo", "undo", "redo", "undo", "undo", "redo", "redo", "redo"]:
        duel(line)
        seen.append(duel.status("orc")["hp"])
    assert seen == [5, 7, 5, 7, 8, 7, 5, 1]
    assert "nothing to redo" in duel.refused("redo")


def test_new_play_empties_the_redo_stack(duel):
    duel.play("hurt orc 1\nundo\nnote on we go")
    assert "nothing to redo" in duel.refused("redo")


def test_init_cannot_be_undone(duel):
    duel.play("undo\nundo")
    assert "nothing to undo" in duel.refused("undo")


def test_a_seed_repeats_the_dice_but_not_one_face_all_night(gm, tmp_path):
    def totals(path, seed):
        return [each["total"] for each in type(gm)(tmp_path / path).play("init\n" + "roll d20\n" * 30, seed)[1:]]

    assert totals("a.affray", 7) == totals("b.affray", 7) != totals("c.affray", 8)
    assert len(set(totals("d.affray", 7))) > 10


def test_typed_and_rolled_dice_mix_and_each_face_keeps_its_source(duel):
    events = duel.json("attack brom orc 18")["events"]
    faces = [(each["purpose"], each["faces"][0]["source"]) for each in events if each["type"] == "Rolled"]
    assert faces == [("hit", "table"), ("damage", "tool")]


def test_a_session_typed_up_later_is_played_on_its_own_date(duel):
    duel.play("session start --date 2020-02-29\nnote long ago")
    assert duel.open().history().step(5).version.played.startswith("2020-02-29T")
