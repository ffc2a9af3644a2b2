import pytest

from tests.support.screen import Screen, Served


@pytest.fixture
def serve():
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
def screen_of(browser, serve):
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
