"""The warehouse's cache changes no answer, whatever happens to the log or to the file."""

import errno
import shutil
from contextlib import closing
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from analytics.warehouse import cache, loading
from analytics.warehouse.loading import warehouse
from analytics.warehouse.queries import ask, views
from ledger.app.app import App
from ledger.kernel.refusal import Refusal
from ledger.queries.audience.view import View
from tests.support.players import any_line, obey, play_campaign, play_on
from tests.support.sizes import sized


class Uncached(View):
    def source(self):
        return None


class Watched(View):
    """Records the last action that the cache saved it from reading."""

    spared = 0

    def versions(self, start=None):
        self.spared = start.head.action if start else 0
        return super().versions(start)


def contents(view, names=None):
    with warehouse(view) as db:
        return {name: db.execute(f"FROM {name}").fetchall() for name in names or views(db)}


def spared(app, names=("actions", "dice")):
    """Load the campaign, and check it against a cold load."""
    view = Watched(app.campaign.history())
    assert contents(view, names) == contents(Uncached(app.campaign.history()), names)
    return view.spared


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / "campaign.affray"
    play_campaign(path, 1, 700, any_line)
    return path


@pytest.fixture
def app(played, tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "WORTH_KEEPING", 300)
    with closing(App(shutil.copy(played, str(tmp_path)), seed=1)) as app:
        yield app


@pytest.fixture(scope="module")
def made(played, tmp_path_factory):
    copy = Path(shutil.copy(played, tmp_path_factory.mktemp("made")))
    with pytest.MonkeyPatch.context() as patch, closing(App(str(copy))) as app:
        patch.setattr(loading, "WORTH_KEEPING", 300)
        with warehouse(app.view(False), dice=False):
            assert cache.beside(copy).path.exists()
    return cache.beside(copy).path


@pytest.fixture
def kept(made, tmp_path):
    return Path(shutil.copy(made, tmp_path))


def test_every_view_is_as_a_cold_load_gives_it(app, kept):
    random = Random(1)
    for turn in range(3):
        play_on(app, random)
        if sized(turn == 2, True):
            assert spared(app, names=None)
    assert {each.kind for each in app.campaign.history().corrections().values()} == {"undo", "redo", "amend"}


def test_only_new_events_are_read_and_a_few_do_not_rewrite_the_cache(app, kept):
    before = kept.read_bytes()
    assert obey(app, "roll d6")
    assert spared(app) > app.campaign.log.head().action / 2
    assert kept.read_bytes() == before


def test_a_small_campaign_has_no_cache(played):
    with closing(App(str(played))) as app:
        loading.connect(app.view(False)).close()
    assert not cache.beside(played).path.exists()


def test_the_players_view_neither_reads_nor_writes_the_cache(app, kept):
    with_it = contents(app.view(True), ["actions"])
    kept.unlink()
    assert contents(app.view(True), ["actions"]) == with_it
    assert not kept.exists()


def flipped(data):
    return (
        data[: len(data) // 2] + bytes(byte ^ 1 for byte in data[len(data) // 2 :][:200]) + data[len(data) // 2 + 200 :]
    )


@pytest.mark.parametrize("harm", [flipped, lambda data: data[:-100]], ids=["flipped", "cut"])
def test_a_damaged_cache_is_ignored_and_rebuilt(app, kept, tmp_path, harm):
    kept.write_bytes(harm(kept.read_bytes()))
    assert not cache.unpack(app.campaign.log.path, tmp_path)
    loading.connect(app.view(False)).close()
    assert cache.unpack(app.campaign.log.path, tmp_path)


@pytest.mark.parametrize("version", ["LOADER_VERSION", "REDUCER_VERSION"])
def test_a_cache_from_another_loader_version_is_ignored(app, kept, tmp_path, monkeypatch, version):
    assert cache.unpack(app.campaign.log.path, tmp_path)
    monkeypatch.setattr(cache, version, -1)
    assert not cache.unpack(app.campaign.log.path, tmp_path)


def test_a_cache_from_another_log_is_ignored(app, played, tmp_path):
    with closing(App(shutil.copy(played, str(tmp_path / "fork.affray")))) as fork:
        assert obey(fork, "tell One way.") and obey(app, "tell Another.")
        loading.connect(fork.view(False)).close()
        cache.beside(fork.campaign.log.path).path.rename(cache.beside(app.campaign.log.path).path)
    assert not spared(app)


@pytest.mark.parametrize(
    ("owner", "step", "fault"),
    [(ZipFile, "write", errno.ENOSPC), (Path, "touch", errno.EROFS)],
    ids=["full", "read-only"],
)
def test_a_failed_cache_write_leaves_no_file_and_the_answer_is_still_right(
    app, tmp_path, monkeypatch, owner, step, fault
):
    def fail(*_, **__):
        raise OSError(fault, "No")

    before = {*tmp_path.iterdir()}
    monkeypatch.setattr(owner, step, fail)
    assert contents(app.view(False), ["attacks"])["attacks"]
    assert {*tmp_path.iterdir()} == before


def test_a_query_cannot_reach_the_cache(app, kept):
    with warehouse(app.view(False)) as db, pytest.raises(Refusal, match="cannot use files"):
        ask(db, f"FROM read_blob('{kept.as_posix()}')", 1)


def test_a_query_and_a_lasting_connection_both_have_the_kept_rows(app, kept):
    with closing(loading.connect(app.view(False))) as lasting, warehouse(app.view(False)) as db:
        query = "SELECT min(action), count(*) FROM dice"
        assert ask(db, query, 1).values.rows == [list(lasting.execute(query).fetchone())]
