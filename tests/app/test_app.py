"""Tests the application with no front end."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Barrier
from unittest import mock

import pytest

from ledger.app.app import App
from ledger.app.campaign import Campaign
from ledger.app.questions import Asking
from ledger.grammar.parsing import parse_line
from ledger.kernel import faults
from ledger.kernel.refusal import Refusal
from ledger.store import backups


@pytest.fixture
def app(duel):
    with closing(App(str(duel.path), seed=1)) as app:
        yield app


def do(app, line):
    return app.do(parse_line(line).request)


def test_questions_are_data_and_nothing_is_recorded_until_the_last_is_answered(duel, app):
    duel("set brom dice=table")
    head, asking = app.head(), Asking(app, parse_line("attack brom orc").request)
    first = asking.decide()
    assert (first.roll.purpose, first.offers, first.lines) == ("hit", [], [])
    for said, cause in (("21", "no face 21"), ("status", "still needs")):
        with pytest.raises(Refusal, match=cause):
            asking.answer(first, said)
    asking.answer(first, "15")
    second = asking.decide()
    assert [offer.maneuver for offer in second.offers] == ["disarm"]
    assert [line.text for line in second.lines] == ["Brom hits orc (sword): 15, needs 13"]
    assert app.head() == head
    asking.answer(second, "3")
    assert asking.decide().data["action"] == 5
    assert (duel.status("orc")["hp"], app.lines_typed(100)[-1]) == (5, "attack brom orc")


def test_an_answer_is_refused_if_play_has_moved_on(duel, app):
    asking = Asking(app, parse_line("attack brom orc 15").request)
    asking.answer(asking.decide(), "3")
    duel("hurt orc 1")
    with pytest.raises(Refusal, match="while the question was open"):
        asking.decide()


def test_a_previews_follow_up_records_it_only_while_the_log_is_as_it_was(duel, app):
    duel("hurt orc 3")
    stale = do(app, "amend 4 --void").follow_up
    duel("note meanwhile")
    with pytest.raises(Refusal, match="since the preview"):
        app.do(stale.request)
    assert app.do(do(app, "amend 4 --void").follow_up.request).data["recorded"]
    assert duel.status("orc")["hp"] == 8


def test_a_script_gives_a_part_for_each_line_and_leaves_the_backup_due(app):
    Path("a.txt").write_text("status --json\nhurt orc 1\nsession end\n")
    result = do(app, "run a.txt")
    assert [part.json for part in result.parts] == [True, False, False]
    assert result.backup_due and not Path("test-backups").exists()
    assert [bool(version.declared.script) for version in app.versions()][-2:] == [True, False]


def test_a_failed_backup_does_not_say_that_nothing_was_recorded(app, monkeypatch):
    monkeypatch.setattr(backups, "automatic", mock.Mock(side_effect=faults.disk_full(Path("x"))))
    assert app.back_up() == []
    (notice,) = app.notices()
    assert notice.facts[0].endswith("made of it. The disk that holds x is full. Free some space and try again.")


def test_no_copy_of_it_opens_again_after_close(app):
    seeded = app.seeded(3)
    app.close()
    with pytest.raises(faults.Closed):
        seeded.state()


def test_threads_and_copies_share_one_opening(app, monkeypatch):
    together, opening = Barrier(4), mock.Mock(side_effect=lambda *_: time.sleep(0.05) or mock.Mock())
    monkeypatch.setattr(Campaign, "open", opening)

    def campaign(seed):
        together.wait(30)
        return app.seeded(seed).campaign

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(campaign, range(4)))) == opening.call_count == 1
