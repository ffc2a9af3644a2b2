"""Stopwatches, and the campaigns to use them on."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.years import play_years

AFFRAY = shutil.which("affray", path=Path(sys.executable).parent)
FOLDER = Path("campaigns")


def campaign(events, amended=True):
    """Return a seeded campaign made by real play, with its lines beside it as a script. Each is made once, and kept."""
    path = FOLDER / f"{events}{'' if amended else '-unamended'}.affray"
    if not path.with_suffix(".txt").exists():
        FOLDER.mkdir(exist_ok=True)
        path.unlink(missing_ok=True)
        path.with_suffix(".txt").write_text("\n".join(play_years(path, events, amended)), encoding="utf-8")
    return path


def scratch(events):
    """Return a copy of a campaign to write in, with two fighters who can trade blows all day."""
    # An earlier copy's backups would hold play that this one lacks, and be compared with it after every action.
    folder = Path(f"scratch-{events}")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    path = Path(shutil.copy(campaign(events), folder))
    cast = "add Tom --class fighter --hp 900000 --wield spear\nadd Jerry --hp 900000 --wield spear\n"
    subprocess.run([AFFRAY, "-c", path, "run", "-"], input=cast.encode(), check=True, capture_output=True)
    return path


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def process(command, status=0, **environment):
    """Run a command, and return its seconds and its peak megabytes."""
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(list(map(str, command)), stdout=quiet, stderr=quiet, env=os.environ | environment)
    _, ended, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(ended)
    assert child.returncode == status, command
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def affray(*arguments, **environment):
    """Return a function that runs Affray and returns its seconds."""
    return lambda: process([AFFRAY, *arguments], **environment)[0]


def importing(modules):
    """Return a function that imports the modules in a new process and returns its seconds."""
    return lambda: process([sys.executable, "-c", f"import {modules}"])[0]


def side_by_side(runs, *contenders):
    """Return the median time of each contender. They take turns, so that a slow spell falls on all alike."""
    return [median(times) for times in zip(*([each() for each in contenders] for _ in range(runs)), strict=True)]
