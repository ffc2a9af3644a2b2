"""Several processes writing to one campaign as fast as they can."""

import json
import multiprocessing
import os
import time
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ledger.app.app import App
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal
from tests.durability.plays import ANY_TIME, CAST
from tests.support.forgery import query
from tests.support.gm import GM

# What the first three record depends on the state: the time, the newcomer's name, the points restored.
_LINES = ("explore", "add rat --count 1 --hd 1 --ac 9 --hp 2 --side party", "heal orc 9", "hurt orc 1d6")


def _write(gm, writer, actions, seed, start, report):
    """Write as one of the processes. Odd ones keep the campaign open, and even ones open it for each command."""
    random, app, done = Random(f"{seed}/{writer}"), App(str(gm.path)), []
    start.wait(60)
    for number in range(actions):
        line = f"{random.choices([*_LINES, random.choice(ANY_TIME)], (1, 1, 3, 3, 6))[0]} --reason w{writer}n{number}"
        began = time.perf_counter()
        if writer % 2:
            try:
                outcome = app.do(parse_line(line).request).data["action"]
            except Refusal as refusal:
                outcome = str(refusal)
        else:
            result = gm.call(f"--json {line}")
            outcome = result.err if result.status else json.loads(result.out)["action"]
        done.append((outcome, writer, line, time.perf_counter() - began))
    app.close()
    report.write_text(json.dumps(done))


def prove(processes, actions, seed):
    context = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")
    with TemporaryDirectory() as folder:
        gm = GM(Path(folder, "shared.affray"))
        gm.play(CAST)
        first, start = gm.json("audit")["checked"] + 1, context.Barrier(processes)
        reports = [Path(folder, f"{writer}.json") for writer in range(processes)]
        children = [
            context.Process(target=_write, args=(gm, writer, actions, seed, start, report), daemon=True)
            for writer, report in enumerate(reports)
        ]
        for child in children:
            child.start()
        for child in children:
            child.join()
        assert [child.exitcode for child in children] == [0] * processes

        done = [each for report in reports for each in json.loads(report.read_text())]
        refusals = [f"{line}: {outcome}" for outcome, _, line, _ in done if isinstance(outcome, str)]
        taken = sorted(each for each in done if isinstance(each[0], int))
        declared = "SELECT action, body ->> '$.event.line' FROM events WHERE type = 'Declared' AND action >= ?"
        logged = query(gm.path, f"{declared} ORDER BY seq", first)
        verdict, audit = gm.call("verify"), gm.call("--json audit")
        findings = json.loads(audit.out or "{}")

    failures = refusals[:]
    if [action for action, *_ in taken] != list(range(first, first + len(taken))):
        failures.append("the acknowledged numbers have a gap or a fork")
    if logged != [(action, line) for action, _, line, _ in taken]:
        failures.append("the log is not what was acknowledged")
    if verdict.status:
        failures.append(verdict.out + verdict.err)
    if audit.status:
        failures.append(f"decided on stale state: {(audit.err or audit.out)[:300]}")
    return {
        "processes": processes,
        "acknowledged": len(taken),
        "refused": len(refusals),
        "audited": findings.get("checked", 0) - first + 1,
        "changes_of_writer": sum(one[1] != other[1] for one, other in pairwise(taken)),
        "longest_wait_seconds": round(max(seconds for *_, seconds in done), 1),
        "failures": failures,
    }
