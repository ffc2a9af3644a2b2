"""Tests output that goes anywhere but a terminal. The exit status says whether the command was carried out."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.forgery import behind_the_triggers
from tests.support.gm import AFFRAY, ENVIRONMENT
from tests.support.sizes import sized

SAVING = ["hurt orc 1", "shell", "backup", "--json undo", "amend 3 --void --yes", "run -"]
LOOKING = ["log", "--help", "amend 3 --void", "run - --dry-run", "rules export"]

full_disk = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")


def run(gm, line, typed=b"", **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": typed} | streams
    return subprocess.run([*AFFRAY, "-c", gm.path, *line.split()], env=ENVIRONMENT, **streams)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.fixture
def full():
    with Path("/dev/full").open("wb") as file:
        yield file


@full_disk
@pytest.mark.parametrize("line", sized(SAVING[:3], SAVING))
def test_what_was_saved_has_succeeded_though_its_output_is_lost(duel, full, line):
    done = run(duel, line, b"note hi", stdout=full)
    assert done.returncode == 0 and done.stderr.startswith(b"Note: That is saved")
    assert Path("test-backups").exists() if line == "backup" else duel.open().log.head().action == 4


@full_disk
@pytest.mark.parametrize("line", sized(LOOKING[:2], LOOKING))
def test_a_look_whose_output_is_lost_has_failed(duel, full, line):
    done = run(duel, line, b"note hi", stdout=full)
    assert done.returncode == 1 and b"Error: The output could not be written: No space" in done.stderr


@full_disk
def test_the_status_is_true_though_nothing_at_all_can_be_said(duel, full):
    assert [run(duel, f"hurt {who} 1", stdout=full, stderr=full).returncode for who in ("orc", "zed")] == [0, 1]


def test_a_closed_pipe_changes_neither_what_is_done_nor_the_status(duel, closed_pipe):
    done = run(duel, "shell", b"hurt orc 1\nhurt orc 1\nsession end", stdout=closed_pipe)
    assert (done.returncode, duel.status("orc")["hp"]) == (0, 6) and done.stderr.startswith(b"Note: Backed up")
    assert run(duel, "hurt zed 1", stdout=closed_pipe, stderr=closed_pipe).returncode == 1
    behind_the_triggers(duel.path, "UPDATE events SET body = body || ' ' WHERE seq = 4")
    assert run(duel, "verify", stdout=closed_pipe).returncode == 1


@pytest.mark.parametrize("line", ["hurt orc 1", "shell"])
def test_the_null_device_is_no_terminal(duel, line):
    done = run(duel, line, None, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_program_started_without_streams(duel):
    program = "import sys; sys.stdin = sys.stdout = sys.stderr = None; from ledger.cli.main import main; main()"
    for line in ("hurt orc 1", "shell"):
        subprocess.run([sys.executable, "-c", program, "-c", duel.path, *line.split()], env=ENVIRONMENT, check=True)
    assert duel.status("orc")["hp"] == 7


def test_redirected_output_keeps_every_letter(duel):
    assert "Łukasz" in run(duel, "add Łukasz").stdout.decode()
    assert "Żaneta" in run(duel, "status Żaneta").stderr.decode()


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has console modes")
def test_a_windows_console_is_told_to_obey_colour_codes():
    program = """if True:
        import sys
        from ledger.cli import console, streams
        report, sys.stdout = sys.stdout, open("CONOUT$", "w")
        before = console.console_mode(sys.stdout)
        streams.prepare_streams()
        print(before & 4, console.console_mode(sys.stdout) & 4, file=report, flush=True)
    """
    command, hidden = [sys.executable, "-c", program], subprocess.CREATE_NO_WINDOW
    done = subprocess.run(command, env=ENVIRONMENT, capture_output=True, creationflags=hidden)
    assert done.stdout.split() == [b"0", b"4"], done.stderr
