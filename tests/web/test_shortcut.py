"""Tests `affray-screen`, started as a desktop does it: with no console, and in an unrelated folder."""

import subprocess
import sys
import time
from pathlib import Path
from urllib.request import url2pathname

import pytest

from tests.support.gm import ENVIRONMENT
from tests.support.running import client_at
from tests.support.screen import assert_accessible
from tests.support.sizes import only_in_proofs

_WINDOWED = """
import pathlib, sys, webbrowser
opened = pathlib.Path("opened").absolute()
def note(address):
    with opened.open("a") as file:
        print(address, file=file)
webbrowser.open = note
sys.stdin = sys.stdout = sys.stderr = None
from ledger.cli.shortcut import main
main()
"""


@pytest.fixture
def launch(tmp_path):
    """Give a function that starts it, and returns the process and the address that it opened in the browser."""
    started, opened, home = [], tmp_path / "opened", tmp_path / "home"
    home.mkdir()
    environment = ENVIRONMENT | dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(home))

    def launch(*arguments):
        opened.write_text("")
        started.append(subprocess.Popen([sys.executable, "-c", _WINDOWED, *arguments, "--port", "0"], env=environment))
        while True:
            has_ended = started[-1].poll() is not None
            if (address := opened.read_text()).endswith("\n"):
                return started[-1], address.strip()
            assert not has_ended, "it opened nothing"
            time.sleep(0.02)

    yield launch
    for each in started:
        each.kill()
        each.wait()


@only_in_proofs
def test_it_keeps_campaigns_at_home_runs_once_and_quits(launch, browser):
    first, address = launch()
    second, again = launch()
    assert (again, second.wait(30), first.poll()) == (address, 0, None)
    with client_at(address) as gm:
        assert "Quit" in gm.get("/start").text
        gm.post("/start", json={"name": "Mill", "preset": "bx"}).raise_for_status()
    assert Path("home/Affray/mill.affray").exists()

    page = browser.new_page()
    page.goto(address)
    page.get_by_role("button", name="Quit").click()
    page.get_by_role("heading", name="Affray has stopped").wait_for()
    assert_accessible(page)
    assert first.wait(30) == 0


@only_in_proofs
def test_it_opens_a_campaign_dropped_on_it_and_starts_again_after_a_crash(duel, launch):
    first, _ = launch(str(duel.path))
    first.kill()
    first.wait()
    _, address = launch()
    with client_at(address) as gm:
        assert gm.get("/api/status").json() == duel.json("status")


def test_a_refusal_is_shown_in_the_browser(launch):
    process, address = launch("moved&gone.affray")
    assert process.wait(30) == 1
    assert "There is nothing at moved&amp;gone" in Path(url2pathname(address.removeprefix("file://"))).read_text(
        "utf-8"
    )


def test_a_screen_started_in_a_terminal_has_no_quit(duel, served):
    assert "Quit" not in served.gm.get("/").text
    assert "Ctrl-C" in served.gm.post("/quit").json()["hint"]
