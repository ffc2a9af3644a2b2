"""Tests that an overview which builds on the last one equals one that is made afresh."""

from contextlib import closing

import pytest

from ledger.app.app import App
from ledger.app.screen import overview
from ledger.app.screen.overview import current_overview
from tests.support.sizes import sized
from tests.support.twins import episodes, new_twins


def assert_as_if_afresh(app):
    with closing(App(str(app.path))) as afresh:
        for players in (False, True):
            assert current_overview(app, players) == current_overview(afresh, players)


@pytest.mark.parametrize(("seed", "rules"), sized([(3, "olde")], [(1, "house"), (2, "bx"), (3, "olde")]))
def test_through_play_with_secrets_and_corrections(tmp_path, seed, rules):
    twins = new_twins(tmp_path, seed, rules)
    for at, _ in enumerate(episodes(twins, seed, rules, sized(20, 400))):
        if at % sized(2, 1) == 0:
            assert_as_if_afresh(twins[0]._app)


@pytest.mark.parametrize("line", ["set orc secret=yes", "undo", "amend 4 --void --yes", "note a\n" * 12])
def test_after_what_changes_the_past_or_pushes_it_all_out(duel, line):
    duel("attack orc brom 17 4")
    app = App(str(duel.path))
    assert_as_if_afresh(app)
    for each in line.splitlines():
        duel(each)
    assert_as_if_afresh(app)


def test_only_what_is_new_is_told(duel, monkeypatch):
    app = App(str(duel.path))
    before = [current_overview(app, players).recent for players in (False, True)]
    duel("add Sly --class thief")
    monkeypatch.delattr(overview, "search")
    assert [current_overview(app, players).recent[1:] for players in (False, True)] == before
