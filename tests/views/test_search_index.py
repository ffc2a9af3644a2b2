"""The index of the log changes no search's answer, whatever happens to the log or to the file."""

import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from ledger.app.app import App
from ledger.model.refusal import Refusal
from ledger.views.audience.view import View
from ledger.views.looks import search_index
from ledger.views.looks.search import Search, search
from tests.support.players import any_line, obey, play_campaign, play_on

SEARCHES = [
    *({"grep": words} for words in ("wyvern", "BLEEDING", "press on", "(amended)", "roll d20")),
    *({"who": who} for who in ("brom", "Ada", "Zed", "foes", "party", "rivals", "gob*", "nobody")),
    {"who": "Zed", "grep": "hits"},
    {"who": "party", "grep": "misses"},
    {"round": 3},
    {"round": 1, "grep": "misses"},
]


class Watched(View):
    """Counts the steps that it gives."""

    given = 0

    def steps(self, **where):
        for step in super().steps(**where):
            self.given += 1
            yield step


def renaming(state, random):
    if state.cast and random.random() < 0.1:
        change = random.choice(["name=Zed", "name=Yan", "player=Ada", "player=Zoe", "side=rivals", "side=party"])
        return f"set {random.choice([*state.cast.values()]).name} {change}"
    return any_line(state, random)


def found(view, **filters):
    try:
        return [(entry.step.version.key, entry.lines) for entry in search(view, Search(**filters))]
    except Refusal as refusal:
        return [refusal.args[0]]


def check(app, searches=SEARCHES):
    """With no `last`, a search reads the whole log."""
    view = app.view(False)
    for filters in searches:
        everything = found(view, **filters)
        for last in (3, 50):
            assert found(view, **filters, last=last) == everything[-last:], filters


def steps_read(app):
    view = Watched(app.campaign.history())
    assert not found(view, grep="wyvern", last=1)
    return view.given


def index_of(app):
    return Path(f"{app.campaign.log.path}-index")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / "campaign.affray"
    play_campaign(path, 2, 600, renaming)
    return path


@pytest.fixture
def app(played, tmp_path, monkeypatch):
    monkeypatch.setattr(search_index, "STRETCH", 4)
    monkeypatch.setattr(search_index, "WORTH_KEEPING", 20)
    with closing(App(shutil.copy(played, str(tmp_path)), seed=1)) as app:
        yield app


def test_every_search_ends_as_a_reading_of_the_whole_log_does(app):
    random = Random(1)
    check(app)
    for _ in range(2):
        play_on(app, random, renaming)
        check(app)
    assert index_of(app).exists()
    assert {each.kind for each in app.campaign.history().corrections().values()} == {"undo", "redo", "amend"}


@pytest.mark.parametrize("change", ["name=Quill", "player=Quill", "side=Quill"])
def test_a_name_given_a_moment_ago_finds_its_bearers_past(app, change):
    assert obey(app, "add Pip --class thief") and obey(app, "roll d6 --by Pip")
    assert all(obey(app, "roll d6") for _ in range(20))
    assert obey(app, f"set Pip {change}")
    assert len(found(app.view(False), who="quill", last=5)) == 3


def test_words_that_an_amendment_put_far_back_are_found(app):
    steps_read(app)
    assert obey(app, "amend 9 --yes --before -- tell A wyvern passes.")
    assert len(found(app.view(False), grep="wyvern", last=5)) == 1


def test_only_what_is_new_is_read_and_little_is_not_worth_writing(app):
    assert steps_read(app) > app.campaign.log.head().action / 2
    before = index_of(app).read_bytes()
    assert obey(app, "roll d6")
    assert steps_read(app) < app.campaign.log.head().action / 2
    assert index_of(app).read_bytes() == before


def test_a_small_campaign_has_none(app, monkeypatch):
    monkeypatch.setattr(search_index, "WORTH_KEEPING", 1000)
    steps_read(app)
    assert not index_of(app).exists()


def test_players_neither_read_nor_write_it(app):
    assert obey(app, "note A wyvern waits. --secret") and all(obey(app, "roll d6") for _ in range(20))
    assert not found(app.view(True), grep="wyvern", last=1)
    assert not index_of(app).exists()
    assert found(app.view(False), grep="wyvern", last=2) and index_of(app).exists()
    assert not found(app.view(True), grep="wyvern", last=1)


def test_a_damaged_one_is_passed_over_and_made_again(app):
    cold = steps_read(app)
    index_of(app).write_bytes(index_of(app).read_bytes()[:-100])
    assert steps_read(app) == cold
    assert steps_read(app) < cold


def test_one_from_another_log_is_passed_over(app, played, tmp_path):
    with closing(App(shutil.copy(played, str(tmp_path / "fork.affray")))) as fork:
        assert obey(fork, "tell One way.") and obey(app, "tell A wyvern passes.")
        assert all(obey(each, "roll d6") for each in (app, fork) for _ in range(100))
        steps_read(fork)
        index_of(fork).rename(index_of(app))
    assert found(app.view(False), grep="wyvern", last=1)
