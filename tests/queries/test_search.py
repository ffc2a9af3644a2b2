"""A search for the last few matches gives what a reading of the whole log gives."""

import shutil
from contextlib import closing
from random import Random

import pytest

from ledger.app.app import App
from ledger.kernel.refusal import Refusal
from ledger.queries.audience.view import View
from ledger.queries.search import Search, search
from tests.support.players import any_line, obey, play_campaign, play_on
from tests.support.sizes import sized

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
    if state.on_stage and random.random() < 0.1:
        change = random.choice(["name=Zed", "name=Yan", "player=Ada", "player=Zoe", "side=rivals", "side=party"])
        return f"set {random.choice([*state.on_stage.values()]).name} {change}"
    return any_line(state, random)


def found(view, **filters):
    try:
        return [(entry.step.version.key, entry.lines) for entry in search(view, Search(**filters))]
    except Refusal as refusal:
        return [refusal.args[0]]


def check(app, searches=SEARCHES):
    """Compare each search with the same one without `last`, which reads the whole log."""
    view = app.view(False)
    for filters in searches:
        everything = found(view, **filters)
        for last in (3, 50):
            assert found(view, **filters, last=last) == everything[-last:], filters


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / "campaign.affray"
    play_campaign(path, 2, 300, renaming)
    return path


@pytest.fixture
def app(played, tmp_path):
    with closing(App(shutil.copy(played, str(tmp_path)), seed=1)) as app:
        yield app


def test_every_search_ends_as_a_reading_of_the_whole_log_does(app):
    random = Random(1)
    check(app)
    for turn in range(2):
        play_on(app, random, renaming)
        if sized(turn == 1, True):
            check(app)
    assert {each.kind for each in app.campaign.history().corrections().values()} == {"undo", "redo", "amend"}


@pytest.mark.parametrize("change", ["name=Quill", "player=Quill", "side=Quill"])
def test_a_name_given_a_moment_ago_finds_its_bearers_past(app, change):
    assert obey(app, "add Pip --class thief") and obey(app, "roll d6 --by Pip")
    assert all(obey(app, "roll d6") for _ in range(20))
    assert obey(app, f"set Pip {change}")
    assert len(found(app.view(False), who="quill", last=5)) == 3


def test_words_that_an_amendment_put_far_back_are_found(app):
    assert obey(app, "amend 9 --yes --before -- tell A wyvern passes.")
    assert len(found(app.view(False), grep="wyvern", last=5)) == 1


def test_a_recent_match_is_found_without_reading_far_back(app):
    assert obey(app, "tell A wyvern passes.")
    view = Watched(app.campaign.history())
    assert len(found(view, grep="wyvern", last=1)) == 1 and view.given < 10


def test_a_search_that_finds_nothing_reads_the_log_less_than_twice_and_writes_no_file(app, tmp_path):
    view = Watched(app.campaign.history())
    assert not found(view, grep="wyvern", last=1) and view.given < 2 * view.last_action
    assert [path.name for path in tmp_path.iterdir()] == ["campaign.affray"]


def test_players_find_no_secret(app):
    assert obey(app, "note A wyvern waits. --secret") and all(obey(app, "roll d6") for _ in range(20))
    assert found(app.view(False), grep="wyvern", last=1) and not found(app.view(True), grep="wyvern", last=1)
