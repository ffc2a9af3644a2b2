"""Tests the things that a quick start depends on. The benchmarks measure the speed itself."""

import os
import subprocess
import sys
import time

import pytest

from ledger.cli import terminal
from tests.support.gm import AFFRAY, ROOT

HEAVY = {
    "alembic",
    "chardet",
    "dateutil",
    "duckdb",
    "jinja2",
    "numpy",
    "prompt_toolkit",
    "rich",
    "scipy",
    "wcwidth",
}
NOT_FOR_PLAY = {"ledger.rulesets.olde", "ledger.queries.audience.players_view", "ledger.readers.stat_lines"}


def imported(*arguments):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([*AFFRAY, *arguments], capture_output=True, text=True, env=environment, check=True)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize("line", ["attack brom orc 17 4", "status"])
def test_play_imports_no_heavy_library(duel, line):
    assert imported("-c", duel.path, *line.split()) & (HEAVY | NOT_FOR_PLAY | {"sqlalchemy"}) == {"sqlalchemy"}


def test_help_imports_only_click():
    assert imported("--help") & (HEAVY | {"click", "sqlalchemy", "msgspec"}) == {"click"}


@pytest.mark.parametrize("is_terminal", [True, False])
def test_long_work_shows_progress_on_a_terminal_only(capsys, monkeypatch, is_terminal):
    """This holds even for work that never says how far it has got."""
    monkeypatch.setattr(terminal, "_PATIENCE_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    shown, deadline = "", time.monotonic() + (30 if is_terminal else 0.2)
    with terminal.progress("Auditing", 10):
        while "Auditing" not in shown and time.monotonic() < deadline:
            time.sleep(0.01)
            shown += capsys.readouterr().err
    assert ("Auditing" in shown) == is_terminal
