import asyncio
import gc
import os
import shutil
import signal
import threading
from contextlib import ExitStack
from datetime import timedelta
from itertools import count
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from analytics.balance import cores
from ledger.app import automatic_backups
from ledger.kernel.sqlite import database
from tests.support.browser import BROWSER, find_browser, launch, needs
from tests.support.engines import shared_engine
from tests.support.gm import EXAMPLE, GM
from tests.support.sizes import sized
from tests.support.tabs import is_spare
from tests.support.warehouses import loading_once

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

DUEL = """
init --set breakage=off
add Brom --class fighter --level 3 --hp 18 --armor chain --wield sword
add orc --hd 1 --ac 6 --hp 8 --wield mace
"""
_FOLDER_NUMBERS = count()
_SLOWEST = ("test_random_play.py", "test_twin_logs.py", "test_wheel.py")


def pytest_configure():
    # A background job starts with Ctrl-C ignored, and would hand that on to the programs that the tests stop.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    # The slowest tests go first, or one core would end by waiting for them alone.
    items.sort(key=lambda item: item.path.name not in _SLOWEST)


def pytest_collection_finish():
    # Or the collector walks every imported module again and again.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Return a new folder. pytest's own fixture lists all the earlier ones each time, to find a free number."""
    return tmp_path_factory.mktemp(f"test{next(_FOLDER_NUMBERS)}", numbered=False)


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """Skip the flushes, which only a power cut would miss. tests/durability keeps them."""
    monkeypatch.setattr(database, "SYNCHRONOUS", "OFF")
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture(autouse=True)
def _no_backup_falls_due(monkeypatch):
    """Keep a slow run from making the fixtures' campaigns old enough to need a backup."""
    monkeypatch.setattr(automatic_backups, "LONGEST_WITHOUT", timedelta(days=1))


@pytest.fixture(autouse=True, scope="session")
def _one_core():
    """Simulate in this process unless a test asks for workers, since the other cores are busy with other tests."""
    with mock.patch.object(cores, "_cores", sized(lambda: 1, cores._cores)):
        yield


@pytest.fixture(autouse=True, scope="session")
def _one_engine():
    with mock.patch.object(database, "create_engine", sized(shared_engine, database.create_engine)):
        yield


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("AFFRAY_CAMPAIGN", raising=False)


@pytest.fixture
def gm(tmp_path):
    """Return a GM in a folder that has no campaign yet."""
    return GM(tmp_path / "test.affray")


@pytest.fixture(scope="session")
def _duel_file(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("duel") / "duel.affray")
    gm.play(DUEL)
    return gm.path


@pytest.fixture
def duel(gm, _duel_file):
    """Return a GM whose campaign has Brom (action 2) and an orc (action 3), before any play."""
    shutil.copy(_duel_file, gm.path)
    return gm


@pytest.fixture
def shared_warehouse():
    """Let the test's commands share a warehouse while the log stays as it is."""
    with loading_once():
        yield


@pytest.fixture
def ctrl_c():
    """A timer that, once started, sends a real Ctrl-C a moment later."""
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    yield timer
    timer.cancel()


@pytest.fixture(scope="session")
def _example_file(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("example") / "example.affray")
    gm(["--seed", "1", "run", EXAMPLE])
    return gm.path


@pytest.fixture
def example(gm, _example_file):
    """Return a GM with the example campaign, played to its end."""
    shutil.copy(_example_file, gm.path)
    return gm


@pytest.fixture(scope="session")
def _launched():
    """Launch one browser for the whole process, since two Playwrights would clash."""
    from playwright.sync_api import expect, sync_playwright

    # As long as any other step may take. The usual five seconds are too few on a busy machine.
    expect.set_options(timeout=15_000)
    with ExitStack() as running:
        try:
            playwright = running.enter_context(sync_playwright())
        except Exception as error:  # It raises nothing narrower when its Node dies, as under wine.
            needs(None, f"Playwright cannot start: {error}")
        needs(find_browser(playwright), f"{BROWSER.title()} is not installed")
        loop = asyncio.get_running_loop()
        yield launch(playwright), loop
        asyncio._set_running_loop(loop)


@pytest.fixture
def browser(_launched):
    """Lend the browser to one test.

    Playwright leaves its event loop marked as running, which would stop other tests from running their own.
    """
    launched, loop = _launched
    asyncio._set_running_loop(loop)
    yield launched
    for context in launched.contexts:
        if not is_spare(context):
            context.close()
    asyncio._set_running_loop(None)
