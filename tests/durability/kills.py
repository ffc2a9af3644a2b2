"""Kills writers at random moments, and compares each log with the same commands run undisturbed."""

import json
import mmap
import os
import shutil
import signal
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import Engine, event

from tests.durability.plays import CAST, delve, snapshots_every
from tests.support.forgery import rows
from tests.support.gm import GM

_SCRIPT = b"hurt orc 1d6\nwait 1 round\nheal orc 1d4\nnote They press on.\n"
_AT_A_TIME = 3
# The bytes that a writer shares with its killer.
_ACKNOWLEDGED, _IN_TRANSACTION = 0, 1


class GameTransition(NamedTuple):
    kind: str
    line: str
    stdin: bytes = b""


def timeless(path):
    """Return the events, without the times at which they were written."""
    return [{**json.loads(body), "recorded": None, "played": None} for _, body, _ in rows(path)]


def _steps(random, folder):
    for number, line in enumerate([*delve(folder), "hurt orc 1d6"]):
        seed = f"--seed {random.randrange(10**6)}"
        yield GameTransition(line.split()[0], f"{seed} {line}")
        if number % 2:
            yield GameTransition("script", f"{seed} run -", _SCRIPT)
        else:
            yield GameTransition("amendment", f"{seed} amend 4 --yes -- hurt orc {number + 2}")


def _rehearse(gm, steps):
    """Return the log and status after each step, and how long a command and a commit take here."""
    stages, commands, commits, began = [(timeless(gm.path), gm("status"))], [], [], []

    def watch(connection, cursor, statement, *_):
        if statement == "COMMIT":
            began.append(time.perf_counter())

    event.listen(Engine, "before_cursor_execute", watch)
    try:
        for step in steps:
            start = time.perf_counter()
            result = gm.call(step.line, step.stdin)
            commands.append(time.perf_counter() - start)
            commits.append(time.perf_counter() - began[-1])
            assert result.status == 0, result.err
            stages.append((timeless(gm.path), gm("status")))
    finally:
        event.remove(Engine, "before_cursor_execute", watch)
    return stages, median(commands), median(commits)


def _write(gm, steps, shared, cue, pipe):
    """Play the steps in the child process. Write to the pipe at the cue, which is a step and one of its statements."""

    def before(connection, cursor, statement, *_):
        if (shared[_ACKNOWLEDGED], statement) == cue:
            os.write(pipe, b"!")

    def after(connection, cursor, statement, *_):
        if statement in ("BEGIN IMMEDIATE", "COMMIT"):
            shared[_IN_TRANSACTION] = statement != "COMMIT"

    event.listen(Engine, "before_cursor_execute", before)
    event.listen(Engine, "after_cursor_execute", after)
    for step in steps:
        if gm.call(step.line, step.stdin).status:
            return
        shared[_ACKNOWLEDGED] += 1
    time.sleep(60)


def _kill(gm, steps, cue, delay):
    """Kill a writer. Return how many steps it had acknowledged, and whether a transaction was open."""
    reader, writer = os.pipe()
    with mmap.mmap(-1, 2) as shared:
        if not (child := os.fork()):
            try:
                _write(gm, steps, shared, cue, writer)
            finally:
                os._exit(1)
        os.close(writer)
        try:
            os.read(reader, 1)
            time.sleep(delay)
        finally:
            os.kill(child, signal.SIGKILL)
            _, status = os.waitpid(child, 0)
            os.close(reader)
        assert os.WIFSIGNALED(status), "a writer failed before it was killed"
        return shared[_ACKNOWLEDGED], shared[_IN_TRANSACTION]


def _journal(path):
    """Return the journal's time and whether it is hot, or None if there is none.

    SQLite fills in a journal's first bytes just before it begins to overwrite the file itself.
    """
    journal = Path(f"{path}-journal")
    return (journal.stat().st_mtime_ns, any(journal.read_bytes()[:8])) if journal.exists() else None


def prove(kills, seed):
    """Kill writers of one file: half at any time after a BEGIN, and half just after a COMMIT is sent."""
    random, figures, failures = Random(seed), Counter(), []
    with TemporaryDirectory() as folder, snapshots_every(12):
        first, gm = GM(Path(folder, "first.affray")), GM(Path(folder, "played.affray"))
        first.play(CAST)
        shutil.copy(first.path, gm.path)
        steps = list(_steps(random, Path(folder)))
        stages, command, commit = _rehearse(gm, steps)
        done = len(steps)
        for number in range(kills):
            if done + _AT_A_TIME > len(steps):
                Path(f"{gm.path}-journal").unlink(missing_ok=True)
                shutil.copy(first.path, gm.path)
                done = 0
            # A forked writer is slower than the rehearsal was.
            statement, window = ("COMMIT", commit) if number % 2 else ("BEGIN IMMEDIATE", 2 * command)
            cue, stale = (random.randrange(2), statement), _journal(gm.path)
            acknowledged, inside = _kill(gm, steps[done : done + _AT_A_TIME], cue, random.uniform(0, window))
            done += acknowledged
            journal = _journal(gm.path)
            left = journal not in (None, stale)
            figures.update(kills=1, acknowledged=acknowledged, in_transaction=inside, left_a_journal=int(left))
            figures["left_a_hot_journal"] += left and journal[1]
            if inside:
                figures[f"in_{steps[done].kind}"] += 1

            # The product must be the first to open the file, since whoever does recovers it.
            status, verdict = gm.call("status"), gm.call("verify")
            found = timeless(gm.path), status.out
            if verdict.status or found not in stages[done : done + 2]:
                failures.append(
                    f"kill {number}, in step {done}: {len(found[0])} events where {len(stages[done][0])} "
                    f"were acknowledged. {status.err}{verdict.out}{verdict.err}"
                )
                done = len(steps)
            elif found != stages[done]:
                figures["whole_but_unacknowledged"] += 1
                done += 1
    return {**figures, "failures": failures}
