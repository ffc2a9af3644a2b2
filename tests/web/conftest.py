import pytest
from starlette.staticfiles import StaticFiles

from ledger.app.serving import jobs
from ledger.app.serving.job import SpareWorker
from tests.support.browser import AXE
from tests.support.screen import Screen, Served


class _LastingSpare(SpareWorker):
    """A spare worker that outlasts its server."""

    def keep(self, worker):
        if worker:
            super().keep(worker)


@pytest.fixture(scope="session")
def _lasting_spare():
    yield (spare := _LastingSpare())
    SpareWorker.keep(spare, None)


@pytest.fixture
def one_spare_worker(_lasting_spare, monkeypatch):
    """Have all servers share the worker that makes statistics and reports, since it takes a second to start."""
    monkeypatch.setattr(jobs, "SpareWorker", lambda: _lasting_spare)


@pytest.fixture
def serve(one_spare_worker):
    """Give a function that starts a server for a campaign's path, or by default for the test's folder."""
    started = []

    def start(campaign=None, seed=1):
        started.append(Served(campaign, seed))
        return started[-1]

    yield start
    for each in started:
        each.stop()


@pytest.fixture
def served(gm, serve):
    """Serve `gm`'s campaign. Name `duel` or `example` before this fixture, or play into it afterwards."""
    return serve(gm.path)


@pytest.fixture
def _static_files(monkeypatch):
    """Serve axe beside the scripts and styles, and let a tab keep them all. They are half the cost of a page."""
    file_response, lookup_path = StaticFiles.file_response, StaticFiles.lookup_path

    def with_axe(files, path):
        return (str(AXE), AXE.stat()) if path == AXE.name else lookup_path(files, path)

    def cached(*arguments, **options):
        response = file_response(*arguments, **options)
        response.headers["Cache-Control"] = "max-age=3600"
        return response

    monkeypatch.setattr(StaticFiles, "file_response", cached)
    monkeypatch.setattr(StaticFiles, "lookup_path", with_axe)


@pytest.fixture
def screen_of(browser, serve, _static_files):
    """Give a function that makes a Screen for a server. Any error in one of its pages fails the test."""
    screens = []

    def make(served):
        screens.append(Screen(browser, served))
        return screens[-1]

    yield make
    for each in screens:
        each.close()
    assert [error for each in screens for error in each.errors] == []


@pytest.fixture
def screen(screen_of, served):
    """Return a Screen, whose `gm("/party", "phone")` and `players()` give Playwright's pages."""
    return screen_of(served)
